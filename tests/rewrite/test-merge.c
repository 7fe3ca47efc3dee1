#include "eventlog/reader.h"
#include "rewrite/checks.h"

static void
assert_same_states (const HecLog *part, const HecLog *merged, guint first)
{
  for (guint id = 0; id < part->capabilities->len; id++)
    {
      HecStateTimes expected, found;

      hec_track_totals (hec_log_capability (part, id)->track, part->range, &expected);
      hec_track_totals (hec_log_capability (merged, first + id)->track, part->range, &found);
      for (guint state = 0; state < HEC_N_STATES; state++)
        g_assert_cmpint (found.time[state], ==, expected.time[state]);
    }
}

/* Each of the single-process logs @names must be in "merged" as it is alone. */
static void
assert_merges (const char *names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  guint first = 0, n_collections = 0;

  run_ok ("cli merge merged %s", names);
  g_autoptr (HecLog) merged = load_named ("merged");
  g_assert_cmpuint (merged->problems->len, ==, 0);
  g_assert_cmpuint (merged->processes->len, ==, g_strv_length (list));
  for (guint i = 0; list[i] != NULL; i++)
    {
      g_autoptr (HecLog) part = load_named (list[i]);

      g_test_message ("%s", list[i]);
      assert_same_states (part, merged, first);
      g_assert_cmpstr (hec_log_process (merged, i)->runtime, ==,
                       hec_log_process (part, 0)->runtime);
      g_assert_cmpint (hec_log_process (merged, i)->epoch, ==, hec_log_process (part, 0)->epoch);
      for (guint id = 0; id < part->capabilities->len; id++)
        g_assert_cmpuint (hec_log_capability (merged, first++)->process->index, ==, i);
      n_collections += part->collections->len;
    }
  g_assert_cmpuint (merged->capabilities->len, ==, first);
  g_assert_cmpuint (merged->collections->len, ==, n_collections);
}

static void
test_generated (void)
{
  generate_log ("a", 1, 3);
  generate_log ("b", 2, 1);
  run_ok ("cp \"$SAMPLE\" c");
  assert_merges ("a c b c");
  assert_valid ("merged");
}

static void
test_releases (void)
{
  if (!cli_copy_reference ("public/queens-ghc-6.12.1.eventlog", "a") ||
      !cli_copy_reference ("public/hello-ghc-8.2.2.eventlog", "b") ||
      !cli_copy_reference ("ghc-9.0/nonmoving.eventlog", "c") ||
      !cli_copy_reference ("public/ghc-9.2-events.eventlog", "d") ||
      !cli_copy_reference ("ghc-9.0/gc-only.eventlog", "e") ||
      !cli_copy_reference ("public/mandelbrot-mmc-2011-06-14.eventlog", "f") ||
      !cli_copy_reference ("public/782stop.eventlog", "g"))
    return;
  assert_merges ("a b c d e");
  assert_valid ("merged");
  assert_merges ("g f c");

  g_autoptr (HecLog) merged = load_named ("merged");
  g_autoptr (HecLog) mercury = load_named ("f");
  g_assert_cmpuint (hec_reader_count (merged->reader, HEC_EVENT_CALLING_MAIN), ==, 1);
  g_assert_cmpuint (hec_reader_count (merged->reader, HEC_EVENT_INTERN_STRING), ==,
                    hec_reader_count (mercury->reader, HEC_EVENT_INTERN_STRING));

  g_autoptr (HecLog) shifted = load_named ("g");
  g_assert_true (((const HecHeader *) shifted->reader->headers->pdata[0])->shifted_stop_codes);
  run_ok ("cli merge one g && cli show --kind stop-thread g > old && cli show --kind stop-thread "
          "one > new &&"
          "grep stopping old > stops && grep stopping new | cmp - stops");
}

#define PUT(cap, id, time, ...)                                                                    \
  g_assert_cmpint (hecscope_event_at (cap, id, time, (const guint8[]){ __VA_ARGS__ },              \
                                      sizeof ((const guint8[]){ __VA_ARGS__ })),                   \
                   ==, 0)

