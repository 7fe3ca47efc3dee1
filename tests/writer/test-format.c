/* What the writer writes: exact bytes, and ghc-events' reading of them. */
#include "writer/every-event.h"
#include "writer/support.h"

#include <errno.h>
#include <unistd.h>

#define assert_payload(event, literal)                                                             \
  g_assert_cmpmem ((event)->payload, (event)->size, literal, sizeof (literal) - 1)

static void
test_exact_bytes (void)
{
  /* clang-format off */
  static const char expected[] =
    "hdrb" "hetb"
    "etb\0" "\0\x01" "\0\x04"   "\0\0\0\x03" "Run"          "\0\0\0\0" "ete\0"
    "etb\0" "\0\x12" "\0\x0e"   "\0\0\0\x0c" "Block marker" "\0\0\0\0" "ete\0"
    "etb\0" "\x03\xe8" "\xff\xff" "\0\0\0\x04" "Mine" "\0\0\0\x06" "\0\x01\0\x02\0\x13" "ete\0"
    "hete" "hdre" "datb"
    "\0\x12" "\0\0\0\0\0\0\0\x09" "\0\0\0\x24" "\0\0\0\0\0\0\0\x09" "\xff\xff"
    "\x03\xe8" "\0\0\0\0\0\0\0\x09" "\0\0"
    "\0\x12" "\0\0\0\0\0\0\x01\x02" "\0\0\0\x34" "\x01\x02\x03\x04\x05\x06\x07\x08" "\x01\x03"
    "\0\x01" "\0\0\0\0\0\0\x01\x02" "\x0a\x0b\x0c\x0d"
    "\x03\xe8" "\x01\x02\x03\x04\x05\x06\x07\x08" "\0\x02" "hi"
    "\xff\xff";
  /* clang-format on */
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  HecscopeWriter *log = hecscope_writer_new (HECSCOPE_NO_BUILTIN_TYPES);
  HecscopeCap *cap = hecscope_writer_get_cap (log, 0x103);

  g_assert_cmpint (hecscope_writer_declare_type (log, 1, "Run", 4, HECSCOPE_NO_BASE), ==, 0);
  unsigned mine = hecscope_writer_add_type (log, "Mine", HECSCOPE_VARIABLE_SIZE, 19);
  hecscope_writer_start_callback (log, append_bytes, bytes);
  hecscope_writer_set_time (log, 0x102);
  hecscope_thread_run (cap, 0x0A0B0C0D);
  hecscope_event_at (cap, mine, 0x0102030405060708, "hi", 2);
  hecscope_event_at (hecscope_writer_get_cap (log, HECSCOPE_GLOBAL), mine, 9, NULL, 0);
  g_assert_cmpint (hecscope_writer_close (log), ==, 0);

  g_assert_cmpmem (bytes->data, bytes->len, expected, sizeof expected - 1);
}

static uint64_t
tick (void *data)
{
  return ++*(uint64_t *) data;
}

static void
test_every_event (void)
{
  if (!have_ghc_events ())
    return;

  g_autofree char *path = scratch_path ("every.eventlog");
  HecscopeWriter *log = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);
  uint64_t now = 0;
  hecscope_writer_set_clock (log, tick, &now);
  hecscope_writer_set_identifier (log, "test-1");
  hecscope_writer_set_arguments (log, 2, (char *[]){ (char *) "prog", (char *) "a b" });
  hecscope_writer_start_path (log, path);
  record_every_event (log);
  g_assert_cmpint (hecscope_writer_close (log), ==, 0);

  g_autofree char *shown = ghc_events_show (path);
  g_autoptr (GRegex) times = g_regex_new ("^[0-9]+: ", G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *lines = g_regex_replace (times, shown, -1, 0, "", 0, NULL);
  g_autofree char *expected_path = g_test_build_filename (G_TEST_DIST, "every-event.txt", NULL);
  g_autofree char *expected = NULL;
  g_assert_true (g_file_get_contents (expected_path, &expected, NULL, NULL));
  g_assert_cmpstr (lines, ==, g_strchomp (expected));
}

