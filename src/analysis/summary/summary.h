/* The figures of `+RTS -s`, and more, for any range. One that is not recorded is HEC_NONE. */
#pragma once

#include "model/log.h"

typedef struct
{
  guint id;
  HecStateTimes states;
  HecTime running;
  HecTime gc;
  HecTime idle;
  HecTime overhead;
  gint64 sparks[HEC_N_SPARK_COUNTERS];
} HecCapabilitySummary;

typedef struct
{
  gint generation;
  gint64 collections;
  gint64 parallel;
  HecTime time;
  HecTime max;
} HecGenerationSummary;

typedef struct
{
  gint64 collections;
  HecTime time;   /* Leader's start to end, as -s reports it. */
  HecTime sync;   /* The wait before that, which -s hides. */
  HecTime paused; /* All pauses together. */
  HecTime max_pause;
  gint64 copied;
  double work_balance; /* percent */
  GArray *generations; /* HecGenerationSummary */

  /* Stops of the non-moving collector. */
  gint64 concurrent_syncs;
  HecTime concurrent_sync_time;
  HecTime concurrent_sync_max;
} HecGcSummary;

typedef struct
{
  gint64 allocated;
  gint64 max_live;
  gint64 live_samples;
  gint64 max_slop;
  gint64 max_size;
} HecHeapSummary;

typedef struct
{
  HecRange range;
  HecTime elapsed;      /* HEC_NONE for a .hp or .prof file, which lacks the time on the clock. */
  GArray *capabilities; /* HecCapabilitySummary */
  HecStateTimes states; /* Summed over the capabilities. */

  /* Percentages of the time for which capabilities were enabled. */
  double running_share;
  double gc_share;
  double idle_share;

  HecGcSummary gc;
  HecHeapSummary heap;
  gint64 sparks[HEC_N_SPARK_COUNTERS];
} HecSummary;

/* Takes time in proportion to the capabilities, plus the collections in @range. */
HecSummary *hec_summary_new (const HecLog *log, HecRange range);
void hec_summary_free (HecSummary *self);

/* The summary in words, as the window and the terminal both show it. */
typedef struct
{
  const char *section; /* Equal pointers for the lines of one section. */
  char *name;
  char *value;
  const char *help;   /* A sentence for its tooltip; nullable. */
  gboolean in_losses; /* The bar of losses shows it too, and in more detail. */
} HecFact;

/* Returns: (transfer full) (element-type HecFact): an empty list, which owns names and values */
GArray *hec_facts_new (void);

/* Returns: (transfer full) (element-type HecFact): all but the figures of single capabilities */
GArray *hec_summary_facts (const HecSummary *self, const HecLog *log);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSummary, hec_summary_free)
