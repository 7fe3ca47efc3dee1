#include "config.h"

#include "runner.h"

#define WITHOUT_STACK_SIZES "sed -E 's/stack overflow, size [0-9]+/stack overflow/'"

static void
assert_prints (const char *script, const char *expected)
{
  g_autofree char *output = cli_output (script);

  g_assert_cmpstr (output, ==, expected);
}

/* Returns: (nullable): the folder of the reference log @member, whose path is then in $LOGS */
static GDir *
open_references (const char *member)
{
  g_autofree char *path = test_reference_path (member);
  if (path == NULL)
    return NULL;

  g_autofree char *folder = g_path_get_dirname (path);
  g_setenv ("LOGS", folder, TRUE);
  return g_dir_open (folder, 0, NULL);
}

static void
test_references (void)
{
  g_autoptr (GDir) dir = open_references ("public/unicode.eventlog.reference");

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (name, ".reference"))
      {
        g_autoptr (CliResult) result =
            cli_run ("r=\"$LOGS\"/%s; cli show \"${r%%.reference}\" > ours; sed "
                     "'/: event block: /,+1d' \"$r\" | diff - ours",
                     name);

        g_assert_cmpstr (result->out, ==, "");
        g_assert_cmpint (result->status, ==, 0);
      }
}

static gboolean
has_ghc_events (void)
{
  g_autofree char *program = g_find_program_in_path ("ghc-events");

  if (program == NULL)
    g_test_skip ("needs ghc-events");
  return program != NULL;
}

static void
assert_same_as_ghc_events (const char *command, const char *log)
{
  g_autoptr (CliResult) result =
      cli_run ("LC_ALL=C.UTF-8 ghc-events %s %s > theirs; cli %s %s | " WITHOUT_STACK_SIZES
               " | diff theirs - | head",
               command, log, command, log);

  g_assert_cmpstr (result->out, ==, "");
}

static void
test_ghc_events (void)
{
  static const char *const commands[] = { "show", "show threads", "show caps", "inc",
                                          "profile threads" };

  for (gsize i = 0; i < G_N_ELEMENTS (commands) && has_ghc_events (); i++)
    assert_same_as_ghc_events (commands[i], "\"$SAMPLE\"");
}

static void
test_real_logs (void)
{
  g_auto (GStrv) names = test_list_logs ("ghc-9.0");

  if (!has_ghc_events ())
    return;
  for (char **name = names; *name != NULL; name++)
    {
      g_autofree char *relative = g_strconcat (*name, ".eventlog", NULL);
      g_autofree char *log = g_path_get_basename (relative);

      cli_copy_reference (relative, log);
      g_autoptr (CliResult) theirs =
          cli_run ("for m in threads threadpool threadrun tasks taskpool sparks; do ghc-events "
                   "validate $m %s > out; head -c 1 out; done",
                   log);
      g_autoptr (CliResult) ours =
          cli_run ("cli validate %s | grep 'event log' | cut -c 1 | tr -d '\\n'", log);

      g_assert_cmpstr (ours->out, ==, theirs->out);
      assert_same_as_ghc_events ("show", log);
    }
  assert_same_as_ghc_events ("show threads", "contention.eventlog");
  assert_same_as_ghc_events ("profile sparks", "sparks-fine.eventlog");

  /* A heading, and the sparks that +RTS -s counts as converted. */
  assert_prints ("cli sparks-csv sparks-fine.eventlog | wc -l", "48970\n");
}

