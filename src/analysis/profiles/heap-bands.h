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

typedef void (*HecBandFunc) (const HecBandStats *stats, gpointer user_data);

/* Calls @func for each band that is listed in @range, in no particular order. It takes time in
 * proportion to the samples there. */
void hec_heap_profile_survey (const HecHeapProfile *self,
                              HecRange range,
                              HecBandFunc func,
                              gpointer user_data);

/* Returns: (transfer full) (element-type HecBandStats): the same, in the order of the bands */
GArray *hec_heap_profile_measure (const HecHeapProfile *self, HecRange range);
