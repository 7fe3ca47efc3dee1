/* Adds up spans by their label, by a tag, or by the compiler's phase or module. */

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
  ALLOCATED,
  SELF_ALLOCATED,
  ERRORS,
  N_COLUMNS
};

static const HecColumn columns[N_COLUMNS] = {
  { "label", N_ ("Label"), HEC_COLUMN_TEXT,
    .help = N_ ("What the spans of this row have in common.") },
  { "count", N_ ("Count"), HEC_COLUMN_COUNT, .help = N_ ("How many spans there are.") },
  { "unfinished", N_ ("Unfinished"), HEC_COLUMN_COUNT, .help = N_ ("How many never end.") },
  { "total_ns", N_ ("Total"), HEC_COLUMN_DURATION,
    .help = N_ ("The time of the finished spans. One within another of its group adds nothing.") },
  { "p50_ns", N_ ("Median"), HEC_COLUMN_DURATION, .help = N_ ("Half take no longer than this.") },
  { "p90_ns", N_ ("90th"), HEC_COLUMN_DURATION,
    .help = N_ ("Nine in ten take no longer than this.") },
  { "p99_ns", N_ ("99th"), HEC_COLUMN_DURATION,
    .help = N_ ("99 in 100 take no longer than this.") },
  { "max_ns", N_ ("Longest"), HEC_COLUMN_DURATION, .help = N_ ("The length of the longest.") },
  { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which their threads were computing.") },
  { "runnable_ns", N_ ("Runnable"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which their threads were ready, and waited for a capability.") },
  { "blocked_ns", N_ ("Blocked"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which their threads waited for another, for a timer, for I/O or for a "
                "foreign call.") },
  { "gc_ns", N_ ("GC"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which the program was stopped for GC.") },
  { "self_ns", N_ ("Self"), HEC_COLUMN_DURATION,
    .help = N_ ("Their time, less that of the spans within them.") },
  { "allocated_bytes", N_ ("Allocated"), HEC_COLUMN_BYTES,
    .help = N_ ("What they allocated, with the phases within them.") },
  { "self_allocated_bytes", N_ ("Self allocated"), HEC_COLUMN_BYTES,
    .help = N_ ("What they allocated, without the phases within them.") },
  { "errors", N_ ("Errors"), HEC_COLUMN_COUNT, .help = N_ ("How many have the tag “error”.") },
};

/* Times are those of the finished spans. */
typedef struct
{
  const char *name;
  gsize longest; /* It stands for the group. */
  gint64 numbers[N_COLUMNS];
  HecRanks lengths; /* Only until the percentiles are known. */
} Group;

typedef struct
{
  HecSpans *spans;
  GArray *groups;
  HecColumn columns[N_COLUMNS];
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
    return hec_cell_text (group->name);
  return hec_cell_number (group->numbers[column]);
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  const Groups *self = data;

  hec_spans_get_place (self->spans, g_array_index (self->groups, Group, item).longest, place);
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

/* The time of a span that @is_repeat has been counted with the one around it. */
static inline void
add_span (Group *group, const HecSpans *spans, gsize index, gboolean is_repeat)
{
  HecSpan span = hec_spans_describe_row (spans, index);
  gint64 *numbers = group->numbers;

  numbers[COUNT]++;
  numbers[UNFINISHED] += !span.finished;
  numbers[ERRORS] += span.has_error;
  if (!span.finished)
    return;
  hec_ranks_count (&group->lengths, hec_range_length (span.range));
  if (hec_range_length (span.range) > numbers[LONGEST])
    {
      numbers[LONGEST] = hec_range_length (span.range);
      group->longest = index;
    }
  add_time (&numbers[SELF], span.self);
  if (span.allocated != HEC_NONE)
    add_time (&numbers[SELF_ALLOCATED],
              MAX (span.allocated - hec_spans_details (spans, index)->nested_allocated, 0));
  if (is_repeat)
    return;

  add_time (&numbers[TOTAL], hec_range_length (span.range));
  add_time (&numbers[RUNNING], span.running);
  add_time (&numbers[RUNNABLE], span.runnable);
  add_time (&numbers[BLOCKED], span.blocked);
  add_time (&numbers[GC], span.gc);
  add_time (&numbers[ALLOCATED], span.allocated);
}

/* @outermost has, by thread and group, one more than the last span that has others within it.
 * Returns: whether the span at @index is within one of its own @group */
static inline gboolean
is_repeat (HecKeyMap *outermost, const HecSpans *spans, gsize index, guint group)
{
  if (!spans->has_parents)
    return FALSE;

  HecSpanRow row = hec_spans_row (spans, index);
  gboolean has_children = hec_spans_family (spans, index)->nested > 0;
  HecKey key = { row.has_thread ? row.thread : G_MAXUINT64, group };

  if (!row.finished || row.is_handed_off || (outermost->count == 0 && !has_children))
    return FALSE;

  gsize outer = GPOINTER_TO_SIZE (hec_key_map_get (outermost, key));

  if (outer > 0 && hec_spans_range (spans, index).to <= hec_spans_range (spans, outer - 1).to)
    return TRUE;
  if (outer > 0 || has_children)
    hec_key_map_set (outermost, key, GSIZE_TO_POINTER (has_children ? index + 1 : 0));
  return FALSE;
}

/* Finds each span's group, and makes the groups as it goes. */
typedef struct
{
  Groups *result;
  HecSpanGrouping by;
  const char *tag;
  HecKeyMap numbers; /* One more than the index of each group, by the address of its name... */
  gint *by_label;    /* ...and by label, if that is what they are sorted by. */
} Sorter;

/* Returns: (nullable): the name of the span's group. Equal names are one pointer. */
static inline const char *
get_name (const Sorter *self, gsize index)
{
  static const char no_module[] = "(no module)";
  const HecSpans *spans = self->result->spans;
  const HecSpanDetails *details = hec_spans_details (spans, index);

  if (self->by == HEC_SPANS_BY_LABEL)
    return hec_spans_get_label (spans, hec_spans_row (spans, index).label);
  if (self->by == HEC_SPANS_BY_TAG)
    return hec_spans_find_tag (spans, index, self->tag);
  if (self->by == HEC_SPANS_BY_PHASE || details->phase == NULL)
    return details->phase;
  return details->module != NULL ? details->module : no_module;
}

static gint
find_group_by_name (Sorter *self, gsize index)
{
  const char *name = get_name (self, index);
  HecKey key = { GPOINTER_TO_SIZE (name) };
  gint number = GPOINTER_TO_INT (hec_key_map_get (&self->numbers, key));

  if (number == 0 && name != NULL)
    {
      Group group = { name, index };

      for (guint column = TOTAL; column < ERRORS; column++)
        group.numbers[column] = HEC_NONE;
      number = (gint) g_array_append_val (self->result->groups, group)->len;
      hec_key_map_set (&self->numbers, key, GINT_TO_POINTER (number));
    }
  return number - 1;
}

/* Returns: the index of the span's group, or HEC_NONE */
static inline gint
find_group (Sorter *self, gsize index)
{
  if (self->by != HEC_SPANS_BY_LABEL)
    return find_group_by_name (self, index);

  gint *number = &self->by_label[hec_spans_row (self->result->spans, index).label];

  if (G_UNLIKELY (*number == 0))
    *number = find_group_by_name (self, index) + 1;
  return *number - 1;
}

static void
add_percentiles (Sorter *sorter, const HecSpanList *list)
{
  GArray *groups = sorter->result->groups;

  for (gsize item = 0; item < list->length; item++)
    {
      gsize index = hec_span_list_index (list, item);
      HecSpanRow row = hec_spans_row (list->spans, index);
      gint group = row.finished ? find_group (sorter, index) : HEC_NONE;

      if (group != HEC_NONE)
        hec_ranks_keep (&g_array_index (groups, Group, group).lengths, row.length);
    }

  for (guint i = 0; i < groups->len; i++)
    {
      Group *group = &g_array_index (groups, Group, i);

      group->numbers[MEDIAN] = hec_ranks_get (&group->lengths, HEC_P50);
      group->numbers[P90] = hec_ranks_get (&group->lengths, HEC_P90);
      group->numbers[P99] = hec_ranks_get (&group->lengths, HEC_P99);
      hec_ranks_clear (&group->lengths);
    }
}

static void
choose_columns (Groups *self, HecSpanGrouping by)
{
  static const char *const titles[] = { N_ ("Label"), N_ ("Tag"), N_ ("Phase"), N_ ("Module") };

  memcpy (self->columns, columns, sizeof columns);
  self->columns[LABEL].title = titles[by];
  for (guint column = ALLOCATED; column <= ERRORS; column++)
    if (!(self->spans->log->dialects &
          (column == ERRORS ? HEC_DIALECT_OTEL_SPANS : HEC_DIALECT_GHC_PHASES)))
      self->columns[column].flags |= HEC_COLUMN_DATA_ONLY;
}

HecTable *
hec_span_list_tabulate_groups (HecSpanList *self, HecSpanGrouping by, const char *tag)
{
  Groups *result = g_new (Groups, 1);
  HecTableSource source = { result->columns, N_COLUMNS, get_cell, get_place, groups_free, TOTAL };
  g_autofree gint *by_label = g_new0 (gint, hec_spans_get_n_labels (self->spans) + 1);
  Sorter sorter = { result, by, tag, .by_label = by_label };
  HecKeyMap outermost;

  *result = (Groups){ hec_spans_ref (self->spans), g_array_new (FALSE, FALSE, sizeof (Group)) };
  choose_columns (result, by);
  hec_key_map_init (&sorter.numbers);
  hec_key_map_init (&outermost);
  for (gsize item = 0; item < self->length; item++)
    {
      gsize index = hec_span_list_index (self, item);
      gint group = find_group (&sorter, index);

      if (group != HEC_NONE)
        add_span (&g_array_index (result->groups, Group, group), self->spans, index,
                  is_repeat (&outermost, self->spans, index, group));
    }

  add_percentiles (&sorter, self);
  hec_key_map_clear (&outermost, NULL);
  hec_key_map_clear (&sorter.numbers, NULL);
  return hec_table_new (&source, result, result->groups->len);
}

HecTable *
hec_spans_by_label_table_new (HecSpans *self, HecRange range)
{
  g_autoptr (HecSpanList) list = hec_span_list_new_starting (self, range);

  return hec_span_list_tabulate_groups (list, HEC_SPANS_BY_LABEL, NULL);
}

#define UNSEEN G_MAXUINT

typedef struct
{
  guint first;
  guint longest;
  HecTime length;
  HecTime total;
} Label;

static gint
compare_labels (gconstpointer a, gconstpointer b)
{
  const Label *x = a, *y = b;

  if (x->total != y->total)
    return x->total < y->total ? 1 : -1;
  return (x->first > y->first) - (x->first < y->first);
}

/* This is asked at each step of following a log, so it works out no more than it needs. */
GArray *
hec_span_list_find_longest (HecSpanList *self, guint limit)
{
  guint n_labels = hec_spans_get_n_labels (self->spans);
  g_autofree Label *labels = g_new (Label, n_labels + 1);
  GArray *longest = g_array_new (FALSE, FALSE, sizeof (guint));
  HecKeyMap outermost;

  for (guint i = 0; i < n_labels; i++)
    labels[i] = (Label){ UNSEEN, UNSEEN, HEC_NONE, HEC_NONE };
  hec_key_map_init (&outermost);
  for (gsize item = 0; item < self->length; item++)
    {
      guint index = hec_span_list_index (self, item);
      HecSpanRow row = hec_spans_row (self->spans, index);
      Label *label = &labels[row.label];

      if (label->first == UNSEEN)
        label->first = label->longest = index;
      if (row.finished && row.length > label->length)
        *label = (Label){ label->first, index, row.length, label->total };
      if (row.finished && !is_repeat (&outermost, self->spans, index, row.label))
        add_time (&label->total, row.length);
    }
  hec_key_map_clear (&outermost, NULL);

  qsort (labels, n_labels, sizeof *labels, compare_labels);
  for (guint i = 0; i < MIN (n_labels, limit) && labels[i].first != UNSEEN; i++)
    g_array_append_val (longest, labels[i].longest);
  return longest;
}
