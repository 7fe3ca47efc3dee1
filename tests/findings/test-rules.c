#include "analysis/summary/summary.h"
#include "findings/findings.h"
#include "rewrite/cut.h"
#include "rewrite/merge-logs.h"
#include "scene.h"

#include <glib/gstdio.h>

#define MS(from, to) ((HecRange){ (from) *HEC_MS, (to) *HEC_MS })

static GArray *
find (HecLog *log, HecRange range)
{
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  g_autoptr (HecDiagnosis) diagnosis = hec_diagnosis_new (answers, range, NULL, NULL);

  return g_array_ref (diagnosis->findings);
}

/* @kinds are all of them, worst first. @evidence is part of what the first says or advises. */
static void
assert_findings (HecLog *log, const char *kinds, const char *evidence)
{
  g_autoptr (GArray) findings = find (log, SCENE_WHOLE);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++)
    {
      const HecFinding *finding = &g_array_index (findings, HecFinding, i);
      g_autofree char *text = g_strconcat (finding->message, " ", finding->advice, NULL);

      g_string_append_printf (found, "%s%s", i > 0 ? " " : "", finding->kind);
      g_assert_nonnull (finding->advice);
      g_assert_cmpint (hec_range_overlap (finding->place.range, log->range), ==,
                       hec_range_length (finding->place.range));
      if (i == 0 && evidence != NULL && !g_pattern_match_simple (evidence, text))
        g_test_fail_printf ("“%s” does not match “%s”", text, evidence);
    }
  if (!g_str_equal (found->str, kinds))
    g_test_fail_printf ("found “%s” and not “%s”", found->str, kinds);
}

static void
assert_scene (Scene *scene, const char *kinds, const char *evidence)
{
  g_autoptr (HecLog) log = scene_end (scene);

  assert_findings (log, kinds, evidence);
}

typedef struct
{
  const char *name;
  const char *kinds;
  const char *evidence;
} Reference;

static void
test_reference (gconstpointer data)
{
  const Reference *reference = data;
  g_autofree char *name = g_strdup_printf ("ghc-9.0/%s.eventlog", reference->name);
  g_autoptr (HecLog) log = test_load_reference (name);

  if (log != NULL)
    assert_findings (log, reference->kinds, reference->evidence);
}

static void
test_sample (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  g_autoptr (GArray) findings = find (log, SCENE_WHOLE);
  g_autoptr (GArray) querying = find (log, MS (470, 550));

  assert_findings (log, "gc-time long-pause", "*Much of what*stays alive*39.7 MB*");

  const HecFinding *pause = &g_array_index (findings, HecFinding, 1);
  g_assert_cmpint (pause->place.range.from, ==, 334693863);
  g_assert_cmpint (hec_range_length (pause->place.range), ==, 10255 + 50133584);
  g_assert_true (g_pattern_match_simple ("*gen 1*39.6 MB*phase: fill cache*", pause->message));
  g_assert_cmpuint (querying->len, ==, 0);
}

static Scene
slow_sync_scene (const char *runtime)
{
  Scene scene = scene_begin (runtime, 2);

  hecscope_thread_create_with_id (scene_at (&scene, 1, 0), 2, "spin\n");
  scene_run (&scene, 0, 1, MS (0, 10), HECSCOPE_STOP_HEAP_OVERFLOW);
  scene_run (&scene, 1, 2, MS (0, 90), HECSCOPE_STOP_YIELDING);
  scene_collect (&scene, 10 * HEC_MS, MS (90, 91), HEC_NONE);
  return scene;
}

static void
test_slow_sync (void)
{
  Scene ghc = slow_sync_scene (SCENE_GHC);
  assert_scene (&ghc, "slow-sync", "*80.0 ms*“spin\\n”*-fno-omit-yields*");

  Scene other = slow_sync_scene ("another runtime");
  assert_scene (&other, "slow-sync", "*80.0 ms*safe point more often.");

  Scene alone = scene_begin (SCENE_GHC, 1);
  scene_run (&alone, 0, 1, MS (0, 10), HECSCOPE_STOP_HEAP_OVERFLOW);
  scene_collect (&alone, 10 * HEC_MS, MS (90, 91), HEC_NONE);
  assert_scene (&alone, "", NULL);
}

