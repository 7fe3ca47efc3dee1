/* The summary against what `+RTS -s` printed for the same run. */
#include "config.h"

#include "analysis/summary/summary.h"
#include "support/test-support.h"

#include <string.h>

#define COUNT "([\\d,]+)"
#define SECONDS " *([\\d.]+)s"

/* Returns: (transfer full) (nullable): the match, then its groups */
static GStrv
search (const char *stats, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, stats, 0, &match) ? g_match_info_fetch_all (match) : NULL;
}

static GStrv
find (const char *stats, const char *pattern)
{
  GStrv groups = search (stats, pattern);

  g_assert_nonnull (groups);
  return groups;
}

static gint64
count_of (const char *text)
{
  g_autoptr (GString) digits = g_string_new (text);

  g_string_replace (digits, ",", "", 0);
  return g_ascii_strtoll (digits->str, NULL, 10);
}

/* Equal in every digit that was printed. */
static void
assert_prints_as (double value, const char *printed)
{
  g_autofree char *text = g_strdup_printf ("%.*f", (int) strlen (strchr (printed, '.') + 1), value);

  g_assert_cmpstr (text, ==, printed);
}

static void
assert_seconds (HecTime time, const char *printed)
{
  assert_prints_as ((double) time / HEC_SECOND, printed);
}

static void
check_memory (const HecSummary *summary, const char *stats)
{
  g_auto (GStrv) groups = find (
      stats, COUNT " bytes allocated in the heap\\s+" COUNT " bytes copied during GC\\s+" COUNT
                   " bytes maximum residency \\((\\d+) sample\\(s\\)\\)\\s+" COUNT
                   " bytes maximum slop\\s+(\\d+) MiB total memory");

  g_assert_cmpint (summary->heap.allocated, ==, count_of (groups[1]));
  g_assert_cmpint (summary->gc.copied, ==, count_of (groups[2]));
  g_assert_cmpint (summary->heap.max_live, ==, count_of (groups[3]));
  g_assert_cmpint (summary->heap.live_samples, ==, count_of (groups[4]));
  g_assert_cmpint (summary->heap.max_slop, ==, count_of (groups[5]));

  /* The log has the heap's size at each collection. One that overflows is largest after the last.
   */
  if (strstr (stats, "'-M") != NULL)
    g_assert_cmpint (summary->heap.max_size >> 20, <=, count_of (groups[6]));
  else
    g_assert_cmpint (summary->heap.max_size >> 20, ==, count_of (groups[6]));
}

static void
check_generation (const HecGenerationSummary *row, const char *stats)
{
  g_autofree char *pattern = g_strdup_printf (
      "Gen +%d +(\\d+) colls, +(\\d+) par" SECONDS SECONDS SECONDS SECONDS, row->generation);
  g_auto (GStrv) groups = find (stats, pattern);

  g_assert_cmpint (row->collections, ==, count_of (groups[1]));
  g_assert_cmpint (row->parallel, ==, count_of (groups[2]));
  assert_seconds (row->time, groups[4]);
  assert_seconds (row->time / MAX (row->collections, 1), groups[5]);
  assert_seconds (row->max, groups[6]);
}

static void
check_gc (const HecGcSummary *gc, const char *stats)
{
  g_auto (GStrv) time = find (stats, "\n +GC +time" SECONDS " +\\(" SECONDS " elapsed");
  g_auto (GStrv) profiling = search (stats, "PROF +time" SECONDS " +\\(" SECONDS " elapsed");
  g_auto (GStrv) retainers = search (stats, "RP +time" SECONDS " +\\(" SECONDS " elapsed");
  g_auto (GStrv) balance = search (stats, "work balance: ([\\d.]+)%");
  g_auto (GStrv) syncs = search (stats, "syncs," SECONDS SECONDS SECONDS);
  g_autofree char *next = g_strdup_printf ("Gen +%u +\\d+ colls", gc->generations->len);
  g_auto (GStrv) surplus = search (stats, next);

  g_assert_null (surplus);
  for (guint i = 0; i < gc->generations->len; i++)
    check_generation (&g_array_index (gc->generations, HecGenerationSummary, i), stats);

  /* A profiled build takes its censuses during collections, but moves that time to lines of its
   * own. */
  if (profiling != NULL)
    g_assert_cmpfloat_with_epsilon ((double) gc->time / HEC_SECOND,
                                    g_ascii_strtod (time[2], NULL) +
                                        g_ascii_strtod (profiling[2], NULL) +
                                        g_ascii_strtod (retainers[2], NULL),
                                    0.0015);
  else
    assert_seconds (gc->time, time[2]);

  if (balance != NULL)
    assert_prints_as (gc->work_balance, balance[1]);
  else
    g_assert_cmpfloat (gc->work_balance, ==, HEC_NONE);

  assert_seconds (gc->concurrent_sync_time, syncs != NULL ? syncs[1] : "0.000000000");
  assert_seconds (gc->concurrent_sync_max, syncs != NULL ? syncs[3] : "0.000000000");
}

