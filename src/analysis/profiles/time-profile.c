#include "config.h"

#include "analysis/profiles/time-profile.h"

#include "analysis/profiles/stack-tree.h"
#include "base/input-limits.h"
#include "model/reading.h"

#include <glib/gi18n-lib.h>

/* GHC keeps only this many frames of a stack, the innermost. */
#define MAX_TICK_DEPTH 255

#define FIRST_SLOT_BITS 8

typedef struct
{
  HecStackTree tree;
  GArray *call_stacks; /* The stack of each HEC_EVENT_CALL so far. */
} Loader;

/* Returns: the slot that has this stack, or the empty one where it belongs */
static inline guint *
find_slot (const HecStackTree *self, guint parent, guint centre)
{
  guint64 hash = ((guint64) parent << 32 | centre) * self->seed;

  for (gsize at = (hash ^ hash >> 32) * self->seed >> self->shift;; at++)
    {
      guint *slot = &self->slots[at & G_MAXUINT64 >> self->shift];
      const HecStackNode *node = hec_time_profile_stack (self->profile, *slot);

      if (*slot == HEC_STACK_ROOT || (node->parent == parent && node->centre == centre))
        return slot;
    }
}

static void
double_slots (HecStackTree *self)
{
  g_free (self->slots);
  self->slots = g_new0 (guint, (G_MAXUINT64 >> --self->shift) + 1);
  for (guint stack = 1; stack < self->profile->stacks->len; stack++)
    {
      const HecStackNode *node = hec_time_profile_stack (self->profile, stack);

      *find_slot (self, node->parent, node->centre) = stack;
    }
}

guint
hec_stack_tree_push (HecStackTree *self, guint parent, guint centre)
{
  GArray *stacks = self->profile->stacks;
  guint depth = hec_time_profile_stack (self->profile, parent)->depth + 1;

  if (depth > HEC_MAX_STACK_DEPTH + 1)
    return parent;
  if (stacks->len > (G_MAXUINT64 >> self->shift) / 3 * 2)
    double_slots (self);

  guint *slot = find_slot (self, parent, centre);
  if (*slot == HEC_STACK_ROOT)
    *slot = g_array_append_vals (stacks, &(HecStackNode){ parent, centre, depth }, 1)->len - 1;
  return *slot;
}

static guint
push_id (Loader *self, guint parent, guint32 id)
{
  return hec_stack_tree_push (&self->tree, parent,
                              hec_cost_centres_use (self->tree.profile->centres, id));
}

static void
add_tick (Loader *self, const HecEvent *event)
{
  HecTimeProfile *profile = self->tree.profile;
  guint depth = hec_profile_stack_depth (event, HEC_OFFSET (TIME_SAMPLE, depth));
  guint32 capability = HEC_READ (event, TIME_SAMPLE, on_capability);
  HecTimeSample sample = {
    .time = event->time,
    .capability = (gint16) (capability < HEC_MAX_CAPABILITIES ? (gint) capability : HEC_NONE),
    .is_running = HEC_NONE,
  };

  if (depth == MAX_TICK_DEPTH)
    sample.stack = profile->cut_stack = push_id (self, HEC_STACK_ROOT, HEC_COST_CENTRE_CUT);
  for (gsize i = depth; i-- > 0;)
    sample.stack =
        push_id (self, sample.stack,
                 hec_event_u32 (event, HEC_OFFSET (TIME_SAMPLE, stack) + i * sizeof (guint32)));
  g_array_append_val (profile->samples, sample);
}

static void
add_call (Loader *self, const HecEvent *event)
{
  GArray *reported = self->tree.profile->reported;
  guint32 parent = HEC_READ (event, CALL, parent);
  guint stack = parent < self->call_stacks->len
                    ? push_id (self, g_array_index (self->call_stacks, guint, parent),
                               HEC_READ (event, CALL, cost_centre))
                    : HEC_STACK_ROOT;

  g_array_append_val (self->call_stacks, stack);
  g_array_set_size (reported, self->tree.profile->stacks->len);

  HecReportedCosts *costs = &g_array_index (reported, HecReportedCosts, stack);
  costs->ticks = hec_profile_add (costs->ticks, HEC_READ_QUANTITY (event, CALL, ticks));
  costs->bytes = hec_profile_add (costs->bytes, HEC_READ_QUANTITY (event, CALL, bytes));
  costs->entries = hec_profile_add (costs->entries, HEC_READ_QUANTITY (event, CALL, entries));
}

static void
add_event (gpointer data, const HecEvent *event)
{
  Loader *self = data;

  if (event->kind == HEC_EVENT_TIME_PROFILE_BEGIN)
    self->tree.profile->interval = HEC_READ_QUANTITY (event, TIME_PROFILE_BEGIN, interval_ns);
  else if (event->kind == HEC_EVENT_CALL)
    add_call (self, event);
  else
    add_tick (self, event);
}

