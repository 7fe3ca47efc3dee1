#include "analysis/profiles/heap-bands.h"
#include "profiles/fixture.h"
#include "writer/generator.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define EVERYTHING ((HecRange){ 0, HEC_TIME_MAX })

/* Finds the band with the greatest rise. Returns: %FALSE if none grows */
static gboolean
find_growth (const HecHeapProfile *profile, HecBandStats *stats)
{
  g_autoptr (GArray) all = hec_heap_profile_measure (profile, EVERYTHING);

  *stats = (HecBandStats){ 0 };
  for (guint i = 0; i < all->len; i++)
    {
      const HecBandStats *each = &g_array_index (all, HecBandStats, i);

      if (each->rise_to.value - each->rise_from.value >
          stats->rise_to.value - stats->rise_from.value)
        *stats = *each;
    }
  return stats->rise_to.value > stats->rise_from.value;
}

/* Takes @log. */
static HecHeapProfile *
load (HecLog *log)
{
  HecHeapProfile *profile = hec_heap_profile_load (log, NULL, NULL);

  g_assert_nonnull (profile);
  hec_log_unref (log);
  return profile;
}

static const HecBand *
find_band (const HecHeapProfile *profile, const char *label)
{
  for (guint i = 0; i < profile->bands->len; i++)
    if (g_str_equal (hec_heap_profile_band (profile, i)->label, label))
      return hec_heap_profile_band (profile, i);
  g_error ("There is no band “%s”", label);
}

static const HecCensus *
get_census (const HecHeapProfile *profile, guint process, guint index)
{
  const GArray *censuses = hec_heap_profile_censuses (profile, process);

  g_assert_cmpuint (index, <, censuses->len);
  return &g_array_index (censuses, HecCensus, index);
}

/* An .hp file numbers each stack, and cuts long ones short: "(300)tokenise/main.ws/main...". */
static gboolean
has_hp_band (const HecHeapProfile *profile, const char *name, gint64 peak)
{
  const char *label = name[0] == '(' ? strchr (name, ')') + 1 : name;
  gsize length = g_str_has_suffix (label, "...") ? strlen (label) - 3 : G_MAXINT;

  for (guint i = 0; i < profile->bands->len; i++)
    if (strncmp (hec_heap_profile_band (profile, i)->label, label, length) == 0 &&
        hec_heap_profile_band (profile, i)->peak == peak)
      return TRUE;
  return FALSE;
}

static void
test_peaks_equal_hp (gconstpointer name)
{
  g_autofree char *hp_name = g_strdup_printf ("ghc-9.0/%s.hp", (const char *) name);
  g_autofree char *log_name = g_strdup_printf ("ghc-9.0/%s.eventlog", (const char *) name);
  g_auto (GStrv) lines = fixture_reference_lines (hp_name);
  g_autoptr (GHashTable) peaks = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iter;
  gpointer label, peak;

  if (lines == NULL)
    return;
  for (char **line = lines, *tab; *line != NULL; line++)
    if ((tab = strchr (*line, '\t')) != NULL)
      {
        gsize size = g_ascii_strtoull (tab + 1, NULL, 10);

        *tab = '\0';
        size = MAX (size, GPOINTER_TO_SIZE (g_hash_table_lookup (peaks, *line)));
        g_hash_table_insert (peaks, *line, GSIZE_TO_POINTER (size));
      }

  g_autoptr (HecHeapProfile) profile = load (test_load_reference (log_name));
  g_assert_cmpuint (profile->bands->len, ==, g_hash_table_size (peaks));
  g_assert_cmpuint (profile->n_incomplete, ==, 0);
  for (g_hash_table_iter_init (&iter, peaks); g_hash_table_iter_next (&iter, &label, &peak);)
    if (!has_hp_band (profile, label, (gint64) GPOINTER_TO_SIZE (peak)))
      g_test_fail_printf ("No band “%s” has the peak of the .hp file", (char *) label);
}

