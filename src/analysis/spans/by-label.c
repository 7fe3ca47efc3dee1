#include "config.h"

#include "analysis/spans/spans-private.h"
#include "containers/key-map.h"

#include <glib/gi18n-lib.h>

enum
{
  LABEL,
  COUNT,
  UNFINISHED,
  TOTAL,
  MEDIAN,
  P90,
  P99,
  LONGEST,
  RUNNING,
  RUNNABLE,
  BLOCKED,
  GC,
  SELF,
  N_COLUMNS
};

static const HecColumn columns[N_COLUMNS] = {
  { "label", N_ ("Label"), HEC_COLUMN_TEXT },
  { "count", N_ ("Count"), HEC_COLUMN_COUNT },
  { "unfinished", N_ ("Unfinished"), HEC_COLUMN_COUNT },
  { "total_ns", N_ ("Total"), HEC_COLUMN_DURATION },
  { "p50_ns", N_ ("Median"), HEC_COLUMN_DURATION },
  { "p90_ns", N_ ("90th"), HEC_COLUMN_DURATION },
  { "p99_ns", N_ ("99th"), HEC_COLUMN_DURATION },
  { "max_ns", N_ ("Longest"), HEC_COLUMN_DURATION },
  { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION },
  { "runnable_ns", N_ ("Runnable"), HEC_COLUMN_DURATION },
  { "blocked_ns", N_ ("Blocked"), HEC_COLUMN_DURATION },
  { "gc_ns", N_ ("GC"), HEC_COLUMN_DURATION },
  { "self_ns", N_ ("Self"), HEC_COLUMN_DURATION },
};

/* Times are those of the finished spans. */
typedef struct
{
  gsize longest; /* It stands for the group. */
  gint64 numbers[N_COLUMNS];
} Group;

typedef struct
{
  HecSpans *spans;
  GArray *groups;
} Groups;

static void
groups_free (gpointer data)
{
  Groups *self = data;

  hec_spans_unref (self->spans);
  g_array_unref (self->groups);
  g_free (self);
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const Groups *self = data;
  const Group *group = &g_array_index (self->groups, Group, item);

  if (column == LABEL)
    return hec_cell_text (hec_spans_get (self->spans, group->longest).label);
  return hec_cell_number (group->numbers[column]);
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  const Groups *self = data;

  hec_span_row_get_place (
      hec_spans_row (self->spans, g_array_index (self->groups, Group, item).longest), place);
  return TRUE;
}

/* A total stays unknown until some span's part of it is known. */
static inline void
add_time (HecTime *total, HecTime time)
{
  if (time != HEC_NONE)
    {
      *total = MAX (*total, 0);
      hec_time_add (total, time);
    }
}

static void
add_span (Group *group, const HecSpan *span, gsize index, gboolean is_repeat)
{
  gint64 *numbers = group->numbers;

  numbers[COUNT]++;
  numbers[UNFINISHED] += !span->finished;
  if (!span->finished)
    return;
  if (hec_range_length (span->range) > numbers[LONGEST])
    {
      numbers[LONGEST] = hec_range_length (span->range);
      group->longest = index;
    }
  add_time (&numbers[SELF], span->self);
  if (is_repeat)
    return;

  add_time (&numbers[TOTAL], hec_range_length (span->range));
  add_time (&numbers[RUNNING], span->running);
  add_time (&numbers[RUNNABLE], span->runnable);
  add_time (&numbers[BLOCKED], span->blocked);
  add_time (&numbers[GC], span->gc);
}

/* @outermost has, by thread and label, the last span that has others within it.
 * Returns: whether @row is within one with the same label, which has already counted its time */
