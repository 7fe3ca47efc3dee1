/* A log as SQLite tables: every report, and then the intervals that the reports add up. */
#include "config.h"

#include "rewrite/convert.h"

#include "analysis/summary/capabilities.h"
#include "analysis/summary/figures.h"
#include "load/load.h"
#include "reports/report.h"
#include "rewrite/database.h"
#include "table/rows.h"

typedef struct
{
  HecDatabase *database;
  HecLog *log;
  HecRequest request;
  HecRange range; /* Within the run. */
  HecRows *notes;
  GStringChunk *texts; /* Those of the notes. */
  guint capability;    /* The one being written. */
  gboolean has_failed;
} Export;

static const HecColumn note_columns[] = {
  { "table_name", NULL, HEC_COLUMN_TEXT },
  { "kind", NULL, HEC_COLUMN_TEXT },
  { "message", NULL, HEC_COLUMN_TEXT },
};

/* Does nothing if @message is %NULL. */
static void
add_note (Export *self, const char *table, const char *kind, const char *message)
{
  if (message == NULL)
    return;

  const HecCell cells[] = {
    hec_cell_text (table != NULL ? g_string_chunk_insert (self->texts, table) : NULL),
    hec_cell_text (kind),
    hec_cell_text (g_string_chunk_insert (self->texts, message)),
  };
  hec_rows_add (self->notes, cells, self->range);
}

static void
add_summary (Export *self)
{
  g_autoptr (HecSummary) summary = hec_summary_new (self->log, self->request.range);
  g_autoptr (HecTable) figures = hec_summary_figures_new (summary);
  g_autoptr (HecTable) capabilities = hec_capabilities_table_new (self->log, summary);

  hec_database_add_table (self->database, "summary", figures);
  hec_database_add_table (self->database, "capabilities", capabilities);
  for (guint i = 0; i < self->log->problems->len; i++)
    {
      g_autofree char *problem =
          hec_problem_describe (&g_array_index (self->log->problems, HecProblem, i));

      add_note (self, NULL, "problem", problem);
    }
}

/* @view is the index of an option, or HEC_NONE for the report's usual table. */
static gboolean
add_view (Export *self, const HecReport *report, gint view, GError **error)
{
  g_autofree char *name = g_strdelimit (
      g_strjoin ("_", report->name, view != HEC_NONE ? report->options[view].name : NULL, NULL),
      "-", '_');
  g_autoptr (GError) failure = NULL;
  HecRequest request = self->request;

  if (view != HEC_NONE)
    request.values[view].given = TRUE;

  /* A log that is past one report's limit still has all the others. */
  g_autoptr (HecResult) result = hec_report_run (report, &request, &failure);
  if (g_error_matches (failure, HEC_ERROR, HEC_ERROR_LIMIT))
    {
      add_note (self, name, "left-out", failure->message);
      return TRUE;
    }
  if (result == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  g_autoptr (HecTable) rows = result->not_recorded != NULL
                                  ? hec_table_head (result->table, 0)
                                  : hec_table_sort_worst_first (result->table, NULL);
  hec_database_add_table (self->database, name, rows);
  add_note (self, name, "not-recorded", result->not_recorded);
  for (guint i = 0; i < result->warnings->len; i++)
    add_note (self, name, "warning", g_ptr_array_index (result->warnings, i));
  return TRUE;
}

static gboolean
add_reports (Export *self, GError **error)
{
  for (const HecReport *const *next = hec_report_list (); *next != NULL; next++)
    {
      const HecReport *report = *next;

      if (report->flags & HEC_REPORT_ON_DEMAND)
        continue;
      for (gint view = HEC_NONE; view < (gint) report->n_options; view++)
        if ((view == HEC_NONE || report->options[view].type == HEC_REPORT_OPTION_VIEW) &&
            !add_view (self, report, view, error))
          return FALSE;
    }
  return TRUE;
}

static HecCell
reason_cell (gint reason)
{
  return hec_cell_text (reason > 0 ? hec_stop_reason_name (reason) : NULL);
}

static gboolean
add_interval (const HecInterval *interval, gpointer user_data)
{
  static const char *const states[HEC_N_STATES] = {
    [HEC_STATE_RUNNING] = "running",   [HEC_STATE_GC_WORK] = "gc-work",
    [HEC_STATE_GC_IDLE] = "gc-idle",   [HEC_STATE_GC_WAIT] = "gc-wait",
    [HEC_STATE_OVERHEAD] = "overhead", [HEC_STATE_IDLE] = "idle",
    [HEC_STATE_DISABLED] = "disabled", [HEC_STATE_UNKNOWN] = "unknown",
  };
  Export *self = user_data;
  const HecCell cells[] = {
    hec_cell_number (self->capability),
    hec_cell_number (MAX (interval->range.from, self->range.from)),
    hec_cell_number (hec_range_overlap (interval->range, self->range)),
    hec_cell_text (states[interval->state]),
    hec_cell_number (interval->thread),
    reason_cell (interval->stop_reason),
  };

  return hec_database_add_row (self->database, cells);
}

static void
add_intervals (Export *self)
{
  static const HecColumn columns[] = {
    { "capability", NULL, HEC_COLUMN_ID },
    { "start_ns", NULL, HEC_COLUMN_TIME },
    { "duration_ns", NULL, HEC_COLUMN_DURATION },
    { "state", NULL, HEC_COLUMN_TEXT },
    { "thread", NULL, HEC_COLUMN_ID },
    { "stop_reason", NULL, HEC_COLUMN_TEXT },
  };

  /* GHC logs something of each capability in each pause. A log that does not could give many times
   * more rows than it has events. */
  const HecLog *log = self->log;
  gboolean is_sparse = (guint64) log->capabilities->len * log->collections->len > log->n_events;

  if (is_sparse)
    add_note (self, "capability_intervals", "warning",
              "A capability that logged nothing in a pause is listed as idle, not as gc-wait");

  hec_database_begin_table (self->database, "capability_intervals", columns,
                            G_N_ELEMENTS (columns));
  for (self->capability = 0; self->capability < self->log->capabilities->len; self->capability++)
    (is_sparse ? hec_track_foreach_logged : hec_track_foreach) (
        hec_log_capability (log, self->capability)->track, self->range, add_interval, self);
  hec_database_end_table (self->database);
}

static void
add_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer user_data)
{
  static const char *const states[HEC_N_THREAD_STATES] = {
    [HEC_THREAD_RUNNING] = "running",
    [HEC_THREAD_RUNNABLE] = "runnable",
    [HEC_THREAD_BLOCKED] = "blocked",
    [HEC_THREAD_UNKNOWN] = "unknown",
  };
  static const char *const waits[HEC_N_WAITS] = {
    [HEC_WAIT_UNKNOWN] = "unknown", [HEC_WAIT_THREAD] = "thread",   [HEC_WAIT_SLEEP] = "sleep",
    [HEC_WAIT_IO] = "io",           [HEC_WAIT_FOREIGN] = "foreign",
  };
  Export *self = user_data;
  HecTime length = hec_range_overlap (stretch->range, self->range);
  gboolean is_blocked = stretch->state == HEC_THREAD_BLOCKED;
  const HecCell cells[] = {
    hec_cell_number (thread->id),
    hec_cell_number (MAX (stretch->range.from, self->range.from)),
    hec_cell_number (length),
    hec_cell_text (states[stretch->state]),
    hec_cell_number (stretch->capability),
    reason_cell (is_blocked ? stretch->reason : HEC_NONE),
    hec_cell_text (is_blocked ? waits[stretch->wait] : NULL),
    hec_cell_signed (stretch->waker, is_blocked && stretch->wait == HEC_WAIT_THREAD),
  };

  if (length > 0 && !hec_database_add_row (self->database, cells))
    self->has_failed = TRUE;
}

