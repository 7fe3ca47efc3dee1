/* Traces that were saved another way, cut or damaged. */
#include "config.h"

#include "base/input-limits.h"
#include "import/support.h"

/* Of PE 0 in the samples. */
#define RING_BUSY 25608000
#define RING_IDLE 39040000
#define PROJECTOR_BUSY 27493000
#define PROJECTOR_IDLE 27440000

static void
replace_in (const char *name, const char *old, const char *new, guint limit)
{
  g_autofree char *text = get_text (name);
  g_autoptr (GString) changed = g_string_new (text);

  g_assert_cmpuint (g_string_replace (changed, old, new, limit), >, 0);
  put_text (name, changed->str);
}

static void
save_as_on_windows (const char *name)
{
  g_autofree char *text = NULL;
  g_autofree char *marked = NULL;

  replace_in (name, "\n", "\r\n\r\n \t\r\n", 0);
  text = get_text (name);
  marked = g_strconcat ("\xEF\xBB\xBF\r\n", g_strchomp (text), NULL);
  put_text (name, marked);
}

static void
assert_figures (const HecLog *log, HecTime busy, HecTime idle)
{
  g_assert_cmpint (time_in (log, 0, HEC_STATE_RUNNING), ==, busy);
  g_assert_cmpint (time_in (log, 0, HEC_STATE_IDLE), ==, idle);
}

static void
test_projections_from_windows (void)
{
  copy_sample ("projections-v11-ring");
  save_as_on_windows ("ring.0.log");
  save_as_on_windows ("ring.sts");

  g_autoptr (HecLog) log = load_file ("ring.0.log");
  g_assert_cmpuint (log->problems->len, ==, 0);
  g_assert_cmpstr (hec_log_thread_label (log, 153), ==, "Tile::step(int s)");
  assert_figures (log, RING_BUSY, RING_IDLE);
}

static void
test_projector_from_windows (void)
{
  copy_sample ("projector-ring");
  save_as_on_windows ("ring.0.charm.log");
  save_as_on_windows ("ring.0.machine.log");
  save_as_on_windows ("ring.ptc");
  replace_in ("ring.1.charm.log", "\n", "\r", 0);

  g_autoptr (HecLog) log = load_file ("ring.ptc");
  g_assert_cmpuint (log->problems->len, ==, 0);
  assert_figures (log, PROJECTOR_BUSY, PROJECTOR_IDLE);
}

static void
check_cuts (const char *sample, const char *name, HecTime busy, HecTime idle)
{
  copy_sample (sample);
  g_autofree char *text = get_text (name);
  gint size = (gint) strlen (text);

  for (gint i = 0; i < 30; i++)
    {
      gint cut = i < 8 ? size - 2 - i : g_test_rand_int_range (size / 2, size - 2);

      put_bytes (name, text, cut);
      g_autoptr (HecLog) log = load_file (name);
      assert_problem (log, HEC_PROBLEM_TRUNCATED, name);
      g_assert_cmpint (time_in (log, 0, HEC_STATE_RUNNING), <=, busy);
      g_assert_cmpint (time_in (log, 0, HEC_STATE_RUNNING), >, busy / 4);
      g_assert_cmpint (time_in (log, 0, HEC_STATE_IDLE), <=, idle);
      g_assert_cmpint (time_in (log, 0, HEC_STATE_UNKNOWN), >, 0);
    }
}

static void
test_cut_projections (void)
{
  check_cuts ("projections-v11-ring", "ring.0.log", RING_BUSY, RING_IDLE);
}

static void
test_cut_projector (void)
{
  check_cuts ("projector-ring", "ring.0.charm.log", PROJECTOR_BUSY, PROJECTOR_IDLE);
}

static void
test_cut_between_lines (void)
{
  copy_sample ("projector-ring");
  g_autofree char *text = get_text ("ring.0.machine.log");
  put_bytes ("ring.0.machine.log", text, strchr (text + strlen (text) / 2, '\n') + 1 - text);

  g_autoptr (HecLog) log = load_file ("ring.ptc");
  assert_problem (log, HEC_PROBLEM_TRUNCATED, "ring.0.machine.log");
  g_assert_cmpint (time_in (log, 0, HEC_STATE_RUNNING), ==, PROJECTOR_BUSY);
  g_assert_cmpint (time_in (log, 0, HEC_STATE_UNKNOWN), >=,
                   PROJECTOR_IDLE - time_in (log, 0, HEC_STATE_IDLE));
}

static void
check_bad_line (const char *line, HecProblemKind kind, const char *text)
{
  copy_sample ("projections-v11-ring");
  replace_in ("ring.0.log", "16 26406 0", line, 1);

  g_autoptr (HecLog) log = load_file ("ring.sts");
  assert_problem (log, kind, text);
  assert_figures (log, RING_BUSY, RING_IDLE);
}