static gboolean
read_stacks (HecTimeProfile *profile, const HecLog *log, HecMonitor *monitor, GError **error)
{
  const HecEventKind kinds[] = { HEC_EVENT_TIME_PROFILE_BEGIN, profile->source == HEC_SOURCE_REPORT
                                                                   ? HEC_EVENT_CALL
                                                                   : HEC_EVENT_TIME_SAMPLE };
  g_autoptr (GArray) call_stacks = g_array_new (FALSE, FALSE, sizeof (guint));
  Loader self = { { profile, g_new0 (guint, 1 << FIRST_SLOT_BITS), 64 - FIRST_SLOT_BITS,
                    (guint64) g_random_int () << 32 | g_random_int () | 1 },
                  call_stacks };
  gboolean is_read =
      profile->source == HEC_SOURCE_STACK_SAMPLES
          ? hec_stack_tree_read_stack_samples (&self.tree, log, monitor, error)
          : hec_profile_read (log, kinds, G_N_ELEMENTS (kinds), add_event, &self, monitor, error) &&
                hec_cost_centres_define (profile->centres, log, monitor, error);

  g_free (self.tree.slots);
  return is_read;
}

/* Walks the tree depth first, counting how often each centre is on the way from the root. */
static void
mark_stacks (HecTimeProfile *self)
{
  HecStackNode *nodes = (HecStackNode *) self->stacks->data;
  g_autofree guint *first_child = g_new0 (guint, self->stacks->len);
  g_autofree guint *next_sibling = g_new0 (guint, self->stacks->len);
  g_autofree guint *n_open = g_new0 (guint, self->centres->centres->len);

  for (guint i = 1; i < self->stacks->len; i++)
    {
      nodes[i].is_runtime = nodes[i].parent == HEC_STACK_ROOT
                                ? hec_time_profile_centre (self, i)->is_runtime
                                : nodes[nodes[i].parent].is_runtime;
      next_sibling[i] = first_child[nodes[i].parent];
      first_child[nodes[i].parent] = i;
    }

  for (guint at = HEC_STACK_ROOT; at != HEC_STACK_ROOT || first_child[at] != 0;)
    if (first_child[at] != 0)
      {
        guint child = first_child[at];

        first_child[at] = next_sibling[child];
        nodes[child].is_recursive = n_open[nodes[child].centre]++ > 0;
        at = child;
      }
    else
      {
        n_open[nodes[at].centre]--;
        at = nodes[at].parent;
      }
}

static HecProfileSource
choose_source (const HecLog *log)
{
  if (log->has_kind[HEC_EVENT_TIME_SAMPLE])
    return HEC_SOURCE_TICKS;
  if (log->has_kind[HEC_EVENT_CALL])
    return HEC_SOURCE_REPORT;
  return log->dialects & HEC_DIALECT_STACK_SAMPLES ? HEC_SOURCE_STACK_SAMPLES : HEC_SOURCE_TICKS;
}

HecTimeProfile *
hec_time_profile_load (const HecLog *log, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecTimeProfile) self = g_atomic_rc_box_new (HecTimeProfile);

  *self = (HecTimeProfile){
    .centres = hec_cost_centres_new (),
    .stacks = g_array_new (FALSE, TRUE, sizeof (HecStackNode)),
    .samples = g_array_new (FALSE, FALSE, sizeof (HecTimeSample)),
    .interval = HEC_NONE,
    .source = choose_source (log),
    .reported = g_array_new (FALSE, TRUE, sizeof (HecReportedCosts)),
    .is_estimated = log->is_estimated,
  };
  g_array_set_size (self->stacks, 1);
  if (!read_stacks (self, log, monitor, error))
    return NULL;
  mark_stacks (self);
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
  g_array_unref (self->reported);
}

void
hec_time_profile_unref (HecTimeProfile *self)
{
  g_atomic_rc_box_release_full (self, clear_profile);
}

const HecTimeSample *
hec_time_profile_find_samples (const HecTimeProfile *self, HecRange range, gsize *n)
{
  gsize first = HEC_ARRAY_COUNT_BEFORE (self->samples, HecTimeSample, time, range.from);
  gsize end = HEC_ARRAY_COUNT_BEFORE (self->samples, HecTimeSample, time, range.to);

  *n = MAX (end, first) - first;
  return *n > 0 ? &g_array_index (self->samples, HecTimeSample, first) : NULL;
}

gboolean
hec_time_profile_has_measure (const HecTimeProfile *self, HecMeasure measure)
{
  if (measure == HEC_MEASURE_BYTES)
    return self->source == HEC_SOURCE_REPORT;
  return measure == HEC_MEASURE_SAMPLES || self->knows_running;
}

gboolean
hec_time_profile_has_only_bytes (const HecTimeProfile *self)
{
  for (guint i = 0; i < self->reported->len; i++)
    if (g_array_index (self->reported, HecReportedCosts, i).ticks > 0)
      return FALSE;
  return self->source == HEC_SOURCE_REPORT;
}

HecMeasure
hec_time_profile_best_measure (const HecTimeProfile *self)
{
  return self->knows_running ? HEC_MEASURE_RUNNING : HEC_MEASURE_SAMPLES;
}

const char *
hec_measure_explain_absence (HecMeasure measure)
{
  return measure == HEC_MEASURE_BYTES
             ? _ ("Allocation by cost centre is only in the .prof file that +RTS -p writes")
             : _ ("Running and waiting are told apart only for the samples of ghc-stack-profiler, "
                  "in a log with scheduler events");
}
