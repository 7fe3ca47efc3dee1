/* When the program's threads were in safe foreign calls. The index is enough to tell, so a picture
 * can show this without a replay. */
#pragma once

#include "model/log.h"

/* Shorter calls are left out. */
#define HEC_LEAST_FOREIGN_CALL (20 * HEC_US)

typedef struct HecForeignCalls HecForeignCalls;

/* @earlier is nullable: those of @log before it grew. */
HecForeignCalls *hec_foreign_calls_new (const HecLog *log, const HecForeignCalls *earlier);
HecForeignCalls *hec_foreign_calls_ref (HecForeignCalls *self);
void hec_foreign_calls_unref (HecForeignCalls *self);

/* Returns: the times at which some thread, having left @capability, was in a call */
const HecRangeSet *hec_foreign_calls_get (const HecForeignCalls *self, guint capability);
