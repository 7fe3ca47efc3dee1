/* What is wrong with a run, in plain sentences. A healthy run has no findings. */
#pragma once

#include "model/log.h"
#include "table/table.h"

typedef struct
{
  const char *kind;  /* Untranslated, such as "slow-sync". */
  const char *title; /* The same for people. */
  char *message;     /* The evidence. */
  char *advice;      /* What to try. */
  HecPlace place;
  double cost; /* Roughly the share of the range that it spoils, which orders the findings. */
} HecFinding;

typedef enum
{
  HEC_FINDINGS_QUICK,    /* From the index alone. It fails only if it is cancelled. */
  HEC_FINDINGS_THOROUGH, /* Reads raw events too. */
} HecFindingsDepth;

/* Returns: (transfer full) (element-type HecFinding): at most one of each kind, worst first */
GArray *hec_findings_new (
    const HecLog *log, HecRange range, HecFindingsDepth depth, HecMonitor *monitor, GError **error);

HecTable *hec_findings_table_new (GArray *findings);