static gboolean
is_repeat (HecKeyMap *outermost, HecSpanRow *row)
{
  HecKey key = { row->thread, row->label };

  if (!row->finished || row->is_handed_off || (outermost->count == 0 && row->nested == 0))
    return FALSE;

  const HecSpanRow *outer = hec_key_map_get (outermost, key);

  if (outer != NULL && row->range.to <= outer->range.to && outer->has_thread == row->has_thread)
    return TRUE;
  if (outer != NULL || row->nested > 0)
    hec_key_map_set (outermost, key, row->nested > 0 ? row : NULL);

  return FALSE;
}

static guint
add_group (GArray *groups, gsize index)
{
  Group group = { index };

  for (guint column = TOTAL; column < N_COLUMNS; column++)
    group.numbers[column] = HEC_NONE;
  return g_array_append_val (groups, group)->len;
}

/* Returns: the @rank-th least of @times, from 0; none is above @max. It is found a byte at a time,
 * which takes linear time on any input, and reorders @times. */
static HecTime
select_rank (HecTime *times, gsize n, gsize rank, HecTime max)
{
  for (gint shift = (gint) (g_bit_storage (max) - 1) / 8 * 8; shift >= 0 && n > 1; shift -= 8)
    {
      gsize counts[256] = { 0 }, kept = 0;
      gint64 digit = 0;

      for (gsize i = 0; i < n; i++)
        counts[times[i] >> shift & 255]++;
      for (; digit < 255 && rank >= counts[digit]; digit++)
        rank -= counts[digit];
      for (gsize i = 0; i < n; i++)
        if ((times[i] >> shift & 255) == digit)
          {
            HecTime time = times[i];

            times[i] = times[kept];
            times[kept++] = time;
          }
      n = kept;
    }
  return times[0];
}

/* @numbers has 1 more than the index of each label's group. */
static void
add_percentiles (Groups *self, const guint *numbers, gsize first, gsize count)
{
  static const guint percents[] = { [MEDIAN] = 50, [P90] = 90, [P99] = 99 };
  g_autofree HecTime *times = g_new0 (HecTime, count + 1);
  g_autofree gsize *ends = g_new0 (gsize, self->groups->len + 1);

  for (guint i = 1; i < self->groups->len; i++)
    ends[i] = ends[i - 1] + g_array_index (self->groups, Group, i - 1).numbers[COUNT];
  for (gsize i = first; i < first + count; i++)
    {
      const HecSpanRow *row = hec_spans_row (self->spans, i);

      if (row->finished)
        times[ends[numbers[row->label] - 1]++] = hec_range_length (row->range);
    }

  for (guint i = 0; i < self->groups->len; i++)
    {
      gint64 *group = g_array_index (self->groups, Group, i).numbers;
      gsize n = group[COUNT] - group[UNFINISHED];

      for (guint column = MEDIAN; column <= P99 && n > 0; column++)
        group[column] = select_rank (times + ends[i] - n, n, (n * percents[column] + 99) / 100 - 1,
                                     group[LONGEST]);
    }
}

HecTable *
hec_spans_by_label_table_new (HecSpans *self, HecRange range)
{
  static const HecTableSource source = {
    columns, N_COLUMNS, get_cell, get_place, groups_free, TOTAL
  };
  g_autofree guint *numbers = g_new0 (guint, self->labels->len + 1);
  Groups *result = g_new (Groups, 1);
  gsize first, count = hec_spans_find_starting (self, range, &first);

  HecKeyMap outermost;

  hec_key_map_init (&outermost);
  *result = (Groups){ hec_spans_ref (self), g_array_new (FALSE, FALSE, sizeof (Group)) };
  for (gsize i = first; i < first + count; i++)
    {
      HecSpan span = hec_spans_describe_row (self, i);

      if (numbers[span.label_number] == 0)
        numbers[span.label_number] = add_group (result->groups, i);
      add_span (&g_array_index (result->groups, Group, numbers[span.label_number] - 1), &span, i,
                is_repeat (&outermost, hec_spans_row (self, i)));
    }

  hec_key_map_clear (&outermost, NULL);
  add_percentiles (result, numbers, first, count);
  return hec_table_new (&source, result, result->groups->len);
}
