/* What all commands share: help, wrong usage, input and output. */
#include "config.h"

#include "base/os.h"
#include "cli/runner.h"
#include "output/output-file.h"

#include <fcntl.h>
#include <unistd.h>

#include <string.h>

static void
test_help (void)
{
  static const char *const names[] = {
#define HEC_COMMAND(id) #id,
#define HEC_REPORT(id) #id,
#include "cli/commands.def"
#undef HEC_REPORT
#undef HEC_COMMAND
  };
  g_autofree char *help = cli_output ("cli --help");
  g_autofree char *version = cli_output ("cli --version");

  g_assert_cmpstr (version, ==, "hecscope-cli " PACKAGE_VERSION "\n");
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *name = g_strdelimit (g_strdup (names[i]), "_", '-');
      g_autofree char *script = g_strconcat ("cli help ", name, NULL);
      g_autofree char *example = g_strconcat ("Example:\n  hecscope-cli ", name, NULL);
      g_autofree char *own_help = cli_output (script);

      cli_assert_contains (help, name);
      cli_assert_contains (own_help, example);
      g_assert_null (strstr (own_help, "[OPTION?]"));

      /* Every range can be given by markers, and every table can be sorted. */
      if (strstr (own_help, "--from=") != NULL)
        cli_assert_contains (own_help, "--from-marker=");
      if (strstr (own_help, "--top=") != NULL)
        cli_assert_contains (own_help, "--sort=");
    }
}

static void
test_wrong_usage (void)
{
  cli_assert_fails ("cli", 2, "Commands:");
  cli_assert_fails ("cli sumary", 2, "“sumary” is not a command");
  cli_assert_fails ("cli \"$SAMPLE\"", 2, "A command comes first");
  cli_assert_fails ("cli --json summary a", 2, "A command comes first");
  cli_assert_fails ("cli summary", 2, "Missing argument");
  cli_assert_fails ("cli summary a b", 2, "Too many");
  cli_assert_fails ("cli summary --from 1s --top 3 a", 2, "--top");
  cli_assert_fails ("cli summary --from 5 a", 2, "needs a unit, as in 5s or 5ms");
  cli_assert_fails ("cli summary --from 2s --to 1s a", 2, "later than");
  cli_assert_fails ("cli pauses --top -1 a", 2, "--top");
  cli_assert_fails ("cli pauses --json --csv a", 2, "one of");
}

static void
test_could_not (void)
{
  cli_assert_fails ("cli summary absent.eventlog", 1, "absent.eventlog");
  cli_assert_fails ("echo 'some other kind of file' > notes; cli summary notes", 1, "notes");
  cli_assert_fails ("cli summary $'\\e[2J'", 1, "\\x1b[2J");
  cli_assert_fails ("cli summary --from 5s \"$SAMPLE\"", 1, "outside");
}

static void
test_any_way_in (void)
{
  static const char *const scripts[] = {
    "cp \"$SAMPLE\" ./-x; cli pauses --csv -- -x",
    "cp \"$SAMPLE\" 'é 日本'; LC_ALL=C cli pauses --csv --from 0µs 'é 日本'",
    "cp \"$SAMPLE\" $'caf\\xe9'; cli pauses $'caf\\xe9' --csv",
  };
  g_autofree char *expected = cli_output ("cli pauses --csv \"$SAMPLE\"");

  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autofree char *actual = cli_output (scripts[i]);
      g_assert_cmpstr (actual, ==, expected);
    }
}

static void
test_standard_input (void)
{
  g_autofree char *expected = cli_output ("cli pauses --csv \"$SAMPLE\"");
  g_autoptr (CliResult) redirected = cli_run ("cli pauses --csv - < \"$SAMPLE\"");
  g_autofree char *piped = cli_output ("cat \"$SAMPLE\" | cli pauses --csv -");
  g_assert_cmpstr (redirected->out, ==, expected);
  g_assert_cmpstr (piped, ==, expected);
  cli_assert_fails ("cp \"$SAMPLE\" a.png; cli export -o a.png - < a.png", 1, "being read");
}

