#include "config.h"

#include "cli/loop/sides.h"

#include "cli/progress.h"

#include <glib/gi18n-lib.h>

static HecSide *
load_side (HecCli *cli, const char *path, GError **error)
{
  g_auto (GStrv) paths = hec_side_list_logs (path, error);
  g_autoptr (HecSide) side = hec_side_new (path);
  HecRange asked = cli->range;

  if (paths == NULL)
    return NULL;

  for (char **next = paths; *next != NULL; next++)
    {
      /* Loading puts the times of this log's markers in the range. */
      g_autoptr (HecLog) log = hec_cli_load_path (cli, *next, error);
      if (log == NULL)
        return NULL;

      g_autoptr (HecAnswers) answers = hec_answers_new (log);
      g_autoptr (HecProgress) progress = hec_progress_start (_ ("Measuring"));

      if (!hec_side_add (side, answers, cli->range, hec_progress_get_monitor (progress), error))
        return NULL;
      cli->range = asked;
    }
  return g_steal_pointer (&side);
}

HecComparison *
hec_cli_load_comparison (HecCli *cli, GError **error)
{
  g_autoptr (GPtrArray) sides = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_side_unref);

  for (guint i = 0; i < cli->n_operands; i++)
    {
      HecSide *side = load_side (cli, cli->operands[i], error);

      if (side == NULL)
        return NULL;
      g_ptr_array_add (sides, side);
    }

  /* The sides need not be of one runtime. */
  cli->wording = NULL;
  return hec_comparison_new (sides);
}
