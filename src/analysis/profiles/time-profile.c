#include "analysis/profiles/time-profile.h"

#include "model/reading.h"

#define DEPTH_AT 12

/* GHC keeps only this many frames of a stack, the innermost. */
#define MAX_DEPTH 255

typedef struct
{
  HecTimeProfile *profile;
  HecInterner *edges; /* A parent and a cost centre's id, numbered as the stacks are. */
} Loader;

static guint
push (Loader *self, guint parent, guint32 id)
{
  HecTimeProfile *profile = self->profile;
  const guint32 edge[] = { parent, id };
  guint stack = hec_interner_add (self->edges, edge, sizeof edge);

  if (stack == profile->stacks->len)
    {
      HecStackNode node = { parent, hec_cost_centres_use (profile->centres, id),
                            hec_time_profile_stack (profile, parent)->depth + 1 };

      for (; parent != HEC_STACK_ROOT && !node.is_recursive;
           parent = hec_time_profile_stack (profile, parent)->parent)
        node.is_recursive = hec_time_profile_stack (profile, parent)->centre == node.centre;
      g_array_append_val (profile->stacks, node);
    }
  return stack;
}

static void
add_event (gpointer data, const HecEvent *event)
{
  Loader *self = data;
  HecTimeSample sample = { event->time, HEC_STACK_ROOT };

  if (event->kind == HEC_EVENT_TIME_PROFILE_BEGIN)
    {
      self->profile->interval = HEC_READ_QUANTITY (event, TIME_PROFILE_BEGIN, interval_ns);
      return;
    }
  if (hec_profile_stack_depth (event, DEPTH_AT) == MAX_DEPTH)
    sample.stack = self->profile->cut_stack = push (self, HEC_STACK_ROOT, HEC_COST_CENTRE_CUT);

  for (gsize i = hec_profile_stack_depth (event, DEPTH_AT); i-- > 0;)
    sample.stack =
        push (self, sample.stack, hec_event_u32 (event, DEPTH_AT + 1 + i * sizeof (guint32)));
  g_array_append_val (self->profile->samples, sample);
}

static void
mark_runtime_stacks (HecTimeProfile *self)
{
  for (guint i = 1; i < self->stacks->len; i++)
    {
      HecStackNode *node = &g_array_index (self->stacks, HecStackNode, i);

      node->is_runtime = node->parent == HEC_STACK_ROOT
                             ? hec_time_profile_centre (self, i)->is_runtime
                             : hec_time_profile_stack (self, node->parent)->is_runtime;
    }
}

HecTimeProfile *
hec_time_profile_load (const HecLog *log, HecMonitor *monitor, GError **error)
{
  static const HecEventKind kinds[] = { HEC_EVENT_TIME_PROFILE_BEGIN, HEC_EVENT_TIME_SAMPLE };
  g_autoptr (HecTimeProfile) self = g_atomic_rc_box_new (HecTimeProfile);
  g_autoptr (HecInterner) edges = hec_interner_new ();

  *self =
      (HecTimeProfile){ hec_cost_centres_new (), g_array_new (FALSE, TRUE, sizeof (HecStackNode)),
                        g_array_new (FALSE, FALSE, sizeof (HecTimeSample)), .interval = HEC_NONE };
  g_array_set_size (self->stacks, 1);
  hec_interner_add (edges, "", 0);

  if (!hec_profile_read (log, kinds, G_N_ELEMENTS (kinds), add_event, &(Loader){ self, edges },
                         monitor, error) ||
      !hec_cost_centres_define (self->centres, log, monitor, error))
    return NULL;
  mark_runtime_stacks (self);
  return g_steal_pointer (&self);
}

HecTimeProfile *
hec_time_profile_ref (HecTimeProfile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_profile (gpointer data)
{
  HecTimeProfile *self = data;

  hec_cost_centres_free (self->centres);
  g_array_unref (self->stacks);
  g_array_unref (self->samples);
}

void
hec_time_profile_unref (HecTimeProfile *self)
{
  g_atomic_rc_box_release_full (self, clear_profile);
}
