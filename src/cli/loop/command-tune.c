#include "config.h"

#include "cli/cli.h"
#include "cli/loop/repeated-input.h"
#include "cli/loop/signals.h"
#include "compare/statistics.h"
#include "record/tune.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

#define WIPE_LINE "\r\033[K"
#define MAX_BUDGET (HEC_SECOND * 3600 * 24 * 7)

typedef struct
{
  HecSignals *signals;
  GCancellable *cancellable;
  HecTime budget;
  gboolean is_terminal;
  char *stage; /* The last that was printed. */
} Watcher;

/* A terminal gets one line that changes, and a CI log gets a line for each stage. */
static void
show_progress (const HecTuningProgress *progress, gpointer data)
{
  Watcher *self = data;
  g_autofree char *flags = g_strjoinv (" ", (char **) progress->flags);
  g_autofree char *line =
      g_strdup_printf ("[%.0f/%.0f s] %s", (double) progress->spent / HEC_SECOND,
                       (double) self->budget / HEC_SECOND, progress->stage);

  if (hec_signals_get_stop (self->signals) != 0)
    g_cancellable_cancel (self->cancellable);

  if (self->is_terminal)
    fprintf (stderr, WIPE_LINE "%s  %s", line, flags);
  else if (g_strcmp0 (self->stage, progress->stage) != 0)
    fprintf (stderr, "%s\n", line);

  g_free (self->stage);
  self->stage = g_strdup (progress->stage);
}

static HecTuning *
tune (HecCli *cli, HecTuneOptions options, int *stop_signal, GError **error)
{
  g_autoptr (HecSignals) signals = hec_signals_hold ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (HecProgram) program =
      hec_program_new ((const char *const *) cli->operands, NULL, error);
  Watcher watcher = { signals, cancellable, options.budget,
                      isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0 };

  if (program == NULL)
    return NULL;

  options.report = show_progress;
  options.user_data = &watcher;

  HecTuning *tuning = hec_tune (program, &options, &(HecMonitor){ cancellable }, error);

  if (watcher.is_terminal)
    fputs (WIPE_LINE, stderr);
  g_free (watcher.stage);
  *stop_signal = hec_signals_get_stop (signals);
  return tuning;
}

static void
write_flags (HecJson *json, char *const *flags)
{
  hec_json_begin_array (json, "flags");
  for (; flags != NULL && *flags != NULL; flags++)
    hec_json_string (json, NULL, *flags);
  hec_json_end_array (json);
}

static void
write_json (HecJson *json, const HecTuning *tuning, const char *message)
{
  static const char *const outcomes[] = { "found", "nothing-better", "unconfirmed", "out-of-time" };

  hec_json_begin_object (json, NULL);
  write_flags (json, tuning->winner != NULL ? tuning->winner->flags : NULL);
  hec_json_begin_array (json, "trials");
  for (guint i = 0; i < tuning->trials->len; i++)
    {
      const HecTrial *trial = tuning->trials->pdata[i];

      hec_json_begin_object (json, NULL);
      write_flags (json, trial->flags);
      hec_json_integer (json, "runs", trial->values->len);
      hec_json_number (json, "median", trial->change.after);
      hec_json_real (json, "change_percent", trial->change.percent);
      hec_json_string (json, "verdict", hec_change_verdict_key (trial->change.verdict));
      hec_json_number (json, "max_size_bytes", trial->max_size);
      hec_json_percent (json, "p", i > 0 ? trial->change.p : HEC_NONE);
      hec_json_number (json, "elapsed_ns", hec_median (trial->elapsed));
      hec_json_string (json, "failure", trial->failure);
      hec_json_end_object (json);
    }
  hec_json_end_array (json);
  hec_json_string (json, "goal", hec_goal_name (tuning->goal));
  hec_json_string (json, "outcome", outcomes[tuning->outcome]);
  hec_json_string (json, "message", message);
  hec_json_end_object (json);
}

static void
print (HecCli *cli, const HecTuning *tuning)
{
  g_autoptr (HecTable) table = hec_tuning_table_new (tuning);
  g_auto (GStrv) lines = hec_tuning_explain (tuning);
  g_autofree char *message = g_strjoinv ("\n", lines);

  if (cli->json)
    {
      write_json (&(HecJson){ cli->out->text, 2 }, tuning, message);
      return;
    }

  hec_table_write_text (table, cli->out);
  g_string_append_printf (cli->out->text, "\n%s\n", message);
}

static gboolean
parse_goal (const char *text, HecGoal *goal, GError **error)
{
  for (*goal = 0; *goal < HEC_N_GOALS; (*goal)++)
    if (text == NULL || g_str_equal (text, hec_goal_name (*goal)))
      return TRUE;

  return hec_cli_usage_error (error, _ ("--goal takes time, pause or memory"));
}

/* No time in a log is given in minutes, but a budget often is. */
static gboolean
parse_budget (const char *text, HecTime *budget, GError **error)
{
  g_auto (GStrv) parts = g_regex_split_simple ("(?<=[0-9]) ?m(?:in)?$", text, G_REGEX_RAW, 0);
  gboolean is_minutes = g_strv_length (parts) > 1;
  g_autofree char *seconds = is_minutes ? g_strconcat (parts[0], "s", NULL) : g_strdup (text);

  if (!hec_cli_parse_time ("--budget", seconds, budget, error))
    return FALSE;
  if (*budget <= 0 || *budget > MAX_BUDGET / (is_minutes ? 60 : 1))
    return hec_cli_usage_error (error, _ ("--budget takes a time above zero, and up to a week"));

  *budget *= is_minutes ? 60 : 1;
  return TRUE;
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_autofree char *goal = NULL;
  g_autofree char *budget = NULL;
  g_autofree char *input = NULL;
  HecTuneOptions options = { .budget = HEC_DEFAULT_TUNING_BUDGET };
  int stop_signal = 0;
  const GOptionEntry entries[] = {
    { "goal", 0, 0, G_OPTION_ARG_FILENAME, &goal,
      N_ ("What to make least: time (the default), pause or memory"), N_ ("GOAL") },
    { "budget", 0, 0, G_OPTION_ARG_FILENAME, &budget,
      N_ ("Take no longer than TIME, such as 30s or 5m; by default 2m"), N_ ("TIME") },
    { "input", 0, 0, G_OPTION_ARG_FILENAME, &input, N_ ("Give each run FILE as its standard input"),
      N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error) || !parse_goal (goal, &options.goal, error) ||
      (budget != NULL && !parse_budget (budget, &options.budget, error)))
    return FALSE;

  options.input = input;
  if (!hec_choose_repeated_input (&options.input, error))
    return FALSE;

  g_autoptr (HecTuning) tuning = tune (cli, options, &stop_signal, error);

  if (stop_signal != 0)
    hec_die_by_signal (stop_signal);
  if (tuning != NULL)
    print (cli, tuning);
  return tuning != NULL;
}

const HecCommand hec_command_tune = {
  .name = "tune",
  .operands = "PROGRAM [ARG...]",
  .summary = N_ ("Find the RTS flags that suit a program, by measuring it"),
  .example = "--budget 60s -- ./Main input.txt",
  .options = HEC_OPTION_JSON,
  .run = run,
};
