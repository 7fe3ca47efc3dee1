/* The summary as people read it. The figures are those that `+RTS -s` printed for the same runs. */
#include "config.h"

#include "analysis/summary/summary.h"
#include "cli/runner.h"

typedef struct
{
  const char *name;
  const char *value;
} Line;

static void
assert_facts (const char *relative, const Line *lines)
{
  g_autoptr (HecLog) log = test_load_reference (relative);
  g_autoptr (HecSummary) summary = hec_summary_new (log, log->range);
  g_autoptr (GArray) facts = hec_summary_facts (summary, log);

  cli_copy_reference (relative, "log");
  g_autofree char *printed = cli_output ("cli summary log | tr -s ' '");

  for (const Line *line = lines; line->name != NULL; line++)
    {
      g_autofree char *expected = g_strdup_printf ("\n %s %s\n", line->name, line->value);
      const char *value = NULL;

      for (guint i = 0; i < facts->len; i++)
        if (g_str_equal (g_array_index (facts, HecFact, i).name, line->name))
          value = g_array_index (facts, HecFact, i).value;
      g_assert_cmpstr (value, ==, line->value);
      cli_assert_contains (printed, expected);
    }
}

static void
test_heap_and_sparks (void)
{
  static const Line lines[] = {
    { "Collections", "227 (226 parallel)" },
    { "Work balance", "12.0%" },
    { "Allocated", "333 MB" },
    { "Copied", "87.0 MB" },
    { "Maximum live", "2.73 MB" },
    { "Maximum slop", "75.1 kB" },
    { "Maximum size", "11.5 MB" },
    { "Total", "80,000" },
    { "Converted", "48,969 (61.2%)" },
    { "Overflowed", "6,220 (7.8%)" },
    { "Dud", "0" },
    { "GC’d", "15,536 (19.4%)" },
    { "Fizzled", "1,083 (1.4%)" },
    { NULL },
  };

  assert_facts ("ghc-9.0/sparks-fine.eventlog", lines);
}

static void
test_times (void)
{
  static const Line lines[] = {
    { "Elapsed", "683 ms" },         { "Parallelism", "0.73 of 2" }, /* The runs that ghc-events
                                                                        lists add up to 497 ms. */
    { "GC time", "401 ms (58.7%)" }, { "Longest pause", "50.1 ms" }, { NULL },
  };

  assert_facts ("ghc-9.0/gc-heavy.eventlog", lines);
}

static void
test_sparks_table (void)
{
  cli_copy_reference ("ghc-9.0/sparks-fine.eventlog", "log");
  g_autofree char *printed = cli_output ("cli sparks log | tr -s ' '");

  cli_assert_contains (printed,
                       "Where Sparked Converted Converted % Overflowed Overflowed % Dud "
                       "Dud % GC’d GC’d % Fizzled Fizzled % Left\n"
                       "All 80,000 48,969 61.2% 6,220 7.8% 0 0.0% 15,536 19.4% 1,083 1.4%");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/facts/heap-and-sparks", test_heap_and_sparks);
  g_test_add_func ("/facts/times", test_times);
  g_test_add_func ("/facts/sparks-table", test_sparks_table);
  return g_test_run ();
}
