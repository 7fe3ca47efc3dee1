/* A heap profile: censuses of the live data, each broken down into bands.
 *
 * It never changes and keeps nothing of the log, so any thread may use it for as long as it likes.
 */
#pragma once

#include "containers/interner.h"
#include "model/log.h"

/* Text is UTF-8, and all but @label is nullable. Labels need not differ. */
typedef struct
{
  const char *label;
  const char *module;
  const char *location;
  const char *type;         /* This and the next are known for info tables only. */
  const char *info_table;   /* Its symbol. */
  const char *closure_type; /* The runtime's name for it, such as "THUNK_1_0". */
  guint process;
  guint8 is_thunk;
  guint8 is_bare_address; /* Its label is the address of an info table that the log lacks. */
  gint64 peak;            /* Over the whole run. */
} HecBand;

/* A band that it does not list is zero in it. */
typedef struct
{
  HecTime time;
  gint64 total;
  gint64 live;           /* As the collection that took it found, or HEC_NONE. */
  gboolean follows_loss; /* Censuses between the one before and this may be lost. */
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

/* A census does not count the free space in pinned blocks, what a filter leaves out, or in a
 * profiling build the two words that profiling adds to each object.
 * Returns: the live bytes that it does not explain, or HEC_NONE */
static inline gint64
hec_census_unexplained (const HecCensus *self)
{
  return self->live != HEC_NONE ? MAX (self->live - self->total, 0) : HEC_NONE;
}

/* As the log numbers them. */
typedef enum
{
  HEC_BY_UNKNOWN,
  HEC_BY_COST_CENTRE,
  HEC_BY_MODULE,
  HEC_BY_DESCRIPTION,
  HEC_BY_TYPE,
  HEC_BY_RETAINER,
  HEC_BY_BIOGRAPHY,
  HEC_BY_CLOSURE_TYPE,
  HEC_BY_INFO_TABLE,
  HEC_BY_ERA,
} HecBreakdown;

/* What bands can be added up by. */
typedef enum
{
  HEC_GROUP_NONE,
  HEC_GROUP_CLOSURE_TYPE,
  HEC_GROUP_MODULE,
  HEC_GROUP_LOCATION,
  HEC_N_GROUPINGS,
} HecGrouping;

/* Returns: such as "grouped by module", and how to record a profile that can be; both are %NULL for
 * HEC_GROUP_NONE */
const char *hec_grouping_describe (HecGrouping by);
const char *hec_grouping_explain_absence (HecGrouping by);

typedef struct HecHeapProfile
{
  GArray *bands;       /* HecBand */
  GPtrArray *censuses; /* For each process, a GArray of HecCensus by time. */
  HecBreakdown breakdown;
  const char *filter; /* nullable: what it is restricted to, such as: cost centre “grow” */
  guint n_bare_addresses;
  gboolean has_info_tables;
  gboolean ends_in_loss;      /* Censuses after the last may be lost. */
  guint n_incomplete;         /* Censuses that were cut short, and are left out. */
  gboolean has_mutator_times; /* It is from a .hp file. */
  HecGrouping grouping;

  /*< private >*/
  struct HecHeapProfile *ungrouped; /* nullable: the one whose texts it uses */
  HecInterner *texts;
} HecHeapProfile;

/* Returns: (transfer full): the profile, which is empty if @log has none; %NULL on failure */
HecHeapProfile *hec_heap_profile_load (const HecLog *log, HecMonitor *monitor, GError **error);
HecHeapProfile *hec_heap_profile_ref (HecHeapProfile *self);
void hec_heap_profile_unref (HecHeapProfile *self);

/* Returns: whether any band has what @by asks for */
gboolean hec_heap_profile_can_group (const HecHeapProfile *self, HecGrouping by);

/* Takes time in proportion to the samples. Bands that lack what @by asks for form "(unknown)".
 * Returns: (transfer full): the profile with a band for each group */
HecHeapProfile *hec_heap_profile_group (HecHeapProfile *profile, HecGrouping by);

/* Returns: (nullable): such as "by closure type", translated */
const char *hec_heap_profile_describe_breakdown (const HecHeapProfile *self);

/* Returns: (nullable): why some bands are only addresses, and what to do about it */
const char *hec_heap_profile_explain_addresses (const HecHeapProfile *self);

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
