/* The log that GHC writes of its own work. */
#include "ecosystem/support.h"
#include "threads/script.h"

static void
test_sample (void)
{
  g_autoptr (HecLog) log = sample_load ("ghc-timings.eventlog");
  g_autoptr (HecTable) spans = report_table (log, "spans", NULL);
  g_autoptr (HecTable) phases = report_table (log, "spans", "by-phase");
  g_autoptr (HecTable) modules = report_table (log, "spans", "by-module");

  g_assert_cmpuint (hec_table_get_n_rows (spans), ==, 354);
  g_assert_cmpuint (log->markers->len, ==, 838 - 708);
  g_assert_cmpint (fixture_cell (spans, "Parser [A]", "allocated_bytes").number, ==, 103424);
  g_assert_cmpint (fixture_cell (spans, "Renamer/typechecker [A]", "allocated_bytes").number, ==,
                   13770064);
  g_assert_cmpint (fixture_cell (phases, "Parser", "count").number, ==, 2);

  /* They are A, Main, and the work that is for no module. */
  g_assert_cmpuint (hec_table_get_n_rows (modules), ==, 3);
  g_assert_cmpint (column_sum (modules, "total_ns"), ==, column_sum (phases, "self_ns"));
  g_assert_cmpint (column_sum (modules, "allocated_bytes"), ==,
                   column_sum (phases, "self_allocated_bytes"));
}

/* With -j, each thread has its own phases and its own allocation counter. */
static void
test_two_threads (void)
{
  g_autoptr (HecLog) log = script_load (
      "1 0 run 1; 1 1 run 2; 10 0 say GHC:started: CodeGen [A]; 11 0 mark GHC:allocs:-100;"
      "12 1 say GHC:started: CodeGen [B]; 13 1 mark GHC:allocs:-5000;"
      "20 0 say GHC:started: NCG; 21 0 mark GHC:allocs:-150;"
      "22 1 say GHC:started: NCG; 23 1 mark GHC:allocs:-5010;"
      "30 0 say GHC:finished: NCG; 31 0 mark GHC:allocs:-350;"
      "40 0 say GHC:finished: CodeGen [A]; 41 0 mark GHC:allocs:-400;"
      "52 1 say GHC:finished: NCG; 53 1 mark GHC:allocs:-5017;"
      "62 1 say GHC:finished: CodeGen [B]; 63 1 mark GHC:allocs:-5020");
  g_autoptr (HecTable) phases = report_table (log, "spans", "by-phase");
  g_autoptr (HecTable) modules = report_table (log, "spans", "by-module");

  g_assert_cmpint (fixture_cell (phases, "NCG", "allocated_bytes").number, ==, 207);
  g_assert_cmpint (fixture_cell (phases, "CodeGen", "self_allocated_bytes").number, ==, 113);
  g_assert_cmpint (fixture_cell (phases, "CodeGen", "self_ns").number, ==, 40);
  g_assert_cmpint (fixture_cell (modules, "A", "allocated_bytes").number, ==, 300);
  g_assert_cmpint (fixture_cell (modules, "B", "count").number, ==, 2);
  g_assert_cmpint (fixture_cell (modules, "B", "total_ns").number, ==, 50);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/compiler/sample", test_sample);
  g_test_add_func ("/compiler/two-threads", test_two_threads);
  return g_test_run ();
}