static void
test_process (void)
{
  g_autofree char *path = scratch_path ("process.eventlog");
  gint64 before = g_get_real_time () / G_USEC_PER_SEC;
  g_assert_cmpint (hecscope_writer_close (hecscope_writer_open (path)), ==, 0);

  g_autoptr (ParsedLog) log = parse_file (path);
  g_assert_true (log->complete);
  g_assert_cmpmem (nth_event (log, 29, 0)->payload + 4, 16, "hecscope-writer-", 16);
  g_assert_cmpstr ((const char *) nth_event (log, 30, 0)->payload + 4, ==, g_get_prgname ());
  g_assert_cmpuint (big_endian (nth_event (log, 32, 0)->payload + 4, 4), ==, getpid ());
  g_assert_cmpuint (big_endian (nth_event (log, 33, 0)->payload + 4, 4), ==, getppid ());
  g_assert_cmpuint (big_endian (nth_event (log, 43, 0)->payload + 4, 8), >=, before);
  g_assert_cmpuint (big_endian (nth_event (log, 43, 0)->payload + 4, 8), <=,
                    g_get_real_time () / G_USEC_PER_SEC);
  g_assert_cmpuint (count_events (log, 31), ==, 0);
}

static void
test_replaced_types (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_AUTOMATIC_EVENTS);
  HecscopeCap *cap = hecscope_writer_add_cap (writer);

  hecscope_writer_declare_type (writer, 53, "Older", 50, HECSCOPE_NO_BASE);
  hecscope_writer_declare_type (writer, 2, "Older", 6, HECSCOPE_NO_BASE);
  hecscope_writer_declare_type (writer, 1, "Longer", 6, HECSCOPE_NO_BASE);
  hecscope_writer_remove_type (writer, 9);
  hecscope_writer_remove_type (writer, 59);
  hecscope_writer_start_callback (writer, append_bytes, bytes);
  hecscope_gc_stats (cap, &(HecscopeGcStats){ .copied = 7 });
  hecscope_thread_run (cap, 1);
  hecscope_thread_block_on (cap, 1, 2);
  hecscope_gc_start (cap);
  g_assert_cmpuint (hecscope_writer_get_dropped (writer), ==, 1);
  g_assert_cmpint (hecscope_writer_close (writer), ==, EINVAL);

  g_autoptr (ParsedLog) log = parse_bytes (bytes);
  g_assert_cmpuint (log->events->len, ==, 3);
  g_assert_cmpuint (nth_event (log, 53, 0)->size, ==, 50);
  g_assert_cmpuint (big_endian (nth_event (log, 53, 0)->payload + 42, 8), ==, 7);
  assert_payload (nth_event (log, 1, 0), "\0\0\0\1\0\0");
  assert_payload (nth_event (log, 2, 0), "\0\0\0\1\0\x08");
  g_assert_cmpint (log->sizes[9], ==, -1);
  g_assert_cmpint (log->sizes[59], ==, 0);
}

static void
test_deep_stack (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  HecscopeWriter *writer = hecscope_writer_new (0);
  uint32_t stack[300] = { [0] = 5, [254] = 6 };

  hecscope_writer_start_callback (writer, append_bytes, bytes);
  hecscope_census_stack (writer, stack, G_N_ELEMENTS (stack), 1);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);

  g_autoptr (ParsedLog) log = parse_bytes (bytes);
  const ParsedEvent *event = nth_event (log, 163, 0);
  g_assert_cmpuint (event->size, ==, 10 + 255 * 4);
  g_assert_cmpmem (event->payload + 9, 5, "\xff\0\0\0\5", 5);
  g_assert_cmpuint (event->payload[event->size - 1], ==, 6);
}

