/* The events of one capability, or those of none: where in the file they lie. */
#pragma once

#include "containers/range-set.h"
#include "eventlog/header.h"

typedef struct
{
  goffset start; /* Of its first event. */
  goffset end;
  HecTime opened; /* These two are as its marker says; HEC_NONE if it has none, or is damaged. */
  HecTime closed;
  const HecHeader *header;
  gboolean after_gap;  /* Events are missing between the block before and this one. */
  gboolean cut;        /* Its own last events are missing. */
  gboolean salvaged;   /* It has no marker of its own, but was found after damage. */
  gboolean unfinished; /* More is expected, so indexing moves @end back to any damage. */
} HecBlock;

/* Damaged bytes within a block, which cursors step over. */
typedef struct
{
  goffset from;
  goffset to;
} HecSkip;

/* A place from which decoding can start. */
typedef struct
{
  guint block;
  goffset offset;   /* 0 for the start of the block. */
  HecTime previous; /* What the next event's time is checked against. */
  HecTime latest;   /* No event before here is later. */
  guint64 n_events; /* Before here. */
} HecCheckpoint;

typedef struct
{
  gint capability; /* or HEC_NONE */
  GArray *blocks;  /* HecBlock, in file order */
  guint n_breaks;  /* How many breaks in the file lie before its last block. */

  /* Filled in as it is indexed. */
  GArray *checkpoints;
  GArray *skips; /* HecSkip, in file order */
  HecCheckpoint indexed;
  GArray *problems;
  HecTime first_time; /* or HEC_NONE */
  HecTime changed;    /* The earliest time that its latest indexing affected, or HEC_TIME_MAX. */
  gboolean goes_back; /* Some event other than a GC_END is earlier than one before it. */
  HecRangeSet *gaps;  /* From each loss of events to the next event. */
  HecTime lost_from;  /* The start of a gap that no event follows yet, or HEC_TIME_MAX. */
  guint64 counts[HEC_N_EVENT_KINDS];
} HecStream;

HecStream *hec_stream_new (gint capability);
void hec_stream_free (HecStream *self);

static inline HecBlock *
hec_stream_block (const HecStream *self, guint index)
{
  return &g_array_index (self->blocks, HecBlock, index);
}

/* Returns: (nullable) */
static inline HecBlock *
hec_stream_last_block (const HecStream *self)
{
  return self->blocks->len > 0 ? hec_stream_block (self, self->blocks->len - 1) : NULL;
}

static inline void
hec_stream_note_change (HecStream *self, HecTime time)
{
  self->changed = MIN (self->changed, time);
}

/* Returns: the last place before which every event is earlier than @time */
HecCheckpoint hec_stream_find_checkpoint (const HecStream *self, HecTime time);

/* Returns: the number of bytes that are yet to be indexed */
goffset hec_stream_count_unindexed (const HecStream *self);

/* Returns: whether any events may be missing between the offsets @from and @to */
gboolean hec_stream_is_damaged_between (const HecStream *self, goffset from, goffset to);