static void
test_damage_is_a_warning (void)
{
  g_autoptr (CliResult) result =
      cli_run ("head -c 50000 \"$SAMPLE\" > cut; cli summary --json cut");
  g_autoptr (JsonNode) root = json_from_string (result->out, NULL);

  g_assert_cmpint (result->status, ==, 0);
  cli_assert_contains (result->err, "warning: cut: ");
  cli_assert_contains (result->err,
                       json_node_get_string (cli_json_at (root, "problems.0.message")));
  g_assert_cmpint (cli_json_int (root, "problems.0.offset"), <=, 50000);
}

static void
test_closed_pipe (void)
{
  /* The reader has gone before the program starts. */
  g_autofree char *out = cli_output ("exec 3> >(true); wait $!; cli pauses --json \"$SAMPLE\" >&3");

  g_assert_cmpstr (out, ==, "");
}

static void
test_full_disk (void)
{
  cli_assert_fails ("cli summary \"$SAMPLE\" > /dev/full", 1, "No space left");
}

static void
test_closed_streams (void)
{
  cli_assert_fails ("timeout 20 \"$CLI\" summary - <&-", 1, "standard input");
  cli_assert_fails ("cli summary \"$SAMPLE\" >&-", 1, "standard output");
}

static void
test_output_is_the_log (void)
{
  cli_assert_fails ("cat \"$SAMPLE\" > log; cli show log >> log", 1, "being read");
  cli_assert_fails ("cli inc force log >> log", 1, "being read");
  g_free (cli_output ("cmp log \"$SAMPLE\""));
}

/* Whatever ends the program, there must be nothing to clean up. */
static void
test_unfinished_output (void)
{
  g_autofree char *path = test_temp_path ("unfinished");
  g_autoptr (HecOutputFile) file = hec_output_file_open (path, NULL, NULL);

  g_assert_true (hec_output_file_write (file, "text", 4, NULL));

  g_autofree char *before = cli_output ("find . -name '.hecscope*' -o -name unfinished");
  g_assert_true (hec_output_file_commit (file, NULL));

  g_autofree char *after = cli_output ("cat unfinished; find . -name '.hecscope*'");
  g_assert_cmpstr (after, ==, "text");

  int nameless = hec_open_nameless_file (g_get_tmp_dir ());
  if (nameless >= 0 && close (nameless) == 0)
    g_assert_cmpstr (before, ==, "");
}

static void
test_locale (void)
{
  g_autoptr (CliResult) made = cli_run ("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8");
  if (made->status != 0)
    {
      g_test_skip ("a German locale cannot be made");
      return;
    }

  const char *script = "cli summary --json --to 0.5s \"$SAMPLE\"; cli pauses --csv \"$SAMPLE\"";
  g_autofree char *expected = cli_output (script);
  g_autoptr (CliResult) data = cli_run ("export LOCPATH=$PWD LC_ALL=de_DE.UTF-8; %s", script);
  g_autoptr (CliResult) text = cli_run ("LOCPATH=$PWD LC_ALL=de_DE.UTF-8 cli pauses \"$SAMPLE\"");

  g_assert_cmpstr (data->out, ==, expected);
  cli_assert_contains (text->out, "50,1 ms");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/usage/help", test_help);
  g_test_add_func ("/usage/wrong-usage", test_wrong_usage);
  g_test_add_func ("/usage/could-not", test_could_not);
  g_test_add_func ("/usage/any-way-in", test_any_way_in);
  g_test_add_func ("/usage/standard-input", test_standard_input);
  g_test_add_func ("/usage/damage-is-a-warning", test_damage_is_a_warning);
  g_test_add_func ("/usage/closed-pipe", test_closed_pipe);
  g_test_add_func ("/usage/full-disk", test_full_disk);
  g_test_add_func ("/usage/closed-streams", test_closed_streams);
  g_test_add_func ("/usage/output-is-the-log", test_output_is_the_log);
  g_test_add_func ("/usage/unfinished-output", test_unfinished_output);
  g_test_add_func ("/usage/locale", test_locale);
  return g_test_run ();
}