static void
check_sparks (const gint64 *sparks, const char *stats)
{
  g_auto (GStrv) groups = find (stats, "SPARKS: (\\d+) \\((\\d+) converted, (\\d+) overflowed, "
                                       "(\\d+) dud, (\\d+) GC'd, (\\d+) fizzled");

  g_assert_cmpint (sparks[HEC_SPARKS_CREATED] + sparks[HEC_SPARKS_DUD] +
                       sparks[HEC_SPARKS_OVERFLOWED],
                   ==, count_of (groups[1]));
  g_assert_cmpint (sparks[HEC_SPARKS_CONVERTED], ==, count_of (groups[2]));
  g_assert_cmpint (sparks[HEC_SPARKS_OVERFLOWED], ==, count_of (groups[3]));
  g_assert_cmpint (sparks[HEC_SPARKS_DUD], ==, count_of (groups[4]));
  g_assert_cmpint (sparks[HEC_SPARKS_GCD], ==, count_of (groups[5]));
  g_assert_cmpint (sparks[HEC_SPARKS_FIZZLED], ==, count_of (groups[6]));
}

/* The runtime of a forked child goes on from its parent's counts of collections, but begins their
 * times and their copied bytes afresh. */
static void
check_child_gc (const HecGcSummary *gc, const char *stats)
{
  g_auto (GStrv) time = find (stats, "\n +GC +time" SECONDS " +\\(" SECONDS " elapsed");

  assert_seconds (gc->time, time[2]);
}

static void
check_log (const char *name, const char *stats)
{
  g_autofree char *log_name = g_strconcat (name, ".eventlog", NULL);
  g_autoptr (HecLog) log = test_load_reference (log_name);
  g_autoptr (HecSummary) summary = hec_summary_new (log, log->range);

  /* The first line has the flags, where "-l-a" turns off all classes but the letters after it. */
  g_auto (GStrv) only = search (stats, "'-l-a(\\w*)'");

  g_assert_cmpuint (log->problems->len, ==, 0);
  if (only != NULL && strchr (only[1], 'g') == NULL)
    g_assert_cmpint (summary->heap.allocated, ==, HEC_NONE);
  else
    {
      check_memory (summary, stats);
      if (g_str_has_suffix (name, "-child"))
        check_child_gc (&summary->gc, stats);
      else
        check_gc (&summary->gc, stats);
    }

  if (only == NULL && strstr (stats, "SPARKS") != NULL)
    check_sparks (summary->sparks, stats);
  else
    g_assert_cmpint (summary->sparks[HEC_SPARKS_CREATED], ==, HEC_NONE);
}

static void
test_log (gconstpointer name)
{
  g_autofree char *stats_name = g_strconcat (name, ".stats", NULL);
  g_autofree char *path = test_reference_path (stats_name);
  g_autofree char *stats = NULL;

  g_assert_true (g_file_get_contents (path, &stats, NULL, NULL));
  check_log (name, stats);
}

static void
add_test (const char *name)
{
  g_autofree char *path = g_strconcat ("/rts-stats/", name, NULL);

  g_test_add_data_func_full (path, g_strdup (name), test_log, g_free);
}

static void
add_folder (const char *folder)
{
  g_auto (GStrv) names = test_list_logs (folder);

  /* A program that is killed prints no figures. */
  for (guint i = 0; names[i] != NULL; i++)
    if (strstr (names[i], "killed") == NULL)
      add_test (names[i]);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  add_folder ("ghc-9.0");
  add_folder ("ghc-modern");
  add_test ("faults/hi-growth-9.10");
  add_test ("faults/hi-noipe-9.10");
  return g_test_run ();
}
