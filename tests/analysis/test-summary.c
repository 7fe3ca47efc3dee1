#include "config.h"

#include "analysis/summary/summary.h"
#include "support/test-support.h"
#include "words/names.h"

#include <string.h>

static const HecCapabilitySummary *
capability_of (const HecSummary *summary, guint id)
{
  g_assert_cmpuint (id, <, summary->capabilities->len);
  return &g_array_index (summary->capabilities, HecCapabilitySummary, id);
}

static void
assert_fact_contains (const HecSummary *summary,
                      const HecLog *log,
                      const char *name,
                      const char *text)
{
  g_autoptr (GArray) facts = hec_summary_facts (summary, log);
  const char *value = "";

  for (guint i = 0; i < facts->len; i++)
    if (g_str_equal (g_array_index (facts, HecFact, i).name, name))
      value = g_array_index (facts, HecFact, i).value;
  if (strstr (value, text) == NULL)
    g_assert_cmpstr (value, ==, text);
}

static void
test_inside_a_pause (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  g_autoptr (HecSummary) summary = hec_summary_new (log, (HecRange){ 340 * HEC_MS, 380 * HEC_MS });

  g_assert_cmpfloat (summary->gc_share, ==, 100);
  g_assert_cmpfloat (summary->running_share, ==, 0);
  g_assert_cmpfloat (summary->idle_share, ==, 0);
  g_assert_cmpint (capability_of (summary, 1)->gc, ==, 40 * HEC_MS);
  g_assert_cmpint (summary->gc.time, ==, 40 * HEC_MS);
  g_assert_cmpint (summary->gc.paused, ==, 40 * HEC_MS);
  g_assert_cmpint (summary->gc.sync, ==, 0);
  g_assert_cmpint (summary->gc.collections, ==, 0);
  assert_fact_contains (summary, log, "GC", "100.0%");
}

#define assert_adds_up(field) g_assert_cmpint (before->field + after->field, ==, whole->field)

static void
check_split (const HecLog *log, const HecSummary *whole, HecTime cut)
{
  g_autoptr (HecSummary) before = hec_summary_new (log, (HecRange){ 0, cut });
  g_autoptr (HecSummary) after = hec_summary_new (log, (HecRange){ cut, HEC_TIME_MAX });

  for (guint state = 0; state < HEC_N_STATES; state++)
    assert_adds_up (states.time[state]);
  for (guint counter = 0; counter < HEC_SPARKS_REMAINING; counter++)
    assert_adds_up (sparks[counter]);
  assert_adds_up (gc.collections);
  assert_adds_up (gc.time);
  assert_adds_up (gc.sync);
  assert_adds_up (gc.paused);
  assert_adds_up (gc.copied);
  assert_adds_up (gc.concurrent_syncs);
  assert_adds_up (gc.concurrent_sync_time);
  assert_adds_up (heap.allocated);
  assert_adds_up (heap.live_samples);
  g_assert_cmpint (MAX (before->heap.max_live, after->heap.max_live), ==, whole->heap.max_live);
}

static void
test_adjacent_ranges (gconstpointer name)
{
  g_autoptr (HecLog) log = name != NULL ? test_load_reference (name) : test_load_sample ();
  if (log == NULL)
    return;

  g_autoptr (HecSummary) whole = hec_summary_new (log, log->range);
  for (int i = 0; i < 50; i++)
    {
      const HecCollection *collection =
          hec_log_collection (log, g_test_rand_int_range (0, (gint32) log->collections->len));

      check_split (log, whole, (HecTime) g_test_rand_double_range (1, (double) log->range.to));
      check_split (log, whole, collection->request);
      check_split (log, whole, collection->start);
      check_split (log, whole, collection->end);
    }
}

static void
test_gc_only (void)
{
  g_autoptr (HecLog) log = test_load_reference ("ghc-9.0/gc-only.eventlog");
  if (log == NULL)
    return;

  g_autoptr (HecSummary) summary = hec_summary_new (log, log->range);
  g_assert_cmpint (capability_of (summary, 0)->running, ==, HEC_NONE);
  g_assert_cmpint (capability_of (summary, 0)->idle, ==, HEC_NONE);
  g_assert_cmpint (capability_of (summary, 0)->gc, >, 338 * HEC_MS);
  g_assert_cmpfloat (summary->idle_share, ==, HEC_NONE);
  assert_fact_contains (summary, log, "Running", "not recorded (+RTS -ls)");
}

static void
test_user_only (void)
{
  g_autoptr (HecLog) log = test_load_reference ("ghc-9.0/user-only.eventlog");
  if (log == NULL)
    return;

  g_autoptr (HecSummary) summary = hec_summary_new (log, log->range);
  g_assert_cmpint (capability_of (summary, 0)->running, ==, HEC_NONE);
  g_assert_cmpint (capability_of (summary, 0)->gc, ==, HEC_NONE);
  g_assert_cmpint (capability_of (summary, 0)->idle, ==, HEC_NONE);
  g_assert_cmpint (summary->gc.collections, ==, HEC_NONE);
  g_assert_cmpint (summary->gc.time, ==, HEC_NONE);
  g_assert_cmpint (summary->heap.allocated, ==, HEC_NONE);
  g_assert_cmpint (summary->sparks[HEC_SPARKS_CREATED], ==, HEC_NONE);
  assert_fact_contains (summary, log, "Collections", "not recorded (+RTS -lg)");
}

static void
test_names (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  g_autofree char *description = hec_log_describe (log);
  g_autofree char *capability = hec_capability_name (log, 1);
  g_autofree char *unlabelled = hec_thread_name (log, 9999);

  g_assert_cmpstr (description, ==, "GHC 9.0.2 · 2 capabilities · 683 ms");
  g_assert_cmpstr (capability, ==, "Cap 1");
  g_assert_cmpstr (unlabelled, ==, "thread 9999");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/summary/inside-a-pause", test_inside_a_pause);
  g_test_add_data_func ("/summary/adjacent-ranges/sample", NULL, test_adjacent_ranges);
  g_test_add_data_func ("/summary/adjacent-ranges/sparks", "ghc-9.0/sparks-fine.eventlog",
                        test_adjacent_ranges);
  g_test_add_data_func ("/summary/adjacent-ranges/nonmoving", "ghc-9.0/nonmoving.eventlog",
                        test_adjacent_ranges);
  g_test_add_func ("/summary/gc-only", test_gc_only);
  g_test_add_func ("/summary/user-only", test_user_only);
  g_test_add_func ("/summary/names", test_names);
  return g_test_run ();
}
