/* The report "costs" can also be drawn as a flame graph, or printed as folded stacks. */
#include "config.h"

#include "cli/cli.h"
#include "cli/picture-options.h"
#include "render/charts/flame.h"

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
  if (*folded + (picture->output != NULL) +
          (cli->json || cli->csv || cli->markdown || cli->top > 0) >
      1)
    return hec_cli_usage_error (
        error, _ ("Choose one of --folded, -o FILE and a table (--json, --csv, --top)"));
  return TRUE;
}

static gboolean
export_flame (const HecCosts *flat,
              const HecLog *log,
              HecRange range,
              const HecPictureOptions *picture,
              GError **error)
{
  HecExportOptions options = { picture->width, picture->scale, hec_log_clip (log, range),
                               &picture->theme, picture->title };
  g_autoptr (HecCosts) costs = hec_costs_new_by (flat->profile, flat->range, flat->measure);
  HecFlame flame = { costs, HEC_STACK_ROOT, HEC_NONE };

  return hec_flame_export (&flame, log, picture->output, &options, error);
}

gboolean
hec_cli_run_costs (HecCli *self, GError **error)
{
  g_auto (HecPictureOptions) picture = { 0 };
  gboolean folded = FALSE;
  g_autoptr (HecLog) log =
      parse_options (self, &picture, &folded, error) ? hec_cli_load (self, error) : NULL;
  g_autoptr (HecResult) result = log != NULL ? hec_cli_run_report (self, log, error) : NULL;

  if (result == NULL)
    return FALSE;
  if ((folded || picture.output != NULL) && result->not_recorded != NULL)
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED, "%s: %s", log->name, result->not_recorded);
      return FALSE;
    }

  if (picture.output != NULL)
    return export_flame (result->data, log, self->range, &picture, error);
  if (folded)
    hec_costs_write_folded (result->data, self->out);
  else
    hec_cli_print_result (self, log, result);
  return TRUE;
}