static void
test_leak_grows (void)
{
  HecLog *log = test_load_reference ("ghc-9.0/leak.eventlog");
  HecBandStats stats;

  if (log == NULL)
    return;

  g_autoptr (HecHeapProfile) profile = load (log);
  g_assert_cmpuint (hec_heap_profile_censuses (profile, 0)->len, ==, 70);
  g_assert_true (find_growth (profile, &stats));
  g_assert_cmpstr (hec_heap_profile_band (profile, stats.band)->label, ==, "THUNK");
  g_assert_cmpfloat_with_epsilon (stats.rise_to.value, 47.5e6, 0.05e6);
}

static void
test_info_table_lengths (gconstpointer name)
{
  HecLog *log = test_load_reference (name);

  if (log == NULL)
    return;

  g_autoptr (HecHeapProfile) profile = load (log);
  g_assert_cmpuint (profile->bands->len, ==, 2);
  g_assert_cmpint (find_band (profile, "total")->peak, ==, 2400);
  g_assert_cmpint (find_band (profile, "rows")->peak, ==, 800);
  g_assert_cmpstr (find_band (profile, "total")->location, ==, "Main.hs:7:3-20");
  g_assert_cmpstr (find_band (profile, "rows")->location, ==, "Main.hs:7:3-20");
}

static void
test_definitions_after_uses (void)
{
  HecscopeWriter *writer = fixture_start ();

  hecscope_census_begin (writer);
  hecscope_census_stack (writer, (guint32[]){ 1, 3 }, 2, 10);
  hecscope_census_stack (writer, (guint32[]){ 2, 3 }, 2, 20);
  hecscope_census_stack (writer, (guint32[]){ 99 }, 1, 30);
  hecscope_census_stack (writer, NULL, 0, 40);
  hecscope_census_label (writer, "0x4a10", 50);
  hecscope_census_label (writer, "0x4a20", 60);
  hecscope_census_end (writer);
  hecscope_cost_centre (writer, 1, "go", "A", "A.hs:1");
  hecscope_cost_centre (writer, 2, "go", "B", "B.hs:2");
  hecscope_cost_centre (writer, 3, "CAF", "Main", "<entire-module>");
  hecscope_info_table (writer, 0x4a10, "sat_info", 15, "Int", "", "C", "C.hs:3");

  g_autoptr (HecHeapProfile) profile = load (fixture_finish (writer));
  g_assert_cmpuint (profile->bands->len, ==, 6);
  g_assert_cmpstr (hec_heap_profile_band (profile, 0)->label, ==, "go/Main.CAF");
  g_assert_cmpstr (hec_heap_profile_band (profile, 1)->label, ==, "go/Main.CAF");
  g_assert_cmpstr (hec_heap_profile_band (profile, 1)->module, ==, "B");
  g_assert_cmpint (find_band (profile, "#99")->peak, ==, 30);
  g_assert_cmpint (find_band (profile, "MAIN")->peak, ==, 40);
  g_assert_cmpstr (find_band (profile, "sat_info")->location, ==, "C.hs:3");
  g_assert_cmpint (find_band (profile, "0x4a20")->peak, ==, 60);
}

static void
test_biography_times (void)
{
  HecscopeWriter *writer = fixture_start ();

  for (int i = 1; i <= 2; i++)
    {
      fixture_event (writer, 0, 1000 + 10 * i, 166, "88", 7, 300 - 100 * i);
      fixture_event (writer, 0, 1001 + 10 * i, 164, "18s", 0, i, "LAG");
      fixture_event (writer, 0, 1002 + 10 * i, 165, "8", 7);
    }

  g_autoptr (HecHeapProfile) profile = load (fixture_finish (writer));
  g_assert_cmpint (get_census (profile, 0, 0)->time, ==, 100);
  g_assert_cmpint (get_census (profile, 0, 0)->total, ==, 2);
  g_assert_cmpint (get_census (profile, 0, 1)->time, ==, 200);
}