/* A hundred syncs of 5 ms, each held up by one of @n_threads in turn. */
static Scene
short_syncs_scene (guint n_threads)
{
  Scene scene = scene_begin (SCENE_GHC, 2);

  for (guint i = 0; i < 100; i++)
    {
      HecTime begin = i * (10 * HEC_MS);

      scene_run (&scene, 0, 1, (HecRange){ begin, begin + 4 * HEC_MS },
                 HECSCOPE_STOP_HEAP_OVERFLOW);
      scene_run (&scene, 1, 2 + i % n_threads, (HecRange){ begin, begin + 9 * HEC_MS },
                 HECSCOPE_STOP_YIELDING);
      scene_collect (&scene, begin + 4 * HEC_MS,
                     (HecRange){ begin + 9 * HEC_MS, begin + 10 * HEC_MS }, HEC_NONE);
    }
  return scene;
}

static void
test_short_syncs (void)
{
  Scene one = short_syncs_scene (1);
  assert_scene (&one, "slow-sync", "*for thread 2 to stop*500 ms in all*-fno-omit-yields*");

  Scene all = short_syncs_scene (3);
  assert_scene (&all, "slow-sync", "*(500 ms), and no one thread*nproc*-qg*");
}

static Scene
pause_scene (HecscopeGcStats stats, guint64 live)
{
  Scene scene = scene_begin (SCENE_GHC, 1);

  scene_run (&scene, 0, 1, MS (0, 900), HECSCOPE_STOP_HEAP_OVERFLOW);
  hecscope_gc_start (scene_at (&scene, 0, 900 * HEC_MS));
  hecscope_gc_stats (scene_at (&scene, 0, HEC_SECOND), &stats);
  hecscope_gc_end (scene_at (&scene, 0, HEC_SECOND));
  hecscope_heap_live (scene_at (&scene, 0, HEC_SECOND), live);
  return scene;
}

static void
test_pause_advice (void)
{
  HecscopeGcStats little_copied = { .generation = 1, .threads = 1, .copied = 1000 };

  Scene compacting = pause_scene (little_copied, 50000000);
  assert_scene (&compacting, "long-pause", "*copies all live data*");

  Scene starved = pause_scene (little_copied, 1000);
  assert_scene (&starved, "long-pause", "*waits for a core*has a free one.");
}

static void
test_imbalance (void)
{
  Scene skewed = scene_begin (SCENE_GHC, 2);
  scene_run (&skewed, 0, 1, MS (0, 10), HECSCOPE_STOP_FINISHED);
  scene_run (&skewed, 1, 2, MS (0, 200), HECSCOPE_STOP_FINISHED);
  assert_scene (&skewed, "imbalance",
                "Cap 1 runs for 200 ms, while Cap 0 runs for 10.0 ms*thread 2*");

  Scene single = scene_begin (SCENE_GHC, 1);
  scene_run (&single, 0, 1, MS (0, 200), HECSCOPE_STOP_FINISHED);
  assert_scene (&single, "", NULL);

  /* As when a log is started while a job runs. */
  Scene restarted = scene_begin (SCENE_GHC, 2);
  scene_run (&restarted, 0, 1, MS (0, 200), HECSCOPE_STOP_FINISHED);
  hecscope_thread_stop (scene_at (&restarted, 1, 200 * HEC_MS), 2, HECSCOPE_STOP_FINISHED);
  assert_scene (&restarted, "", NULL);

  Scene numbered_from_one = scene_begin (SCENE_GHC, 0);
  scene_run (&numbered_from_one, 1, 1, MS (0, 200), HECSCOPE_STOP_FINISHED);
  assert_scene (&numbered_from_one, "", NULL);

  Scene disabled = scene_begin (SCENE_GHC, 2);
  scene_run (&disabled, 1, 2, MS (0, 10), HECSCOPE_STOP_FINISHED);
  hecscope_cap_set_enabled (scene_at (&disabled, 1, 10 * HEC_MS), false);
  scene_run (&disabled, 0, 1, MS (0, 200), HECSCOPE_STOP_FINISHED);
  assert_scene (&disabled, "", NULL);
}

static Scene
spark_scene (HecscopeSparkCounters counters, HecTime second_ms)
{
  Scene scene = scene_begin (SCENE_GHC, 2);

  scene_run (&scene, 0, 1, MS (0, 100), HECSCOPE_STOP_FINISHED);
  scene_run (&scene, 1, 2, MS (0, second_ms), HECSCOPE_STOP_FINISHED);
  hecscope_spark_counters (scene_at (&scene, 0, 100 * HEC_MS), &counters);
  return scene;
}

