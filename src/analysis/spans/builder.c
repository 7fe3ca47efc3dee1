/* Pairs starts with stops while the scheduler is replayed. */

#include "config.h"

#include "analysis/spans/builder-private.h"

#include "base/input-limits.h"
#include "output/units.h"

#include <glib/gi18n-lib.h>

/* Pairing */

/* Writes down the split up to @end, and lets go of @open. */
static void
settle (HecSpanBuilder *self, Open *open, const HecClockReading *end)
{
  HecSpanRow *row = hec_spans_edit_row (self->spans, open->row);
  const HecClockReading *start = &open->start;
  const HecTime *after = end->states.spent, *before = start->states.spent;

  row->length = end->states.time - row->start;
  row->running = after[HEC_THREAD_RUNNING] - before[HEC_THREAD_RUNNING];
  row->blocked = after[HEC_THREAD_BLOCKED] - before[HEC_THREAD_BLOCKED] -
                 (end->blocked_in_gc - start->blocked_in_gc);
  row->gc = end->gc - start->gc;
  row->is_covered = row->has_thread && after[HEC_THREAD_UNKNOWN] == before[HEC_THREAD_UNKNOWN];

  hec_clocks_release (&self->clocks, open->clock);
  open->outer = self->spare;
  self->spare = open;
  self->n_open--;
}

static HecKey
ring_key (HecKey stack_key)
{
  return (HecKey){ stack_key.a, (guint32) stack_key.b };
}

/* Where there are no threads, or one id stands for many, spans nest by capability. */
static inline guint32
get_owner (const HecSpanBuilder *self, const HecLiveThread *thread)
{
  return thread != NULL && self->spans->has_waits ? thread->id : ~(guint32) self->event->capability;
}

static inline HecKey
stack_key (const HecSpanBuilder *self, guint32 owner, guint label, gint64 id)
{
  return (HecKey){ id, (guint64) owner << 32 | self->reader << HEC_SPAN_LABEL_BITS | label };
}

HecSpans *
hec_span_builder_get_spans (const HecSpanBuilder *self)
{
  return self->spans;
}

guint32
hec_span_builder_get_owner (const HecSpanBuilder *self)
{
  return get_owner (self, hec_replay_get_running (self->replay, self->event->capability));
}

static void
link_open (HecSpanBuilder *self, Open *open)
{
  Open *oldest = hec_key_map_get (&self->oldest, ring_key (open->stack_key));

  open->outer = hec_key_map_set (&self->innermost, open->stack_key, open);
  open->depth = open->outer != NULL ? open->outer->depth + 1 : 1;
  if (open->outer != NULL)
    open->outer->inner = open;

  if (oldest == NULL)
    {
      open->older = open->newer = open;
      hec_key_map_set (&self->oldest, ring_key (open->stack_key), open);
      return;
    }
  open->older = oldest->older;
  open->newer = oldest;
  open->older->newer = oldest->older = open;
}

/* @open is the top of its stack, or the bottom. */
static void
unlink_open (HecSpanBuilder *self, Open *open)
{
  Open *top = open->outer;

  if (open->inner == NULL)
    {
      hec_key_map_set (&self->innermost, open->stack_key, top);
      if (top != NULL)
        {
          top->inner = NULL;
          top->depth = open->depth - 1;
        }
    }
  else
    {
      top = hec_key_map_get (&self->innermost, open->stack_key);
      top->depth--;
      open->inner->outer = NULL;
    }

  if (hec_key_map_get (&self->oldest, ring_key (open->stack_key)) == open)
    hec_key_map_set (&self->oldest, ring_key (open->stack_key),
                     open->newer != open ? open->newer : NULL);
  open->older->newer = open->newer;
  open->newer->older = open->older;
}

static HecKey
owner_key (const Open *open)
{
  return (HecKey){ open->stack_key.b >> 32 };
}

static void
enter_nest (HecSpanBuilder *self, Open *open)
{
  open->above = hec_key_map_set (&self->latest, owner_key (open), open);
  if (open->above != NULL)
    open->above->below = open;
}

static void
leave_nest (HecSpanBuilder *self, Open *open)
{
  if (open->below != NULL)
    open->below->above = open->above;
  else
    hec_key_map_set (&self->latest, owner_key (open), open->above);
  if (open->above != NULL)
    open->above->below = open->below;
}

