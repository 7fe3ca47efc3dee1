/* What is made of a path's steps: their spans, their sums, and the words for them. */
#include "config.h"

#include "analysis/causes/path-private.h"

#include "analysis/causes/mention.h"
#include "containers/key-map.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name;
  const char *title;
} states[HEC_N_PATH_STATES] = {
  { "running", N_ ("running") }, { "runnable", N_ ("runnable") },  { "gc", N_ ("GC") },
  { "sleep", N_ ("asleep") },    { "io", N_ ("waiting for I/O") }, { "foreign", N_ ("in C") },
  { "unknown", N_ ("unknown") },
};

const char *
hec_path_state_name (HecPathState state)
{
  return states[state].name;
}

const char *
hec_path_state_title (HecPathState state)
{
  return _ (states[state].title);
}

/* Spans */

/* The part of a span in which it is the outermost on its thread. */
typedef struct
{
  HecRange range;
  gssize index;
} Outermost;

/* Fills @by_thread with a GArray of Outermost for each thread of @steps. */
static void
find_outermost (const HecPath *self, const GArray *steps, HecKeyMap *by_thread)
{
  g_autoptr (GArray) indices = hec_spans_find_overlapping (self->spans, self->range);

  for (guint i = 0; i < steps->len; i++)
    {
      HecKey key = { g_array_index (steps, HecPathStep, i).thread };

      if (hec_key_map_get (by_thread, key) == NULL)
        hec_key_map_set (by_thread, key, g_array_new (FALSE, FALSE, sizeof (Outermost)));
    }
  for (guint i = 0; i < indices->len; i++)
    {
      HecSpan span = hec_spans_get (self->spans, g_array_index (indices, guint, i));
      Outermost found = { span.range, g_array_index (indices, guint, i) };
      GArray *own = hec_key_map_get (by_thread, (HecKey){ span.thread });

      if (own == NULL || span.thread == HEC_NONE)
        continue;
      if (own->len > 0)
        found.range.from =
            MAX (found.range.from, g_array_index (own, Outermost, own->len - 1).range.to);
      if (found.range.from < found.range.to)
        g_array_append_val (own, found);
    }
}

static void
append_step (GArray *steps, HecPathStep step)
{
  HecPathStep *last = steps->len > 0 ? &g_array_index (steps, HecPathStep, steps->len - 1) : NULL;

  if (last != NULL && last->thread == step.thread && last->span == step.span &&
      last->pause == step.pause && last->state == step.state && last->is_unheld == step.is_unheld &&
      last->is_flush == step.is_flush)
    last->range.to = step.range.to;
  else
    g_array_append_val (steps, step);
}

/* Cuts each of @steps where a span of its thread begins or ends. */
static void
add_steps (HecPath *self, const GArray *steps)
{
  HecKeyMap by_thread;

  hec_key_map_init (&by_thread);
  find_outermost (self, steps, &by_thread);
  for (guint i = 0; i < steps->len; i++)
    {
      HecPathStep step = g_array_index (steps, HecPathStep, i);
      const GArray *own = hec_key_map_get (&by_thread, (HecKey){ step.thread });

      for (HecTime end = step.range.to; step.range.from < end; step.range.from = step.range.to)
        {
          gsize next = HEC_ARRAY_COUNT_BEFORE (own, Outermost, range.to, step.range.from + 1);
          Outermost span = next < own->len ? g_array_index (own, Outermost, next)
                                           : (Outermost){ { end, end }, HEC_NONE };
          gboolean is_within = span.range.from <= step.range.from;

          step.span = is_within ? span.index : HEC_NONE;
          step.range.to = MIN (end, is_within ? span.range.to : span.range.from);
          append_step (self->steps, step);
        }
    }
  hec_key_map_clear (&by_thread, (GDestroyNotify) g_array_unref);
}

/* Shares */

static gint
compare_shares (gconstpointer a, gconstpointer b)
{
  HecTime x = ((const HecPathShare *) a)->time, y = ((const HecPathShare *) b)->time;

  return (x < y) - (x > y);
}

static void
add_shares (HecPath *self)
{
  HecKeyMap numbers; /* 1 more than each share's index. */

  hec_key_map_init (&numbers);
  for (guint i = 0; i < self->steps->len; i++)
    {
      const HecPathStep *step = &g_array_index (self->steps, HecPathStep, i);
      guint64 label =
          step->span != HEC_NONE ? hec_spans_get (self->spans, step->span).label_number + 1 : 0;
      HecKey key = { step->thread, label * HEC_N_PATH_STATES + step->state };
      guint number = GPOINTER_TO_UINT (hec_key_map_get (&numbers, key));
      HecPathShare *share;

      if (number == 0)
        {
          number = g_array_append_vals (self->shares, &(HecPathShare){ *step }, 1)->len;
          hec_key_map_set (&numbers, key, GUINT_TO_POINTER (number));
        }
      share = &g_array_index (self->shares, HecPathShare, number - 1);
      share->time += hec_range_length (step->range);
      if (hec_range_length (step->range) > hec_range_length (share->longest.range))
        share->longest = *step;
    }
  hec_key_map_clear (&numbers, NULL);
  g_array_sort (self->shares, compare_shares);
}