static void
test_sparks (void)
{
  Scene tiny = spark_scene ((HecscopeSparkCounters){ .created = 100000, .converted = 100000 }, 100);
  assert_scene (&tiny, "wasted-sparks", "*every 2.00 µs*chunking*");

  Scene dropped = spark_scene (
      (HecscopeSparkCounters){ .created = 500, .collected = 490, .converted = 10 }, 10);
  assert_scene (&dropped, "wasted-sparks", "*490 were GC’d*");

  Scene spare =
      spark_scene ((HecscopeSparkCounters){ .created = 500, .fizzled = 490, .converted = 10 }, 100);
  assert_scene (&spare, "", NULL);
}

/* Threads 1 to 4 run in turn, for a millisecond each. Each is woken by the one before it, or else
 * by the timer. */
static Scene
turn_scene (gboolean by_timer)
{
  Scene scene = scene_begin (SCENE_GHC, 4);

  hecscope_thread_create_with_id (scene_at (&scene, 0, 0), 9, "TimerManager");
  for (guint turn = 0; turn < 100; turn++)
    {
      guint capability = turn % 4;
      guint next = (turn + 1) % 4;
      HecTime end = (turn + 1) * HEC_MS;

      hecscope_thread_run (scene_at (&scene, capability, end - HEC_MS), capability + 1);
      if (by_timer)
        {
          hecscope_thread_stop (scene_at (&scene, capability, end - 30), capability + 1,
                                HECSCOPE_STOP_LOCK);
          hecscope_thread_run (scene_at (&scene, capability, end - 30), 9);
        }
      hecscope_thread_wake (scene_at (&scene, capability, end - 20), next + 1, next);
      hecscope_thread_stop (scene_at (&scene, capability, end - 10), by_timer ? 9 : capability + 1,
                            HECSCOPE_STOP_LOCK);
      hecscope_thread_wake (scene_at (&scene, next, end - 5), next + 1, next);
    }
  return scene;
}

static void
test_contention (void)
{
  Scene lock = turn_scene (FALSE);
  assert_scene (&lock, "contention", "4 threads take turns at an MVar*");

  Scene sleepers = turn_scene (TRUE);
  assert_scene (&sleepers, "", NULL);
}

/* Thread N + 1 is on capability N. It wakes @other, which is then runnable. */
static void
wake (Scene *scene, guint capability, guint other, HecTime time)
{
  hecscope_thread_wake (scene_at (scene, capability, time), other + 1, other);
  hecscope_thread_wake (scene_at (scene, other, time + 1), other + 1, other);
}

/* Two threads wake each other in turn, each after a sleep. */
static Scene
sleeping_turns_scene (HecTime first_sleep, HecTime second_sleep)
{
  Scene scene = scene_begin (SCENE_GHC, 2);
  HecTime time = 100;

  scene_run (&scene, 1, 2, (HecRange){ 0, 10 }, HECSCOPE_STOP_LOCK);
  for (guint turn = 0; turn < 100; turn++, time += 100)
    {
      guint own = turn % 2;

      scene_run (&scene, own, own + 1, (HecRange){ time, time + 10 }, HECSCOPE_STOP_SLEEP);
      time += own == 0 ? first_sleep : second_sleep;
      hecscope_thread_run (scene_at (&scene, own, time), own + 1);
      wake (&scene, own, 1 - own, time + 10);
      hecscope_thread_stop (scene_at (&scene, own, time + 20), own + 1, HECSCOPE_STOP_LOCK);
    }
  return scene;
}

static void
test_sleeping_turns (void)
{
  Scene lock = sleeping_turns_scene (3 * HEC_MS, 2 * HEC_MS);
  assert_scene (&lock, "contention", "2 threads take turns*");

  Scene client_and_server = sleeping_turns_scene (10 * HEC_MS, 50 * HEC_US);
  assert_scene (&client_and_server, "", NULL);
}

/* One thread commits every millisecond, and the other three retry in vain. If @rotates, another
 * takes its place every 50 ms. */
