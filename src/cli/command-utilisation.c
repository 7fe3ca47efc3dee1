#include "config.h"

#include "analysis/gc/utilisation.h"
#include "cli/cli.h"

#include <glib/gi18n-lib.h>

/* Returns: (transfer full): the whole curve, or with a @window its one point */
static GArray *
find_points (const HecLog *log, HecRange range, HecTime window, GError **error)
{
  HecTime length = hec_range_length (hec_log_clip (log, range));

  if (window == HEC_NONE)
    return hec_utilisation_curve (log, range, NULL);
  if (window > length)
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                   _ ("The window is longer than the range, which lasts %s"),
                   hec_format_duration (length).text);
      return NULL;
    }

  HecUtilisation point = hec_utilisation_at (log, range, window);
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof point), &point, 1);
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_autofree char *window_text = NULL;
  HecTime window = HEC_NONE;
  const GOptionEntry entries[] = { { "window", 0, 0, G_OPTION_ARG_FILENAME, (void *) &window_text,
                                     N_ ("Give only the worst window of this length"),
                                     N_ ("TIME") },
                                   G_OPTION_ENTRY_NULL };

  if (!hec_cli_parse (cli, entries, error) ||
      !hec_cli_parse_time ("--window", window_text, &window, error))
    return FALSE;
  if (window == 0)
    return hec_cli_usage_error (error, _ ("--window must be longer than zero"));

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  g_autoptr (GArray) points = log != NULL ? find_points (log, cli->range, window, error) : NULL;
  if (points == NULL)
    return FALSE;

  g_autoptr (HecTable) table = hec_utilisation_table_new (points);
  if (hec_log_records (log, HEC_CLASS_GC))
    hec_cli_print_series (cli, table);
  else
    hec_cli_print_not_recorded (cli, table, log, HEC_CLASS_GC);
  return TRUE;
}

const HecCommand hec_command_utilisation = {
  .name = "utilisation",
  .operands = "LOG",
  .summary = N_ ("Give the minimum mutator utilisation, and the worst windows"),
  .example = "--window 100ms program.eventlog",
  .options = HEC_OPTION_RANGE | HEC_OPTION_JSON | HEC_OPTION_CSV | HEC_OPTION_SORT,
  .run = run,
};
