#include "config.h"

#include "analysis/spans/spans-private.h"

#include <glib/gi18n-lib.h>

enum
{
  LABEL,
  ID,
  THREAD,
  START,
  DURATION,
  RUNNING,
  RUNNABLE,
  BLOCKED,
  GC,
  FINISHED,
  SELF,
  THREAD_LABEL
};

static const HecColumn columns[] = {
  { "label", N_ ("Label"), HEC_COLUMN_TEXT },
  { "id", N_ ("Number"), HEC_COLUMN_ID },
  { "thread", N_ ("Thread"), HEC_COLUMN_ID },
  { "start_ns", N_ ("Start"), HEC_COLUMN_TIME },
  { "duration_ns", N_ ("Duration"), HEC_COLUMN_DURATION },
  { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION },
  { "runnable_ns", N_ ("Runnable"), HEC_COLUMN_DURATION },
  { "blocked_ns", N_ ("Blocked"), HEC_COLUMN_DURATION },
  { "gc_ns", N_ ("GC"), HEC_COLUMN_DURATION },
  { "finished", N_ ("Finished"), HEC_COLUMN_BOOLEAN, HEC_COLUMN_DATA_ONLY },
  { "self_ns", N_ ("Self"), HEC_COLUMN_DURATION },
  { "thread_label", N_ ("Thread’s label"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY },
};

typedef struct
{
  HecSpans *spans;
  gsize first;
} Slice;

static void
slice_free (gpointer data)
{
  hec_spans_unref (((Slice *) data)->spans);
  g_free (data);
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const Slice *self = data;
  HecSpan span = hec_spans_describe_row (self->spans, self->first + item);

  switch (column)
    {
    case LABEL:
      return hec_cell_text (span.label);
    case ID:
      return hec_cell_number (span.id);
    case THREAD:
      return hec_cell_number (span.thread);
    case START:
      return hec_cell_number (span.range.from);
    case DURATION:
      return hec_cell_number (span.finished ? hec_range_length (span.range) : HEC_NONE);
    case RUNNING:
      return hec_cell_number (span.running);
    case RUNNABLE:
      return hec_cell_number (span.runnable);
    case BLOCKED:
      return hec_cell_number (span.blocked);
    case GC:
      return hec_cell_number (span.gc);
    case SELF:
      return hec_cell_number (span.self);
    case FINISHED:
      return hec_cell_number (span.finished);
    default:
      return hec_cell_text (
          span.thread != HEC_NONE ? hec_log_thread_label (self->spans->log, span.thread) : NULL);
    }
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  const Slice *self = data;

  hec_span_row_get_place (hec_spans_row (self->spans, self->first + item), place);
  return TRUE;
}

HecTable *
hec_spans_table_new (HecSpans *self, HecRange range)
{
  static const HecTableSource source = { columns,    G_N_ELEMENTS (columns),
                                         get_cell,   get_place,
                                         slice_free, DURATION };
  Slice *slice = g_new0 (Slice, 1);
  gsize count = hec_spans_find_starting (self, range, &slice->first);

  slice->spans = hec_spans_ref (self);
  return hec_table_new (&source, slice, count);
}

HecTable *
hec_spans_unfinished_table_new (HecSpans *self, HecRange range)
{
  g_autoptr (HecTable) all = hec_spans_table_new (self, range);

  return hec_table_filter_between (all, FINISHED, FALSE, TRUE, NULL);
}
