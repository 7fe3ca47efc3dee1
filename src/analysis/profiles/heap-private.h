/* What the files that make a HecHeapProfile share. */
#pragma once

#include "analysis/profiles/heap-profile.h"

/* Returns: (transfer full): a profile with no bands, and no censuses for each of @n_processes */
HecHeapProfile *hec_heap_profile_new (guint n_processes);

/* Adds up sizes by band, one census at a time. It begins as zeros. */
typedef struct
{
  guint32 *bands;
  gint64 *sizes;
  guint length;
  guint allocated;
} HecCensusDraft;

void hec_census_draft_clear (HecCensusDraft *self);

/* @slot is where @band was last put in a draft, which the caller keeps for each band. */
void hec_census_draft_add (HecCensusDraft *self, guint32 band, guint *slot, gint64 size);

/* Empties the draft. Unless @census is %NULL, it is given the bands and added to @profile. */
void hec_census_draft_finish (HecCensusDraft *self,
                              HecHeapProfile *profile,
                              guint process,
                              HecCensus *census);

/* A band's key is this, then the stack or label as the log has it. */
typedef struct
{
  guint16 process;
  guint16 is_stack;
} HecBandKey;

/* Turns the bands' @keys into words: the last step in loading a heap profile. */
gboolean hec_bands_name (HecHeapProfile *profile,
                         const HecInterner *keys,
                         const HecLog *log,
                         HecMonitor *monitor,
                         GError **error);
