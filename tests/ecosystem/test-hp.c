/* Heap profiles as GHC writes them to a .hp file. */
#include "analysis/profiles/heap-profile.h"
#include "base/input-limits.h"
#include "cli/runner.h"
#include "ecosystem/support.h"

#include <stdio.h>

#define HEADER "JOB \"p\"\nDATE \"today\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n"
#define EMPTY_SAMPLE(time) "BEGIN_SAMPLE " time "\nEND_SAMPLE " time "\n"

/* Returns: (transfer full): the total of each census of @log, each with a space after it */
static char *
list_totals (const HecLog *log)
{
  g_autoptr (HecHeapProfile) profile = hec_heap_profile_load (log, NULL, NULL);
  const GArray *censuses = hec_heap_profile_censuses (profile, 0);
  GString *totals = g_string_new (NULL);

  for (guint i = 0; i < censuses->len; i++)
    g_string_append_printf (totals, "%" G_GINT64_FORMAT " ",
                            g_array_index (censuses, HecCensus, i).total);
  return g_string_free (totals, FALSE);
}

/* Returns: (transfer full): the same, found by adding up the lines of the first @size bytes */
static char *
add_up_lines (const char *text, gsize size)
{
  g_autofree char *part = g_strndup (text, size);
  g_auto (GStrv) lines = g_strsplit (part, "\n", -1);
  GString *totals = g_string_new (NULL);
  const char *begin = "";
  gint64 total = 0;

  for (char **line = lines; *line != NULL; line++)
    if (strchr (*line, '\t') != NULL)
      {
        total += g_ascii_strtoll (strrchr (*line, '\t'), NULL, 10);
      }
    else if (g_str_has_prefix (*line, "BEGIN_"))
      {
        begin = *line + strlen ("BEGIN_");
        total = 0;
      }
    else if (g_str_has_prefix (*line, "END_") && g_str_equal (*line + 4, begin) && total > 0)
      {
        g_string_append_printf (totals, "%" G_GINT64_FORMAT " ", total);
      }
  return g_string_free (totals, FALSE);
}

static void
assert_totals (const HecLog *log, const char *expected)
{
  g_autofree char *totals = list_totals (log);

  g_assert_cmpstr (totals, ==, expected);
}

