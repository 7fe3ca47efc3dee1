#include "config.h"

#include "import/support.h"

#define N_RUNS 20 /* On each of two capabilities. */

typedef struct
{
  const char *path;
  guint64 n_events;
  HecTime last;
  HecTime running;
} Reference;

static void
put_number (GByteArray *bytes, guint64 value, guint size)
{
  value = GUINT64_TO_BE (value);
  g_byte_array_append (bytes, (guint8 *) (&value + 1) - size, size);
}

static void
put_tag (GByteArray *bytes, const char *tag)
{
  g_byte_array_append (bytes, (const guint8 *) tag, 4);
}

/* Either way the header declares thread ids of 8 bytes. @ends gets the offset after each event. */
static GByteArray *
make_log (guint thread_size, guint ends[4 * N_RUNS])
{
  static const guint8 types[][2] = { { 0, 10 }, { 1, 10 }, { 2, 12 }, { 9, 2 }, { 10, 2 } };
  GByteArray *bytes = g_byte_array_new ();

  g_byte_array_append (bytes, (const guint8 *) "hdrbhetb", 8);
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    {
      put_tag (bytes, "etb");
      put_number (bytes, types[i][0], 2);
      put_number (bytes, types[i][1], 2);
      put_number (bytes, 0, 8);
      put_tag (bytes, "ete");
    }
  g_byte_array_append (bytes, (const guint8 *) "hetehdredatb", 12);

  for (guint i = 0; i < 4 * N_RUNS; i++)
    {
      guint capability = i / (2 * N_RUNS), step = i % (2 * N_RUNS);

      put_number (bytes, i % 2 == 0 ? HEC_EVENT_RUN_THREAD : HEC_EVENT_STOP_THREAD, 2);
      put_number (bytes, (step + 1) * HEC_MS, 8);
      put_number (bytes, capability, 2);
      put_number (bytes, 7 + capability, thread_size);
      if (i % 2 == 1)
        put_number (bytes, 3, 2);
      ends[i] = bytes->len;
    }
  put_number (bytes, 0xFFFF, 2);
  return bytes;
}

static void
test_width (gconstpointer thread_size)
{
  guint ends[4 * N_RUNS];
  g_autoptr (GByteArray) bytes = make_log (GPOINTER_TO_UINT (thread_size), ends);
  g_autoptr (GByteArray) compressed = g_byte_array_new ();

  append_gzip (compressed, (const char *) bytes->data, bytes->len);
  put_bytes ("old.eventlog.gz", compressed->data, compressed->len);

  g_autoptr (HecLog) log = load_file ("old.eventlog.gz");
  g_autofree char *stops = list_events (log, HEC_EVENT_STOP_THREAD);
  g_assert_cmpuint (log->n_events, ==, G_N_ELEMENTS (ends));
  g_assert_cmpuint (log->problems->len, ==, 0);
  g_assert_cmpint (time_in (log, 1, HEC_STATE_RUNNING), ==, N_RUNS * HEC_MS);
  g_assert_true (g_str_has_prefix (stops, "0 2000 7 3\n1 2000 8 3\n"));
}

static void
test_cuts (gconstpointer thread_size)
{
  guint ends[4 * N_RUNS], n_whole = 2;
  g_autoptr (GByteArray) bytes = make_log (GPOINTER_TO_UINT (thread_size), ends);

  for (guint cut = ends[1]; cut < bytes->len; cut += cut < ends[4] ? 1 : 11)
    {
      g_autofree char *where = NULL;

      while (n_whole < G_N_ELEMENTS (ends) && ends[n_whole] <= cut)
        n_whole++;
      where = g_strdup_printf ("byte %u:", ends[n_whole - 1]);
      put_bytes ("old.eventlog", bytes->data, cut);

      g_autoptr (HecLog) log = load_file ("old.eventlog");
      g_assert_cmpuint (log->n_events, ==, n_whole);
      assert_problem (log, HEC_PROBLEM_TRUNCATED, where);
    }
}

static void
test_garbage (void)
{
  guint ends[4 * N_RUNS];
  g_autoptr (GByteArray) bytes = make_log (4, ends);

  memset (bytes->data + ends[9], 0xAB, ends[11] - ends[9]);
  put_bytes ("old.eventlog", bytes->data, bytes->len);

  g_autoptr (HecLog) log = load_file ("old.eventlog");
  g_assert_cmpuint (log->n_events, ==, G_N_ELEMENTS (ends) - 2);
  assert_problem (log, HEC_PROBLEM_GARBAGE, "34");
}

static void
test_reference (gconstpointer data)
{
  const Reference *expected = data;
  g_autoptr (HecLog) log = test_load_reference (expected->path);
  HecTime running = 0;

  if (log == NULL)
    return;
  for (guint id = 0; id < log->capabilities->len; id++)
    running += time_in (log, id, HEC_STATE_RUNNING);
  g_assert_cmpuint (log->n_events, ==, expected->n_events);
  g_assert_cmpint (log->range.to, ==, expected->last);
  g_assert_cmpint (running, ==, expected->running);
  g_assert_cmpuint (log->problems->len, ==, 0);
}

int
main (int argc, char **argv)
{
  static const Reference parfib = { "public/parfib-2009.eventlog", 242, 111917000, 106699000 };
  static const Reference soda = { "public/soda7-2009.eventlog", 183487, 3495959000, 7975591000 };

  test_init (&argc, &argv);
  g_test_add_data_func ("/ghc-2009/narrow", GUINT_TO_POINTER (4), test_width);
  g_test_add_data_func ("/ghc-2009/wide", GUINT_TO_POINTER (8), test_width);
  g_test_add_data_func ("/ghc-2009/narrow-cuts", GUINT_TO_POINTER (4), test_cuts);
  g_test_add_data_func ("/ghc-2009/wide-cuts", GUINT_TO_POINTER (8), test_cuts);
  g_test_add_func ("/ghc-2009/garbage", test_garbage);
  g_test_add_data_func ("/ghc-2009/parfib", &parfib, test_reference);
  g_test_add_data_func ("/ghc-2009/soda7", &soda, test_reference);
  return g_test_run ();
}
