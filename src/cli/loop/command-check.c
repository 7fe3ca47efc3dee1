#include "config.h"

#include "cli/cli.h"
#include "compare/budget.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *key;
  const char *word;
} statuses[] = {
  [HEC_BUDGET_PASSED] = { "passed", N_ ("passed") },
  [HEC_BUDGET_BROKEN] = { "broken", N_ ("BROKEN") },
  [HEC_BUDGET_UNKNOWN] = { "unknown", N_ ("UNKNOWN") },
};

/* A budget that is not given has the limit HEC_NONE. */
static gboolean
parse_limits (char *const *texts, double *limits, GError **error)
{
  gboolean any = FALSE;

  for (HecBudget budget = 0; budget < HEC_N_BUDGETS; budget++)
    {
      limits[budget] = HEC_NONE;
      any = any || texts[budget] != NULL;
      if (texts[budget] != NULL &&
          !hec_budget_parse (budget, texts[budget], &limits[budget], error))
        {
          g_prefix_error (error, "--%s: ", hec_budget_name (budget));
          return hec_cli_blame_usage (error);
        }
    }
  return any || hec_cli_usage_error (error, _ ("Give a budget to check, such as --max-pause 50ms"));
}

static gboolean
parse (HecCli *cli, double *limits, GError **error)
{
  static const char *const help[HEC_N_BUDGETS][2] = {
    { N_ ("Allow no longer pause, sync included"), N_ ("TIME") },
    { N_ ("Allow GC no more of the time elapsed"), N_ ("PERCENT") },
    { N_ ("Allow no more live data, such as 200MB"), N_ ("SIZE") },
    { N_ ("Require capabilities to run for this much of their time"), N_ ("PERCENT") },
  };
  GOptionEntry entries[HEC_N_BUDGETS + 1] = { G_OPTION_ENTRY_NULL };
  char *texts[HEC_N_BUDGETS] = { NULL };

  for (HecBudget i = 0; i < HEC_N_BUDGETS; i++)
    entries[i] = (GOptionEntry){ hec_budget_name (i), 0,          0,         G_OPTION_ARG_FILENAME,
                                 (void *) &texts[i],  help[i][0], help[i][1] };

  gboolean parsed = hec_cli_parse (cli, entries, error) && parse_limits (texts, limits, error);
  for (guint i = 0; i < HEC_N_BUDGETS; i++)
    g_free (texts[i]);
  return parsed;
}

static void
write_amount (HecJson *json, const char *key, HecBudget budget, double amount)
{
  if (budget == HEC_BUDGET_MAX_GC || budget == HEC_BUDGET_MIN_UTILISATION)
    hec_json_percent (json, key, amount);
  else
    hec_json_number (json, key, (gint64) amount);
}

static void
write_json (HecJson *json, gboolean passed, const HecVerdict *verdicts, guint n_verdicts)
{
  hec_json_begin_object (json, NULL);
  hec_json_boolean (json, "passed", passed);
  hec_json_begin_array (json, "budgets");
  for (const HecVerdict *verdict = verdicts; verdict < verdicts + n_verdicts; verdict++)
    {
      hec_json_begin_object (json, NULL);
      hec_json_string (json, "budget", hec_budget_name (verdict->budget));
      hec_json_string (json, "status", statuses[verdict->status].key);
      write_amount (json, "limit", verdict->budget, verdict->limit);
      write_amount (json, "value", verdict->budget, verdict->value);
      hec_json_integer (json, "from_ns", verdict->range.from);
      hec_json_integer (json, "to_ns", verdict->range.to);
      hec_json_string (json, "message", verdict->message);
      hec_json_end_object (json);
    }
  hec_json_end_array (json);
  hec_json_end_object (json);
}

static gboolean
run (HecCli *cli, GError **error)
{
  double limits[HEC_N_BUDGETS];
  HecVerdict verdicts[HEC_N_BUDGETS];
  guint n = 0;

  if (!parse (cli, limits, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  for (HecBudget budget = 0; budget < HEC_N_BUDGETS; budget++)
    if (limits[budget] >= 0)
      {
        hec_budget_check (log, cli->range, budget, limits[budget], &verdicts[n]);
        cli->check_failed |= verdicts[n++].status != HEC_BUDGET_PASSED;
      }

  if (cli->json)
    write_json (&(HecJson){ cli->out->text, 2 }, !cli->check_failed, verdicts, n);
  for (guint i = 0; i < n; i++)
    {
      if (!cli->json)
        g_string_append_printf (cli->out->text, "%s: %s: %s\n",
                                hec_budget_name (verdicts[i].budget),
                                _ (statuses[verdicts[i].status].word), verdicts[i].message);
      g_free (verdicts[i].message);
    }
  return TRUE;
}

const HecCommand hec_command_check = {
  .name = "check",
  .operands = "LOG",
  .summary = N_ ("Fail if the run breaks a budget, or the log cannot tell"),
  .example = "--max-pause 50ms --max-gc 20 --max-live 200MB program.eventlog",
  .options = HEC_OPTION_RANGE | HEC_OPTION_JSON,
  .run = run,
};
