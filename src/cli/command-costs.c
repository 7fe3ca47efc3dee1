#include "config.h"

#include "cli/cli.h"
#include "cli/picture-options.h"
#include "cli/progress.h"
#include "render/charts/flame.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static gboolean
parse_options (HecCli *cli, HecPictureOptions *picture, gboolean *folded, GError **error)
{
  const GOptionEntry entries[] = {
    { "folded", 0, 0, G_OPTION_ARG_NONE, folded,
      N_ ("Print folded stacks, for flame graph tools") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_picture_options_parse (picture, cli, entries, error))
    return FALSE;
  if (*folded + (picture->output != NULL) + (cli->json || cli->csv || cli->top > 0) > 1)
    return hec_cli_usage_error (
        error, _ ("Choose one of --folded, -o FILE and a table (--json, --csv, --top)"));
  return TRUE;
}

static gboolean
export_flame (HecCosts *costs,
              const HecLog *log,
              HecRange range,
              const HecPictureOptions *picture,
              GError **error)
{
  HecExportOptions options = { picture->width, picture->scale, hec_log_clip (log, range),
                               &picture->theme, picture->title };
  HecFlame flame = { costs, HEC_STACK_ROOT, HEC_NONE };

  return hec_flame_export (&flame, log, picture->output, &options, error);
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_auto (HecPictureOptions) picture = { 0 };
  gboolean folded = FALSE;
  g_autoptr (HecLog) log =
      parse_options (cli, &picture, &folded, error) ? hec_cli_load (cli, error) : NULL;

  if (log == NULL)
    return FALSE;
  if ((folded || picture.output != NULL) && !hec_log_records (log, HEC_CLASS_TIME_PROFILE))
    {
      g_autofree char *message = hec_not_recorded_message (log, HEC_CLASS_TIME_PROFILE);

      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED, "%s: %s", log->name, message);
      return FALSE;
    }

  HecProgress *progress = hec_progress_start (_ ("Analysing"));
  g_autoptr (HecTimeProfile) profile =
      hec_time_profile_load (log, hec_progress_get_monitor (progress), error);
  hec_progress_stop (progress);
  if (profile == NULL)
    return FALSE;

  g_autoptr (HecCosts) costs = hec_costs_new (profile, hec_log_counting_range (log, cli->range));
  if (picture.output != NULL)
    return export_flame (costs, log, cli->range, &picture, error);
  if (folded)
    {
      hec_costs_write_folded (costs, cli->out);
      return TRUE;
    }

  g_autoptr (HecTable) table = hec_costs_table_new (costs);
  g_autofree char *caption = hec_costs_describe (costs);
  hec_cli_print_recorded (cli, table, caption, log, HEC_CLASS_TIME_PROFILE);
  return TRUE;
}

const HecCommand hec_command_costs = {
  .name = "costs",
  .operands = "LOG",
  .summary = N_ ("List the cost centres of the time profile, or draw its flame graph"),
  .example = "-o flame.svg program.eventlog",
  .options = HEC_OPTION_TABLE,
  .run = run,
};
