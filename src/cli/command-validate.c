/* validate, simulate, profile and sparks-csv. */
#include "config.h"

#include "cli/cli.h"
#include "cli/progress.h"
#include "events/validate/traces.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static const HecMachine *
parse_machine (const char *name, GError **error)
{
  const HecMachine *machine = hec_machine_find (name);

  if (machine == NULL)
    hec_cli_usage_error (
        error, _ ("MACHINE is one of threads, threadpool, threadrun, tasks, taskpool and sparks"));
  return machine;
}

static void
print_verdicts (HecCli *cli, HecVerdict *verdicts, guint n_verdicts)
{
  HecJson json = { cli->out->text, 1 };

  if (cli->json)
    hec_json_begin_array (&json, NULL);
  for (guint i = 0; i < n_verdicts; i++)
    {
      if (cli->json)
        hec_verdict_write_json (&verdicts[i], &json);
      else
        hec_verdict_write_text (&verdicts[i], cli->out->text);
      cli->check_failed |= verdicts[i].message != NULL;
    }
  if (cli->json)
    hec_json_end_array (&json);
}

static gboolean
run_validate (HecCli *cli, GError **error)
{
  HecVerdict verdicts[HEC_N_MACHINES];
  const HecMachine *first = hec_machines;

  if (!hec_cli_parse (cli, NULL, error))
    return FALSE;
  if (cli->n_operands > 1)
    first = parse_machine (cli->operands[0], error);

  g_autoptr (HecLog) log = first != NULL ? hec_cli_load (cli, error) : NULL;
  if (log == NULL)
    return FALSE;

  guint n_verdicts = cli->n_operands > 1 ? 1 : HEC_N_MACHINES;
  for (guint i = 0; i < n_verdicts; i++)
    verdicts[i] = (HecVerdict){ first + i };

  HecProgress *progress = hec_progress_start (_ ("Validating"));
  gboolean done = hec_simulate (log, verdicts, n_verdicts, NULL, NULL,
                                hec_progress_get_monitor (progress), error);
  hec_progress_stop (progress);

  if (done)
    print_verdicts (cli, verdicts, n_verdicts);
  for (guint i = 0; i < n_verdicts; i++)
    hec_verdict_clear (&verdicts[i]);
  return done;
}

static gboolean
print_trace (HecCli *cli, HecTraceKind kind, const char *machine, GError **error)
{
  g_auto (HecVerdict) verdict = { parse_machine (machine, error) };
  g_autoptr (HecLog) log = verdict.machine != NULL ? hec_cli_load (cli, error) : NULL;
  HecEventClass needed = g_str_equal (machine, "sparks") ? HEC_CLASS_SPARKS : HEC_CLASS_SCHEDULER;

  if (log == NULL || !hec_trace_write (log, kind, cli->range, &verdict, cli->out, NULL, error))
    return FALSE;

  if (!hec_log_records (log, needed))
    {
      g_autofree char *message = hec_not_recorded_message (log, needed);
      hec_cli_warn ("%s: %s", log->name, message);
    }
  cli->check_failed = verdict.message != NULL;
  if (cli->check_failed && kind == HEC_TRACE_SPARKS_CSV)
    hec_cli_warn (_ ("The list ends early, at “%s”: %s"), verdict.line, verdict.message);
  return TRUE;
}

static gboolean
run_simulate (HecCli *cli, GError **error)
{
  return hec_cli_parse (cli, NULL, error) &&
         print_trace (cli, HEC_TRACE_TRANSITIONS, cli->operands[0], error);
}

static gboolean
run_profile (HecCli *cli, GError **error)
{
  if (!hec_cli_parse (cli, NULL, error))
    return FALSE;
  if (!g_str_equal (cli->operands[0], "threads") && !g_str_equal (cli->operands[0], "sparks"))
    return hec_cli_usage_error (error, _ ("profile takes “threads” or “sparks”, and then a log"));
  return print_trace (cli, HEC_TRACE_PROFILE, cli->operands[0], error);
}

static gboolean
run_sparks_csv (HecCli *cli, GError **error)
{
  return hec_cli_parse (cli, NULL, error) &&
         print_trace (cli, HEC_TRACE_SPARKS_CSV, "sparks", error);
}

const HecCommand hec_command_validate = {
  .name = "validate",
  .operands = "[MACHINE] LOG",
  .summary = N_ ("Check that threads, tasks and sparks change state as they should"),
  .example = "threads program.eventlog",
  .options = HEC_OPTION_JSON,
  .run = run_validate,
};

const HecCommand hec_command_simulate = {
  .name = "simulate",
  .operands = "MACHINE LOG",
  .summary = N_ ("Print each transition of one of the machines that validate runs"),
  .example = "threadrun --to 5ms program.eventlog",
  .options = HEC_OPTION_RANGE,
  .run = run_simulate,
};

const HecCommand hec_command_profile = {
  .name = "profile",
  .operands = "threads|sparks LOG",
  .summary = N_ ("Print how long each thread stays in each state"),
  .example = "threads program.eventlog",
  .options = HEC_OPTION_RANGE,
  .run = run_profile,
};

const HecCommand hec_command_sparks_csv = {
  .name = "sparks-csv",
  .operands = "LOG",
  .summary = N_ ("Print when each spark was evaluated, as CSV"),
  .example = "program.eventlog > sparks.csv",
  .options = HEC_OPTION_RANGE,
  .run = run_sparks_csv,
};