static Scene
commit_scene (gboolean rotates)
{
  Scene scene = scene_begin (SCENE_GHC, 4);

  for (guint i = 0; i < 200; i++)
    {
      guint holder = rotates ? i / 50 : 0;
      HecTime begin = i * HEC_MS;

      for (guint other = 0; other < 4; other++)
        if (other != holder)
          scene_run (&scene, other, other + 1, (HecRange){ begin, begin + 10 },
                     HECSCOPE_STOP_TRANSACTION);
      hecscope_thread_run (scene_at (&scene, holder, begin), holder + 1);
      for (guint other = 0; other < 4; other++)
        if (other != holder)
          wake (&scene, holder, other, begin + HEC_MS - 20 + other);
      hecscope_thread_stop (scene_at (&scene, holder, begin + HEC_MS - 5), holder + 1,
                            HECSCOPE_STOP_YIELDING);
    }
  return scene;
}

static void
test_transactions (void)
{
  Scene lock = commit_scene (TRUE);
  assert_scene (&lock, "contention", "4 threads take turns*");

  Scene producer = commit_scene (FALSE);
  assert_scene (&producer, "", NULL);
}

static Scene
heap_scene (const gint64 megabytes[10])
{
  Scene scene = scene_begin (SCENE_GHC, 1);

  for (HecTime i = 0; i < 10; i++)
    {
      scene_run (&scene, 0, 1, MS (100 * i, 100 * i + 99), HECSCOPE_STOP_HEAP_OVERFLOW);
      scene_collect (&scene, (100 * i + 99) * HEC_MS, MS (100 * i + 99, 100 * i + 100),
                     megabytes[i] * 1000000);
    }
  return scene;
}

static void
test_heap_growth (void)
{
  Scene leak = heap_scene ((gint64[]){ 10, 20, 30, 40, 50, 60, 70, 80, 90, 5 });
  assert_scene (&leak, "heap-growth", "Live data grows from 10.0 MB to 90.0 MB*-hT*");

  Scene loaded = heap_scene ((gint64[]){ 1, 80, 81, 80, 82, 80, 81, 80, 81, 90 });
  assert_scene (&loaded, "", NULL);

  Scene loaded_slowly = heap_scene ((gint64[]){ 1, 20, 40, 80, 80, 80, 80, 80, 80, 80 });
  assert_scene (&loaded_slowly, "", NULL);

  Scene steady = heap_scene ((gint64[]){ 30, 60, 30, 60, 30, 60, 30, 60, 30, 61 });
  assert_scene (&steady, "", NULL);

  Scene sawtooth = heap_scene ((gint64[]){ 1, 9, 5, 10, 2, 6, 11, 7, 10, 13 });
  assert_scene (&sawtooth, "", NULL);
}

static void
test_not_recorded (void)
{
  Scene scene = scene_begin (SCENE_GHC, 2);

  scene_collect (&scene, 99 * HEC_MS, MS (99, 100), HEC_NONE);
  assert_scene (&scene, "not-recorded", "*+RTS -ls*");

  /* Events 202 and 203 are a non-moving sync. */
  Scene nonmoving = scene_begin_bare (SCENE_GHC, 1);
  scene_run (&nonmoving, 0, 1, MS (0, 10), HECSCOPE_STOP_FINISHED);
  for (guint type = 202; type <= 203; type++)
    {
      hecscope_writer_declare_type (nonmoving.writer, type, "Sync", 0, HECSCOPE_NO_BASE);
      g_assert_cmpint (hecscope_event (scene_at (&nonmoving, 0, type * HEC_MS), type, "", 0), ==,
                       0);
    }
  assert_scene (&nonmoving, "not-recorded", "*+RTS -lg*");
}

static HecLog *
load_sequential (const char *name, HecTime busy_ms, gboolean with_gc)
{
  Scene scene = scene_begin_bare (SCENE_GHC, 1);
  g_autofree char *path = test_temp_path (name);

  if (with_gc)
    scene_collect (&scene, 0, MS (0, 0), HEC_NONE);
  scene_run (&scene, 0, 1, MS (0, busy_ms), HECSCOPE_STOP_YIELDING);
  scene_run (&scene, 0, 1, MS (199, 200), HECSCOPE_STOP_FINISHED);
  g_assert_cmpint (hecscope_writer_close (scene.writer), ==, 0);
  g_assert_cmpint (g_rename (scene.path, path), ==, 0);
  g_free (scene.path);
  return test_load (path);
}

