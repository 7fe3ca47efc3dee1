/* What each band of a heap profile does over a stretch of time. */
#pragma once

#include "analysis/profiles/heap-profile.h"

/* Each point is a census's time, and the band's bytes in it. */
typedef struct
{
  guint band;
  HecPoint peak;
  gint64 first;
  gint64 last;

  /* Its greatest rise from one census to a later one, which a fall afterwards does not hide. */
  HecPoint rise_from;
  HecPoint rise_to;
  guint n_rising;   /* In how many steps between those two it grew... */
  guint n_steps;    /* ...out of how many. */
  guint n_censuses; /* In the range. */
} HecBandStats;

/* Finds the censuses of @process in @range, both ends included, from index @first on. A range that
 * holds none is given the one before it, if there is one.
 * Returns: how many */
guint hec_heap_profile_find_censuses (const HecHeapProfile *self,
                                      guint process,
                                      HecRange range,
                                      guint *first);

/* Takes time in proportion to the samples in @range.
 * Returns: (transfer full) (element-type HecBandStats): the bands that are listed in @range */
GArray *hec_heap_profile_measure (const HecHeapProfile *self, HecRange range);

/* Finds the band with the greatest rise in @range. Returns: %FALSE if none grows */
gboolean
hec_heap_profile_find_growth (const HecHeapProfile *self, HecRange range, HecBandStats *stats);
