/* The stretches of work that a program marks out, such as requests. The result never changes, and
 * any thread may read it. */
#pragma once

#include "analysis/threads/replay.h"
#include "table/distribution.h"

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

  HecTime self;       /* Its length, less the time that its children cover. */
  gint64 last_thread; /* The one that ended it, if that was another; otherwise @thread. */

  /* The index of the span around it on its thread, or of the one that the program named. */
  gint64 parent;

  gboolean has_error; /* It has the tag "error". */

  /* These are for the phases of GHC itself. The texts are nullable. */
  gint64 allocated; /* In bytes, with its children's. */
  const char *phase;
  const char *module;
} HecSpan;

/* A tag, or a note that was made at some time within a span. The texts last as long as the spans.
 */
typedef struct
{
  const char *key;
  const char *value;
  HecTime time;
} HecSpanNote;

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
 * the builder, which frees it, before freeing the replay. If the replay starts at a later part than
 * the first, the spans before that are taken from @earlier. */
typedef struct HecSpanBuilder HecSpanBuilder;

HecSpanBuilder *hec_span_builder_new (HecLog *log, HecReplay *replay, const HecSpans *earlier);
HecSpans *hec_span_builder_finish (HecSpanBuilder *self, GError **error);

/* Returns: the last part, up to @part, from which new spans can go on now that the log has grown */
gsize hec_spans_find_mark (const HecSpans *earlier, gsize part);

/* They are in the order in which they start. */
gsize hec_spans_get_count (const HecSpans *self);
HecSpan hec_spans_get (const HecSpans *self, gsize index);
gsize hec_spans_count_before (const HecSpans *self, HecTime time);

/* Returns: (transfer full) (element-type guint): the indices of those that share time with @range
 */
GArray *hec_spans_find_overlapping (const HecSpans *self, HecRange range);

/* Returns: (transfer full) (element-type HecSpanNote): tags by key, or notes by time */
GArray *hec_spans_list_tags (const HecSpans *self, gsize index);
GArray *hec_spans_list_notes (const HecSpans *self, gsize index);

/* Returns: (nullable): the value of the tag @key */
const char *hec_spans_find_tag (const HecSpans *self, gsize index, const char *key);

/* Returns: (transfer container) (element-type utf8): the keys of all the spans' tags */
GPtrArray *hec_spans_list_tag_keys (const HecSpans *self);

guint hec_spans_get_n_labels (const HecSpans *self);
const char *hec_spans_get_label (const HecSpans *self, guint label_number);

/* Returns: (element-type HecProblem): ends without a start, and with the wrong word */
const GArray *hec_spans_get_problems (const HecSpans *self);

/* Returns: a translated sentence to show in place of an empty table */
const char *hec_spans_explain_none (const HecSpans *self);

/* Some of the spans, each of them whole, in the order in which they start. */
typedef struct HecSpanList HecSpanList;

typedef struct
{
  HecRange range;
  gboolean overlapping; /* All that share time with @range, and not only those that start in it. */
  const char *label; /* Nullable. If no span has just this label, any that contains it will do. */
} HecSpanQuery;

HecSpanList *hec_span_list_new (HecSpans *spans, const HecSpanQuery *query);
HecSpanList *hec_span_list_ref (HecSpanList *self);
void hec_span_list_unref (HecSpanList *self);
gsize hec_span_list_get_length (const HecSpanList *self);

/* Finds how the lengths of the finished spans are spread. */
void hec_span_list_measure (const HecSpanList *self, HecDistribution *lengths);

/* Returns: (transfer full): a row for each span, or for each that never ends */
HecTable *hec_span_list_tabulate (HecSpanList *self);
HecTable *hec_span_list_tabulate_unfinished (HecSpanList *self);

/* Returns: (transfer full) (element-type guint): the index of the longest span of each label, for
 * at most the @limit labels that would come first in a table of them */
GArray *hec_span_list_find_longest (HecSpanList *self, guint limit);

typedef enum
{
  HEC_SPANS_BY_LABEL,
  HEC_SPANS_BY_TAG, /* These three leave out the spans that have no such tag, or are no phase. */
  HEC_SPANS_BY_PHASE,
  HEC_SPANS_BY_MODULE,
} HecSpanGrouping;

/* @tag is the key for %HEC_SPANS_BY_TAG.
 * Returns: (transfer full): the count, total and percentiles of each group */
HecTable *hec_span_list_tabulate_groups (HecSpanList *self, HecSpanGrouping by, const char *tag);

/* Returns: (transfer full): the same tables for all the spans that start in @range */
HecTable *hec_spans_table_new (HecSpans *self, HecRange range);
HecTable *hec_spans_unfinished_table_new (HecSpans *self, HecRange range);
HecTable *hec_spans_by_label_table_new (HecSpans *self, HecRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSpanList, hec_span_list_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSpans, hec_spans_unref)
