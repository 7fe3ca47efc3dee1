/* Time and allocation reports: .prof files, as text and as JSON. */
#include "base/input-limits.h"
#include "cli/runner.h"
#include "ecosystem/support.h"

#define TITLE "\tMon Jan  3 10:00 2011 Time and Allocation Profiling Report  (Final)\n\n\t   p\n\n"
#define TOTALS                                                                                     \
  "\ttotal time  =  2.00 secs   (%d ticks @ 1000 us, 1 processor)\n"                               \
  "\ttotal alloc = %d bytes  (excludes profiling overheads)\n\n"
#define TREE_HEADER "COST CENTRE MODULE SRC no. entries %time %alloc %time %alloc ticks bytes\n\n"
#define MISSING "(missing from the file)"

#define N_CENTRES 6
#define MAX_DEPTH 5

static void
test_samples (void)
{
  static const struct
  {
    const char *name;
    gint64 ticks;
    gint64 bytes;
  } samples[] = {
    { "profiles/9.10-p.prof", 224, 166132168 }, { "profiles/9.10-verbose.prof", 225, 166119096 },
    { "profiles/9.10-pa.prof", 926 },           { "profiles/9.10-pj.prof", 1532, 221618808 },
    { "profiles/9.10-comma.prof", 415 },        { "profiles/9.10-comma-pj.prof", 996 },
    { "profiles/9.0-pj-unescaped.prof", 3233 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (HecLog) log = sample_load (samples[i].name);
      g_autoptr (HecTable) costs = report_table (log, "costs", NULL);

      g_assert_cmpuint (log->problems->len, ==, 0);
      g_assert_false (hec_log_has_time_axis (log));
      g_assert_cmpint (column_sum (costs, "self_samples"), ==, samples[i].ticks);
      if (samples[i].bytes > 0)
        g_assert_cmpint (column_sum (costs, "self_bytes"), ==, samples[i].bytes);
      g_assert_cmpint (fixture_cell (costs, "\\\\\\", "entries").number, ==, 635621);
      g_assert_cmpint (fixture_cell (costs, "say\"hi", "entries").number, ==, 3);
    }
}

static void
test_percentages_are_kept (void)
{
  g_autoptr (HecLog) log = sample_load ("profiles/9.10-p.prof");
  g_autoptr (HecTable) costs = report_table (log, "costs", "by=allocation");

  g_assert_cmpstr (text_at (costs, 0, "label"), ==, "grow");
  g_assert_cmpstr (text_at (costs, 0, "location"), ==, "my dir/Tally.hs:10:1-57");
  g_assert_cmpfloat_with_epsilon (fixture_cell (costs, "grow", "self_percent").real, 29.5, 0.05);
  g_assert_cmpfloat_with_epsilon (fixture_cell (costs, "größe", "total_percent").real, 30.4, 0.05);
  g_assert_cmpfloat_with_epsilon ((double) number_at (costs, 0, "self_bytes") / 1661321.68, 43.9,
                                  0.05);
}

static void
test_old_forms (void)
{
  g_autoptr (HecLog) log =
      text_load (TITLE "\ttotal time  =        2.00 secs   (100 ticks @ 20 ms)\n"
                       "\ttotal alloc =   1,000,000 bytes  (excludes profiling overheads)\n\n"
                       "COST CENTRE   MODULE   %time %alloc\n\n"
                       "go            Main      70.0   25.0\n\n"
                       "                                        individual    inherited\n"
                       "COST CENTRE   MODULE    no.    entries  %time %alloc   %time %alloc\n\n"
                       "MAIN          MAIN        1           0   0.0    0.0   100.0  100.0\n"
                       " go           Main      230          12  70.0   25.0   100.0  100.0\n"
                       "  step        A.Long.Module231       99  30.0   75.0    30.0   75.0\n");
  g_autoptr (HecTable) costs = report_table (log, "costs", NULL);

  g_assert_cmpuint (log->problems->len, ==, 0);
  g_assert_cmpint (fixture_cell (costs, "go", "self_samples").number, ==, 70);
  g_assert_cmpint (fixture_cell (costs, "go", "total_samples").number, ==, 100);
  g_assert_cmpstr (fixture_cell (costs, "step", "module").text, ==, "A.Long.Module");
  g_assert_cmpint (fixture_cell (costs, "step", "self_bytes").number, ==, 750000);
}

static void
test_no_ticks (void)
{
  g_autofree char *text =
      g_strdup_printf (TITLE TOTALS "%s", 0, 64, TREE_HEADER " a M x 1 1 0.0 0.0 0.0 0.0 0 64\n");

  g_free (text_save ("brief.prof", text, -1));

  g_autofree char *table = cli_output ("cli costs brief.prof");
  g_autofree char *folded = cli_output ("cli costs --by allocation --folded brief.prof");

  cli_assert_contains (table, "too short for a tick");
  g_assert_cmpstr (folded, ==, "MAIN;M.a 64\n");
}

/* A random tree, written in both forms, with what each centre has. */
typedef struct
{
  GString *rows;
  GString *nodes;
  int self[N_CENTRES];
  int total[N_CENTRES];
  int ticks;
} Tree;

/* @callers has a bit for each centre on the way from the root. */
static void
add_call (Tree *tree, int centre, int depth, guint callers)
{
  int ticks = g_test_rand_int_range (1, 1000);

  g_string_append_printf (tree->rows, "%*sf%d M a b.hs:1:1 7 1 0,0 0,0 0,0 0,0 %d %d\n", depth, "",
                          centre, ticks, 8 * ticks);
  g_string_append_printf (tree->nodes,
                          "{\"id\": %d, \"entries\": 1, \"alloc\": %d, \"ticks\": %d, "
                          "\"children\": [",
                          centre + 10, 8 * ticks, ticks);
  callers |= 1U << centre;
  tree->ticks += ticks;
  tree->self[centre] += ticks;
  for (int i = 0; i < N_CENTRES; i++)
    tree->total[i] += callers >> i & 1 ? ticks : 0;

  for (int n = depth < MAX_DEPTH ? g_test_rand_int_range (0, 4) : 0; n > 0; n--)
    {
      add_call (tree, g_test_rand_int_range (0, N_CENTRES), depth + 1, callers);
      g_string_append (tree->nodes, n > 1 ? "," : "");
    }
  g_string_append (tree->nodes, "]}\n");
}

static void
assert_tree (const Tree *tree, const char *text)
{
  g_autoptr (HecLog) log = text_load (text);
  g_autoptr (HecTable) costs = report_table (log, "costs", NULL);

  g_assert_cmpuint (log->problems->len, ==, 0);
  for (int i = 0; i < N_CENTRES; i++)
    if (tree->total[i] > 0)
      {
        g_autofree char *label = g_strdup_printf ("f%d", i);

        g_assert_cmpint (fixture_cell (costs, label, "self_samples").number, ==, tree->self[i]);
        g_assert_cmpint (fixture_cell (costs, label, "total_samples").number, ==, tree->total[i]);
        g_assert_cmpint (fixture_cell (costs, label, "total_bytes").number / 8, ==, tree->total[i]);
      }
}

static void
test_random_trees (void)
{
  for (guint round = 0; round < 30; round++)
    {
      g_autoptr (GString) rows = g_string_new (NULL), nodes = g_string_new (NULL);
      g_autoptr (GString) json = g_string_new ("{\"program\": \"p\", \"cost_centres\": [\n");
      Tree tree = { rows, nodes };

      add_call (&tree, 0, 1, 0);
      for (int i = 0; i < N_CENTRES; i++)
        g_string_append_printf (json,
                                "{\"id\": %d, \"label\": \"f%d\", \"module\": \"M\", "
                                "\"src_loc\": \"C:\\new\\t.hs:1:1\", \"is_caf\": false},",
                                i + 10, i);
      g_string_append_printf (json, "], \"profile\": {\"id\": 1, \"children\": [%s]}}", nodes->str);

      g_autofree char *text =
          g_strdup_printf (TITLE TOTALS "%s%s", tree.ticks, 8 * tree.ticks, TREE_HEADER, rows->str);
      assert_tree (&tree, text);
      assert_tree (&tree, json->str);
    }
}

/* Whatever is lost is accounted for, so the shares of what is left stay true. */
static void
test_cut_anywhere (void)
{
  static const char *const names[] = { "profiles/9.10-verbose.prof", "profiles/9.10-pj.prof",
                                       "profiles/9.10-p.prof" };
  static const gint64 ticks[] = { 225, 1532, 224 };

  for (guint round = 0; round < 120; round++)
    {
      g_autoptr (GString) text = sample_read (names[round % 3]);
      gint32 size = g_test_rand_int_range (100, (gint32) text->len - 150);
      g_autofree char *path = text_save ("cut.prof", text->str, size);
      g_autoptr (GError) error = NULL;
      g_autoptr (HecLog) log = hec_log_load (path, NULL, &error);

      if (log == NULL)
        {
          g_assert_true (g_regex_match_simple ("cut short|not a whole", error->message, 0, 0));
          continue;
        }

      g_autoptr (HecTable) costs = report_table (log, "costs", NULL);
      g_assert_cmpuint (log->problems->len, >, 0);
      g_assert_cmpint (column_sum (costs, "self_samples"), ==, ticks[round % 3]);
    }
}

static void
test_damaged_row (void)
{
  g_autofree char *text = g_strdup_printf (TITLE TOTALS "%s", 60, 600,
                                           TREE_HEADER " a M x 1 1 0.0 0.0 0.0 0.0 10 100\n"
                                                       " b M x 2 1 0.0 0.0 0.0 ???\n"
                                                       "  c M x 3 1 0.0 0.0 0.0 0.0 30 300\n");
  g_autoptr (HecLog) log = text_load (text);
  g_autoptr (HecTable) costs = report_table (log, "costs", NULL);

  assert_problem (log, "Line 11");
  g_assert_cmpint (fixture_cell (costs, "a", "total_samples").number, ==, 10);
  g_assert_cmpint (fixture_cell (costs, "c", "self_samples").number, ==, 30);
  g_assert_cmpint (fixture_cell (costs, MISSING, "self_samples").number, ==, 20);
}

static void
test_causes_are_named (void)
{
  g_autoptr (GString) retainers = sample_read ("profiles/9.10-hr.prof");
  g_autoptr (GString) deep = g_string_new ("{\"program\": \"p\", \"profile\": ");

  for (guint i = 0; i < HEC_MAX_STACK_DEPTH + 2; i++)
    g_string_append (deep, "{\"id\": 1, \"children\": [");
  assert_refused ("deep.prof", deep->str, "deeper than the limit");
  assert_refused ("empty.prof", "", "killed");
  assert_refused ("sets.prof", retainers->str, "retainer sets");
  assert_refused ("other.prof", "{\"program\": 1}", "not a whole report");

  cli_copy_reference ("ecosystem/profiles/9.10-p.prof", "p.prof");
  cli_assert_fails ("cli costs --from 1ms p.prof", 1, "only totals for the whole run");
}

static void
test_commands (void)
{
  cli_copy_reference ("ghc-9.0/prof.prof", "p.prof");

  g_autofree char *findings = cli_output ("cli findings p.prof");
  g_autofree char *flame = cli_output ("cli costs --by allocation -o f.svg p.prof && cat f.svg");

  cli_assert_contains (findings, "dedupe");
  cli_assert_contains (flame, "<svg");

  cli_copy_reference ("ecosystem/profiles/9.10-p.prof", "q.prof");

  g_autoptr (JsonNode) summary = cli_json ("cli summary --json q.prof");

  g_assert_cmpint (cli_json_int (summary, "heap.allocated_bytes"), ==, 166132168);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/prof/samples", test_samples);
  g_test_add_func ("/prof/percentages-are-kept", test_percentages_are_kept);
  g_test_add_func ("/prof/old-forms", test_old_forms);
  g_test_add_func ("/prof/no-ticks", test_no_ticks);
  g_test_add_func ("/prof/random-trees", test_random_trees);
  g_test_add_func ("/prof/cut-anywhere", test_cut_anywhere);
  g_test_add_func ("/prof/damaged-row", test_damaged_row);
  g_test_add_func ("/prof/causes-are-named", test_causes_are_named);
  g_test_add_func ("/prof/commands", test_commands);
  return g_test_run ();
}
