/* One stop of the world: a garbage collection, or a sync of the non-moving collector. */
#pragma once

#include "base/basics.h"

typedef struct
{
  HecTime request; /* When the pause began. Equal to @start where no request is recorded. */
  HecTime start;   /* The leader's GC_START... */
  HecTime end;     /* ...and its GC_END. */

  /* In bytes; HEC_NONE where not recorded. */
  gint64 copied;
  gint64 balanced; /* The part of @copied that was evenly shared. */
  gint64 slop;
  gint64 live; /* Known after major collections only. */

  gint16 generation;      /* or HEC_NONE */
  gint16 n_threads;       /* or HEC_NONE; above 1 in a parallel collection */
  guint16 leader;         /* The capability that led it. */
  guint8 copied_alone;    /* It reports no bytes copied in parallel. */
  guint8 concurrent_sync; /* A pause, but not counted as a collection. */
} HecCollection;

/* Returns: what the program feels: the wait for every capability to stop, then the GC */
static inline HecRange
hec_collection_pause (const HecCollection *self)
{
  return (HecRange){ self->request, self->end };
}

/* A generation past this is given as this. */
#define HEC_MAX_GENERATION 255

/* Returns: a collection of which nothing else is known */
static inline HecCollection
hec_collection_make (HecTime request, HecRange gc, guint leader)
{
  return (HecCollection){
    .request = MIN (request, gc.from),
    .start = gc.from,
    .end = MAX (gc.to, gc.from),
    .copied = HEC_NONE,
    .balanced = HEC_NONE,
    .slop = HEC_NONE,
    .live = HEC_NONE,
    .generation = HEC_NONE,
    .n_threads = HEC_NONE,
    .leader = leader,
  };
}