/* As Eden machine @machine of two, with threads 1 and 2, and a type of its own. */
static void
write_machine (const char *name, guint8 machine, gsize own_size)
{
  HecscopeWriter *writer = bare_writer_new ();
  guint64 time = 1000 * (guint64) machine;

  hecscope_writer_declare_type (writer, HEC_EVENT_CREATE_MACHINE, "", 10, HECSCOPE_NO_BASE);
  hecscope_writer_declare_type (writer, HEC_EVENT_RECEIVE_MESSAGE, "", 23, HECSCOPE_NO_BASE);
  hecscope_writer_declare_type (writer, 1000, "Own", own_size, HECSCOPE_NO_BASE);
  start_named (writer, name);

  HecscopeCap *cap = hecscope_writer_add_cap (writer);
  PUT (cap, HEC_EVENT_CREATE_MACHINE, 100, 0, machine, 2, 0, 0, 0, 0, 0, machine, 0);
  PUT (cap, HEC_EVENT_CREATE_THREAD, time, 0, 0, 0, 1);
  PUT (cap, HEC_EVENT_CREATE_THREAD, time, 0, 0, 0, 2);
  PUT (cap, HEC_EVENT_RUN_THREAD, time, 0, 0, 0, 1);
  PUT (cap, HEC_EVENT_STOP_THREAD, time + 1, 0, 0, 0, 1, 0, HEC_STOP_BLACK_HOLE, 0, 0, 0, 2);
  PUT (cap, HEC_EVENT_RUN_THREAD, time + 2, 0, 0, 0, 2);
  PUT (cap, HEC_EVENT_STOP_THREAD, time + 3, 0, 0, 0, 2, 0, HEC_STOP_STACK_OVERFLOW, 0, 0, 0, 77);
  PUT (cap, HEC_EVENT_FUTURE_SIGNAL, time + 4, 0, 0, 0, 0, 0, 0, 0, 8);
  PUT (cap, HEC_EVENT_RECEIVE_MESSAGE, time + 5, 0x57, 0, 0, 0, 1, 0, 0, 0, 9, 0, 3 - machine, 0, 0,
       0, 1, 0, 0, 0, 1, 0, 0, 0, 0);
  hecscope_event_at (cap, 1000, time + 6, "unchanged", own_size);
  hecscope_writer_set_time (writer, time + 6);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
}

static void
test_ids (void)
{
  write_machine ("a", 1, 4);
  write_machine ("b", 2, 9);
  run_ok ("cli merge merged a b && grep -q unchanged merged");
  assert_valid ("merged");

  g_autoptr (HecLog) log = load_named ("merged");
  g_assert_cmpuint (log->processes->len, ==, 2);
  g_assert_cmpuint (hec_reader_count (log->reader, HEC_EVENT_UNKNOWN), ==, 2);
  assert_field (log, HEC_EVENT_CREATE_THREAD, "thread", "1 2 3 4");
  assert_field (log, HEC_EVENT_STOP_THREAD, "info", "2 77 4 77");
  assert_field (log, HEC_EVENT_FUTURE_SIGNAL, "future", "8 9");
  assert_field (log, HEC_EVENT_RECEIVE_MESSAGE, "sender_thread", "3 1");
  assert_field (log, HEC_EVENT_RECEIVE_MESSAGE, "sender_machine", "2 1");
  assert_field (log, HEC_EVENT_RECEIVE_MESSAGE, "receiver_port", "9 9");

  /* Its wait ends with its process, not with the merged log. */
  g_autoptr (JsonNode) threads = run_json ("cli threads --json merged");
  g_assert_cmpint (cli_json_int (threads, "0.blocked_ns"), ==, 5);
}

