/* What a Charm++ trace's .sts and .ptc files say of the run, and the names behind its numbers. */
#pragma once

#include "import/charm-files.h"
#include "import/lines.h"

typedef enum
{
  HEC_CHARM_CHARES,
  HEC_CHARM_ENTRIES,
  HEC_CHARM_EVENTS,
  HEC_CHARM_STATISTICS,
  HEC_CHARM_N_TABLES,
} HecCharmTable;

/* Counts are 0, and strings %NULL, where the files do not say. */
typedef struct
{
  guint64 n_pes;
  guint64 pes_per_process; /* Without its communication thread. */
  guint64 n_processes;
  char *version;
  char *command_line;

  /*< private >*/
  GHashTable *names[HEC_CHARM_N_TABLES];
  GHashTable *chares; /* Of each entry method. */
} HecCharmSymbols;

/* A file that is missing or damaged is a problem, not an error. */
HecCharmSymbols *
hec_charm_symbols_read (const HecCharmFiles *files, HecTextJob *job, GError **error);
void hec_charm_symbols_free (HecCharmSymbols *self);

/* Returns: (nullable) */
const char *hec_charm_symbols_lookup (const HecCharmSymbols *self, HecCharmTable table, guint32 id);

typedef struct
{
  char text[48];
} HecCharmNumberName;

/* Returns: the name of a user event or statistic, or else one such as "event 7" made in @buffer */
const char *hec_charm_symbols_name (const HecCharmSymbols *self,
                                    HecCharmTable table,
                                    gint64 id,
                                    HecCharmNumberName *buffer);

/* Returns: (transfer full) (nullable): such as "Tile::step()" */
char *hec_charm_symbols_label_entry (const HecCharmSymbols *self, guint32 entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecCharmSymbols, hec_charm_symbols_free)
