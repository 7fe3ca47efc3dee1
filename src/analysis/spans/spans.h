/* The stretches of work that a program marks out, such as requests. The result never changes, and
 * any thread may read it. */
#pragma once

#include "analysis/threads/replay.h"
#include "table/table.h"

/* What is not recorded is HEC_NONE. */
typedef struct
{
  const char *label; /* Lasts as long as the spans. */
  guint label_number;
  gint64 id;
  gint64 thread;  /* The one that started it. */
  HecRange range; /* If unfinished, up to the end of its thread or else of the log. */
  gboolean finished;

  /* Parts of @range that do not overlap: its thread was running; else the world was stopped; else
   * its thread was blocked, or waiting for a capability. */
  HecTime running;
  HecTime gc;
  HecTime blocked;
  HecTime runnable;

  HecTime self; /* Its length, less that of the spans that its thread nested in it. */
} HecSpan;

typedef struct HecSpans HecSpans;

/* Returns: %FALSE if it is plain without reading @log that it has none */
gboolean hec_log_may_have_spans (const HecLog *log);

/* Returns: %FALSE if @log has none because it was told to leave user events out */
gboolean hec_log_records_spans (const HecLog *log);

/* Fails with HEC_ERROR_LIMIT if they nest deeper than HEC_MAX_SPAN_NESTING. */
HecSpans *hec_spans_new (HecLog *log, HecMonitor *monitor, GError **error);
HecSpans *hec_spans_ref (HecSpans *self);
void hec_spans_unref (HecSpans *self);

/* The same in two steps, to share a new @replay of the whole log. Play it in between, and finish
 * the builder, which frees it, before freeing the replay. */
typedef struct HecSpanBuilder HecSpanBuilder;

HecSpanBuilder *hec_span_builder_new (HecLog *log, HecReplay *replay);
HecSpans *hec_span_builder_finish (HecSpanBuilder *self, GError **error);

/* They are in the order in which they start. */
gsize hec_spans_get_count (const HecSpans *self);
HecSpan hec_spans_get (const HecSpans *self, gsize index);
gsize hec_spans_count_before (const HecSpans *self, HecTime time);

/* Returns: (transfer full) (element-type guint): the indices of those that share time with @range
 */
GArray *hec_spans_find_overlapping (const HecSpans *self, HecRange range);

guint hec_spans_get_n_labels (const HecSpans *self);
const char *hec_spans_get_label (const HecSpans *self, guint label_number);

/* Returns: (element-type HecProblem): ends without a start */
const GArray *hec_spans_get_problems (const HecSpans *self);

/* Returns: a translated sentence to show in place of an empty table */
const char *hec_spans_explain_none (const HecSpans *self);

/* Returns: (transfer full): the spans that start in @range, each of them whole */
HecTable *hec_spans_table_new (HecSpans *self, HecRange range);
HecTable *hec_spans_unfinished_table_new (HecSpans *self, HecRange range);

/* Returns: (transfer full): for each label, the count, total and percentiles of those spans */
HecTable *hec_spans_by_label_table_new (HecSpans *self, HecRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSpans, hec_spans_unref)