static gboolean
add_thread_states (Export *self, GError **error)
{
  static const HecColumn columns[] = {
    { "thread", NULL, HEC_COLUMN_ID },
    { "start_ns", NULL, HEC_COLUMN_TIME },
    { "duration_ns", NULL, HEC_COLUMN_DURATION },
    { "state", NULL, HEC_COLUMN_TEXT },
    { "capability", NULL, HEC_COLUMN_COUNT }, /* It has too few values to be worth an index. */
    { "blocked_by", NULL, HEC_COLUMN_TEXT },
    { "waited_for", NULL, HEC_COLUMN_TEXT },
    { "woken_by", NULL, HEC_COLUMN_ID },
  };
  const guint8 kinds[HEC_N_EVENT_KINDS] = { [HEC_EVENT_RUN_THREAD] = TRUE };
  HecThreads *threads = hec_request_get_answer (&self->request, &hec_threads_answer, error);

  if (threads == NULL)
    return FALSE;

  HecReplayOptions options = { hec_request_get_counting_range (&self->request), add_stretch, self,
                               kinds, hec_threads_get_snapshots (threads) };
  g_autoptr (HecReplay) replay = hec_replay_new (self->log, &options, self->request.monitor);

  hec_database_begin_table (self->database, "thread_states", columns, G_N_ELEMENTS (columns));
  while (!self->has_failed && hec_replay_next (replay) != NULL)
    continue;
  if (!self->has_failed && !hec_replay_finish (replay, error))
    return FALSE;
  hec_database_end_table (self->database);
  return TRUE;
}

static void
add_markers (Export *self)
{
  static const HecColumn columns[] = {
    { "time_ns", NULL, HEC_COLUMN_TIME },
    { "capability", NULL, HEC_COLUMN_ID },
    { "label", NULL, HEC_COLUMN_TEXT },
  };
  HecRange range = hec_request_get_counting_range (&self->request);
  gsize end = hec_log_count_markers_before (self->log, range.to);

  hec_database_begin_table (self->database, "markers", columns, G_N_ELEMENTS (columns));
  for (gsize i = hec_log_count_markers_before (self->log, range.from); i < end; i++)
    {
      const HecMarker *marker = &g_array_index (self->log->markers, HecMarker, i);

      hec_database_add_row (self->database, (HecCell[]){ hec_cell_number (marker->time),
                                                         hec_cell_number (marker->capability),
                                                         hec_cell_text (marker->label) });
    }
  hec_database_end_table (self->database);
}

gboolean
hec_convert_to_sqlite (
    HecAnswers *answers, HecRange range, const char *path, HecMonitor *monitor, GError **error)
{
  HecLog *log = hec_answers_get_log (answers);
  g_autoptr (HecDatabase) database = hec_database_new (path, hec_log_inputs (log), monitor, error);

  if (database == NULL)
    return FALSE;

  Export self = { database,
                  log,
                  { answers, range, HEC_FOR_SCRIPTS, .monitor = monitor },
                  hec_log_clip (log, range),
                  .texts = g_string_chunk_new (1024) };
  self.notes = hec_rows_new (note_columns, G_N_ELEMENTS (note_columns), self.texts,
                             (GDestroyNotify) g_string_chunk_free);

  add_summary (&self);
  gboolean is_whole = add_reports (&self, error) && add_thread_states (&self, error);
  if (is_whole)
    add_intervals (&self);

  g_autoptr (HecTable) notes = hec_rows_to_table (self.notes, HEC_NONE);
  if (!is_whole)
    return FALSE;

  add_markers (&self);
  hec_database_add_table (database, "notes", notes);
  return hec_database_finish (database, error);
}
