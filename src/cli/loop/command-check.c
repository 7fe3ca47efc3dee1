#include "config.h"

#include "cli/cli.h"
#include "cli/progress.h"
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

static const struct
{
  const char *help;
  const char *argument;
  gboolean repeats; /* Otherwise the last that is given counts. */
} options[HEC_N_BUDGET_KINDS] = {
  { N_ ("Allow no longer pause, sync included"), N_ ("TIME") },
  { N_ ("Allow GC no more of the time elapsed"), N_ ("PERCENT") },
  { N_ ("Allow no more live data, such as 200MB"), N_ ("SIZE") },
  { N_ ("Require capabilities to run for this much of their time"), N_ ("PERCENT") },
  { N_ ("Limit the p50, p90, p99 or max of the spans with a label"), N_ ("LABEL:p99=TIME"), TRUE },
  { N_ ("Allow no more allocation, such as 2GB"), N_ ("SIZE") },
  { N_ ("Allow no finding with this cause, such as leak, or with any"), N_ ("CAUSE"), TRUE },
};

static gboolean
parse_budgets (GStrv const *texts, GArray *budgets, GError **error)
{
  for (HecBudgetKind kind = 0; kind < HEC_N_BUDGET_KINDS; kind++)
    for (char **text = texts[kind]; text != NULL && *text != NULL; text++)
      if ((options[kind].repeats || text[1] == NULL) &&
          !hec_budgets_parse (budgets, kind, *text, error))
        {
          g_prefix_error (error, "--%s: ", hec_budget_name (kind));
          return hec_cli_blame_usage (error);
        }

  return budgets->len > 0 ||
         hec_cli_usage_error (error, _ ("Give a budget to check, such as --max-pause 50ms"));
}

static gboolean
parse (HecCli *cli, GArray *budgets, GError **error)
{
  GOptionEntry entries[HEC_N_BUDGET_KINDS + 1] = { G_OPTION_ENTRY_NULL };
  GStrv texts[HEC_N_BUDGET_KINDS] = { NULL };

  for (HecBudgetKind kind = 0; kind < HEC_N_BUDGET_KINDS; kind++)
    entries[kind] = (GOptionEntry){ .long_name = hec_budget_name (kind),
                                    .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                    .arg_data = (void *) &texts[kind],
                                    .description = options[kind].help,
                                    .arg_description = options[kind].argument };

  gboolean parsed = hec_cli_parse (cli, entries, error) && parse_budgets (texts, budgets, error);

  for (HecBudgetKind kind = 0; kind < HEC_N_BUDGET_KINDS; kind++)
    g_strfreev (texts[kind]);
  return parsed;
}

static void
write_amount (HecJson *json, const char *key, HecBudgetKind kind, double amount)
{
  if (kind == HEC_BUDGET_MAX_GC || kind == HEC_BUDGET_MIN_UTILISATION)
    hec_json_percent (json, key, amount);
  else
    hec_json_number (json, key, (gint64) amount);
}

static void
write_result (HecJson *json, const HecBudget *budget, const HecBudgetResult *result)
{
  hec_json_begin_object (json, NULL);
  hec_json_string (json, "budget", hec_budget_name (budget->kind));
  hec_json_string (json, "status", statuses[result->status].key);
  write_amount (json, "limit", budget->kind, budget->limit);
  write_amount (json, "value", budget->kind, result->value);
  hec_json_integer (json, "from_ns", result->range.from);
  hec_json_integer (json, "to_ns", result->range.to);
  hec_json_string (json, "message", result->message);
  if (budget->kind == HEC_BUDGET_MAX_SPAN)
    {
      hec_json_string (json, "label", budget->label);
      hec_json_string (json, "statistic", budget->statistic);
    }
  if (budget->kind == HEC_BUDGET_FAIL_ON)
    hec_json_string (json, "cause",
                     budget->cause != HEC_CAUSE_UNKNOWN ? hec_cause_name (budget->cause) : "any");
  hec_json_end_object (json);
}

static void
write_json (HecCli *cli, const GArray *budgets, const GArray *results)
{
  HecJson json = { cli->out->text, 2 };

  hec_json_begin_object (&json, NULL);
  hec_json_boolean (&json, "passed", !cli->check_failed);
  hec_json_begin_array (&json, "budgets");
  for (guint i = 0; i < budgets->len; i++)
    write_result (&json, &g_array_index (budgets, HecBudget, i),
                  &g_array_index (results, HecBudgetResult, i));
  hec_json_end_array (&json);
  hec_json_end_object (&json);
}

static void
write_text (HecCli *cli, const GArray *budgets, const GArray *results)
{
  for (guint i = 0; i < budgets->len; i++)
    {
      const HecBudgetResult *result = &g_array_index (results, HecBudgetResult, i);

      g_string_append_printf (cli->out->text, "%s: %s: %s\n",
                              hec_budget_name (g_array_index (budgets, HecBudget, i).kind),
                              _ (statuses[result->status].word), result->message);
    }
}

static void
clear_result (gpointer data)
{
  g_free (((HecBudgetResult *) data)->message);
}

/* Returns: (transfer full) (element-type HecBudgetResult) */
static GArray *
check_all (HecCli *cli, HecLog *log, const GArray *budgets, GError **error)
{
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  g_autoptr (HecProgress) progress = hec_progress_start (_ ("Measuring"));
  g_autoptr (GArray) results = g_array_new (FALSE, FALSE, sizeof (HecBudgetResult));

  g_array_set_clear_func (results, clear_result);
  for (guint i = 0; i < budgets->len; i++)
    {
      HecBudgetResult result;

      if (!hec_budget_check (&g_array_index (budgets, HecBudget, i), answers, cli->range, &result,
                             hec_progress_get_monitor (progress), error))
        return NULL;
      g_array_append_val (results, result);
      cli->check_failed |= result.status != HEC_BUDGET_PASSED;
    }
  return g_steal_pointer (&results);
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_autoptr (GArray) budgets = hec_budgets_new ();

  if (!parse (cli, budgets, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  g_autoptr (GArray) results = log != NULL ? check_all (cli, log, budgets, error) : NULL;

  if (results != NULL)
    (cli->json ? write_json : write_text) (cli, budgets, results);
  return results != NULL;
}

const HecCommand hec_command_check = {
  .name = "check",
  .operands = "LOG",
  .summary = N_ ("Fail if the run breaks a budget, or the log cannot tell"),
  .example = "--max-pause 50ms --max-gc 20 --max-live 200MB program.eventlog",
  .options = HEC_OPTION_RANGE | HEC_OPTION_JSON,
  .run = run,
};
