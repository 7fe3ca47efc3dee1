/* The places in a program to which time and memory are charged. */
#pragma once

#include "containers/interner.h"
#include "model/log.h"

typedef struct
{
  guint32 id;
  const char *label;
  const char *module;   /* nullable */
  const char *location; /* nullable */
  gboolean is_runtime;  /* GC, profiling overhead, idleness and the like. */
} HecCostCentre;

/* The root of every stack, which the log leaves out. */
#define HEC_COST_CENTRE_MAIN 0

/* An id that no log uses. It stands for the outer frames that a stack has lost. */
#define HEC_COST_CENTRE_CUT G_MAXUINT32

typedef struct
{
  GArray *centres; /* HecCostCentre: MAIN, then those in use */
  HecInterner *texts;

  /*< private >*/
  HecInterner *ids;
} HecCostCentres;

HecCostCentres *hec_cost_centres_new (void);
void hec_cost_centres_free (HecCostCentres *self);

/* Returns: the index of the cost centre that the log calls @id */
guint hec_cost_centres_use (HecCostCentres *self, guint32 id);

/* For a profile whose centres have no ids. Those of one @label and @module are one, which keeps the
 * first @location that it is given. Those two are nullable. Returns: its index */
guint hec_cost_centres_add (HecCostCentres *self,
                            const char *label,
                            const char *module,
                            const char *location);

/* Names those in use. Definitions can follow their uses, so this comes last. */
gboolean hec_cost_centres_define (HecCostCentres *self,
                                  const HecLog *log,
                                  HecMonitor *monitor,
                                  GError **error);

static inline const HecCostCentre *
hec_cost_centre (const HecCostCentres *self, guint index)
{
  return &g_array_index (self->centres, HecCostCentre, index);
}

/* Appends its label as GHC's own profiles do: a "CAF", of which every module has one, is qualified.
 */
void hec_cost_centre_append_name (const HecCostCentre *self, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecCostCentres, hec_cost_centres_free)
