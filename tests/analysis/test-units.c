#include "config.h"

#include "output/units.h"
#include "support/test-support.h"

static void
assert_text (HecText actual, const char *expected)
{
  g_assert_cmpstr (actual.text, ==, expected);
}

static void
test_format (void)
{
  assert_text (hec_format_duration (0), "0 ns");
  assert_text (hec_format_duration (999), "999 ns");
  assert_text (hec_format_duration (9996), "10.0 µs");
  assert_text (hec_format_duration (999999), "1.00 ms");
  assert_text (hec_format_duration (50143839), "50.1 ms");
  assert_text (hec_format_duration (7200 * HEC_SECOND), "7200 s");
  assert_text (hec_format_duration (HEC_NONE), "–");
  assert_text (hec_format_bytes (39600000), "39.6 MB");
  assert_text (hec_format_bytes (G_MAXINT64), "9.22 EB");
  assert_text (hec_format_count (999), "999");
  assert_text (hec_format_count (1048969), "1,048,969");
  assert_text (hec_format_percent (58.66), "58.7%");
  assert_text (hec_format_percent (HEC_NONE), "–");
}

static void
test_format_time (void)
{
  assert_text (hec_format_time (334693863, 10 * HEC_US), "334.69 ms");
  assert_text (hec_format_time (334693863, 20 * HEC_MS), "335 ms");
  assert_text (hec_format_time (0, 20 * HEC_MS), "0 ms");
  assert_text (hec_format_time (1005 * HEC_MS, 5 * HEC_MS), "1.005 s");
  assert_text (hec_format_time (100000000 * HEC_SECOND + 1, 0), "100000000.000000001 s");
}

static void
test_parse_time (void)
{
  static const struct
  {
    const char *text;
    HecTime time;
  } cases[] = {
    { "1.5s", 1500 * HEC_MS },
    { "250ms", 250 * HEC_MS },
    { "30us", 30000 },
    { "30\u00b5s", 30000 },
    { "30\u03bcs", 30000 },
    { "1200ns", 1200 },
    { ".5 ms", 500000 },
    { "334.693863ms", 334693863 },
    { "5", HEC_NONE },
    { "", HEC_NONE },
    { "ms", HEC_NONE },
    { "-1s", HEC_NONE },
    { "1,5s", HEC_NONE },
    { "1e3ms", HEC_NONE },
    { "99999999999999999999s", HEC_NONE },
    { "1\xff", HEC_NONE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      HecTime time = HEC_NONE;
      gboolean parsed = hec_parse_time (cases[i].text, &time, &error);

      g_assert_cmpint (time, ==, cases[i].time);
      g_assert_cmpint (parsed, ==, time != HEC_NONE);
      g_assert_cmpint (parsed, ==, error == NULL);
    }
}

static void
test_printable (void)
{
  static const char raw[] = "a\nb\033[2J\0\xff\xc2\x9b日本\xe2\x82";
  g_autofree char *text = hec_printable (raw, sizeof raw - 1);

  g_assert_cmpstr (text, ==, "a\\nb\\x1b[2J\\x00\ufffd\\x9b日本\ufffd\ufffd");
  g_assert_cmpuint (hec_text_width ("a日本e\u0301"), ==, 6);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/units/format", test_format);
  g_test_add_func ("/units/format-time", test_format_time);
  g_test_add_func ("/units/parse-time", test_parse_time);
  g_test_add_func ("/units/printable", test_printable);
  return g_test_run ();
}