/* Words */

char *
hec_path_name_step (const HecPath *self, const HecPathStep *step)
{
  if (step->span != HEC_NONE)
    {
      HecSpan span = hec_spans_get (self->spans, step->span);
      g_autofree char *label = hec_printable_brief (span.label);

      return span.id != HEC_NONE ? g_strdup_printf ("%s %" G_GINT64_FORMAT, label, span.id)
                                 : g_steal_pointer (&label);
    }
  if (step->thread == HEC_NONE)
    return g_strdup (hec_path_state_title (step->state));
  return hec_thread_name (hec_threads_get_log (self->threads), (guint32) step->thread);
}

char *
hec_path_describe_step (const HecPath *self, const HecPathStep *step)
{
  /* Translators: each of these follows a duration, as in "112 ms asleep". */
  static const char *const own[HEC_N_PATH_STATES] = {
    N_ ("running its own code"),
    N_ ("waiting for a capability to take it up"),
    N_ ("in GC"),
    N_ ("asleep"),
    N_ ("waiting for I/O"),
    N_ ("in a foreign call"),
    N_ ("in a state that the log does not show"),
  };
  g_autofree char *culprit = NULL;

  if (step->is_flush)
    return g_strdup (_ ("waiting for a capability to write the log and stop for GC"));
  if (step->thread == HEC_NONE || (step->thread == self->thread && step->state != HEC_PATH_GC))
    return g_strdup (_ (own[step->state]));

  if (step->span != HEC_NONE)
    {
      HecSpan span = hec_spans_get (self->spans, step->span);

      culprit = hec_mention_span (&span);
    }
  else
    culprit = hec_mention_thread (hec_threads_get_log (self->threads), (guint32) step->thread);

  /* Translators: each of these follows a duration, and %s is a thread or a span. */
  switch (step->state)
    {
    case HEC_PATH_RUNNING:
      return g_strdup_printf (_ ("behind %s, which was running"), culprit);
    case HEC_PATH_RUNNABLE:
      return g_strdup_printf (_ ("waiting for a capability, behind %s"), culprit);
    case HEC_PATH_GC:
      return g_strdup_printf (_ ("waiting for %s to stop for GC"), culprit);
    case HEC_PATH_SLEEP:
      return g_strdup_printf (_ ("behind %s, which was asleep"), culprit);
    case HEC_PATH_IO:
      return g_strdup_printf (_ ("behind %s, which was waiting for I/O"), culprit);
    case HEC_PATH_FOREIGN:
      return g_strdup_printf (_ ("behind %s, which was in a foreign call"), culprit);
    default:
      return g_strdup_printf (_ ("behind %s, whose state the log does not show"), culprit);
    }
}

static char *
describe (const HecPath *self)
{
  HecText length = hec_format_duration (hec_range_length (self->range));

  if (self->shares->len == 0)
    return g_strdup (length.text);

  const HecPathShare *largest = &g_array_index (self->shares, HecPathShare, 0);
  g_autofree char *what = hec_path_describe_step (self, &largest->longest);

  /* Translators: as in "113 ms: 112 ms behind “GET /reload” 151, which was asleep". */
  return g_strdup_printf (C_ ("critical path", "%s: %s %s"), length.text,
                          hec_format_duration (largest->time).text, what);
}

HecPath *
hec_path_new (HecThreads *threads, HecSpans *spans, HecRange range, gint64 thread, GArray *steps)
{
  HecPath *self = g_atomic_rc_box_new0 (HecPath);

  *self = (HecPath){ hec_threads_ref (threads),
                     hec_spans_ref (spans),
                     range,
                     thread,
                     g_array_sized_new (FALSE, FALSE, sizeof (HecPathStep), steps->len),
                     g_array_new (FALSE, FALSE, sizeof (HecPathShare)) };
  add_steps (self, steps);
  g_array_unref (steps);
  add_shares (self);
  self->message = describe (self);
  return self;
}

static void
path_clear (gpointer data)
{
  HecPath *self = data;

  hec_threads_unref (self->threads);
  hec_spans_unref (self->spans);
  g_array_unref (self->steps);
  g_array_unref (self->shares);
  g_free (self->message);
}

HecPath *
hec_path_ref (HecPath *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_path_unref (HecPath *self)
{
  g_atomic_rc_box_release_full (self, path_clear);
}
