/* Lets the spans of a log that has grown go on from a snapshot of the replay before.
 *
 * A span that has ended never changes. So a mark need only hold the spans that were open, with
 * their clocks, and how long the arrays were. The builder is restored by cutting the arrays to that
 * length, and opening those spans again in the order in which they started. */
#include "config.h"

#include "analysis/spans/builder-private.h"

/* Marks are further apart where they are large, so that all take a small share of the log. */
#define OPEN_SPANS_PER_PART 128

typedef struct
{
  gint64 index;
  HecSpanRow row;
  HecKey key;
  HecClockReading start;
  HecSavedClock clock;
} SavedSpan;

typedef struct
{
  gint64 part;
  guint n_rows;
  guint n_families;
  guint n_labels;
  GArray *problems;
  SavedSpan *open;
  gsize n_open;
  Reader *readers;
  guint n_readers;
} Mark;

static void
mark_clear (gpointer data)
{
  Mark *self = data;

  for (guint i = 0; i < self->n_readers; i++)
    self->readers[i].convention->free_state (self->readers[i].state);
  g_free (self->readers);
  g_free (self->open);
  g_array_unref (self->problems);
}

static void
mark_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, mark_clear);
}

/* Returns: a bit for each convention that @log follows */
static guint
find_conventions (const HecLog *log)
{
  guint bits = 0;

  for (guint i = 0; hec_span_conventions ()[i] != NULL; i++)
    bits |= (guint) hec_span_convention_applies (hec_span_conventions ()[i], log) << i;
  return bits;
}

void
hec_span_builder_start_marks (HecSpanBuilder *self)
{
  for (guint i = 0; i < self->readers->len; i++)
    if (g_array_index (self->readers, Reader, i).convention->copy_state == NULL)
      return;
  self->spans->marks = g_ptr_array_new_with_free_func (mark_unref);
  self->spans->conventions = find_conventions (self->spans->log);
}

/* Returns: (nullable): the last that is no later than the start of @part */
static const Mark *
find_mark (const HecSpans *spans, gsize part)
{
  for (guint i = spans->marks->len; i > 0; i--)
    {
      const Mark *mark = g_ptr_array_index (spans->marks, i - 1);

      if (mark->part <= (gint64) part)
        return mark;
    }
  return NULL;
}

static gint
compare_saved (gconstpointer a, gconstpointer b)
{
  gint64 x = ((const SavedSpan *) a)->index, y = ((const SavedSpan *) b)->index;

  return (x > y) - (x < y);
}

static SavedSpan *
save_open_spans (const HecSpanBuilder *self)
{
  SavedSpan *all = g_new (SavedSpan, self->n_open + 1), *next = all;

  for (gsize at = 0; at <= self->latest.mask; at++)
    for (const Open *open = self->latest.slots[at].value; open != NULL; open = open->above)
      *next++ = (SavedSpan){ open->row, *hec_spans_edit_row (self->spans, open->row),
                             open->stack_key, open->start, hec_clock_save (open->clock) };
  qsort (all, self->n_open, sizeof *all, compare_saved);
  return all;
}

void
hec_span_builder_add_mark (gpointer data)
{
  HecSpanBuilder *self = data;
  const HecSpans *spans = self->spans;
  gsize part = hec_replay_get_part (self->replay);
  const Mark *last = find_mark (spans, part);

  if ((part - (last != NULL ? last->part : 0)) * OPEN_SPANS_PER_PART < self->n_open)
    return;

  Mark mark = {
    .part = (gint64) part,
    .n_rows = spans->rows.length,
    .n_families = spans->families->len,
    .n_labels = hec_interner_count (spans->labels),
    .problems = hec_problems_new (),
    .open = save_open_spans (self),
    .n_open = self->n_open,
    .readers = g_memdup2 (self->readers->data, self->readers->len * sizeof (Reader)),
    .n_readers = self->readers->len,
  };

  hec_problems_add_all (mark.problems, spans->problems);
  for (guint i = 0; i < mark.n_readers; i++)
    mark.readers[i].state = mark.readers[i].convention->copy_state (mark.readers[i].state);
  g_ptr_array_add (spans->marks, g_atomic_rc_box_dup (sizeof mark, &mark));
}

gsize
hec_spans_find_mark (const HecSpans *earlier, gsize part)
{
  const HecLog *log = earlier->log;

  if (earlier->marks == NULL || earlier->conventions != find_conventions (log))
    return 0;
  if (earlier->conventions == 0)
    return part;

  const Mark *mark = find_mark (earlier, part);

  return mark != NULL ? mark->part : 0;
}

static void
restore_spans (HecSpans *self, const HecSpans *earlier, const Mark *mark)
{
  hec_packed_array_borrow (&self->rows, &earlier->rows, mark->n_rows);
  g_array_append_vals (self->families, earlier->unlinked->data, mark->n_families);
  hec_problems_add_all (self->problems, mark->problems);
  for (guint number = 0; number < mark->n_labels; number++)
    {
      gsize size;
      const guint8 *label = hec_interner_get (earlier->labels, number, &size);

      hec_interner_add (self->labels, label, size);
    }
  for (guint i = 0; i == 0 || earlier->marks->pdata[i - 1] != mark; i++)
    g_ptr_array_add (self->marks, g_atomic_rc_box_acquire (earlier->marks->pdata[i]));
}

void
hec_span_builder_restore (HecSpanBuilder *self, const HecSpans *earlier)
{
  const Mark *mark = find_mark (earlier, hec_replay_get_part (self->replay));

  restore_spans (self->spans, earlier, mark);
  for (guint i = 0; i < mark->n_readers; i++)
    {
      Reader *reader = &g_array_index (self->readers, Reader, i);

      reader->convention->free_state (reader->state);
      reader->state = reader->convention->copy_state (mark->readers[i].state);
    }
  for (const SavedSpan *saved = mark->open; saved < mark->open + mark->n_open; saved++)
    {
      *hec_spans_edit_row (self->spans, saved->index) = saved->row;
      hec_span_builder_open (self, saved->key, saved->index,
                             hec_clocks_restore (&self->clocks, &saved->clock), &saved->start);
    }
}
