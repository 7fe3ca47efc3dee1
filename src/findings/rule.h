/* What the rules share. To name a new cause, add it to causes.h, write a HecRule, and list that in
 * findings.c. */
#pragma once

#include "analysis/causes/mention.h"
#include "analysis/summary/summary.h"
#include "findings/findings.h"
#include "findings/gc-facts.h"
#include "findings/thresholds.h"
#include "words/names.h"

/* One range of one log, as the rules see it. */
typedef struct
{
  HecAnswers *answers;
  const HecLog *log;
  const HecSummary *summary;
  HecGcFacts gc;
  HecThreads *whole;   /* The threads of the whole run... */
  HecThreads *threads; /* ...and those of the range. */
  HecRange range;      /* Within the run. */
  double elapsed;      /* Its length, at least 1. */
  GArray *findings;    /* What the rules so far have found. */
  HecMonitor *monitor;
  GError *error; /* Set by a rule that could not read the log. */
} HecCase;

typedef void HecRule (HecCase *self);

HecRule hec_find_thread_leak;
HecRule hec_find_heap_growth;
HecRule hec_find_wasted_sparks;
HecRule hec_find_slow_sync;
HecRule hec_find_needless_gc;
HecRule hec_find_gc_time;
HecRule hec_find_long_pause;
HecRule hec_find_contention;
HecRule hec_find_idle_workers;
HecRule hec_find_imbalance;
HecRule hec_find_foreign_calls;
HecRule hec_find_hot_spot;
HecRule hec_find_slow_spans;
HecRule hec_find_overhead;
HecRule hec_find_not_recorded;

/* Adds a finding whose place is the range. @lost may be HEC_NONE: then set its cost.
 * Returns: the finding, which lasts until another is added or dropped */
HecFinding *hec_case_add (HecCase *self, const char *kind, HecCause cause, HecTime lost);

/* Returns: (nullable): what an earlier rule found of @cause */
HecFinding *hec_case_find (const HecCase *self, HecCause cause);

/* For a finding that turns out to be a symptom of another. */
void hec_case_drop (HecCase *self, HecCause cause);

/* Returns: (nullable): as hec_answers_get(), keeping any error in @self */
gpointer hec_case_get_answer (HecCase *self, const HecAnswerKind *kind);

/* Returns: such as "58.7%", for @time within the range */
HecText hec_case_format_share (const HecCase *self, double time);

/* Each adds a sentence. */
void hec_finding_say (HecFinding *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void hec_finding_advise (HecFinding *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Does nothing unless GHC wrote the log. */
void hec_finding_advise_ghc (HecFinding *self, const HecCase *about, const char *advice);

void hec_finding_add_flag (HecFinding *self, const char *flag);

/* The first points the place at @thread, and makes its label the subject. Both list it among the
 * threads that are worth a look. */
void hec_finding_blame (HecFinding *self, const HecLog *log, guint32 thread);
void hec_finding_add_thread (HecFinding *self, guint32 thread);

void hec_finding_point_at_pause (HecFinding *self, const HecLog *log, const HecCollection *pause);

/* Names @process, if the log has several. */
void hec_finding_say_process (HecFinding *self, const HecCase *about, const HecProcess *process);

/* Says what to try for the finding's cause, which must be one that has to do with GC. */
void hec_finding_advise_on_gc (HecFinding *self, const HecCase *about);

/* The capabilities' time outside pauses, while they were enabled. */
typedef struct
{
  double running;
  double idle;
  double idle_share;
  double n_running; /* How many ran at once, on average. */
} HecUse;

HecUse hec_measure_use (const HecLog *log, HecRange range);

/* Returns: what using all the capabilities would save, if the work were shared evenly */
HecTime hec_use_get_saving (const HecUse *self);

/* To find when something happens, the range is cut into slices. */
#define HEC_N_SLICES 100

void hec_slice_range (HecRange range, HecTime edges[HEC_N_SLICES + 1]);

/* Returns: the run of slices with the greatest sum of @scores; empty if none is positive */
HecRange hec_best_slices (const HecTime *edges, const double scores[HEC_N_SLICES]);
