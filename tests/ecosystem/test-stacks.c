/* The samples of ghc-stack-profiler, in each of its layouts. */
#include "analysis/profiles/time-profile.h"
#include "cli/runner.h"
#include "ecosystem/support.h"

#define N_FUNCTIONS 5
#define N_SAMPLES 40
#define THREAD 7

typedef enum
{
  LAYOUT_0_2,
  LAYOUT_0_4,
  LAYOUT_0_5,
  N_LAYOUTS,
} Layout;

static void
assert_leaves (const char *name, gint64 all, gint64 in_a, gint64 in_b)
{
  g_autoptr (HecLog) log = sample_load (name);
  g_autoptr (HecTable) costs = report_table (log, "costs", NULL);

  g_assert_cmpint (fixture_cell (costs, "outer", "total_samples").number, ==, all);
  g_assert_cmpint (fixture_cell (costs, "main", "self_samples").number, ==, 0);
  g_assert_cmpint (fixture_cell (costs, "leafA", "self_samples").number, ==, in_a);
  g_assert_cmpint (fixture_cell (costs, "leafB", "self_samples").number, ==, in_b);
}

static void
test_samples (void)
{
  assert_leaves ("stack-profiler-0.2.eventlog", 52, 36, 12);
  assert_leaves ("stack-profiler-0.4.eventlog", 40, 29, 9);
}

static void
test_running_and_waiting (void)
{
  g_autoptr (HecLog) log = sample_load ("stack-profiler-0.5-layout.eventlog");
  g_autoptr (HecTable) costs = report_table (log, "costs", NULL);
  g_autoptr (HecTable) running = report_table (log, "costs", "by=running");

  g_assert_cmpint (column_sum (costs, "self_samples"), ==, 26);
  g_assert_cmpint (fixture_cell (costs, "asleep", "total_samples").number, ==, 8);
  g_assert_cmpint (fixture_cell (costs, "asleep", "running_samples").number, ==, 0);
  g_assert_cmpint (fixture_cell (costs, "innermost größe", "self_samples").number, ==, 1);
  g_assert_cmpstr (text_at (running, 0, "label"), ==, "crunch");
}

static void
append_number (GByteArray *message, guint64 number, guint size)
{
  number = GUINT64_TO_BE (number);
  g_byte_array_append (message, (const guint8 *) &number + sizeof number - size, size);
}

/* Writes @n of @frames, which are the addresses of info tables, as one message. */
static void
write_part (HecscopeCap *cap, Layout layout, const guint *frames, guint n, gboolean is_last)
{
  g_autoptr (GByteArray) message = g_byte_array_new ();

  append_number (message, is_last ? 0xFFCA : 0xFFCB, 2);
  append_number (message, 0, 4);
  append_number (message, THREAD, layout == LAYOUT_0_5 ? 8 : 4);
  append_number (message, n, 2);
  for (guint i = 0; i < n; i++)
    {
      append_number (message, 1, 1);
      append_number (message, frames[i], 8);
    }
  hecscope_binary_message (cap, message->data, message->len);
}

/* Writes a random stack under the function 0, in two parts. Returns: its innermost function */
static guint
write_sample (HecscopeCap *cap, Layout layout)
{
  guint frames[8] = { 0 };
  guint n = g_test_rand_int_range (2, G_N_ELEMENTS (frames));
  guint split = g_test_rand_int_range (0, (gint32) n);

  for (guint i = 1; i < n; i++)
    frames[layout == LAYOUT_0_2 ? n - 1 - i : i] = g_test_rand_int_range (1, N_FUNCTIONS);
  if (split > 0)
    write_part (cap, layout, frames, split, FALSE);
  write_part (cap, layout, frames + split, n - split, TRUE);
  return frames[layout == LAYOUT_0_2 ? 0 : n - 1];
}

static void
test_random_stacks (void)
{
  for (guint round = 0; round < 10 * N_LAYOUTS; round++)
    {
      HecscopeWriter *writer = fixture_start ();
      HecscopeCap *cap = hecscope_writer_get_cap (writer, 0);
      guint leaves[N_SAMPLES];

      for (guint i = 0; i < N_SAMPLES; i++)
        {
          hecscope_writer_set_time (writer, i + 1);
          leaves[i] = write_sample (cap, round % N_LAYOUTS);
        }

      /* This one counts three frames, and has none. */
      hecscope_binary_message (cap, "\xFF\xCA\0\0\0\0\0\0\0\7\0\3", 12);

      g_autoptr (HecLog) log = fixture_finish (writer);
      g_autoptr (HecTimeProfile) profile = hec_time_profile_load (log, NULL, NULL);

      g_assert_cmpuint (profile->samples->len, ==, N_SAMPLES);
      g_assert_cmpuint (profile->n_damaged, ==, 1);
      g_assert_false (profile->knows_running);
      for (guint i = 0; i < N_SAMPLES; i++)
        {
          const HecTimeSample *sample = &g_array_index (profile->samples, HecTimeSample, i);
          g_autofree char *address = g_strdup_printf ("0x%x", leaves[i]);

          g_assert_cmpstr (hec_time_profile_centre (profile, sample->stack)->label, ==, address);
          g_assert_cmpuint (sample->thread, ==, THREAD);
        }
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/stacks/samples", test_samples);
  g_test_add_func ("/stacks/running-and-waiting", test_running_and_waiting);
  g_test_add_func ("/stacks/random", test_random_stacks);
  return g_test_run ();
}
