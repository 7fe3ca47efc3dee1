/* Where a finding begins. docs/findings.md states these. Shares run from 0 to 1. */
#pragma once

#include "base/basics.h"

/* Less than this is not worth anyone's time, whatever its share. */
#define HEC_NOTICEABLE (20 * HEC_MS)

/* A fault that costs memory and not time is ranked as if it cost this share of the range. */
#define HEC_MEMORY_COST 0.3

/* GC */

#define HEC_GC_SHARE 0.25
#define HEC_NEEDLESS_GC_SHARE 0.1

/* One pause of the first length is a finding. Those of the second are, if they take this share. */
#define HEC_LONG_PAUSE (30 * HEC_MS)
#define HEC_FELT_PAUSE (10 * HEC_MS)
#define HEC_FELT_PAUSES_SHARE 0.08

/* A collection that takes longer than this for each byte, and this besides, was not copying. */
#define HEC_SLOWEST_COPY 20
#define HEC_GC_FIXED_TIME (100 * HEC_US)

/* Data that stops growing within this share of the run was being loaded. */
#define HEC_LOADING_SHARE 0.4

/* To keep this share of all that is allocated is to hold on to a result, not to leak. */
#define HEC_SURVIVAL_SHARE 0.1

/* No nursery of a sensible size lets this much data die young. */
#define HEC_LARGE_WORKING_SET 32000000

/* One wait for the capabilities to stop, or all of them together. With more than two capabilities
 * a smaller share is enough, if the waits are as long as the second length on average. */
#define HEC_SLOW_SYNC (25 * HEC_MS)
#define HEC_SYNC_SHARE 0.3
#define HEC_CROWDED_SYNC_SHARE 0.1
#define HEC_CROWDED_SYNC (100 * HEC_US)

/* Of many short waits, a thread is named if those of this length that it causes are this share. */
#define HEC_BLAMED_SYNC HEC_MS
#define HEC_BLAMED_SYNC_SHARE 0.75

/* Memory */

/* Live data grows by this much and by this factor, over this many samples and share of the range.
 */
#define HEC_GROWTH_BYTES 5000000
#define HEC_GROWTH_FACTOR 1.5
#define HEC_GROWTH_SAMPLES 3
#define HEC_GROWTH_LASTS 0.5

/* A band is named for the growth of all live data only if it grows by this share of that. */
#define HEC_GROWTH_BAND_SHARE 0.2

#define HEC_PINNED_FACTOR 3
#define HEC_LEAKED_THREADS 50

/* Parallelism */

/* Waiting and unused sparks cost little unless capabilities have nothing else to do. */
#define HEC_IDLE_SHARE 0.25

/* For this share of the range, the busiest capability is this busy, and others at most this share
 * of that, which wastes this share of all capabilities' time. */
#define HEC_IMBALANCE_LASTS 0.4
#define HEC_IMBALANCE_BUSY 0.6
#define HEC_IMBALANCE_STARVED 0.5
#define HEC_IMBALANCE_WASTE 0.2

/* Workers are lazy if together they do less than this share of the running. */
#define HEC_LAZY_SHARE 0.1

/* On one capability, this many threads are ready to run, on average. */
#define HEC_CROWD 1.6

#define HEC_SOME_SPARKS 4
#define HEC_SPARKS_OVERFLOWED_SHARE 0.01
#define HEC_SPARKS_UNUSED_SHARE 0.5
#define HEC_MANY_TINY_SPARKS 1000
#define HEC_TINY_SPARK (20 * HEC_US)

/* For this share of the range, a lock is held against a waiter for this share of the time, and at
 * most this many capabilities run. More may, if it is held for the last share. */
#define HEC_CONTENTION_LASTS 0.1
#define HEC_LOCK_HELD_SHARE 0.4
#define HEC_LOCK_RUNNING 1.4
#define HEC_LOCK_SATURATED_SHARE 0.85
#define HEC_LOCK_WAITS 10
#define HEC_SEMAPHORE_HOLDERS 2.5

#define HEC_BLACK_HOLE_SHARE 0.15

/* Spans */

/* Among this many with one label, a span is slow at this multiple of the median, and this far above
 * it. The slow ones together must lose this much. */
#define HEC_MANY_SPANS 10
#define HEC_SLOW_SPAN_FACTOR 4
#define HEC_SLOW_SPAN_EXCESS (10 * HEC_MS)
#define HEC_SLOW_SPANS_LOSS (50 * HEC_MS)

/* In a quick program, a smaller excess counts at this larger multiple, if another thread causes it.
 */
#define HEC_STARK_SPAN_FACTOR 20
#define HEC_STARK_SPAN_EXCESS (3 * HEC_MS)

/* Spans differ in size, so one that is slow by its own work must be slower still. */
#define HEC_OWN_WORK_FACTOR 15

/* The rest */

#define HEC_FOREIGN_SHARE 0.5
#define HEC_HOT_SPOT_SHARE 0.5
#define HEC_HOT_SPOT_SAMPLES 30
#define HEC_CENSUS_SHARE 0.3
#define HEC_FLUSH_SHARE 0.1
