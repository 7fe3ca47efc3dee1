/* How a track is stored and built.
 *
 * It holds the capability's own transitions, a few bytes each, in chunks of a fixed size. What a
 * capability that is not running counts as depends on other streams too: on whether its process is
 * paused, and whether it is disabled. Those are laid over the transitions as they are read, and
 * hec_track_settle() notes the resulting totals at the head of each chunk. */
#pragma once

#include "base/bytes.h"
#include "containers/range-set.h"
#include "eventlog/stop-reason.h"
#include "model/track.h"

/* What a capability's own events say. */
typedef enum
{
  HEC_RAW_IDLE,
  HEC_RAW_RUNNING,
  HEC_RAW_REQUEST, /* It has asked for a collection. */
  HEC_RAW_GC_WAIT,
  HEC_RAW_GC_WORK,
  HEC_RAW_GC_IDLE,
  HEC_RAW_OVERHEAD,
  HEC_RAW_UNKNOWN,
} HecRawState;

/* A transition is a tag, the time since the one before, and a detail: the change in thread id on
 * entering a run, and otherwise 1 more than the reason for which a run stopped.
 *
 * A tag is two bytes. Its lowest 4 bits are a HecTagForm, which gives the state, and the detail or
 * its size. The other 12 are the time, if that is short. Otherwise they are its lowest byte, and
 * HEC_FIRST_LONG_TIME plus 0, 1 or 2 to say that the rest follows in 1, 2 or 7 bytes.
 *
 * Numbers are little-endian, and are loaded and stored 8 bytes at a time. That can reach past a
 * chunk's end, so there is always a spare chunk after the last. */
#define HEC_CHUNK_SIZE 256
#define HEC_FIRST_LONG_TIME 13
#define HEC_MAX_TRANSITION_SIZE (2 + 7 + 5)

/* Those up to HEC_RAW_GC_IDLE are that state, with no detail. */
typedef enum
{
  HEC_TAG_RUN_1 = HEC_RAW_GC_IDLE + 1, /* A run, whose detail has so many bytes. */
  HEC_TAG_RUN_2,
  HEC_TAG_RUN_3,
  HEC_TAG_HEAP_OVERFLOW, /* It goes idle for one of the commonest reasons. */
  HEC_TAG_YIELD,
  HEC_TAG_FINISHED,
  HEC_TAG_MVAR,
  HEC_TAG_STM,
  HEC_TAG_ANY_1, /* So many bytes hold the state, in the lowest three bits, and the detail. */
  HEC_TAG_ANY_5,
} HecTagForm;

typedef struct
{
  guint8 bytes[HEC_CHUNK_SIZE];
} HecChunk;

/* The time so far in each state after running, when it was last in one of the rare ones. Any time
 * since then went to running or to the track's rest state, so many heads share one of these. */
typedef struct
{
  HecTime time[HEC_N_STATES - 1];
} HecOtherTotals;

/* The last transition before a chunk. */
typedef struct
{
  HecTime time;
  HecTime running; /* Up to @time. */
  guint32 others;  /* The index of its HecOtherTotals. */
  guint32 thread;
  guint16 used; /* Of the chunk. */
  guint8 state;
  guint8 is_plain; /* The chunk holds only runs and idle time. */
} HecChunkHead;

struct HecTrack
{
  GArray *heads;
  GArray *chunks;
  GArray *others; /* HecOtherTotals */
  guint64 n_transitions;
  guint n_settled; /* Chunks whose totals are right. */

  /* The last transition, and the chunk that is being filled. */
  HecTime time;
  guint32 thread;
  HecTime running; /* So far. */
  HecRawState state;
  HecChunkHead *head;
  guint8 *at;
  guint8 *end;
  guint8 *state_byte; /* That which holds the last state, if that is a collection's. */

  /* Set by the builder before it settles the track. */
  const HecRangeSet *pauses;
  HecRangeSet *disabled;
  HecState rest_state; /* What it counts as when nothing else applies. */
  HecTime known_until;
  HecRange run; /* The log's range. */
};

HecTrack *hec_track_new (void);
void hec_track_free (HecTrack *self);

/* @detail is 0 if no run stops. For a run, use the next. */
void hec_track_append (HecTrack *self, HecTime time, HecRawState state, guint32 detail);
void hec_track_append_run (HecTrack *self, HecTime time, guint32 thread);

/* Changes the state that the last transition entered, from and to one of a collection's. */
void hec_track_amend (HecTrack *self, HecRawState state);

/* Brings the totals up to date, given that nothing before @changed is different. */
void hec_track_settle (HecTrack *self, HecTime changed);

