/* What is compared between runs, and how a change in it is judged. Less is always better. */
#pragma once

#include "output/units.h"

typedef enum
{
  HEC_METRIC_ELAPSED,
  HEC_METRIC_ALLOCATED,
  HEC_METRIC_COPIED,
  HEC_METRIC_GC,
  HEC_METRIC_MAX_PAUSE,
  HEC_METRIC_MAX_LIVE,

  /* The rest have a label. */
  HEC_METRIC_SPAN_P50,
  HEC_METRIC_SPAN_P99,
  HEC_METRIC_BAND_PEAK,
  HEC_METRIC_COST_SAMPLES,
  HEC_METRIC_FINDING, /* 1 in a run that has the finding, and 0 in one that does not. */
  HEC_N_METRICS,
} HecMetric;

typedef enum
{
  HEC_CHANGE_WORSE,
  HEC_CHANGE_BETTER,
  HEC_CHANGE_SAME,   /* Any change is too small to matter. */
  HEC_CHANGE_UNSURE, /* The runs cannot tell a change from noise. */
} HecChangeVerdict;

typedef struct
{
  gint64 before; /* The medians. Either is HEC_NONE if that side has no values. */
  gint64 after;
  double percent; /* NAN if either is missing, or if the change is from zero. */
  double p;       /* How often noise alone would part the sides so; HEC_NONE for one run a side. */
  HecChangeVerdict verdict;
} HecChange;

/* With this many runs a side, a clear change in time gets a verdict even if one run is disturbed.
 */
#define HEC_ADVISED_RUNS 10

/* Returns: whether so many runs could tell a change in time from noise; four a side are enough */
gboolean hec_runs_suffice (guint n_before, guint n_after);

/* @before and @after are arrays of gint64, with a value from each run. @n_rivals counts
 * the figures of this metric that are judged together, among which some differ by chance. */
HecChange
hec_metric_judge (HecMetric metric, const GArray *before, const GArray *after, guint n_rivals);

/* Returns: whether a figure of @value is large enough for any change in it to matter */
gboolean hec_metric_can_matter (HecMetric metric, gint64 value);

/* Returns: whether it has no verdict, but is likely to get one from more runs */
gboolean hec_change_is_suspect (const HecChange *self);

/* Returns: how many times the least amount that matters @change is, to rank unlike figures by */
double hec_metric_weigh (HecMetric metric, const HecChange *change);

/* Returns: the untranslated name that JSON uses, such as "elapsed_ns" */
const char *hec_metric_key (HecMetric metric);
const char *hec_metric_title (HecMetric metric);
HecText hec_metric_format (HecMetric metric, gint64 value);

/* Returns: the untranslated word, such as "worse" */
const char *hec_change_verdict_key (HecChangeVerdict verdict);
const char *hec_change_verdict_title (HecChangeVerdict verdict);

/* Returns: such as "+12.5%", or a dash for NAN */
HecText hec_format_change (double percent);