static void
test_samples (void)
{
  static const struct
  {
    const char *name;
    HecBreakdown breakdown;
    const char *largest;
  } samples[] = {
    { "profiles/9.10-hT.hp", HEC_BY_CLOSURE_TYPE, "26670416 " },
    { "profiles/9.10-hc.hp", HEC_BY_COST_CENTRE, "25340984 " },
    { "profiles/9.10-hb.hp", HEC_BY_BIOGRAPHY, "26648424 " },
    { "profiles/9.0-hy.hp", HEC_BY_TYPE, "27240400 " },
    { "profiles/cut.hp", HEC_BY_DESCRIPTION, "8842112 " },
    { "profiles/9.10-hd.hp", HEC_BY_DESCRIPTION, "" },
    { "profiles/9.10-he.hp", HEC_BY_ERA, "" },
    { "profiles/9.10-hi.hp", HEC_BY_INFO_TABLE, "" },
    { "profiles/9.10-hm.hp", HEC_BY_MODULE, "" },
    { "profiles/9.10-hr.hp", HEC_BY_RETAINER, "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GString) text = sample_read (samples[i].name);
      g_autoptr (HecLog) log = sample_load (samples[i].name);
      g_autoptr (HecHeapProfile) profile = hec_heap_profile_load (log, NULL, NULL);
      g_autofree char *expected = add_up_lines (text->str, text->len);

      assert_totals (log, expected);
      cli_assert_contains (expected, samples[i].largest);
      g_assert_cmpint (profile->breakdown, ==, samples[i].breakdown);
      g_assert_cmpuint (log->problems->len, ==, strstr (samples[i].name, "cut") != NULL);
    }
}

static void
test_cut_anywhere (void)
{
  g_autoptr (GString) text = sample_read ("profiles/9.10-hm.hp");

  for (guint round = 0; round < 100; round++)
    {
      gint32 size = g_test_rand_int_range (8, (gint32) text->len - 2);
      g_autofree char *path = text_save ("cut.hp", text->str, size);
      g_autoptr (HecLog) log = test_load (path);
      g_autofree char *expected = add_up_lines (text->str, size);

      assert_totals (log, expected);
      assert_problem (log, "cut short");
    }
}

static void
test_growing (void)
{
  g_autoptr (GString) text = sample_read ("profiles/9.10-hT.hp");
  gsize size = 20;
  g_autofree char *path = text_save ("growing.hp", text->str, (gssize) size);
  g_autoptr (HecLog) log = test_load (path);
  FILE *file = fopen (path, "ae");

  g_assert_nonnull (file);
  while (size < text->len)
    {
      gsize step = g_test_rand_int_range (1, 400);

      size += fwrite (text->str + size, 1, MIN (step, text->len - size), file);
      g_assert_cmpint (fflush (file), ==, 0);
      g_assert_true (hec_log_extend (log, NULL, NULL));

      g_autofree char *expected = add_up_lines (text->str, size);
      assert_totals (log, expected);
    }
  g_assert_cmpint (fclose (file), ==, 0);
  g_assert_cmpuint (log->problems->len, ==, 0);
}

static void
test_old_forms (void)
{
  g_autoptr (HecLog) log =
      text_load ("JOB \"p \"x\" +RTS -hd\"\r\nDATE \"2011\"\r\nSAMPLE_UNIT \"seconds\"\r\n"
                 "VALUE_UNIT \"bytes\"\r\nBEGIN_SAMPLE 0.00\r\nEND_SAMPLE 0.00\r\nMARK 0,05\r\n"
                 "BEGIN_SAMPLE 0,10\r\nMARK\t8\r\nJOB\t16\r\nMARK\t24\r\nEND_SAMPLE 0,10\r\n"
                 "BEGIN_SAMPLE 0,10\r\n  two words   5000000000\r\nEND_SAMPLE 0,10\r\n"
                 "BEGIN_SAMPLE 0,2\r\nEND_SAMPLE 0,2");
  g_autoptr (HecTable) bands = report_table (log, "heap", NULL);

  g_assert_cmpuint (log->problems->len, ==, 0);
  assert_totals (log, "48 5000000000 ");
  g_assert_cmpint (fixture_cell (bands, "MARK", "peak_bytes").number, ==, 32);
  g_assert_cmpint (fixture_cell (bands, "two words", "peak_ns").number, ==, 100 * HEC_MS);
  g_assert_cmpint (g_array_index (log->markers, HecMarker, 0).time, ==, 50 * HEC_MS);
}

/* A line of a census is spoiled, and the others must stay as they are. */
static void
test_damage_loses_its_part (void)
{
  for (guint round = 0; round < 30; round++)
    {
      g_autoptr (GString) text = g_string_new (HEADER EMPTY_SAMPLE ("0"));
      g_autoptr (GString) expected = g_string_new (NULL);
      gint32 spoiled = g_test_rand_int_range (1, 9), line = g_test_rand_int_range (0, 4);

      for (gint32 census = 1; census < 9; census++)
        {
          gint32 a = g_test_rand_int_range (1, 1 << 30), b = g_test_rand_int_range (1, 1 << 30);
          g_autofree char *sample = g_strdup_printf (
              "BEGIN_SAMPLE %d.5\nA\t%d\nB\t%d\nEND_SAMPLE %d.5\n", census, a, b, census);
          g_auto (GStrv) lines = g_strsplit (sample, "\n", -1);

          if (census == spoiled)
            memset (lines[line], '?', strlen (lines[line]));
          else
            g_string_append_printf (expected, "%d ", a + b);

          g_autofree char *joined = g_strjoinv ("\n", lines);
          g_string_append (text, joined);
        }

      g_autoptr (HecLog) log = text_load (g_string_append (text, EMPTY_SAMPLE ("9"))->str);
      assert_totals (log, expected->str);
      g_assert_cmpuint (log->problems->len, >, 0);
    }
}

static void
test_causes_are_named (void)
{
  g_autofree char *long_label = g_strnfill (HEC_MAX_LINE_LENGTH + 1, 'x');
  g_autofree char *text = g_strconcat (HEADER "BEGIN_SAMPLE 1\n", long_label, "\t8\nEND_SAMPLE 1\n",
                                       "BEGIN_SAMPLE 2\nA\t16\nEND_SAMPLE 2\n", NULL);
  g_autoptr (HecLog) too_long = text_load (text);
  g_autoptr (HecLog) brief = text_load (HEADER EMPTY_SAMPLE ("0") EMPTY_SAMPLE ("0.01"));
  g_autoptr (HecLog) twice = text_load (HEADER "BEGIN_SAMPLE 1\nA\t8\nEND_SAMPLE 1\n" HEADER
                                               "BEGIN_SAMPLE 2\nA\t16\nEND_SAMPLE 2\n");

  assert_totals (too_long, "16 ");
  assert_problem (brief, "the run ended before the first");
  assert_totals (twice, "8 ");
  assert_problem (twice, "A second run begins at line 8");
  assert_refused ("a.hp", "JOB \"p\"\nDATE \"d\"\nVALUE_UNIT \"words\"\n", "counts in “words”");
}

static void
test_names_from_eventlog (void)
{
  g_autoptr (GString) text = sample_read ("profiles/9.10-hi.hp");
  g_autoptr (HecLog) beside = sample_load ("profiles/9.10-hi.hp");
  g_autoptr (HecTable) named = report_table (beside, "heap", NULL);
  g_autoptr (HecTable) by_module = report_table (beside, "heap", "by=module");

  g_assert_cmpstr (fixture_cell (named, "grow", "module").text, ==, "Main");
  g_assert_cmpint (fixture_cell (by_module, "Main", "peak_bytes").number, >, 10000000);

  /* The addresses of another run may mean something else. */
  cli_copy_reference ("ecosystem/profiles/9.10-hi.eventlog", "other.eventlog");
  g_string_replace (text, "\t", "\t1", 1);
  g_free (text_save ("other.hp", text->str, -1));

  g_autofree char *bare = cli_output ("cli heap other.hp");
  g_assert_null (strstr (bare, "grow"));
  cli_assert_contains (bare, "keep that run’s eventlog beside this file");
}

static void
test_leak (void)
{
  cli_copy_reference ("ghc-9.0/leak.hp", "leak.hp");

  g_autoptr (JsonNode) findings = cli_json ("cli findings --json leak.hp");
  g_autofree char *table = cli_output ("gzip < leak.hp | cli heap -");

  g_assert_cmpstr (json_node_get_string (cli_json_at (findings, "0.cause")), ==, "leak");
  g_assert_cmpstr (json_node_get_string (cli_json_at (findings, "0.subject")), ==, "THUNK");
  cli_assert_contains (table, "70 censuses");
  cli_assert_contains (table, "mutator time");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/hp/samples", test_samples);
  g_test_add_func ("/hp/cut-anywhere", test_cut_anywhere);
  g_test_add_func ("/hp/growing", test_growing);
  g_test_add_func ("/hp/old-forms", test_old_forms);
  g_test_add_func ("/hp/damage-loses-its-part", test_damage_loses_its_part);
  g_test_add_func ("/hp/causes-are-named", test_causes_are_named);
  g_test_add_func ("/hp/names-from-eventlog", test_names_from_eventlog);
  g_test_add_func ("/hp/leak", test_leak);
  return g_test_run ();
}
