/* `tune`, with a stand-in that sleeps for as long as its flags say. Its log is the sample, in which
 * GC takes 59% of the time, so larger nurseries are always tried. */
#include "cli/runner.h"

/* Whatever tune leaves in its temporary folder makes `rmdir` fail. */
static JsonNode *
tune (const char *options, const char *rules)
{
  g_autofree char *script = g_strdup_printf (
      "mkdir tmp && TMPDIR=$PWD/tmp cli tune --json %s -- '%s' work %s 2> progress && rmdir tmp",
      options, STAND_IN, rules);

  return cli_json (script);
}

static char *
join_flags (JsonNode *holder)
{
  JsonArray *flags = json_node_get_array (cli_json_at (holder, "flags"));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (flags); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                            json_array_get_string_element (flags, i));
  return g_string_free (text, FALSE);
}

static JsonNode *
find_trial (JsonNode *root, const char *flags)
{
  JsonArray *trials = json_node_get_array (cli_json_at (root, "trials"));

  for (guint i = 0; i < json_array_get_length (trials); i++)
    {
      g_autofree char *own = join_flags (json_array_get_element (trials, i));

      if (g_str_equal (own, flags))
        return json_array_get_element (trials, i);
    }
  g_error ("“%s” was not tried", flags);
}

static const char *
get_text (JsonNode *holder, const char *key)
{
  return json_node_get_string (cli_json_at (holder, key));
}

static void
test_finds_winner (void)
{
  g_autoptr (JsonNode) root =
      tune ("", "-=150 -A16m=20 -A64m=fail -A4m=hang -qg=200 -N=200 -F=200");
  g_autofree char *flags = join_flags (root);
  JsonNode *winner = find_trial (root, flags);

  cli_assert_contains (flags, "-A16m");
  g_assert_cmpstr (get_text (winner, "verdict"), ==, "better");
  g_assert_cmpint (cli_json_int (winner, "runs"), >=, 6);

  /* It sleeps for 20 ms, but on a busy machine the clock can start after it has. */
  g_assert_cmpint (cli_json_int (winner, "median"), >=, 10 * HEC_MS);
  g_assert_cmpint (cli_json_int (winner, "max_size_bytes"), ==, 18 << 20);
  g_assert_cmpint (cli_json_int (find_trial (root, ""), "max_size_bytes"), ==, 3 << 20);
  g_assert_cmpint (cli_json_int (find_trial (root, "-qg"), "runs"), <=, 2);

  cli_assert_contains (get_text (find_trial (root, "-A64m"), "failure"), "heap overflow");
  cli_assert_contains (get_text (find_trial (root, "-A4m"), "failure"), "stopped");

  /* An orphan that nobody has reaped yet is dead all the same. */
  g_free (cli_output ("grep -q Confirming progress && test $(wc -l < hung) -ge 2 && "
                      "! { ps -o stat= -p $(paste -s -d, hung) || true; } | grep -v Z"));
}

static void
test_nothing_helps (void)
{
  g_autoptr (JsonNode) root = tune ("", "-=10 -A=120 -q=120 -N=120 -F=120 -n=120 -I=120 --non=120");
  g_autofree char *flags = join_flags (root);

  g_assert_cmpstr (flags, ==, "");
  g_assert_cmpstr (get_text (root, "outcome"), ==, "nothing-better");
}

static void
test_luck_is_not_confirmed (void)
{
  g_autoptr (JsonNode) root =
      tune ("", "-=70 -A=150 -A16m=lucky -q=150 -N=150 -F=150 -n=150 -I=150 --non=150");
  g_autofree char *flags = join_flags (root);

  g_assert_cmpstr (flags, ==, "");
  g_assert_cmpstr (get_text (find_trial (root, "-A16m"), "verdict"), !=, "better");
}

static void
test_runner_up (void)
{
  g_autoptr (JsonNode) root =
      tune ("", "-=100 -A=200 -A16m=lucky -A4m=30 -q=200 -N=200 -F=200 -n=200 -I=200 --non=200");
  g_autofree char *flags = join_flags (root);

  g_assert_cmpstr (flags, ==, "-A4m");
}

static void
test_memory (void)
{
  g_autoptr (JsonNode) root = tune ("--goal memory", "-=0");
  g_autofree char *flags = join_flags (root);

  g_assert_cmpstr (flags, ==, "-c");
  g_assert_cmpint (cli_json_int (find_trial (root, "-c"), "median"), ==, 1 << 20);
}

static void
test_small_budget (void)
{
  g_autoptr (JsonNode) root = tune ("--budget 2s", "-=600 -A=10");
  g_autofree char *flags = join_flags (root);

  g_assert_cmpstr (flags, ==, "");
  g_assert_cmpstr (get_text (root, "outcome"), ==, "out-of-time");
  cli_assert_contains (get_text (root, "message"), "--budget");
}

static void
test_interrupt (void)
{
  g_autoptr (CliResult) result =
      cli_run ("mkdir tmp; TMPDIR=$PWD/tmp \"$CLI\" tune -- '%s' work -=hang & "
               "until test -e hung; do sleep 0.02; done; kill $!; wait $!; echo $?; rmdir tmp && "
               "! { ps -o stat= -p $(paste -s -d, hung) || true; } | grep -v Z",
               STAND_IN);

  g_assert_cmpstr (result->out, ==, "143\n");
  g_assert_cmpint (result->status, ==, 0);
}

static void
test_refusals (void)
{
  cli_assert_fails ("cli tune -- '" STAND_IN "' work -=fail", 1, "heap overflow");
  cli_assert_fails ("cli tune --budget 0.01m -- '" STAND_IN "' work -=hang", 1,
                    "must end by itself");
  cli_assert_fails ("RTSOPTS=some cli tune -- '" STAND_IN "'", 1, "ghc -rtsopts");
  cli_assert_fails ("cli tune --goal speed -- x", 2, "--goal");
  cli_assert_fails ("cli tune --budget 10 -- x", 2, "--budget");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/tune/finds-winner", test_finds_winner);
  g_test_add_func ("/tune/nothing-helps", test_nothing_helps);
  g_test_add_func ("/tune/luck-is-not-confirmed", test_luck_is_not_confirmed);
  g_test_add_func ("/tune/runner-up", test_runner_up);
  g_test_add_func ("/tune/memory", test_memory);
  g_test_add_func ("/tune/small-budget", test_small_budget);
  g_test_add_func ("/tune/interrupt", test_interrupt);
  g_test_add_func ("/tune/refusals", test_refusals);
  return g_test_run ();
}
