/* Why a thread left its capability, in the numbering of GHC 7.8.3 and later. */
#pragma once

#include "base/basics.h"

typedef enum
{
  HEC_STOP_HEAP_OVERFLOW = 1,
  HEC_STOP_STACK_OVERFLOW = 2,
  HEC_STOP_YIELD = 3,
  HEC_STOP_BLOCKED = 4,
  HEC_STOP_FINISHED = 5,
  HEC_STOP_FOREIGN_CALL = 6,
  HEC_STOP_MVAR = 7,
  HEC_STOP_BLACK_HOLE = 8,
  HEC_STOP_READ = 9,
  HEC_STOP_WRITE = 10,
  HEC_STOP_DELAY = 11,
  HEC_STOP_STM = 12,
  HEC_STOP_DO_PROC = 13,
  HEC_STOP_THROW_TO = 18,
  HEC_STOP_MVAR_READ = 20,
  HEC_STOP_IO_COMPLETION = 21,
} HecStopReason;

/* Returns: (transfer full): a translated phrase such as "blocked on an MVar", for any number */
char *hec_stop_reason_describe (guint reason);

/* Returns: (nullable): the untranslated name that JSON uses, such as "mvar" */
const char *hec_stop_reason_name (guint reason);
