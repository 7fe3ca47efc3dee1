/* The samples of a time profile, parted by thread or by capability, for drawing along time. It
 * never changes, and any thread may read it. */
#pragma once

#include "analysis/profiles/time-profile.h"

#define HEC_MAX_SAMPLE_TRACKS 4

/* A sample stands for the time since the one before it, but for no longer than @reach. */
typedef struct
{
  guint32 thread;  /* 0 for GHC's own ticks, which name a capability instead. */
  gint capability; /* or HEC_NONE */
  GArray *samples; /* HecTimeSample, by time */
  HecTime reach;
  guint shared_depth; /* The program's stacks have so many outer frames in common. */
  guint max_depth;

  /*< private >*/
  gsize n_busy;
} HecSampleTrack;

/* Keeps the busiest few, and counts the rest in @n_left_out.
 * Returns: (transfer full) (element-type HecSampleTrack): the tracks, by thread or capability */
GArray *hec_sample_tracks_new (const HecTimeProfile *profile, guint *n_left_out);

/* Returns: the time that the sample numbered @index stands for */
HecRange hec_sample_track_get_range (const HecSampleTrack *self, guint index);

/* Returns: the number of the sample that stands for @time, or HEC_NONE */
gint hec_sample_track_find (const HecSampleTrack *self, HecTime time);