static void
test_bad_lines (void)
{
  g_autofree char *endless = g_strnfill ((gsize) 3 * HEC_MAX_LINE_LENGTH, '1');

  check_bad_line ("16 2x406 0", HEC_PROBLEM_GARBAGE, "Line 4 of “ring.0.log”");
  check_bad_line ("16 99999999999999999999999 0", HEC_PROBLEM_GARBAGE, "Line 4");
  check_bad_line ("16 96406 0", HEC_PROBLEM_TIMESTAMP, "line 4");
  check_bad_line ("16 6406 0", HEC_PROBLEM_TIMESTAMP, "line 4");
  check_bad_line (endless, HEC_PROBLEM_LIMIT, "Line 4");
}

/* Returns: (transfer full): PE 0's log, which it removes, in two members that part within a line */
static GByteArray *
compress_log (void)
{
  GByteArray *bytes = g_byte_array_new ();

  copy_sample ("projections-v11-ring");
  g_autofree char *text = get_text ("ring.0.log");
  append_gzip (bytes, text, 1001);
  append_gzip (bytes, text + 1001, strlen (text + 1001));
  remove_file ("ring.0.log");
  return bytes;
}

static void
test_gzip (void)
{
  g_autoptr (GByteArray) bytes = compress_log ();

  put_bytes ("ring.0.log.gz", bytes->data, bytes->len);
  g_autoptr (HecLog) whole = load_file ("ring.0.log.gz");
  g_assert_cmpuint (whole->problems->len, ==, 0);
  assert_figures (whole, RING_BUSY, RING_IDLE);

  put_bytes ("ring.0.log.gz", bytes->data, bytes->len * 3 / 4);
  g_autoptr (HecLog) cut = load_file ("ring.0.log.gz");
  assert_problem (cut, HEC_PROBLEM_TRUNCATED, "ring.0.log.gz");
  g_assert_cmpint (time_in (cut, 0, HEC_STATE_RUNNING), >, RING_BUSY / 2);

  bytes->data[bytes->len - 6] ^= 1;
  put_bytes ("ring.0.log.gz", bytes->data, bytes->len);
  g_autoptr (HecLog) damaged = load_file ("ring.0.log.gz");
  assert_problem (damaged, HEC_PROBLEM_GARBAGE, "ring.0.log.gz");
  g_assert_cmpint (time_in (damaged, 0, HEC_STATE_RUNNING), >, RING_BUSY / 10 * 9);
}

static void
test_gzip_bomb (void)
{
  g_autofree char *blanks = g_strnfill (1 << 20, ' ');
  g_autoptr (GByteArray) member = g_byte_array_new ();
  g_autoptr (GByteArray) bytes = compress_log ();

  append_gzip (member, blanks, 1 << 20);
  for (guint i = 0; i < 1000; i++)
    g_byte_array_append (bytes, member->data, member->len);
  put_bytes ("ring.0.log.gz", bytes->data, bytes->len);
  assert_refused ("ring.sts", HEC_ERROR_LIMIT, "“ring.0.log.gz” expands");
}

static void
test_empty_and_binary (void)
{
  copy_sample ("projections-v11-ring");
  put_text ("ring.1.log", "");
  g_autoptr (HecLog) empty = load_file ("ring.1.log");
  assert_problem (empty, HEC_PROBLEM_TRUNCATED, "ring.1.log");
  g_assert_cmpint (time_in (empty, 1, HEC_STATE_IDLE), ==, 0);

  put_bytes ("ring.1.log", "\6\1\0\0\0\0\0\0\0", 9);
  g_autoptr (HecLog) binary = load_file ("ring.1.log");
  assert_problem (binary, HEC_PROBLEM_MISSING_FILE, "+binary-trace");
}

static void
test_random_damage (void)
{
  copy_sample ("projector-ring");
  for (guint i = 0; i < 40; i++)
    {
      const char *name =
          (const char *[]){ "ring.sts", "ring.1.charm.log", "ring.1.machine.log" }[i % 3];
      g_autofree char *text = get_text (name);

      for (guint k = 0; k < 5; k++)
        text[g_test_rand_int_range (0, (gint) strlen (text))] =
            "09 -.\n\"\xff"[g_test_rand_int_range (0, 8)];
      put_text (name, text);

      g_autoptr (HecLog) log = load_file ("ring.ptc");
      assert_figures (log, PROJECTOR_BUSY, PROJECTOR_IDLE);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/charm/damage/projections-from-windows", test_projections_from_windows);
  g_test_add_func ("/charm/damage/projector-from-windows", test_projector_from_windows);
  g_test_add_func ("/charm/damage/cut-projections", test_cut_projections);
  g_test_add_func ("/charm/damage/cut-projector", test_cut_projector);
  g_test_add_func ("/charm/damage/cut-between-lines", test_cut_between_lines);
  g_test_add_func ("/charm/damage/bad-lines", test_bad_lines);
  g_test_add_func ("/charm/damage/gzip", test_gzip);
  g_test_add_func ("/charm/damage/gzip-bomb", test_gzip_bomb);
  g_test_add_func ("/charm/damage/empty-and-binary", test_empty_and_binary);
  g_test_add_func ("/charm/damage/random", test_random_damage);
  return g_test_run ();
}
