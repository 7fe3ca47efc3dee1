#include "config.h"

#include "cli/cli.h"
#include "cli/loop/repeated-input.h"
#include "cli/loop/signals.h"
#include "record/recording.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define MAX_REPEATS 10000

typedef struct
{
  HecCli *cli;
  HecProgram *program;
  HecRecordOptions options;
  HecSignals *signals;
  int fatal_signal; /* That which ended the last run, or 0. */
} Session;

/* Standard output belongs to the program. */
static void
announce (const char *path, gboolean is_folder)
{
  g_autofree char *name = hec_printable (path, -1);
  g_autofree char *text =
      g_strdup_printf (is_folder ? _ ("The logs are in %s") : _ ("The log is %s"), name);

  fprintf (stderr, "hecscope-cli: %s\n", text);
}

static gboolean
record_once (Session *self, const char *path, GError **error)
{
  g_autoptr (HecRecording) recording =
      hec_recording_start (self->program, path, &self->options, error);

  if (recording == NULL)
    return FALSE;

  HecChild *child = hec_recording_get_child (recording);

  hec_signals_relay (self->signals, recording);
  self->cli->exit_status = hec_child_get_status (child);
  self->fatal_signal = hec_child_get_signal (child);
  if (!hec_recording_finish (recording, error))
    return FALSE;

  /* GHC's runtime finishes the log after SIGINT, and then ends by that signal. */
  if (self->fatal_signal != 0 && self->fatal_signal != SIGINT)
    {
      g_autofree char *end = hec_child_describe_end (child);

      hec_cli_warn (_ ("“%s” ended with %s, so its last events may be missing. Ctrl+C or SIGINT "
                       "lets a program finish its log"),
                    self->program->name, end);
    }
  return TRUE;
}

static char *
get_run_path (const char *folder, guint number)
{
  g_autofree char *name = g_strdup_printf ("run-%u.eventlog", number);

  return g_build_filename (folder, name, NULL);
}

/* Runs of an earlier build would otherwise be compared as if they were of this one. */
static void
remove_runs_from (const char *folder, guint number)
{
  for (gboolean removed = TRUE; removed; number++)
    {
      g_autofree char *path = get_run_path (folder, number);

      removed = g_unlink (path) == 0;
    }
}

static gboolean
record_many (Session *self, const char *folder, guint n_runs, GError **error)
{
  guint n_done = 0;

  if (n_runs > 1 && !hec_choose_repeated_input (&self->options.child.input, error))
    return FALSE;

  if (g_mkdir_with_parents (folder, 0777) != 0)
    {
      int code = errno;
      g_autofree char *name = g_filename_display_name (folder);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
                   _ ("Cannot make the folder “%s”: %s"), name, g_strerror (code));
      return FALSE;
    }

  while (n_done < n_runs && self->cli->exit_status == 0 &&
         hec_signals_get_stop (self->signals) == 0)
    {
      g_autofree char *path = get_run_path (folder, ++n_done);

      if (!record_once (self, path, error))
        return FALSE;
      if (n_done == 1)
        remove_runs_from (folder, 2);
    }

  if (n_done < n_runs)
    {
      hec_cli_warn (_ ("Stopped after run %u of %u"), n_done, n_runs);
      if (self->cli->exit_status == 0)
        self->fatal_signal = hec_signals_get_stop (self->signals);
    }
  return TRUE;
}

/* @n_runs is 0 without --repeat. */
static gboolean
record (Session *self, const char *output, guint n_runs, GError **error)
{
  G_GNUC_UNUSED g_autoptr (HecSignals) signals = self->signals = hec_signals_hold ();
  g_autoptr (HecProgram) program = self->program =
      hec_program_new ((const char *const *) self->cli->operands, NULL, error);

  if (program == NULL || !hec_recording_check (program, &self->options, error))
    return FALSE;

  g_autofree char *base = g_path_get_basename (program->argv[program->index]);
  g_autofree char *usual =
      n_runs > 0 ? g_strconcat (base, "-runs", NULL) : hec_recording_default_path (program);
  const char *path = output != NULL ? output : usual;

  if (n_runs > 0 ? !record_many (self, path, n_runs, error) : !record_once (self, path, error))
    return FALSE;

  /* A script that names the log has the program's standard error to itself. */
  if (output == NULL || isatty (STDERR_FILENO))
    announce (path, n_runs > 0);
  return TRUE;
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *repeat = NULL;
  g_autofree char *input = NULL;
  g_auto (GStrv) rts = NULL;
  Session session = { cli };
  guint64 n_runs = 0;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Write the log to LOG, which with --repeat is a folder"), N_ ("LOG") },
    { "repeat", 0, 0, G_OPTION_ARG_FILENAME, &repeat, N_ ("Run the program N times, for compare"),
      "N" },
    { "heap", 0, 0, G_OPTION_ARG_NONE, &session.options.heap, N_ ("Take a heap profile too") },
    { "rts", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rts,
      N_ ("Give the runtime these flags too, such as \"-N4 -A16m\""), N_ ("FLAGS") },
    { "input", 0, 0, G_OPTION_ARG_FILENAME, &input, N_ ("Give each run FILE as its standard input"),
      N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_cli_parse (cli, entries, error))
    return FALSE;
  if (repeat != NULL && !g_ascii_string_to_unsigned (repeat, 10, 1, MAX_REPEATS, &n_runs, NULL))
    return hec_cli_usage_error (error, _ ("--repeat takes a number from 1 to %d"), MAX_REPEATS);
  if (output != NULL && (g_str_equal (output, "-") || *output == '\0'))
    return hec_cli_usage_error (error, _ ("-o takes a file: standard output is the program’s"));

  g_autofree char *joined = rts != NULL ? g_strjoinv (" ", rts) : NULL;
  g_auto (GStrv) flags = hec_rts_flags_split (joined);

  session.options.flags = (const char *const *) flags;
  session.options.child.input = input;
  if (!record (&session, output, n_runs, error))
    {
      /* The program's own failure says more than ours. */
      if (cli->exit_status == 0)
        return FALSE;
      hec_cli_print_error (*error);
      g_clear_error (error);
    }

  if (session.fatal_signal != 0)
    hec_die_by_signal (session.fatal_signal);
  return TRUE;
}

const HecCommand hec_command_record = {
  .name = "record",
  .operands = "PROGRAM [ARG...]",
  .summary = N_ ("Run a Haskell program, and have it write a log"),
  .example = "--rts \"-N4\" -o run.eventlog -- ./Main input.txt",
  .run = run,
};
