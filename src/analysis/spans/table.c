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
  THREAD_LABEL,
  PARENT,
  TAGS,
  ALLOCATED,
  PARENT_ID,
  ERROR,
  NOTES,
  MODULE,
  TAGS_TEXT,
  N_COLUMNS
};

static const HecColumn columns[N_COLUMNS] = {
  { "label", N_ ("Label"), HEC_COLUMN_TEXT, .help = N_ ("The name that the program gave it.") },
  { "id", N_ ("Number"), HEC_COLUMN_ID,
    .help = N_ ("The number that the program gave it, which pairs its START and STOP.") },
  { "thread", N_ ("Thread"), HEC_COLUMN_ID, .help = N_ ("The thread that started it.") },
  { "start_ns", N_ ("Start"), HEC_COLUMN_TIME, .help = N_ ("When it began.") },
  { "duration_ns", N_ ("Duration"), HEC_COLUMN_DURATION,
    .help = N_ ("The time from its start to its end.") },
  { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION, .help = N_ ("Its thread was computing.") },
  { "runnable_ns", N_ ("Runnable"), HEC_COLUMN_DURATION,
    .help = N_ ("Its thread was ready, and waited for a capability.") },
  { "blocked_ns", N_ ("Blocked"), HEC_COLUMN_DURATION,
    .help = N_ ("Its thread waited for another, for a timer, for I/O or for a foreign call.") },
  { "gc_ns", N_ ("GC"), HEC_COLUMN_DURATION, .help = N_ ("The program was stopped for GC.") },
  { "finished", N_ ("Finished"), HEC_COLUMN_BOOLEAN, HEC_COLUMN_DATA_ONLY },
  { "self_ns", N_ ("Self"), HEC_COLUMN_DURATION,
    .help = N_ ("Its duration, less the time of the spans within it.") },
  { "thread_label", N_ ("Thread’s label"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    .help = N_ ("The name of the thread that started it.") },
  { "parent", N_ ("Within"), HEC_COLUMN_TEXT, .help = N_ ("The span that it is part of.") },
  { "tags", N_ ("Tags"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY | HEC_COLUMN_JSON },
  { "allocated_bytes", N_ ("Allocated"), HEC_COLUMN_BYTES,
    .help = N_ ("What a phase of the compiler allocated, with the phases within it.") },
  { "parent_id", N_ ("Within"), HEC_COLUMN_ID, HEC_COLUMN_DATA_ONLY },
  { "error", N_ ("Error"), HEC_COLUMN_BOOLEAN, HEC_COLUMN_DATA_ONLY },
  { "notes", N_ ("Notes"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY | HEC_COLUMN_JSON },
  { "module", N_ ("Module"), HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "tags_text", N_ ("Tags"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY | HEC_COLUMN_WIDE,
    .help = N_ ("The keys and values that the program attached to it.") },
};

typedef struct
{
  HecSpanList *list;
  HecColumn columns[N_COLUMNS];
} Rows;

static void
rows_free (gpointer data)
{
  hec_span_list_unref (((Rows *) data)->list);
  g_free (data);
}

/* For the columns that most logs have nothing in. */
static G_GNUC_NO_INLINE HecCell
get_rare_cell (const HecSpans *spans, gsize index, guint column)
{
  const HecSpanDetails *details = hec_spans_details (spans, index);
  HecSpan span = hec_spans_get (spans, index);
  HecSpan parent =
      span.parent != HEC_NONE ? hec_spans_get (spans, span.parent) : (HecSpan){ .id = HEC_NONE };

  switch (column)
    {
    case PARENT:
      return hec_cell_text (parent.label);
    case TAGS:
      return hec_cell_text (details->tags_json != NULL ? details->tags_json : "{}");
    case ALLOCATED:
      return hec_cell_number (span.allocated);
    case PARENT_ID:
      return hec_cell_number (parent.id);
    case ERROR:
      return hec_cell_number (span.has_error);
    case NOTES:
      return hec_cell_text (details->notes_json != NULL ? details->notes_json : "[]");
    case MODULE:
      return hec_cell_text (span.module);
    default:
      return hec_cell_text (details->tags_text);
    }
}

static G_GNUC_NO_INLINE HecCell
get_usual_cell (const HecSpans *spans, gsize index, guint column)
{
  HecSpan span = hec_spans_describe_row (spans, index);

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
      return hec_cell_text (span.thread != HEC_NONE ? hec_log_thread_label (spans->log, span.thread)
                                                    : NULL);
    }
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const HecSpanList *list = ((const Rows *) data)->list;
  gsize index = hec_span_list_index (list, item);

  /* Sorting asks for this of every span. */
  if (column == DURATION)
    return hec_cell_number (hec_spans_row (list->spans, index).finished
                                ? hec_range_length (hec_spans_range (list->spans, index))
                                : HEC_NONE);
  if (column > THREAD_LABEL)
    return get_rare_cell (list->spans, index, column);
  return get_usual_cell (list->spans, index, column);
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  const HecSpanList *list = ((const Rows *) data)->list;

  hec_spans_get_place (list->spans, hec_span_list_index (list, item), place);
  return TRUE;
}

HecTable *
hec_span_list_tabulate (HecSpanList *self)
{
  const HecSpans *spans = self->spans;
  Rows *rows = g_new (Rows, 1);

  /* The last column is for display alone, so it can be left off where there are no tags. */
  HecTableSource source = { rows->columns, N_COLUMNS - (spans->tags->len == 0),
                            get_cell,      get_place,
                            rows_free,     DURATION };

  rows->list = hec_span_list_ref (self);
  memcpy (rows->columns, columns, sizeof columns);
  if (!spans->has_parents)
    rows->columns[PARENT].flags |= HEC_COLUMN_DATA_ONLY;
  if (!(spans->log->dialects & HEC_DIALECT_GHC_PHASES))
    rows->columns[ALLOCATED].flags |= HEC_COLUMN_DATA_ONLY;
  return hec_table_new (&source, rows, self->length);
}

HecTable *
hec_span_list_tabulate_unfinished (HecSpanList *self)
{
  g_autoptr (HecTable) all = hec_span_list_tabulate (self);

  return hec_table_filter_between (all, FINISHED, FALSE, TRUE, NULL);
}

HecTable *
hec_spans_table_new (HecSpans *self, HecRange range)
{
  g_autoptr (HecSpanList) list = hec_span_list_new_starting (self, range);

  return hec_span_list_tabulate (list);
}

HecTable *
hec_spans_unfinished_table_new (HecSpans *self, HecRange range)
{
  g_autoptr (HecSpanList) list = hec_span_list_new_starting (self, range);

  return hec_span_list_tabulate_unfinished (list);
}
