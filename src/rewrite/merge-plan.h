/* Where each log goes in a merged one. */
#pragma once

#include "rewrite/ids.h"
#include "rewrite/tape.h"

typedef struct
{
  const HecLog *log;
  HecIds ids;
  HecTime shift;
  guint first_capability;
  guint n_capabilities; /* At least one. */
  gint64 epoch;         /* Its time 0 in nanoseconds since 1970, or HEC_NONE. */
  gint64 new_capset;    /* The process to be made for it, or HEC_NONE. */
  GHashTable *assigned; /* Its capabilities that it puts in a process itself. */
} HecMergePart;

typedef struct
{
  GArray *parts;        /* HecMergePart */
  GHashTable *machines; /* HecMergePart, by the number of an Eden machine */
  HecIdTable table;
} HecMergePlan;

/* Reads every event of @logs, and counts them in @player. */
HecMergePlan *hec_merge_plan_new (
    HecLog *const *logs, guint n_logs, gboolean align, HecPlayer *player, GError **error);
void hec_merge_plan_free (HecMergePlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecMergePlan, hec_merge_plan_free)
