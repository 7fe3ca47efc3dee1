/* Part of a log as a log of its own, with the same times and the same figures for that range. */
#pragma once

#include "model/log.h"

typedef enum
{
  HEC_CUT_STRIP_ENVIRONMENT = 1 << 0,
} HecCutFlags;

/* Fails if @range holds none of the run. */
gboolean hec_cut (HecLog *log,
                  HecRange range,
                  HecCutFlags flags,
                  const char *path,
                  HecMonitor *monitor,
                  GError **error);
