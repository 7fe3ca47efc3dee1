/* A time and allocation report (.prof) in memory, whichever way it was written. */
#pragma once

#include "containers/interner.h"
#include "import/import.h"

typedef enum
{
  HEC_PROF_TICKS,
  HEC_PROF_BYTES,
  HEC_PROF_N_AMOUNTS,
} HecProfAmount;

/* A percentage as the report prints it, in tenths; or HEC_NONE where it gives none. */
typedef gint16 HecProfShare;

typedef struct
{
  HecProfShare own[HEC_PROF_N_AMOUNTS]; /* From the flat table. */
} HecProfCentre;

/* A cost-centre stack. */
typedef struct
{
  guint parent; /* Always earlier in the array. The root is the first, and is its own. */
  guint centre;
  gint64 entries;
  gint64 amounts[HEC_PROF_N_AMOUNTS]; /* Its own, without its callees'. */
  HecProfShare own[HEC_PROF_N_AMOUNTS];
  HecProfShare inherited[HEC_PROF_N_AMOUNTS];
} HecProfCall;

typedef struct
{
  char *command; /* This and the date are nullable. */
  char *date;
  HecTime interval; /* This and the totals are HEC_NONE until they are read. */
  gint64 totals[HEC_PROF_N_AMOUNTS];
  gboolean has_only_shares; /* The calls' amounts have to be estimated. */

  HecInterner *names; /* Of each centre: its label, module and location, each with its NUL. */
  GArray *centres;    /* HecProfCentre */
  GArray *calls;      /* HecProfCall */
} HecProfReport;

/* It begins with the root, MAIN. */
HecProfReport *hec_prof_report_new (void);
void hec_prof_report_free (HecProfReport *self);

/* Returns: the index of the centre, which is added if it is new */
guint hec_prof_report_use_centre (HecProfReport *self,
                                  const char *label,
                                  const char *module,
                                  const char *location);

/* Returns: the centre that stands for rows which are missing from the file */
guint hec_prof_report_use_lost_centre (HecProfReport *self);

/* Returns: the index of a new call with no costs and no shares */
guint hec_prof_report_add_call (HecProfReport *self, guint parent, guint centre);

/* Returns: %FALSE if a stack of @depth is past the limit */
gboolean hec_prof_check_depth (gsize depth, GError **error);

static inline HecProfCall *
hec_prof_report_call (const HecProfReport *self, guint index)
{
  return &g_array_index (self->calls, HecProfCall, index);
}

/* These two read the original of @import, and add to its problems. */
gboolean
hec_prof_read_text (HecProfReport *report, HecImport *import, HecMonitor *monitor, GError **error);
gboolean
hec_prof_read_json (HecProfReport *report, HecImport *import, HecMonitor *monitor, GError **error);

/* Fills in the amounts of a report that has only shares. They add up to its totals. */
void hec_prof_estimate (HecProfReport *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecProfReport, hec_prof_report_free)
