/* What the rules share. To add a kind of finding, write a HecRule and list it in findings.c. */
#pragma once

#include "analysis/causes/mention.h"
#include "analysis/summary/summary.h"
#include "findings/findings.h"
#include "findings/thresholds.h"
#include "words/names.h"

typedef struct
{
  const HecLog *log;
  const HecSummary *summary;
  HecRange range; /* Within the run. */
  double elapsed; /* Its length, at least 1. */
  gboolean thorough;
  HecMonitor *monitor;
  GError *error; /* Set by a rule that could not read the log. */
} HecInquiry;

/* Sets @finding's message, advice and cost if it finds anything. Its place starts as the range. */
typedef void HecRule (HecInquiry *inquiry, HecFinding *finding);

HecRule hec_find_gc_time;
HecRule hec_find_long_pause;
HecRule hec_find_slow_sync;
HecRule hec_find_imbalance;
HecRule hec_find_wasted_sparks;
HecRule hec_find_contention;
HecRule hec_find_heap_growth;
HecRule hec_find_not_recorded;

/* Each adds a sentence. */
void hec_finding_say (HecFinding *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void hec_finding_advise (HecFinding *self, const char *advice);

/* Does nothing unless GHC wrote the log. */
void hec_finding_advise_ghc (HecFinding *self, const HecInquiry *inquiry, const char *advice);

/* Names @process, if the log has several. */
void
hec_finding_say_process (HecFinding *self, const HecInquiry *inquiry, const HecProcess *process);

/* Returns: how many pauses the range is about, from index @first on */
gsize hec_inquiry_find_pauses (const HecInquiry *self, gsize *first);

/* Returns: the share of the time outside pauses for which enabled capabilities were idle */
double hec_idle_share (const HecLog *log, HecRange range);

/* To find when something happens, the range is cut into slices. */
#define HEC_N_SLICES 100

void hec_slice_range (HecRange range, HecTime edges[HEC_N_SLICES + 1]);

/* Returns: the run of slices with the greatest sum of @scores; empty if none is positive */
HecRange hec_best_slices (const HecTime *edges, const double scores[HEC_N_SLICES]);
