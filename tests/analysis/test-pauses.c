#include "config.h"

#include "analysis/gc/pauses.h"
#include "support/raw-log.h"
#include "support/test-support.h"
#include "words/names.h"

static HecCell
cell_of (const HecTable *table, gsize row, const char *key)
{
  gint column = hec_table_find_column (table, key);

  g_assert_cmpint (column, !=, HEC_NONE);
  return hec_table_get_cell (table, row, column);
}

static void
test_longest (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  const HecCollection *longest = hec_pauses_find_longest (log, log->range, 1);
  g_autofree char *description = hec_collection_describe (longest);

  g_assert_cmpint (longest->request, ==, 334693863);
  g_assert_cmpstr (description, ==, "gen 1 · 50.1 ms · 39.6 MB copied");
  g_assert_nonnull (hec_pauses_find_longest (log, log->range, 183));
  g_assert_null (hec_pauses_find_longest (log, log->range, 184));
  g_assert_null (hec_pauses_find_longest (log, (HecRange){ 340 * HEC_MS, 380 * HEC_MS }, 1));
}

static void
test_row_leads_to_its_pause (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  g_autoptr (HecTable) table = hec_pauses_table_new (log, (HecRange){ 334693863, HEC_SECOND });
  HecPlace place;

  g_assert_true (hec_table_get_place (table, 0, &place));
  g_assert_cmpint (place.range.from, ==, 334693863);
  g_assert_cmpint (hec_range_length (place.range), ==, 10255 + 50133584);
}

static void
test_last_to_stop (void)
{
  static const HecTime sync_ms[] = { 161, 111, 54 };
  g_autoptr (HecLog) log = test_load_reference ("ghc-9.0/slow-sync.eventlog");
  if (log == NULL)
    return;

  g_autoptr (HecTable) table = hec_pauses_table_new (log, log->range);
  g_autoptr (HecTable) sorted = hec_table_sort_worst_first (table, NULL);
  for (gsize row = 0; row < G_N_ELEMENTS (sync_ms); row++)
    {
      g_assert_cmpint (ABS (cell_of (sorted, row, "sync_ns").number - sync_ms[row] * HEC_MS), <,
                       HEC_MS);
      g_assert_true (cell_of (sorted, row, "last_to_stop.label").known);
      g_assert_cmpstr (cell_of (sorted, row, "last_to_stop.label").text, ==, "checksum");
    }
}

static void
test_nobody_is_blamed_without_scheduler_events (void)
{
  g_autoptr (HecLog) log = test_load_reference ("ghc-9.0/gc-only.eventlog");
  if (log == NULL)
    return;

  g_autoptr (HecTable) table = hec_pauses_table_new (log, log->range);
  g_assert_cmpuint (hec_table_get_n_rows (table), ==, 171);
  g_assert_false (cell_of (table, 5, "last_to_stop.capability").known);
}

#define N_CAPABILITIES 40
#define N_COLLECTIONS 1500
#define PERIOD 1000

/* In each period a few capabilities may run, or none, and then capability 0 collects. */
static void
test_last_to_stop_among_idle (void)
{
  g_autoptr (GByteArray) bytes = raw_log_new ();
  struct
  {
    gint capability;
    HecTime stop;
  } last[N_COLLECTIONS] = { 0 };

  for (int capability = 0; capability < N_CAPABILITIES; capability++)
    {
      gsize block = raw_block_begin (bytes, capability, 0);

      for (int i = 0; i < N_COLLECTIONS; i++)
        {
          HecTime begin = (HecTime) i * PERIOD;
          HecTime stop =
              begin + 100 + (HecTime) g_test_rand_int_range (0, 10) * N_CAPABILITIES + capability;

          if (g_test_rand_int_range (0, 3 + capability * capability) == 0)
            {
              raw_run (bytes, 100 + capability, begin + 50, stop);
              if (stop > last[i].stop)
                {
                  last[i].capability = capability;
                  last[i].stop = stop;
                }
            }
          if (capability == 0)
            {
              raw_event (bytes, HEC_EVENT_GC_START, begin + 600, "");
              raw_event (bytes, HEC_EVENT_GC_END, begin + 900, "");
              raw_gc_stats (bytes, begin + 901, 0, 8);
            }
        }
      raw_block_end (bytes, block, (HecTime) N_COLLECTIONS * PERIOD);
    }
  raw_log_end (bytes);

  g_autoptr (HecLog) log = raw_load (bytes);
  g_autoptr (HecTable) table = hec_pauses_table_new (log, (HecRange){ 7 * PERIOD, HEC_SECOND });
  g_assert_cmpuint (hec_table_get_n_rows (table), ==, N_COLLECTIONS - 7);
  for (gsize i = N_COLLECTIONS; i-- > 7;)
    {
      HecCell thread = cell_of (table, i - 7, "last_to_stop.thread");

      g_assert_cmpint (thread.known, ==, last[i].stop > 0);
      if (thread.known)
        g_assert_cmpint (thread.number, ==, 100 + last[i].capability);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/pauses/longest", test_longest);
  g_test_add_func ("/pauses/row-leads-to-its-pause", test_row_leads_to_its_pause);
  g_test_add_func ("/pauses/last-to-stop", test_last_to_stop);
  g_test_add_func ("/pauses/last-to-stop-among-idle", test_last_to_stop_among_idle);
  g_test_add_func ("/pauses/nobody-is-blamed", test_nobody_is_blamed_without_scheduler_events);
  return g_test_run ();
}
