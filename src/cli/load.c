/* Opens the log that a command was given, and finds the range that it is to cover. */
#include "config.h"

#include "cli/cli.h"

#include "cli/progress.h"
#include "load/load.h"
#include "output/output-file.h"
#include "words/names.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

/* A program sends its header as soon as it takes a connection. */
#define LONGEST_SILENCE HEC_SECOND

/* Ctrl+C also reaches a program that writes to a pipe, which then finishes its log. */
#define TIME_TO_FINISH HEC_SECOND

typedef struct
{
  const char *path;
  GMainContext *context; /* Where Ctrl+C arrives. */
  HecTime deadline;
  HecTime elapsed;
  gboolean has_told_of_silence;
} Listener;

static gboolean
on_interrupt (gpointer user_data)
{
  Listener *self = user_data;

  self->deadline =
      MIN (self->deadline, self->elapsed + (hec_path_is_socket (self->path) ? 0 : TIME_TO_FINISH));
  return G_SOURCE_REMOVE;
}

static gboolean
go_on (HecTime elapsed, goffset size, gpointer user_data)
{
  Listener *self = user_data;

  self->elapsed = elapsed;
  g_main_context_iteration (self->context, FALSE);
  if (size == 0 && elapsed > LONGEST_SILENCE && elapsed < self->deadline &&
      !self->has_told_of_silence && hec_path_is_socket (self->path))
    {
      hec_cli_warn ("%s.", hec_describe_silence ());
      self->has_told_of_silence = TRUE;
    }
  return elapsed < self->deadline;
}

/* Reads a pipe or a socket until it ends, or for @duration, or until Ctrl+C. A second Ctrl+C ends
 * the program as usual. */
static HecLog *
listen_to (const char *path, HecTime duration, GError **error)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GSource) interrupt = g_unix_signal_source_new (SIGINT);
  Listener self = { path, context, duration > 0 ? duration : HEC_TIME_MAX };

  if (duration == 0 && hec_path_is_socket (path) && isatty (STDERR_FILENO))
    hec_cli_warn (_ ("Reading until the program ends. Press Ctrl+C to stop and get the report."));

  g_source_set_callback (interrupt, on_interrupt, &self, NULL);
  g_source_attach (interrupt, context);
  HecLog *log = hec_log_listen (path, &(HecListening){ go_on, &self }, NULL, error);
  g_source_destroy (interrupt);

  if (log != NULL && log->is_live)
    hec_cli_warn (_ ("%s: Stopped reading after %s. Events that the program had not yet flushed "
                     "are missing."),
                  log->name, hec_format_duration (self.elapsed).text);
  return log;
}

static HecLog *
load (const HecCli *self, const char *path, GError **error)
{
  if (hec_path_is_stream (path))
    return listen_to (path, self->duration, error);

  g_autoptr (HecProgress) progress = hec_progress_start (_ ("Reading"));
  return hec_log_load (path, hec_progress_get_monitor (progress), error);
}

gboolean
hec_cli_check_redirection (const char *log_path, GError **error)
{
  g_autoptr (HecOutputFile) out =
      hec_output_file_open ("-", (const char *[]){ log_path, NULL }, error);

  return out != NULL;
}

/* Looks from the marker at index @next on, and moves @next past the one that it finds. */
static gboolean
find_marker (const HecLog *log, const char *label, gsize *next, HecTime *time, GError **error)
{
  if (label == NULL)
    return TRUE;

  gssize index = hec_log_find_marker (log, label, *next);

  if (index != HEC_NONE)
    {
      *time = g_array_index (log->markers, HecMarker, index).time;
      *next = index + 1;
    }
  else if (hec_log_find_marker (log, label, 0) != HEC_NONE)
    g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                 _ ("“%s” has no marker “%s” after the start of the range"), log->name, label);
  else
    g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                 _ ("“%s” has no marker “%s”; “show --kind user-marker” lists them"), log->name,
                 label);

  return index != HEC_NONE;
}

static gboolean
apply_markers (HecCli *self, const HecLog *log, GError **error)
{
  gsize next = self->from_marker != NULL ? 0 : hec_log_count_markers_before (log, self->range.from);

  if (!find_marker (log, self->from_marker, &next, &self->range.from, error) ||
      !find_marker (log, self->to_marker, &next, &self->range.to, error))
    return FALSE;

  if (self->range.from > self->range.to)
    g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                 _ ("In “%s”, the marker “%s” comes after the end of the range"), log->name,
                 self->from_marker);

  return self->range.from <= self->range.to;
}

HecLog *
hec_cli_load_path (HecCli *self, const char *path, GError **error)
{
  if (g_str_equal (path, "-") && isatty (STDIN_FILENO))
    {
      hec_cli_usage_error (error, _ ("Standard input is a terminal: pipe a log in, or name one"));
      return NULL;
    }

  if (!hec_cli_check_redirection (path, error))
    return NULL;

  g_autoptr (HecLog) log = load (self, path, error);
  if (log == NULL)
    return NULL;

  hec_cli_warn_of_problems (log);
  self->wording = hec_log_wording (log);
  if (self->has_range && !hec_log_has_time_axis (log))
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                   _ ("“%s” has only totals for the whole run, so it has no range to choose. With "
                      "+RTS -p -l, the eventlog has the time of each sample"),
                   log->name);
      return NULL;
    }
  if (!apply_markers (self, log, error))
    return NULL;

  if (self->has_range && (self->range.from > log->range.to || self->range.to < log->range.from))
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                   _ ("The range lies outside “%s”, which runs from %s to %s"), log->name,
                   hec_format_duration (log->range.from).text,
                   hec_format_time (log->range.to, HEC_US).text);
      return NULL;
    }
  return g_steal_pointer (&log);
}

HecLog *
hec_cli_load (HecCli *self, GError **error)
{
  g_return_val_if_fail (self->n_operands > 0, NULL);
  return hec_cli_load_path (self, self->operands[self->n_operands - 1], error);
}
