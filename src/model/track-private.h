/* How a track is stored and built.
 *
 * It holds the capability's own transitions, a few bytes each, in chunks of a fixed size. What a
 * capability that is not running counts as depends on other streams too: on whether its process is
 * paused, and whether it is disabled. Those are laid over the transitions as they are read, and
 * hec_track_settle() notes the resulting totals at the head of each chunk. */
#pragma once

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
 * entering a run, and otherwise 1 more than the reason for which a run stopped. The tag's lowest
 * three bits are the state, and the next two choose the time's size. The rest are the detail's size
 * up to 4, and above that stand for one of the three commonest reasons, which then takes no byte.
 *
 * Numbers are little-endian, and are loaded and stored 8 bytes at a time. That can reach past a
 * chunk's end, so there is always a spare chunk after the last. */
#define HEC_CHUNK_SIZE 256
#define HEC_FIRST_REASON_CODE 5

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
  guint8 states; /* A bit for each that the chunk holds. */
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
  guint8 *bytes;
  guint8 *tag;

  /* Set by the builder before it settles the track. */
  const HecRangeSet *pauses;
  HecRangeSet *disabled;
  HecState rest_state; /* What it counts as when nothing else applies. */
  HecTime known_until;
  HecRange run; /* The log's range. */
};

HecTrack *hec_track_new (void);
void hec_track_free (HecTrack *self);
void hec_track_add_chunk (HecTrack *self);

/* Brings the totals up to date, given that nothing before @changed is different. */
void hec_track_settle (HecTrack *self, HecTime changed);

static inline void
hec_track_store (guint8 *at, guint64 value)
{
  value = GUINT64_TO_LE (value);
  memcpy (at, &value, sizeof value);
}

static inline guint64
hec_track_load (const guint8 *at, guint size)
{
  static const guint64 masks[] = { 0, 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF, [8] = G_MAXUINT64 };
  guint64 value;

  memcpy (&value, at, sizeof value);
  return GUINT64_FROM_LE (value) & masks[size];
}

/* Returns: how many bytes @value needs beyond the first, up to 3 */
static inline guint
hec_track_measure (guint64 value)
{
  return MIN ((63 - (guint) __builtin_clzll (value | 1)) / 8, 3);
}

G_ALWAYS_INLINE static inline void
hec_track_write (
    HecTrack *self, HecTime time, HecRawState state, guint32 detail, guint code, guint detail_size)
{
  guint64 delta = MAX (time - self->time, 0);
  guint size_code = hec_track_measure (delta), delta_size = size_code == 3 ? 8 : size_code + 1;

  if (G_UNLIKELY (self->head->used + 1 + delta_size + detail_size > HEC_CHUNK_SIZE))
    hec_track_add_chunk (self);

  guint8 *at = self->bytes + self->head->used;

  self->head->used += 1 + delta_size + detail_size;
  self->head->states |= 1 << state;
  self->running += self->state == HEC_RAW_RUNNING ? (HecTime) delta : 0;
  self->time += (HecTime) delta;
  self->state = state;
  self->n_transitions++;
  self->tag = at;
  at[0] = state | size_code << 3 | code << 5;
  hec_track_store (at + 1, delta);
  hec_track_store (at + 1 + delta_size, detail);
}

/* Enters any state but running. @detail is as above, or 0 if no run stops. */
G_ALWAYS_INLINE static inline void
hec_track_append (HecTrack *self, HecTime time, HecRawState state, guint32 detail)
{
  static const guint8 codes[] = { [HEC_STOP_YIELD + 1] = HEC_FIRST_REASON_CODE,
                                  [HEC_STOP_FINISHED + 1] = HEC_FIRST_REASON_CODE + 1,
                                  [HEC_STOP_MVAR + 1] = HEC_FIRST_REASON_CODE + 2 };
  guint code = detail < G_N_ELEMENTS (codes) ? codes[detail] : 0;
  guint size = code == 0 ? (detail > 0) + hec_track_measure (detail) : 0;

  hec_track_write (self, time, state, detail, code | size, size);
}

/* Changes the state that the last transition entered, from and to one that is not running. */
static inline void
hec_track_amend (HecTrack *self, HecRawState state)
{
  *self->tag = (*self->tag & ~7) | state;
  self->state = state;
}

static inline void
hec_track_append_run (HecTrack *self, HecTime time, guint32 thread)
{
  guint32 change = thread - self->thread;

  /* The sign goes into the lowest bit, so that a small step either way is a small number. */
  guint32 detail = change << 1 ^ -(change >> 31), size = (detail > 0) + hec_track_measure (detail);

  hec_track_write (self, time, HEC_RAW_RUNNING, detail, size, size);
  self->thread = thread;
}

/* Steps through a track's own intervals. The last ends at HEC_TIME_MAX. */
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

void hec_walk_init (HecWalk *self, const HecTrack *track, guint chunk);

/* Returns: %FALSE if there is none, having made up the transition that ends the track */
gboolean hec_walk_enter_next_chunk (HecWalk *self);

/* The chunk must have another transition. */
static inline void
hec_walk_decode (HecWalk *self)
{
  static const guint8 reasons[8] = { [HEC_FIRST_REASON_CODE] = HEC_STOP_YIELD + 1,
                                     HEC_STOP_FINISHED + 1,
                                     HEC_STOP_MVAR + 1 };
  guint tag = self->at[0];
  guint delta_size = (tag >> 3 & 3) == 3 ? 8 : (tag >> 3 & 3) + 1;
  guint detail_size = tag >> 5 < HEC_FIRST_REASON_CODE ? tag >> 5 : 0;

  self->range.to = self->range.from + (HecTime) hec_track_load (self->at + 1, delta_size);
  self->next_state = tag & 7;
  self->next_detail = hec_track_load (self->at + 1 + delta_size, detail_size) | reasons[tag >> 5];
  self->at += 1 + delta_size + detail_size;
}

static inline void
hec_walk_read_transition (HecWalk *self)
{
  if (G_LIKELY (self->at != self->end) || hec_walk_enter_next_chunk (self))
    hec_walk_decode (self);
}

static inline void
hec_walk_next (HecWalk *self)
{
  guint32 change = self->next_detail >> 1 ^ -(self->next_detail & 1);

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
