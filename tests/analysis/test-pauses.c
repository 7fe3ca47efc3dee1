#include "config.h"

#include "analysis/names.h"
#include "analysis/pauses.h"
#include "support/test-support.h"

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

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/pauses/longest", test_longest);
  g_test_add_func ("/pauses/row-leads-to-its-pause", test_row_leads_to_its_pause);
  g_test_add_func ("/pauses/last-to-stop", test_last_to_stop);
  g_test_add_func ("/pauses/nobody-is-blamed", test_nobody_is_blamed_without_scheduler_events);
  return g_test_run ();
}