static void
refuse_nesting (HecSpanBuilder *self, guint label)
{
  g_autofree char *name = hec_printable (hec_spans_get_label (self->spans, label), -1);

  if (self->error == NULL)
    g_set_error (&self->error, HEC_ERROR, HEC_ERROR_LIMIT,
                 _ ("%s: spans labelled “%s” nest deeper than the limit of %d at %s. Is a STOP "
                    "missing?"),
                 self->spans->log->name, name, HEC_MAX_SPAN_NESTING,
                 hec_format_duration (self->event->time).text);
}

Open *
hec_span_builder_open (
    HecSpanBuilder *self, HecKey key, guint row, HecClock *clock, const HecClockReading *start)
{
  Open *open = self->spare != NULL ? self->spare : g_new0 (Open, 1);

  self->spare = open->outer;
  self->n_open++;
  open->inner = open->below = NULL;
  open->stack_key = key;
  open->row = row;
  open->clock = clock;
  open->start = *start;
  link_open (self, open);
  enter_nest (self, open);
  return open;
}

gint
hec_span_builder_start (HecSpanBuilder *self, guint label, gint64 id)
{
  HecLiveThread *thread = hec_replay_get_running (self->replay, self->event->capability);
  HecKey key = stack_key (self, get_owner (self, thread), label, id);
  HecClock *clock = hec_clocks_take (&self->clocks, thread, self->event->capability);
  Open *open = hec_span_builder_open (self, key, self->spans->rows.length, clock,
                                      hec_clocks_read (&self->clocks, clock));

  *(HecSpanRow *) hec_packed_array_add (&self->spans->rows) = (HecSpanRow){
    .start = hec_replay_get_time (self->replay),
    .id = id,
    .thread = thread != NULL ? thread->id : 0,
    .label = label,
    .has_thread = thread != NULL,
  };
  if (open->above != NULL)
    hec_spans_edit_family (self->spans, open->row)->parent = open->above->row + 1;
  if (open->depth <= HEC_MAX_SPAN_NESTING)
    return (gint) open->row;
  refuse_nesting (self, label);
  return HEC_NONE;
}

gint
hec_span_builder_stop (HecSpanBuilder *self, guint label, gint64 id)
{
  const HecLiveThread *thread = hec_replay_get_running (self->replay, self->event->capability);
  HecKey key = stack_key (self, get_owner (self, thread), label, id);
  Open *open = hec_key_map_get (&self->innermost, key);

  if (open == NULL && (open = hec_key_map_get (&self->oldest, ring_key (key))) == NULL)
    return HEC_NONE;

  HecSpanRow *row = hec_spans_edit_row (self->spans, open->row);

  row->finished = TRUE;
  row->is_handed_off = open->stack_key.b != key.b;
  row->last_thread = row->is_handed_off && thread != NULL ? thread->id : 0;
  unlink_open (self, open);
  leave_nest (self, open);
  settle (self, open, hec_clocks_read (&self->clocks, open->clock));
  return (gint) open->row;
}

gboolean
hec_span_builder_is_open (const HecSpanBuilder *self, guint label, gint64 id)
{
  return hec_key_map_get (&self->oldest, stack_key (self, 0, label, id)) != NULL;
}

void
hec_span_builder_report_unmatched (HecSpanBuilder *self)
{
  if (self->spans->log->is_excerpt)
    return;
  hec_problems_add (self->spans->problems, HEC_PROBLEM_UNMATCHED, self->event->offset,
                    _ ("A span ends at byte %lu although none like it had started."),
                    (gulong) self->event->offset);
}

guint
hec_span_builder_intern (HecSpanBuilder *self, const char *text, gsize length)
{
  gsize hash =
      length > 0 ? length * 7 + (gsize) (guchar) text[length - 1] * 3 + (guchar) text[0] : 0;
  Recent *recent = &self->recent[hash % N_RECENT_LABELS];

  if (recent->text != NULL && recent->length == length && memcmp (recent->text, text, length) == 0)
    return recent->number;

  recent->number = hec_interner_add_text (self->spans->labels, text, length);
  recent->text =
      (const char *) hec_interner_get (self->spans->labels, recent->number, &recent->length);
  if (recent->number >> HEC_SPAN_LABEL_BITS != 0 && self->error == NULL)
    g_set_error (&self->error, HEC_ERROR, HEC_ERROR_LIMIT,
                 _ ("%s: its spans have more labels than the limit of %d"), self->spans->log->name,
                 1 << HEC_SPAN_LABEL_BITS);
  return recent->number;
}