/* Events of any size, on thousands of capabilities with tiny buffers, between random flushes. */
static void
test_round_trip (void)
{
  enum
  {
    N_CAPS = 3000,
    N_EVENTS = 20000,
    TYPE = 0xFFFE
  };
  static uint8_t noise[0xFFFF + N_EVENTS];
  static struct
  {
    unsigned cap;
    size_t size;
  } sent[N_EVENTS];
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_BUILTIN_TYPES);

  for (size_t i = 0; i < sizeof noise; i++)
    noise[i] = (uint8_t) g_test_rand_int ();
  hecscope_writer_declare_type (writer, TYPE, "Noise", HECSCOPE_VARIABLE_SIZE, HECSCOPE_NO_BASE);
  hecscope_writer_set_buffer_size (writer, 200);
  hecscope_writer_start_callback (writer, append_bytes, bytes);
  for (unsigned i = 0; i < N_EVENTS; i++)
    {
      sent[i].cap = HECSCOPE_GLOBAL - 20 * g_test_rand_int_range (0, i % 2 ? N_CAPS : 3);
      sent[i].size = i % 1000 == 0 ? 0xFFFF : g_test_rand_int_range (0, 100);
      HecscopeCap *cap = hecscope_writer_get_cap (writer, sent[i].cap);
      g_assert_cmpint (hecscope_event_at (cap, TYPE, i, noise + i, sent[i].size), ==, 0);
      if (g_test_rand_int_range (0, 500) == 0)
        hecscope_writer_flush (writer);
    }
  g_assert_cmpint (hecscope_writer_stop (writer), ==, 0);
  g_assert_cmpuint (hecscope_writer_get_written (writer), ==, N_EVENTS);
  hecscope_writer_close (writer);

  g_autoptr (ParsedLog) log = parse_bytes (bytes);
  g_autofree uint64_t *next_time = g_new0 (uint64_t, 0x10000);
  g_assert_cmpuint (log->events->len, ==, N_EVENTS);
  for (unsigned i = 0; i < N_EVENTS; i++)
    {
      const ParsedEvent *event = &g_array_index (log->events, ParsedEvent, i);
      g_assert_cmpuint (event->cap, ==, sent[event->time].cap);
      g_assert_cmpmem (event->payload, event->size, noise + event->time, sent[event->time].size);
      g_assert_cmpuint (event->time, >=, next_time[event->cap]);
      next_time[event->cap] = event->time + 1;
    }
}

static void
test_null_handle (void)
{
  g_autofree char *path = scratch_path ("never.eventlog");

  record_every_event (NULL);
  g_assert_null (hecscope_writer_open (NULL));
  g_assert_null (hecscope_writer_get_cap (NULL, HECSCOPE_GLOBAL));
  g_assert_cmpuint (hecscope_thread_create (NULL, "x"), ==, 0);
  g_assert_cmpint (hecscope_writer_set_buffer_size (NULL, 1), ==, 0);
  g_assert_cmpuint (hecscope_writer_add_type (NULL, "x", 0, HECSCOPE_NO_BASE), ==, 0);
  g_assert_cmpint (hecscope_writer_start_path (NULL, path), ==, 0);
  g_assert_cmpint (hecscope_event (NULL, 1, "", 0), ==, 0);
  g_assert_cmpint (hecscope_writer_flush (NULL), ==, 0);
  g_assert_cmpint (hecscope_writer_stop (NULL), ==, 0);
  g_assert_cmpint (hecscope_writer_close (NULL), ==, 0);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/writer/exact-bytes", test_exact_bytes);
  g_test_add_func ("/writer/every-event", test_every_event);
  g_test_add_func ("/writer/process", test_process);
  g_test_add_func ("/writer/replaced-types", test_replaced_types);
  g_test_add_func ("/writer/deep-stack", test_deep_stack);
  g_test_add_func ("/writer/round-trip", test_round_trip);
  g_test_add_func ("/writer/null-handle", test_null_handle);
  return g_test_run ();
}
