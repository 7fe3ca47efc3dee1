/* One process's collections in a range, sorted by what set them off and what took their time. The
 * collection at exit is in none of it. */
#pragma once

#include "analysis/gc/triggers.h"

typedef struct
{
  gint64 count;
  HecTime time; /* Without their syncs. */
  gint64 copied;
  const HecCollection *worst; /* nullable */
} HecGcGroup;

typedef struct
{
  const HecProcess *process; /* In a merged log, the one with the most GC. */
  double elapsed;            /* The part of the range for which it ran; at least 1. */
  gsize first;               /* The range's collections, of every process, are from this index... */
  gsize count;
  HecTime end; /* ...up to the program's end, or the range's. */
  HecTriggers *triggers;

  HecGcGroup idle;
  HecGcGroup forced;
  HecGcGroup census;
  gint64 caller;         /* The thread that forced the worst, or HEC_NONE. */
  gint64 n_idle_hits;    /* How many idle collections had a thread waiting at their end... */
  HecTime idle_hit_time; /* ...and how long those took. */

  /* The rest are the program's own doing. Each is in @own, and in one of the next three. */
  HecGcGroup own;
  HecGcGroup minor;
  HecGcGroup growing; /* Major, and finding much more live data than any before. */
  HecGcGroup steady;  /* Major, and not. */

  /* Those of them that copied too little to explain their time. */
  HecGcGroup slow_minor;
  HecGcGroup slow_major;

  /* How many minor collections copied as much as the one before, and how many were far quicker than
   * a slow one before. */
  gint64 n_level_minors;
  gint64 n_sudden_drops;
  const HecCollection *last_minor;

  /* The most live data, and the least since it stopped growing; HEC_NONE if it is never known. */
  gint64 peak_live;
  gint64 least_live;
  gint64 live_before; /* When the range began. */
  HecTime growth_end; /* When the last of @growing ended. */
} HecGcFacts;

void hec_gc_facts_init (HecGcFacts *self, const HecLog *log, HecRange range);
void hec_gc_facts_clear (HecGcFacts *self);

void hec_gc_group_add (HecGcGroup *self, const HecCollection *collection);

/* With +RTS -G1 every collection is major, though its generation is 0. */
gboolean hec_collection_is_major (const HecLog *log, const HecCollection *collection);

/* Returns: whether it took far longer than what it copied, or worked through, can explain */
gboolean hec_collection_is_slow (const HecCollection *collection);