/* The pass */

static void
reader_clear (gpointer data)
{
  Reader *reader = data;

  if (reader->convention->free_state != NULL)
    reader->convention->free_state (reader->state);
}

static GArray *
list_readers (const HecLog *log, guint8 *wanted_by)
{
  GArray *readers = g_array_new (FALSE, FALSE, sizeof (Reader));

  g_array_set_clear_func (readers, reader_clear);
  for (const HecSpanConvention *const *next = hec_span_conventions (); *next != NULL; next++)
    if (hec_span_convention_applies (*next, log))
      {
        Reader reader = { *next, (*next)->new_state != NULL ? (*next)->new_state (log) : NULL };

        for (gsize i = 0; i < (*next)->n_kinds; i++)
          wanted_by[(*next)->kinds[i]] |= 1U << readers->len;
        g_array_append_val (readers, reader);
      }

  /* Each has a bit in a byte, and a number in a key. */
  g_assert (readers->len <= MIN (8, 1U << (32 - HEC_SPAN_LABEL_BITS)));
  return readers;
}

static void
dispatch (const HecEvent *event, gpointer data)
{
  HecSpanBuilder *self = data;

  self->event = event;
  for (guint left = self->wanted_by[event->kind]; left != 0 && self->error == NULL;
       left &= left - 1)
    {
      self->reader = __builtin_ctz (left);

      const Reader *reader = &g_array_index (self->readers, Reader, self->reader);

      reader->convention->read (reader->state, self, event);
    }
}

static void
settle_unfinished (HecSpanBuilder *self)
{
  for (gsize at = 0; at <= self->innermost.mask; at++)
    for (Open *open = self->innermost.slots[at].value, *outer; open != NULL; open = outer)
      {
        outer = open->outer;
        settle (self, open, hec_clocks_read_last (&self->clocks, open->clock));
      }
  while (self->spare != NULL)
    {
      g_autofree Open *first = self->spare;
      self->spare = first->outer;
    }
}

HecSpanBuilder *
hec_span_builder_new (HecLog *log, HecReplay *replay, const HecSpans *earlier)
{
  HecSpanBuilder *self = g_new0 (HecSpanBuilder, 1);
  HecListener listener = { dispatch, hec_clock_on_alarm, .user_data = self };

  self->spans = hec_spans_new_empty (log);
  self->earlier = earlier;
  self->replay = replay;
  self->readers = list_readers (log, self->wanted_by);
  hec_clocks_init (&self->clocks, log, replay);
  hec_key_map_init (&self->oldest);
  hec_key_map_init (&self->innermost);
  hec_key_map_init (&self->latest);
  if (hec_replay_may_go_on (replay))
    hec_span_builder_start_marks (self);
  if (self->readers->len == 0)
    return self;

  if (hec_replay_get_part (replay) > 0)
    hec_span_builder_restore (self, earlier);
  memcpy (listener.kinds, self->wanted_by, sizeof listener.kinds);
  listener.on_snapshot = self->spans->marks != NULL ? hec_span_builder_add_mark : NULL;
  hec_replay_listen (replay, &listener);
  return self;
}

HecSpans *
hec_span_builder_finish (HecSpanBuilder *self, GError **error)
{
  g_autoptr (HecSpans) spans = self->spans;
  GError *failure = self->error;

  for (self->reader = 0; self->reader < self->readers->len; self->reader++)
    {
      const Reader *reader = &g_array_index (self->readers, Reader, self->reader);

      if (reader->convention->finish != NULL)
        reader->convention->finish (reader->state, self);
    }
  settle_unfinished (self);
  hec_packed_array_finish (&spans->rows);
  hec_spans_index_ends (spans, self->earlier);
  hec_key_map_clear (&self->oldest, NULL);
  hec_key_map_clear (&self->innermost, NULL);
  hec_key_map_clear (&self->latest, NULL);
  hec_clocks_clear (&self->clocks);
  g_array_unref (self->readers);
  g_free (self);
  if (failure != NULL)
    {
      g_propagate_error (error, failure);
      return NULL;
    }
  if (spans->marks != NULL)
    g_array_append_vals (spans->unlinked, spans->families->data, spans->families->len);
  hec_spans_link_families (spans);
  hec_spans_sort_notes (spans);
  return g_steal_pointer (&spans);
}