/* That one program is busy and another idle is no imbalance. */
static void
test_merged (void)
{
  g_autoptr (HecLog) busy = load_sequential ("busy", 198, TRUE);
  g_autoptr (HecLog) idle = load_sequential ("idle", 1, TRUE);
  g_autoptr (HecLog) without_gc = load_sequential ("without-gc", 1, FALSE);
  g_autofree char *path = test_temp_path ("merged");

  g_assert_true (
      hec_merge_logs ((HecLog *[]){ busy, idle, without_gc }, 3, path, FALSE, NULL, NULL, NULL));

  g_autoptr (HecLog) merged = test_load (path);
  assert_findings (merged, "not-recorded", "GC events*for 1 process*");
}

/* GHC announces spark threads among the spark events, without the scheduler's. */
static void
test_cut_makes_up_no_threads (void)
{
  Scene scene = scene_begin (SCENE_GHC, 1);
  g_autofree char *path = test_temp_path ("cut");

  hecscope_spark_thread (scene_at (&scene, 0, HEC_MS), 7);
  scene_collect (&scene, 99 * HEC_MS, MS (99, 100), HEC_NONE);

  g_autoptr (HecLog) log = scene_end (&scene);
  g_assert_true (hec_cut (log, MS (50, 100), 0, path, NULL, NULL));

  g_autoptr (HecLog) cut = test_load (path);
  assert_findings (cut, "not-recorded", "*+RTS -ls*");
}

/* It would otherwise be the largest figure in the summary. */
static void
test_wrapped_slop (void)
{
  Scene scene = scene_begin (SCENE_GHC, 1);

  for (gint64 slop = 4096; slop >= -4096; slop -= 8192)
    {
      hecscope_gc_start (scene_at (&scene, 0, 10000 - slop));
      hecscope_gc_stats (
          scene_at (&scene, 0, 10001 - slop),
          &(HecscopeGcStats){ .generation = 1, .threads = 1, .slop = (guint64) slop });
      hecscope_gc_end (scene_at (&scene, 0, 10002 - slop));
      hecscope_heap_live (scene_at (&scene, 0, 10003 - slop), 1);
    }

  g_autoptr (HecLog) log = scene_end (&scene);
  g_autoptr (HecSummary) summary = hec_summary_new (log, SCENE_WHOLE);
  g_assert_cmpint (summary->heap.max_slop, ==, 4096);
}

int
main (int argc, char **argv)
{
  static const Reference references[] = {
    { "slow-sync", "slow-sync", "*161 ms*“checksum”*3 collections*" },
    { "sparks-fine", "wasted-sparks", "*too small*80*000*48*969*6*220*15*536*1*083*" },
    { "imbalance", "imbalance", "*shard-0*17? ms*3 other workers run for 7.?? ms*" },
    { "contention", "contention contention", "8 threads*MVar*db-worker-*25? ms*" },
    { "leak", "heap-growth overhead", "*THUNK*47.5 MB*" },
    { "user-only", "not-recorded", "*-ls*-lg*" },
    { "killed", "not-recorded", "*cut short*" },
    { "sparks-good", "" },
    { "setcaps", "" },
    { "server", "" },
  };

  test_init (&argc, &argv);
  g_test_add_func ("/rules/sample", test_sample);
  g_test_add_func ("/rules/slow-sync", test_slow_sync);
  g_test_add_func ("/rules/short-syncs", test_short_syncs);
  g_test_add_func ("/rules/pause-advice", test_pause_advice);
  g_test_add_func ("/rules/imbalance", test_imbalance);
  g_test_add_func ("/rules/sparks", test_sparks);
  g_test_add_func ("/rules/wrapped-slop", test_wrapped_slop);
  g_test_add_func ("/rules/contention", test_contention);
  g_test_add_func ("/rules/sleeping-turns", test_sleeping_turns);
  g_test_add_func ("/rules/transactions", test_transactions);
  g_test_add_func ("/rules/heap-growth", test_heap_growth);
  g_test_add_func ("/rules/not-recorded", test_not_recorded);
  g_test_add_func ("/rules/merged", test_merged);
  g_test_add_func ("/rules/cut-makes-up-no-threads", test_cut_makes_up_no_threads);
  for (gsize i = 0; i < G_N_ELEMENTS (references); i++)
    {
      g_autofree char *name = g_strconcat ("/rules/reference/", references[i].name, NULL);

      g_test_add_data_func (name, &references[i], test_reference);
    }
  return g_test_run ();
}
