#include "config.h"

#include "model/track-private.h"

static void
add_chunk (HecTrack *self)
{
  HecChunkHead head = {
    .time = self->time,
    .running = self->running,
    .thread = self->thread,
    .state = self->state,
    .is_plain = self->state <= HEC_RAW_RUNNING,
  };
  guint chunk = self->heads->len;

  g_array_append_val (self->heads, head);
  g_array_set_size (self->chunks, chunk + 2);
  self->head = &g_array_index (self->heads, HecChunkHead, chunk);
  self->at = g_array_index (self->chunks, HecChunk, chunk).bytes;
  self->end = self->at + HEC_CHUNK_SIZE;
}

HecTrack *
hec_track_new (void)
{
  HecTrack *self = g_new0 (HecTrack, 1);

  self->heads = g_array_new (FALSE, FALSE, sizeof (HecChunkHead));
  self->chunks = g_array_new (FALSE, FALSE, sizeof (HecChunk));
  self->others = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (HecOtherTotals)), 1);
  self->disabled = hec_range_set_new ();
  self->rest_state = HEC_STATE_IDLE;
  self->known_until = HEC_TIME_MAX;
  self->n_settled = 1;
  add_chunk (self);
  return self;
}

void
hec_track_free (HecTrack *self)
{
  g_array_unref (self->heads);
  g_array_unref (self->chunks);
  g_array_unref (self->others);
  hec_range_set_free (self->disabled);
  g_free (self);
}

static inline void
write_any (HecTrack *self, HecTime time, HecRawState state, guint32 detail)
{
  guint64 both = (guint64) detail << 3 | state;
  guint size = detail == 0 && state <= HEC_RAW_GC_IDLE ? 0 : both <= 0xFF ? 1 : 5;
  guint8 *tag = self->at;

  self->running += self->state == HEC_RAW_RUNNING ? time - self->time : 0;
  self->state = state;
  self->head->is_plain &= state <= HEC_RAW_RUNNING;
  hec_track_write (self, time,
                   size == 0   ? state
                   : size == 1 ? HEC_TAG_ANY_1
                               : HEC_TAG_ANY_5,
                   both, size);
  self->state_byte = size > 0 ? self->at - size : tag;
}

/* Returns: the time of a transition that is stamped @time, having made room for it */
static inline HecTime
make_room (HecTrack *self, HecTime time, gboolean has_small_detail)
{
  HecTime delta = MAX (time - self->time, 0);

  if (self->end - self->at < (delta > 0xFFFFFF ? 9 : 4) + (has_small_detail ? 1 : 5))
    add_chunk (self);
  return self->time + delta;
}

void
hec_track_append (HecTrack *self, HecTime time, HecRawState state, guint32 detail)
{
  time = make_room (self, time, detail >> 5 == 0);
  if (state != HEC_RAW_IDLE || !hec_track_try_stop (self, time, detail - 1))
    write_any (self, time, state, detail);
  hec_track_commit (self);
}

void
hec_track_append_run (HecTrack *self, HecTime time, guint32 thread)
{
  guint32 detail = hec_fold_sign (thread - self->thread);

  time = make_room (self, time, detail >> 5 == 0);
  if (!hec_track_try_run (self, time, thread))
    write_any (self, time, HEC_RAW_RUNNING, detail);
  self->thread = thread;
  hec_track_commit (self);
}

void
hec_track_amend (HecTrack *self, HecRawState state)
{
  *self->state_byte = (*self->state_byte & ~7) | state;
  self->state = state;
}

guint
hec_track_find_chunk (const HecTrack *self, HecTime time)
{
  gsize begun = HEC_ARRAY_COUNT_BEFORE (self->heads, HecChunkHead, time, time + 1);
  return MAX (begun, 1) - 1;
}

guint64
hec_track_estimate_intervals (const HecTrack *self, HecRange range)
{
  guint64 chunks =
      hec_track_find_chunk (self, range.to) - hec_track_find_chunk (self, range.from) + 1;
  gsize first_pause = hec_range_set_find (self->pauses, range.from, 0);
  guint64 pauses = hec_range_set_find (self->pauses, range.to, first_pause) - first_pause + 1;

  return chunks * (self->n_transitions / self->heads->len + 1) + 2 * pauses;
}
