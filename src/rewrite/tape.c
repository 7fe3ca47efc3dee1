#include "config.h"

#include "rewrite/tape.h"

#define BUFFER_BUDGET (16 << 20)
#define MIN_READ_SIZE 2048
#define PROGRESS_INTERVAL (1 << 14) /* events */

static void
on_gap (HecTime from, gpointer user_data)
{
  HecTape *self = user_data;
  self->lost_from = MIN (self->lost_from, from);
}

HecTape *
hec_tape_new (const HecLog *log, gint capability, HecTime from, guint n_tapes)
{
  const HecStream *stream = hec_reader_stream (log->reader, capability);
  HecTape *self = g_new0 (HecTape, 1);

  self->event.capability = capability;
  self->lost_from = HEC_TIME_MAX;
  self->latest = log->range.from;
  self->known_until =
      capability != HEC_NONE ? hec_reader_known_until (log->reader, stream) : HEC_TIME_MAX;
  if (stream != NULL)
    hec_cursor_init (&self->cursor, log->reader, stream, from,
                     CLAMP (BUFFER_BUDGET / n_tapes, MIN_READ_SIZE, HEC_CURSOR_READ_SIZE));
  if (capability != HEC_NONE)
    hec_cursor_watch_gaps (&self->cursor, on_gap, self);
  if (self->known_until < HEC_TIME_MAX)
    self->known_until = MIN (self->known_until, log->range.to);
  hec_tape_advance (self);
  return self;
}

static void
yield_loss (HecTape *self, HecTime time)
{
  self->event = (HecEvent){ .time = time,
                            .offset = self->event.offset,
                            .capability = self->event.capability,
                            .kind = HEC_EVENT_LOST };
  self->lost_from = HEC_TIME_MAX;
}

void
hec_tape_advance (HecTape *self)
{
  if (!self->holds &&
      (self->cursor.stream == NULL || !hec_cursor_next (&self->cursor, &self->held)))
    {
      HecTime lost = MIN (self->lost_from, self->known_until);

      self->ended = lost == HEC_TIME_MAX;
      self->known_until = HEC_TIME_MAX;
      yield_loss (self, MAX (lost, self->latest));
      return;
    }

  self->holds = self->lost_from != HEC_TIME_MAX;
  if (self->holds)
    {
      yield_loss (self, MIN (MAX (self->lost_from, self->latest), self->held.time));
      return;
    }
  self->event = self->held;
  self->latest = MAX (self->latest, self->event.time);
}

gboolean
hec_tape_close (HecTape *self, GError **error)
{
  self->ended = TRUE;
  return hec_cursor_finish (&self->cursor, error);
}

void
hec_tape_free (HecTape *self)
{
  hec_tape_close (self, NULL);
  g_free (self);
}

void
hec_tape_copy (HecRewriter *out, const HecEvent *event)
{
  if (event->header != NULL)
    hec_rewriter_copy (out, event);
  else
    hec_rewriter_add (out, event->capability, event->time, event->kind, NULL, 0);
}

GPtrArray *
hec_tapes_new (const HecLog *log, HecTime from, gboolean with_global)
{
  GPtrArray *tapes = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_tape_free);
  guint n = log->capabilities->len;

  for (gint capability = with_global ? HEC_NONE : 0; capability < (gint) n; capability++)
    g_ptr_array_add (tapes, hec_tape_new (log, capability, from, n + 1));
  return tapes;
}

static inline gint64
place_of (const HecPlayer *self, const HecTape *tape)
{
  return self->get_shift != NULL ? tape->event.time + self->get_shift (tape) : tape->event.offset;
}

static int
compare_tapes (gconstpointer a, gconstpointer b, gpointer player)
{
  gint64 x = place_of (player, a), y = place_of (player, b);
  return (x > y) - (x < y);
}

/* Plays @tape for as long as it is not past @limit. */
static gboolean
play_until (HecPlayer *self, HecTape *tape, gint64 limit, GError **error)
{
  while (!tape->ended && place_of (self, tape) <= limit)
    {
      if (self->take (tape, self->user_data))
        hec_tape_advance (tape);
      else
        tape->ended = TRUE;

      if (self->done++ % PROGRESS_INTERVAL == 0 &&
          (!hec_monitor_report (self->monitor, MIN (self->done, self->total), self->total, error) ||
           (self->out != NULL && !hec_rewriter_check (self->out, error))))
        return FALSE;
    }
  if (self->out != NULL && self->get_shift == NULL)
    hec_rewriter_flush (self->out);
  return !tape->ended || hec_tape_close (tape, error);
}

gboolean
hec_player_play (HecPlayer *self, GPtrArray *tapes, GError **error)
{
  g_autoptr (GSequence) queue = g_sequence_new (NULL);

  for (guint i = 0; i < tapes->len; i++)
    g_sequence_insert_sorted (queue, g_ptr_array_index (tapes, i), compare_tapes, self);

  while (!g_sequence_is_empty (queue))
    {
      GSequenceIter *first = g_sequence_get_begin_iter (queue);
      GSequenceIter *second = g_sequence_iter_next (first);
      HecTape *tape = g_sequence_get (first);

      if (!play_until (self, tape,
                       g_sequence_iter_is_end (second) ? G_MAXINT64
                                                       : place_of (self, g_sequence_get (second)),
                       error))
        return FALSE;
      if (tape->ended)
        g_sequence_remove (first);
      else
        g_sequence_sort_changed (first, compare_tapes, self);
    }
  return TRUE;
}
