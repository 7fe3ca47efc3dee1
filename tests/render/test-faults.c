/* Logs that are easy to draw wrongly. Their right answers are in tests/logs/README.md. */
#include "config.h"

#include "reading.h"

static void
test_key_has_locations (void)
{
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_reference ("faults/hi-growth-9.10.eventlog"), NULL);
  reading_assert_shows (&reading, "heap-profile", "main · Grow.hs:8:53-73");
}

/* The counters are posted only at collections, but a program that is stopped allocates nothing. */
static void
test_nothing_is_allocated_in_a_pause (void)
{
  const HecRange inside_longest_pause = { 340 * HEC_MS, 380 * HEC_MS };
  g_auto (Reading) reading = { 0 };

  reading_init (&reading, test_load_sample (), NULL);
  g_assert_cmpfloat (reading_measure (&reading, "allocation", reading.theme.allocation).area, >, 0);
  hec_viewport_show (&reading.view, inside_longest_pause);
  g_assert_cmpfloat (reading_measure (&reading, "allocation", reading.theme.allocation).area, ==,
                     0);
}

/* The window's banner and a picture's subtitle lead with this problem. */
static void
test_greatest_loss_leads (void)
{
  g_autoptr (HecLog) log = test_load_reference ("faults/torn-plateau.eventlog");

  g_assert_cmpuint (log->problems->len, ==, 3);
  g_assert_cmpint (hec_problems_find_worst (log->problems)->offset, ==, 231208);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/faults/key-has-locations", test_key_has_locations);
  g_test_add_func ("/faults/nothing-is-allocated-in-a-pause", test_nothing_is_allocated_in_a_pause);
  g_test_add_func ("/faults/greatest-loss-leads", test_greatest_loss_leads);
  return g_test_run ();
}
