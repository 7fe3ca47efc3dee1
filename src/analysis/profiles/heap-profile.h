/* A heap profile: censuses of the live data, each broken down into bands.
 *
 * It never changes and keeps nothing of the log, so any thread may use it for as long as it likes.
 */
#pragma once

#include "model/log.h"

/* Text is UTF-8, and all but @label is nullable. Labels need not differ. */
typedef struct
{
  const char *label;
  const char *module;
  const char *location;
  const char *type;       /* This and the next are known for info tables only. */
  const char *info_table; /* Its symbol. */
  guint process;
  gint64 peak; /* Over the whole run. */
} HecBand;

/* A band that it does not list is zero in it. */
typedef struct
{
  HecTime time;
  gint64 total;
  guint n_bands;
  guint32 *bands; /* Indices, each at most once. */

  /*< private >*/
  guint32 *low;  /* The two halves of each size. */
  guint32 *high; /* NULL if they are all below 4 GiB, as they nearly always are. */
} HecCensus;

/* Returns: the bytes of the band at @index in its @bands */
static inline gint64
hec_census_size (const HecCensus *self, guint index)
{
  return self->low[index] | (self->high != NULL ? (gint64) self->high[index] << 32 : 0);
}

typedef struct
{
  GArray *bands;       /* HecBand */
  GPtrArray *censuses; /* For each process, a GArray of HecCensus by time. */
  guint breakdown;     /* As the log numbers it; 0 if it does not say. */
  guint n_incomplete;  /* Censuses that were cut short, and are left out. */

  /*< private >*/
  GStringChunk *texts;
} HecHeapProfile;

/* Returns: (transfer full): the profile, which is empty if @log has none; %NULL on failure */
HecHeapProfile *hec_heap_profile_load (const HecLog *log, HecMonitor *monitor, GError **error);
HecHeapProfile *hec_heap_profile_ref (HecHeapProfile *self);
void hec_heap_profile_unref (HecHeapProfile *self);

/* Returns: (nullable): such as "by closure type", translated */
const char *hec_heap_profile_describe_breakdown (const HecHeapProfile *self);

static inline const HecBand *
hec_heap_profile_band (const HecHeapProfile *self, guint index)
{
  return &g_array_index (self->bands, HecBand, index);
}

/* Returns: (transfer none) (element-type HecCensus) */
static inline const GArray *
hec_heap_profile_censuses (const HecHeapProfile *self, guint process)
{
  return g_ptr_array_index (self->censuses, process);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecHeapProfile, hec_heap_profile_unref)