static void
test_align (void)
{
  HecscopeWriter *writer = bare_writer_new ();

  write_machine ("a", 1, 4);
  write_machine ("b", 2, 4);
  run_ok ("cli merge --align merged b a");
  g_autoptr (HecLog) merged = load_named ("merged");
  g_autoptr (HecLog) later = load_named ("b");
  g_assert_cmpint (merged->range.to, ==, later->range.to + 2560);

  start_named (writer, "clockless");
  hecscope_thread_create (hecscope_writer_add_cap (writer), NULL);
  hecscope_writer_close (writer);
  cli_assert_fails ("cli merge --align out a clockless", 1,
                    "“clockless” records no wall-clock time");
  run_ok ("! test -e out");
}

static void
test_damage_stays_unknown (void)
{
  run_ok ("head -c 100000 \"$SAMPLE\" > short && cli merge merged short \"$SAMPLE\"");
  g_autoptr (HecLog) part = load_named ("short");
  g_autoptr (HecLog) merged = load_named ("merged");
  HecStateTimes after;

  assert_same_states (part, merged, 0);
  hec_track_totals (hec_log_capability (merged, 0)->track,
                    (HecRange){ part->range.to, merged->range.to }, &after);
  g_assert_cmpint (after.time[HEC_STATE_IDLE], ==, 0);
}

/* The longest pause of the sample, 50 ms, is in the part that is lost. */
static void
test_damage_fails_a_budget (void)
{
  run_ok ("head -c 50000 \"$SAMPLE\" > short && cli merge merged short && cli cut -o part --from "
          "100ms short");
  run_ok ("! cli check --max-pause 40ms merged && ! cli check --max-pause 40ms part");

  g_autoptr (JsonNode) summary = run_json ("cli summary --json part");
  g_assert_true (JSON_NODE_HOLDS_NULL (cli_json_at (summary, "capabilities.1.gc_ns")));
}

static void
test_classes_differ (void)
{
  HecscopeWriter *writer = bare_writer_new ();

  start_named (writer, "no-gc");
  hecscope_thread_run (hecscope_writer_add_cap (writer), 1);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
  run_ok ("cli merge merged \"$SAMPLE\" no-gc && ! cli check --max-pause 1s merged");

  g_autoptr (JsonNode) summary = run_json ("cli summary --json merged");
  g_assert_cmpint (cli_json_int (summary, "capabilities.0.gc_ns"), >, 0);
  g_assert_true (JSON_NODE_HOLDS_NULL (cli_json_at (summary, "capabilities.2.gc_ns")));
}

static void
test_refusals (void)
{
  run_ok ("cp \"$SAMPLE\" a && cp a b");
  cli_assert_fails ("cli merge out", 2, "-o FILE");
  cli_assert_fails ("cli merge ./b a b", 1, "b");
  cli_assert_fails ("cli merge out a missing", 1, "missing");
  run_ok ("cmp a b && ! test -e out");
}

/* With the output forgotten, as in `merge *.eventlog`, the first log would be lost. */
static void
test_output (void)
{
  run_ok ("cp \"$SAMPLE\" a && cp a b && cp a c && cli cut --to 1ms -o part a");
  cli_assert_fails ("cli merge a b c", 1, "“a” is a recording");
  cli_assert_fails ("cli merge -o a b c", 1, "--force");
  cli_assert_fails ("cli merge -o part b c", 1, "“part” is a recording");
  cli_assert_fails ("cli merge --force -o a a b", 1, "“a”");
  run_ok ("cmp a b");

  run_ok ("cli merge -o named b c && cli merge first b c && cmp named first");
  run_ok ("cli merge -o named b && ! cmp named first");
  run_ok ("echo notes > text && cli merge -o text b c && cmp text first");
  run_ok ("cli merge --force -o a b c && cmp a first");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/merge/generated", test_generated);
  g_test_add_func ("/merge/releases", test_releases);
  g_test_add_func ("/merge/ids", test_ids);
  g_test_add_func ("/merge/align", test_align);
  g_test_add_func ("/merge/damage-stays-unknown", test_damage_stays_unknown);
  g_test_add_func ("/merge/damage-fails-a-budget", test_damage_fails_a_budget);
  g_test_add_func ("/merge/classes-differ", test_classes_differ);
  g_test_add_func ("/merge/refusals", test_refusals);
  g_test_add_func ("/merge/output", test_output);
  return g_test_run ();
}
