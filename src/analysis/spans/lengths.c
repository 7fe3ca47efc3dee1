/* The list is cut into blocks, and each block is sorted by label and then by length. So how many
 * spans are shorter than some length takes one search in each block, and the median is found by
 * bisecting on that length. When the log grows, only the blocks that have changed are sorted again.
 */
#include "config.h"

#include "analysis/spans/lengths.h"

#include "analysis/spans/spans-private.h"
#include "base/parallel.h"
#include "containers/sorted.h"

#define PAGES_PER_BLOCK 16
#define BLOCK_LENGTH ((gsize) PAGES_PER_BLOCK * HEC_PACKED_PAGE_LENGTH)

/* The spans of one label within one block. */
typedef struct
{
  guint label;
  guint count;
  HecTime total;
  gsize first_item;     /* That of the block, in the list. */
  const guint16 *order; /* The items from there, the shortest first. */
} Run;

typedef struct
{
  GArray *runs;
  guint16 order[BLOCK_LENGTH];
} Block;

struct HecSpanLengths
{
  HecSpanList *list;
  GPtrArray *blocks;
  GPtrArray *runs; /* Those of all the blocks, by label and then by block. */
  gsize *starts;   /* For each label and one more, the index of its first run. */
};

static void
block_clear (gpointer data)
{
  g_array_unref (((Block *) data)->runs);
}

static void
block_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, block_clear);
}

static inline HecTime
get_length (const HecSpanLengths *self, const Run *run, guint rank)
{
  gsize index = hec_span_list_index (self->list, run->first_item + run->order[rank]);

  return hec_spans_row (self->list->spans, index).length;
}

typedef struct
{
  guint label;
  HecTime length;
} Span;

static Block *
block_new (const HecSpanList *list, gsize first_item)
{
  Block *self = g_atomic_rc_box_new (Block);
  g_autofree HecSortEntry *entries = g_new (HecSortEntry, BLOCK_LENGTH);
  g_autofree Span *spans = g_new (Span, BLOCK_LENGTH);
  guint n = 0;
  Run *run = NULL;

  for (gsize i = 0; i < MIN (BLOCK_LENGTH, list->length - first_item); i++)
    {
      gsize index = hec_span_list_index (list, first_item + i);
      HecSpanRow row = hec_spans_row (list->spans, index);

      spans[i] = (Span){ row.label, row.length };
      if (row.finished && hec_spans_details (list->spans, index)->phase == NULL)
        entries[n++] = (HecSortEntry){ row.length, i };
    }
  hec_radix_sort (entries, n, NULL);
  for (guint i = 0; i < n; i++)
    entries[i].key = spans[entries[i].item].label;
  hec_radix_sort (entries, n, NULL);

  self->runs = g_array_new (FALSE, FALSE, sizeof (Run));
  for (guint i = 0; i < n; i++)
    {
      if (run == NULL || run->label != entries[i].key)
        {
          g_array_append_vals (self->runs,
                               &(Run){ entries[i].key, 0, 0, first_item, self->order + i }, 1);
          run = &g_array_index (self->runs, Run, self->runs->len - 1);
        }
      self->order[i] = entries[i].item;
      run->count++;
      hec_time_add (&run->total, spans[entries[i].item].length);
    }
  return self;
}

static void
make_block (guint number, gpointer data)
{
  HecSpanLengths *self = data;

  if (self->blocks->pdata[number] == NULL)
    self->blocks->pdata[number] = block_new (self->list, number * BLOCK_LENGTH);
}

static gboolean
has_same_block (const HecSpanList *a, const HecSpanList *b, gsize number)
{
  if (a->indices != NULL || b->indices != NULL || a->first > 0 || b->first > 0 ||
      (number + 1) * BLOCK_LENGTH > MIN (a->length, b->length))
    return FALSE;
  for (gsize page = number * PAGES_PER_BLOCK; page < (number + 1) * PAGES_PER_BLOCK; page++)
    if (!hec_packed_array_shares_page (&a->spans->rows, &b->spans->rows, page))
      return FALSE;
  return TRUE;
}

static gint
compare_runs (gconstpointer a, gconstpointer b)
{
  guint x = (*(const Run *const *) a)->label, y = (*(const Run *const *) b)->label;

  return (x > y) - (x < y);
}