static void
test_no_end_events (void)
{
  HecscopeWriter *writer = fixture_start ();

  for (int i = 1; i <= 2; i++)
    {
      hecscope_census_begin (writer);
      hecscope_census_label (writer, "Map", i);
      hecscope_census_label (writer, "Map", 10);
    }

  g_autoptr (HecHeapProfile) profile = load (fixture_finish (writer));
  g_assert_cmpint (get_census (profile, 0, 0)->total, ==, 11);
  g_assert_cmpint (find_band (profile, "Map")->peak, ==, 12);
  g_assert_cmpuint (profile->n_incomplete, ==, 0);
}

static void
test_last_census_cut_short (void)
{
  g_autofree char *path = test_temp_path (FIXTURE_NAME);
  g_autofree char *bytes = NULL;
  HecscopeWriter *writer = fixture_start ();
  gsize size;

  fixture_census (writer, 10, "a", 1, "b", 2, NULL);
  fixture_census (writer, 20, "a", 5, "cut here", 6, NULL);
  hec_log_unref (fixture_finish (writer));
  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  g_assert_cmpint (truncate (path, (char *) memmem (bytes, size, "cut here", 8) - bytes), ==, 0);

  g_autoptr (HecHeapProfile) profile = load (test_load (path));
  g_assert_cmpuint (hec_heap_profile_censuses (profile, 0)->len, ==, 1);
  g_assert_cmpuint (profile->n_incomplete, ==, 1);
  g_assert_cmpint (find_band (profile, "a")->peak, ==, 1);
}

static void
test_processes_are_apart (void)
{
  HecscopeWriter *writer = fixture_start ();

  for (int cap = 0; cap < 2; cap++)
    {
      fixture_event (writer, cap, 0, 25, "42", 10 + cap, 2);
      fixture_event (writer, cap, 0, 27, "42", 10 + cap, cap);
    }
  for (int cap = 0; cap < 2; cap++)
    fixture_event (writer, cap, 10 + cap, 162, "8", 0);
  for (int cap = 0; cap < 2; cap++)
    fixture_event (writer, cap, 20 + cap, 164, "18s", 0, 100 + cap, "THUNK");

  g_autoptr (HecHeapProfile) profile = load (fixture_finish (writer));
  guint last = profile->censuses->len - 1;
  g_assert_cmpuint (profile->bands->len, ==, 2);
  g_assert_cmpint (get_census (profile, last - 1, 0)->total, ==, 100);
  g_assert_cmpint (get_census (profile, last, 0)->total, ==, 101);
}

enum
{
  N_BANDS = 6,
  N_CENSUSES = 30
};

static void
check_band (const HecBandStats *stats, const int *sizes, int from, int to)
{
  gint64 peak = 0, rise = 0;

  for (int i = from; i <= to; i++)
    {
      peak = MAX (peak, sizes[i]);
      for (int j = from; j < i; j++)
        rise = MAX (rise, sizes[i] - sizes[j]);
    }
  g_assert_cmpint (stats->first, ==, sizes[from]);
  g_assert_cmpint (stats->last, ==, sizes[to]);
  g_assert_cmpint (stats->peak.value, ==, peak);
  g_assert_cmpint (stats->rise_to.value - stats->rise_from.value, ==, rise);
  g_assert_cmpint (sizes[stats->peak.time / 10], ==, peak);
  g_assert_cmpint (sizes[stats->rise_to.time / 10] - sizes[stats->rise_from.time / 10], ==, rise);
}

