/* What is wrong with a run and why, in plain sentences. A healthy run has no findings. */
#pragma once

#include "answers/answers.h"
#include "findings/causes.h"

#define HEC_MAX_FINDING_THREADS 4

typedef struct
{
  const char *kind; /* The symptom, untranslated, such as "slow-sync". */
  HecCause cause;
  const char *title; /* For people. */
  char *message;     /* What happens, who is to blame, and what it costs. */
  char *advice;      /* What to try, and the price of trying it. */
  char *subject;     /* Nullable: the label of the thread, span or band to blame. */
  HecTime lost;      /* An estimate of what a fix would save, or HEC_NONE. */
  GStrv flags;       /* RTS flags, each of them one thing to try. It may be empty. */

  /* What proves it: the slowest span, the worst pause, a thread or a band, and the lanes to show.
   */
  HecPlace place;
  HecEvidence evidence;
  guint32 threads[HEC_MAX_FINDING_THREADS];
  guint n_threads;

  double cost; /* @lost as a share of the range, or a stand-in for it. This orders the findings. */
} HecFinding;

typedef struct
{
  GArray *findings; /* HecFinding: at most one of each cause, the costliest first */
  char *checked;    /* Nullable: a sentence that says what was looked for. */
  char *unchecked;  /* Nullable: sentences that say what could not be, and how to record it. */
} HecDiagnosis;

/* Beyond the shared answers, it reads a bounded part of the log, and only within @range. */
HecDiagnosis *
hec_diagnosis_new (HecAnswers *answers, HecRange range, HecMonitor *monitor, GError **error);
void hec_diagnosis_free (HecDiagnosis *self);

HecTable *hec_findings_table_new (GArray *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecDiagnosis, hec_diagnosis_free)
