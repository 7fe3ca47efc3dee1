/* Which span is meant by a label, and perhaps a number. */
#pragma once

#include "analysis/spans/spans.h"

/* Finds the slowest span that overlaps @range and has @label, and @id unless that is HEC_NONE. */
gboolean hec_choose_span (const HecSpans *spans,
                          const char *label,
                          gint64 id,
                          HecRange range,
                          HecPlace *place,
                          GError **error);