static void
gather_runs (HecSpanLengths *self)
{
  guint n_labels = hec_spans_get_n_labels (self->list->spans);

  self->runs = g_ptr_array_new ();
  self->starts = g_new0 (gsize, n_labels + 1);
  for (guint number = 0; number < self->blocks->len; number++)
    {
      const Block *block = g_ptr_array_index (self->blocks, number);

      for (guint i = 0; i < block->runs->len; i++)
        {
          g_ptr_array_add (self->runs, &g_array_index (block->runs, Run, i));
          self->starts[g_array_index (block->runs, Run, i).label + 1]++;
        }
    }
  g_ptr_array_sort (self->runs, compare_runs);
  for (guint label = 0; label < n_labels; label++)
    self->starts[label + 1] += self->starts[label];
}

HecSpanLengths *
hec_span_lengths_new (HecSpanList *list, const HecSpanLengths *earlier)
{
  HecSpanLengths *self = g_atomic_rc_box_new0 (HecSpanLengths);

  self->list = hec_span_list_ref (list);
  self->blocks = g_ptr_array_new_with_free_func (block_unref);
  for (gsize number = 0; number * BLOCK_LENGTH < list->length; number++)
    g_ptr_array_add (self->blocks, earlier != NULL && has_same_block (list, earlier->list, number)
                                       ? g_atomic_rc_box_acquire (earlier->blocks->pdata[number])
                                       : NULL);
  hec_parallel_for (self->blocks->len, make_block, self);
  gather_runs (self);
  return self;
}

static void
lengths_clear (gpointer data)
{
  HecSpanLengths *self = data;

  hec_span_list_unref (self->list);
  g_ptr_array_unref (self->blocks);
  g_ptr_array_unref (self->runs);
  g_free (self->starts);
}

HecSpanLengths *
hec_span_lengths_ref (HecSpanLengths *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_span_lengths_unref (HecSpanLengths *self)
{
  g_atomic_rc_box_release_full (self, lengths_clear);
}

static guint
count_shorter_in_run (const HecSpanLengths *self, const Run *run, HecTime length)
{
  guint low = 0, high = run->count;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (get_length (self, run, middle) < length)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static gint64
count_shorter (const HecSpanLengths *self, guint label, HecTime length)
{
  gint64 count = 0;

  for (gsize i = self->starts[label]; i < self->starts[label + 1]; i++)
    count += count_shorter_in_run (self, g_ptr_array_index (self->runs, i), length);
  return count;
}

HecLengthTotals
hec_span_lengths_add_up (const HecSpanLengths *self, guint label, HecTime least)
{
  HecLengthTotals totals = { 0 };

  for (gsize i = self->starts[label]; i < self->starts[label + 1]; i++)
    {
      const Run *run = g_ptr_array_index (self->runs, i);
      guint first = count_shorter_in_run (self, run, least);

      totals.count += run->count - first;
      if (first < run->count)
        totals.longest = MAX (totals.longest, get_length (self, run, run->count - 1));
      if (first == 0)
        hec_time_add (&totals.total, run->total);
      else
        for (guint rank = first; rank < run->count; rank++)
          hec_time_add (&totals.total, get_length (self, run, rank));
    }
  return totals;
}

HecTime
hec_span_lengths_find_median (const HecSpanLengths *self, guint label)
{
  HecLengthTotals all = hec_span_lengths_add_up (self, label, 0);
  HecTime low = 0, high = all.longest;

  while (low < high)
    {
      HecTime middle = low + (high - low) / 2;

      if (count_shorter (self, label, middle + 1) <= (all.count - 1) / 2)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Returns: the index of the @nth to start among the spans of @run from rank @first to before @end
 */
static guint
find_nth (const HecSpanLengths *self, const Run *run, guint first, guint end, guint nth)
{
  guint8 is_among[BLOCK_LENGTH] = { 0 };
  gsize item = 0;

  for (guint rank = first; rank < end; rank++)
    is_among[run->order[rank]] = TRUE;
  while (!is_among[item] || nth-- > 0)
    item++;
  return hec_span_list_index (self->list, run->first_item + item);
}

GArray *
hec_span_lengths_pick (const HecSpanLengths *self, guint label, HecRange lengths, guint limit)
{
  GArray *picked = g_array_new (FALSE, FALSE, sizeof (guint));
  gint64 count =
      count_shorter (self, label, lengths.to) - count_shorter (self, label, lengths.from);
  gint64 n = MIN (count, limit), n_passed = 0;

  for (gsize i = self->starts[label]; picked->len < n; i++)
    {
      const Run *run = g_ptr_array_index (self->runs, i);
      guint first = count_shorter_in_run (self, run, lengths.from);
      guint end = count_shorter_in_run (self, run, lengths.to);

      for (gint64 nth; picked->len < n && (nth = picked->len * count / n - n_passed) < end - first;)
        g_array_append_vals (picked, &(guint){ find_nth (self, run, first, end, nth) }, 1);
      n_passed += end - first;
    }
  return picked;
}