/* Bands come and go, and some censuses are empty. */
static void
test_ranges_against_brute_force (void)
{
  HecscopeWriter *writer = fixture_start ();
  int sizes[N_BANDS][N_CENSUSES] = { 0 };

  for (int c = 0; c < N_CENSUSES; c++)
    {
      hecscope_writer_set_time (writer, (guint64) c * 10);
      hecscope_census_begin (writer);
      for (int b = 0; b < N_BANDS && c % 7 != 6; b++)
        if (g_test_rand_int_range (0, 4) > 0)
          hecscope_census_label (writer, (char[]){ (char) ('a' + b), 0 },
                                 sizes[b][c] = g_test_rand_int_range (1, 100));
      hecscope_census_end (writer);
    }

  g_autoptr (HecHeapProfile) profile = load (fixture_finish (writer));
  for (int round = 0; round < 500; round++)
    {
      int from = g_test_rand_int_range (0, N_CENSUSES * 10),
          to = g_test_rand_int_range (from, N_CENSUSES * 10);
      int last = to / 10, first = MIN ((from + 9) / 10, last);
      g_autoptr (GArray) all = hec_heap_profile_measure (profile, (HecRange){ from, to });
      gint64 unexplained = get_census (profile, 0, last)->total;

      for (guint i = 0; i < all->len; i++)
        {
          const HecBandStats *stats = &g_array_index (all, HecBandStats, i);

          check_band (stats, sizes[hec_heap_profile_band (profile, stats->band)->label[0] - 'a'],
                      first, last);
          unexplained -= stats->last;
        }
      g_assert_cmpint (unexplained, ==, 0);
    }
}

static void
test_large_sizes (void)
{
  const gint64 large = (gint64) 5 << 32 | 7;
  HecscopeWriter *writer = fixture_start ();

  hecscope_census_begin (writer);
  hecscope_census_label (writer, "small", 3);
  hecscope_census_label (writer, "large", large);
  hecscope_census_end (writer);

  g_autoptr (HecHeapProfile) profile = load (fixture_finish (writer));
  g_assert_cmpint (hec_census_size (get_census (profile, 0, 0), 0), ==, 3);
  g_assert_cmpint (hec_census_size (get_census (profile, 0, 0), 1), ==, large);
}

static void
test_many_bands (void)
{
  g_autofree char *path = test_temp_path ("bands.eventlog");
  GeneratorOptions options = { .n_collections = 20, .n_bands = 20000, .n_censuses = 10 };
  HecBandStats stats;

  g_assert_cmpint (generator_write (path, &options, NULL), ==, 0);

  g_autoptr (HecHeapProfile) profile = load (test_load (path));
  g_assert_cmpuint (profile->bands->len, ==, 20000);
  g_assert_cmpuint (get_census (profile, 0, 9)->n_bands, ==, 20000);
  g_assert_cmpint (find_band (profile, "Type0")->peak, ==, 81920);
  g_assert_true (find_growth (profile, &stats));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/heap-profile/leak-hp", "leak", test_peaks_equal_hp);
  g_test_add_data_func ("/heap-profile/prof-hp", "prof", test_peaks_equal_hp);
  g_test_add_func ("/heap-profile/leak-grows", test_leak_grows);
  g_test_add_data_func ("/heap-profile/ipe-exact", "cases/ipe-length-exact.eventlog",
                        test_info_table_lengths);
  g_test_add_data_func ("/heap-profile/ipe-one-over", "cases/ipe-length-one-over.eventlog",
                        test_info_table_lengths);
  g_test_add_func ("/heap-profile/definitions-after-uses", test_definitions_after_uses);
  g_test_add_func ("/heap-profile/biography-times", test_biography_times);
  g_test_add_func ("/heap-profile/no-end-events", test_no_end_events);
  g_test_add_func ("/heap-profile/cut-short", test_last_census_cut_short);
  g_test_add_func ("/heap-profile/processes", test_processes_are_apart);
  g_test_add_func ("/heap-profile/ranges", test_ranges_against_brute_force);
  g_test_add_func ("/heap-profile/large-sizes", test_large_sizes);
  g_test_add_func ("/heap-profile/many-bands", test_many_bands);
  return g_test_run ();
}