/* The next few are the quick way to add the usual transitions. A time must not be before the last,
 * the chunk must have room, and hec_track_commit() must follow before the track is read. */

static inline gboolean
hec_track_has_room (const HecTrack *self)
{
  return self->end - self->at >= HEC_MAX_TRANSITION_SIZE;
}

static inline void
hec_track_write (HecTrack *self, HecTime time, guint form, guint64 detail, guint detail_size)
{
  guint64 delta = time - self->time;
  guint8 *at = self->at;

  self->time = time;
  self->n_transitions++;
  if (G_LIKELY (delta < HEC_FIRST_LONG_TIME << 8))
    {
      self->at = at + 2 + detail_size;
      hec_store_le64 (at, form | delta << 4 | detail << 16);
      return;
    }

  guint longer = (delta > 0xFFFF) + (delta > 0xFFFFFF), size = longer < 2 ? 1 + longer : 7;

  self->at = at + 2 + size + detail_size;
  hec_store_le64 (at, form | (delta & 0xFF) << 4 | (HEC_FIRST_LONG_TIME + longer) << 12);
  hec_store_le64 (at + 2, delta >> 8);
  hec_store_le64 (at + 2 + size, detail);
}

/* Returns: %FALSE if it is an unusual run, which needs hec_track_append_run() */
static inline gboolean
hec_track_try_run (HecTrack *self, HecTime time, guint32 thread)
{
  guint32 detail = hec_fold_sign (thread - self->thread);
  guint size = (g_bit_storage (detail | 1) + 7) / 8;

  if (G_UNLIKELY (self->state == HEC_RAW_RUNNING || size > 3))
    return FALSE;
  self->thread = thread;
  self->state = HEC_RAW_RUNNING;
  if (detail == 0)
    hec_track_write (self, time, HEC_RAW_RUNNING, 0, 0);
  else
    hec_track_write (self, time, HEC_TAG_RUN_1 - 1 + size, detail, size);
  return TRUE;
}

/* The same for the end of a run, after which the track is idle. */
static inline gboolean
hec_track_try_stop (HecTrack *self, HecTime time, guint reason)
{
  static const guint8 forms[] = {
    [HEC_STOP_HEAP_OVERFLOW] = HEC_TAG_HEAP_OVERFLOW,
    [HEC_STOP_YIELD] = HEC_TAG_YIELD,
    [HEC_STOP_FINISHED] = HEC_TAG_FINISHED,
    [HEC_STOP_MVAR] = HEC_TAG_MVAR,
    [HEC_STOP_STM] = HEC_TAG_STM,
  };

  if (G_UNLIKELY (self->state != HEC_RAW_RUNNING || reason >= G_N_ELEMENTS (forms) ||
                  forms[reason] == 0))
    return FALSE;
  self->running += time - self->time;
  self->state = HEC_RAW_IDLE;
  hec_track_write (self, time, forms[reason], 0, 0);
  return TRUE;
}

static inline void
hec_track_commit (HecTrack *self)
{
  self->head->used = HEC_CHUNK_SIZE - (self->end - self->at);
}

/* Steps through a track's own intervals. The last ends at HEC_TIME_MAX. All its functions are
 * inlined, so that it can stay in registers. */
typedef struct
{
  HecRange range;
  HecRawState state;
  guint32 thread;

  /* The transition that ends it. */
  HecRawState next_state;
  guint32 next_detail;

  const HecTrack *track;
  guint chunk;
  const guint8 *at;
  const guint8 *end;
} HecWalk;

static inline const HecChunkHead *
hec_track_head (const HecTrack *self, guint chunk)
{
  return &g_array_index (self->heads, HecChunkHead, chunk);
}

/* Returns: the last chunk that begins at or before @time */
guint hec_track_find_chunk (const HecTrack *self, HecTime time);

static inline void
hec_walk_enter_chunk (HecWalk *self, guint chunk)
{
  self->chunk = chunk;
  self->at = g_array_index (self->track->chunks, HecChunk, chunk).bytes;
  self->end = self->at + hec_track_head (self->track, chunk)->used;
}

/* Returns: %FALSE if there is none, having made up the transition that ends the track */
static inline gboolean
hec_walk_enter_next_chunk (HecWalk *self)
{
  if (self->chunk + 1 < self->track->heads->len)
    {
      hec_walk_enter_chunk (self, self->chunk + 1);
      return TRUE;
    }
  self->range.to = self->state == HEC_RAW_UNKNOWN
                       ? HEC_TIME_MAX
                       : MAX (self->track->known_until, self->range.from);
  self->next_state = HEC_RAW_UNKNOWN;
  self->next_detail = 0;
  return FALSE;
}

