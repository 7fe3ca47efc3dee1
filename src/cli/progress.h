/* A percentage on standard error, if that is a terminal and the work turns out to be long. */
#pragma once

#include "base/basics.h"

typedef struct HecProgress HecProgress;

/* @activity is a translated word such as "Reading". */
HecProgress *hec_progress_start (const char *activity);

/* Returns: (transfer none): what the work should report to */
HecMonitor *hec_progress_get_monitor (HecProgress *self);

/* Wipes the line and frees @self. Do it before printing anything else. */
void hec_progress_stop (HecProgress *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecProgress, hec_progress_stop)
