#include "config.h"

#include "analysis/rewrite/cut.h"
#include "cli/cli.h"
#include "cli/progress.h"

#include <glib/gi18n-lib.h>

/* Looks from the marker at index @next on, and moves @next past the one that it finds. */
static gboolean
find_marker (const HecLog *log, const char *label, gsize *next, HecTime *time, GError **error)
{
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
run (HecCli *cli, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *from_marker = NULL;
  g_autofree char *to_marker = NULL;
  gboolean strip = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write to FILE"), N_ ("FILE") },
    { "from-marker", 0, 0, G_OPTION_ARG_FILENAME, &from_marker,
      N_ ("Start at the first marker with LABEL"), N_ ("LABEL") },
    { "to-marker", 0, 0, G_OPTION_ARG_FILENAME, &to_marker,
      N_ ("End at the next marker with LABEL"), N_ ("LABEL") },
    { "strip-env", 0, 0, G_OPTION_ARG_NONE, &strip, N_ ("Leave out the environment variables") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  if (output == NULL)
    return hec_cli_usage_error (error, _ ("Name the new log with -o FILE"));
  if ((from_marker != NULL && cli->range.from > 0) ||
      (to_marker != NULL && cli->range.to < HEC_TIME_MAX))
    return hec_cli_usage_error (error, _ ("Give each end as a time or as a marker, not both"));
  if (!hec_cli_check_binary_output (output, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  HecRange range = cli->range;
  gsize next = hec_log_count_markers_before (log, range.from);
  if ((from_marker != NULL && !find_marker (log, from_marker, &next, &range.from, error)) ||
      (to_marker != NULL && !find_marker (log, to_marker, &next, &range.to, error)))
    return FALSE;

  g_autoptr (HecProgress) progress = hec_progress_start (_ ("Cutting"));
  return hec_cut (log, range, strip ? HEC_CUT_STRIP_ENVIRONMENT : 0, output,
                  hec_progress_get_monitor (progress), error);
}

const HecCommand hec_command_cut = {
  .name = "cut",
  .operands = "LOG",
  .summary = N_ ("Write part of a log as a small log of its own"),
  .example = "--from 1.2s --to 1.5s --strip-env -o part.eventlog program.eventlog",
  .options = HEC_OPTION_RANGE,
  .run = run,
};