/* The chunk must have another transition. */
G_ALWAYS_INLINE static inline void
hec_walk_decode (HecWalk *self)
{
  /* The state and the detail are as in HEC_TAG_ANY_5: @known, with the bytes moved up by @shift.
   */
  static const struct
  {
    guint8 size;
    guint8 shift;
    guint16 known;
  } forms[16] = {
    { 0, 0, HEC_RAW_IDLE },
    { 0, 0, HEC_RAW_RUNNING },
    { 0, 0, HEC_RAW_REQUEST },
    { 0, 0, HEC_RAW_GC_WAIT },
    { 0, 0, HEC_RAW_GC_WORK },
    { 0, 0, HEC_RAW_GC_IDLE },
    [HEC_TAG_RUN_1] = { 1, 3, HEC_RAW_RUNNING },
    [HEC_TAG_RUN_2] = { 2, 3, HEC_RAW_RUNNING },
    [HEC_TAG_RUN_3] = { 3, 3, HEC_RAW_RUNNING },
    [HEC_TAG_HEAP_OVERFLOW] = { 0, 0, (HEC_STOP_HEAP_OVERFLOW + 1) << 3 },
    [HEC_TAG_YIELD] = { 0, 0, (HEC_STOP_YIELD + 1) << 3 },
    [HEC_TAG_FINISHED] = { 0, 0, (HEC_STOP_FINISHED + 1) << 3 },
    [HEC_TAG_MVAR] = { 0, 0, (HEC_STOP_MVAR + 1) << 3 },
    [HEC_TAG_STM] = { 0, 0, (HEC_STOP_STM + 1) << 3 },
    [HEC_TAG_ANY_1] = { 1, 0, 0 },
    [HEC_TAG_ANY_5] = { 5, 0, 0 },
  };
  static const guint8 time_sizes[16] = { [HEC_FIRST_LONG_TIME] = 1, 2, 7 };
  guint tag = (guint16) hec_load_le64 (self->at), form = tag & 15;
  const guint8 *detail = self->at + 2;
  guint64 delta = tag >> 4;

  if (delta >= HEC_FIRST_LONG_TIME << 8)
    {
      delta = (delta & 0xFF) | hec_load_le (detail, time_sizes[tag >> 12]) << 8;
      detail += time_sizes[tag >> 12];
    }

  guint64 entered = hec_load_le (detail, forms[form].size) << forms[form].shift | forms[form].known;

  self->range.to = self->range.from + (HecTime) delta;
  self->next_state = entered & 7;
  self->next_detail = entered >> 3;
  self->at = detail + forms[form].size;
}

G_ALWAYS_INLINE static inline void
hec_walk_read_transition (HecWalk *self)
{
  if (G_LIKELY (self->at != self->end) || hec_walk_enter_next_chunk (self))
    hec_walk_decode (self);
}

G_ALWAYS_INLINE static inline void
hec_walk_init (HecWalk *self, const HecTrack *track, guint chunk)
{
  const HecChunkHead *head = hec_track_head (track, chunk);

  *self = (HecWalk){
    .range.from = head->time, .state = head->state, .thread = head->thread, .track = track
  };
  hec_walk_enter_chunk (self, chunk);
  hec_walk_read_transition (self);
}

G_ALWAYS_INLINE static inline void
hec_walk_next (HecWalk *self)
{
  guint32 change = hec_unfold_sign (self->next_detail);

  self->range.from = self->range.to;
  self->state = self->next_state;
  self->thread += self->state == HEC_RAW_RUNNING ? change : 0;
  hec_walk_read_transition (self);
}

/* Returns: what @state counts as on an enabled capability */
static inline HecState
hec_track_resolve (const HecTrack *self, HecRawState state, gboolean paused)
{
  static const guint8 in_pause[] = {
    [HEC_RAW_IDLE] = HEC_STATE_GC_WAIT,      [HEC_RAW_RUNNING] = HEC_STATE_RUNNING,
    [HEC_RAW_REQUEST] = HEC_STATE_GC_WAIT,   [HEC_RAW_GC_WAIT] = HEC_STATE_GC_WAIT,
    [HEC_RAW_GC_WORK] = HEC_STATE_GC_WORK,   [HEC_RAW_GC_IDLE] = HEC_STATE_GC_IDLE,
    [HEC_RAW_OVERHEAD] = HEC_STATE_OVERHEAD, [HEC_RAW_UNKNOWN] = HEC_STATE_UNKNOWN,
  };
  gboolean stands = state == HEC_RAW_RUNNING || state >= HEC_RAW_OVERHEAD;

  return paused || stands ? in_pause[state] : self->rest_state;
}
