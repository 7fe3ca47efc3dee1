/* Where a finding begins. docs/findings.md states each of these. Shares run from 0 to 1. */
#pragma once

#include "base/basics.h"

/* Less than this is not worth anyone's time, whatever its share. */
#define HEC_NOTICEABLE (20 * HEC_MS)

#define HEC_GC_SHARE 0.25
#define HEC_LONG_PAUSE (30 * HEC_MS)

/* One wait for the capabilities to stop, or all of them together. */
#define HEC_SLOW_SYNC (25 * HEC_MS)
#define HEC_SYNC_SHARE 0.3

/* Of many short waits, a thread is named if those of this length that it causes are this share. */
#define HEC_BLAMED_SYNC HEC_MS
#define HEC_BLAMED_SYNC_SHARE 0.75

/* For this share of the range, the busiest capability is this busy, and others at most this share
 * of that, which wastes this share of all capabilities' time. */
#define HEC_IMBALANCE_LASTS 0.4
#define HEC_IMBALANCE_BUSY 0.6
#define HEC_IMBALANCE_STARVED 0.5
#define HEC_IMBALANCE_WASTE 0.2

/* Waiting and unused sparks cost little unless capabilities have nothing else to do. */
#define HEC_IDLE_SHARE 0.2

#define HEC_MANY_SPARKS 100
#define HEC_SPARKS_OVERFLOWED_SHARE 0.01
#define HEC_SPARKS_UNUSED_SHARE 0.5
#define HEC_MANY_TINY_SPARKS 1000
#define HEC_TINY_SPARK (20 * HEC_US)

/* For this share of the range, a lock is held against a waiter for this share of the time. */
#define HEC_CONTENTION_LASTS 0.1
#define HEC_LOCK_HELD_SHARE 0.4
#define HEC_LOCK_WAITS 10

/* Live data grows by this much and by this factor, over this many samples and share of the range.
 */
#define HEC_GROWTH_BYTES 10000000
#define HEC_GROWTH_FACTOR 1.5
#define HEC_GROWTH_SAMPLES 4
#define HEC_GROWTH_LASTS 0.25

/* A band is named for the growth of all live data only if it grows by this share of that. */
#define HEC_GROWTH_BAND_SHARE 0.2