static void
test_filters (void)
{
  assert_prints ("cli show --kind gc-stats \"$SAMPLE\" | wc -l", "183\n");
  assert_prints ("cli show --from 334693863ns --to 334693864ns \"$SAMPLE\" | cut -d: -f1,3",
                 "334693863: requesting parallel GC\n");
  assert_prints ("cli show \"$SAMPLE\" | grep -E ': cap 1: .*(working|idle)' > expected;"
                 "cli show --cap 1 -i --grep 'gc (WORKING|idle)' \"$SAMPLE\" | cmp - expected && "
                 "test -s expected",
                 "");
  assert_prints ("cli show --json --kind user-marker -F --grep 'fill cache' \"$SAMPLE\" | grep -o "
                 "'\"label\": \"[^\"]*\"'",
                 "\"label\": \"phase: fill cache\"\n");
  cli_assert_fails ("cli show --kind nonsense \"$SAMPLE\"", 2, "nonsense");
  cli_assert_fails ("cli show --grep '(' \"$SAMPLE\"", 2, "regular expression");
  cli_assert_fails ("cli show --cap x \"$SAMPLE\"", 2, "--cap");
  cli_assert_fails ("cli validate nonsense \"$SAMPLE\"", 2, "threadpool");
}

/* The messages are up to 60,000 characters long, and the group repeats for each. */
static void
test_long_messages (void)
{
  cli_copy_reference ("faults/long-messages.eventlog", "log");
  assert_prints ("cli show --grep 'id=(\\w|\\s)+END' log | wc -l", "12\n");
  assert_prints ("cli show --grep 'id=(\\w|\\s)+NOWHERE' log", "");

  g_autoptr (CliResult) hopeless = cli_run ("cli show --to 500us --grep '^(.*\\w)*\\d{9}$' log");
  cli_assert_contains (hopeless->err, "The search is incomplete");
}

/* The rest of the file is written only once something has been printed. */
static void
test_follow (void)
{
  assert_prints ("head -c 30000 \"$SAMPLE\" > growing; cli inc \"$SAMPLE\" > expected;"
                 "cli inc force growing | { read -r first; echo \"$first\"; tail -c +30001 "
                 "\"$SAMPLE\" >> growing; cat; } | cmp - expected;"
                 "cat \"$SAMPLE\" | cli inc - | cmp - expected",
                 "");
}

static void
test_follow_ends_despite_stray_byte (void)
{
  assert_prints ("{ cat \"$SAMPLE\"; echo; } > stray; cli inc \"$SAMPLE\" > expected;"
                 "cli inc force stray 2> /dev/null | cmp - expected",
                 "");
}

/* What follows the damage waits for the end of its block, which never comes. */
static void
test_follow_damaged (void)
{
  assert_prints ("{ head -c 20000 \"$SAMPLE\"; head -c 100 /dev/zero;"
                 "tail -c +20101 \"$SAMPLE\" | head -c 5000; } > cut;"
                 "cli inc cut > expected 2> /dev/null;"
                 "{ cat cut; sleep 0.3; } | cli inc - 2> /dev/null | cmp - expected",
                 "");
}

/* The rest of the log is sent only once a line has been printed. */
static void
test_fifo (void)
{
  assert_prints ("mkfifo fifo; cli inc \"$SAMPLE\" > expected;"
                 "cli inc fifo | { exec 3> fifo; head -c 30000 \"$SAMPLE\" >&3;"
                 "read -r -t 20 first || exit; echo \"$first\";"
                 "tail -c +30001 \"$SAMPLE\" >&3 & exec 3>&-; cat; } | cmp - expected",
                 "");
}

static void
test_violation (void)
{
  if (!cli_copy_reference ("ghc-9.0/killed.eventlog", "killed"))
    return;

  g_autoptr (CliResult) result = cli_run ("cli validate threads killed");
  g_assert_cmpint (result->status, ==, 1);
  cli_assert_contains (
      result->out, "State: thread 2 absent\nInput: 1041380: cap 0: waking up thread 2 on cap 0\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/events/references", test_references);
  g_test_add_func ("/events/ghc-events", test_ghc_events);
  g_test_add_func ("/events/real-logs", test_real_logs);
  g_test_add_func ("/events/filters", test_filters);
  g_test_add_func ("/events/long-messages", test_long_messages);
  g_test_add_func ("/events/follow", test_follow);
  g_test_add_func ("/events/follow-damaged", test_follow_damaged);
  g_test_add_func ("/events/follow-stray-byte", test_follow_ends_despite_stray_byte);
  g_test_add_func ("/events/fifo", test_fifo);
  g_test_add_func ("/events/violation", test_violation);
  return g_test_run ();
}
