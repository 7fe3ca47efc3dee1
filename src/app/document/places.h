/* The things that can be selected: making, comparing and naming their places. */
#pragma once

#include "answers/answers.h"

HecPlace hec_range_place (HecRange range);
HecPlace hec_thread_place (gint64 thread);
HecPlace hec_pause_place (const HecLog *log, gsize index);
HecPlace hec_span_place (const HecSpans *spans, gsize index);

/* A phase lasts from the marker @index to the next one, or to the end of the run. */
HecPlace hec_phase_place (const HecLog *log, gsize index);

/* Returns: whether both are the same thing, whatever range a thread or a band is seen in */
gboolean hec_place_same_thing (const HecPlace *a, const HecPlace *b);
gboolean hec_place_equal (const HecPlace *a, const HecPlace *b);

/* A log that grows can gain pauses and markers before those that it had. This finds a pause or a
 * phase again by its time, and makes it a plain range if it is gone. */
void hec_place_renumber (HecPlace *self, const HecLog *log);

/* The same for a span. Returns: its index in @spans, or HEC_NONE */
gssize hec_place_find_span (const HecPlace *self, const HecSpans *spans);

/* Returns: (transfer full): such as "request 152" */
char *hec_span_name (const HecSpan *span);

/* Never blocks. Returns: (transfer full): a short name for the time that @place covers, such as
 * "request 152", "the pause at 335 ms" or "1.2 s to 1.5 s" */
char *hec_place_name_time (HecAnswers *answers, const HecPlace *place);
