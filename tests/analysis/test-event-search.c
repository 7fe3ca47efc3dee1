#include "config.h"

#include "events/listing/grouper.h"
#include "events/search/index.h"
#include "events/search/needles.h"
#include "output/append.h"
#include "support/raw-log.h"
#include "support/test-support.h"
#include "writer/generator.h"

#include <unistd.h>

static HecLog *
load_generated_of_size (guint size)
{
  g_autofree char *path = test_temp_path ("generated.eventlog");

  g_assert_cmpint (generator_write (path, &(GeneratorOptions){ .size = size, .n_caps = 2 }, NULL),
                   ==, 0);
  return test_load (path);
}

static HecLog *
load_generated (void)
{
  return load_generated_of_size (150000);
}

static gboolean
add_event (const HecEvent *event, gint64 thread, gpointer events)
{
  g_array_append_vals (events, event, 1);
  return TRUE;
}

/* Formats every event and gives it to GRegex, with none of the search's short cuts. */
static GArray *
search_slowly (HecLog *log, const char *expression, gboolean ignore_case, gint64 thread)
{
  g_autoptr (GRegex) regex = g_regex_new (expression, ignore_case ? G_REGEX_CASELESS : 0, 0, NULL);
  g_autoptr (HecFormatter) formatter = hec_formatter_new (TRUE);
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, NULL, NULL);
  g_autoptr (GString) line = g_string_new (NULL);
  GArray *found = g_array_new (FALSE, FALSE, sizeof (HecEvent));
  gint64 running[3] = { HEC_NONE, HEC_NONE, HEC_NONE };

  for (const HecEvent *event; (event = hec_merge_next (merge)) != NULL;)
    {
      HecField fields[HEC_MAX_FIELDS];
      gboolean names =
          hec_event_get_fields (event, fields) > 0 && g_str_equal (fields[0].spec->name, "thread");
      gint64 owner = names ? (gint64) fields[0].number : running[event->capability + 1];

      if (event->kind == HEC_EVENT_RUN_THREAD || event->kind == HEC_EVENT_STOP_THREAD)
        running[event->capability + 1] = event->kind == HEC_EVENT_RUN_THREAD ? owner : HEC_NONE;
      hec_formatter_line (formatter, event, g_string_truncate (line, 0));
      if ((thread == HEC_NONE || thread == owner) && g_regex_match (regex, line->str, 0, NULL))
        add_event (event, owner, found);
    }
  return found;
}

static void
check_index (const HecEventIndex *index, const GArray *expected, guint n_rounds)
{
  g_assert_cmpuint (expected->len, >, 0);
  g_assert_cmpuint (hec_event_index_get_count (index), ==, expected->len);
  for (guint round = 0; round < n_rounds; round++)
    {
      g_autoptr (GArray) page = g_array_new (FALSE, FALSE, sizeof (HecEvent));
      guint first = g_test_rand_int_range (0, (gint) expected->len);
      const HecEvent *wanted = &g_array_index (expected, HecEvent, first);
      guint64 before;

      g_assert_true (hec_event_index_read (index, first, 50, add_event, page, NULL));
      g_assert_cmpuint (page->len, ==, MIN (50, expected->len - first));
      for (guint i = 0; i < page->len; i++)
        g_assert_cmpint (g_array_index (page, HecEvent, i).offset, ==, wanted[i].offset);
      g_assert_true (hec_event_index_count_before (index, wanted->time, &before, NULL));
      g_assert_cmpuint (before, ==,
                        HEC_ARRAY_COUNT_BEFORE (expected, HecEvent, time, wanted->time));
    }
}

static void
check_search (HecLog *log, const char *expression, gboolean ignore_case, gint64 thread)
{
  g_autoptr (GArray) expected = search_slowly (log, expression, ignore_case, thread);
  g_auto (HecQuery) query;

  hec_query_init (&query);
  query.thread = thread;
  query.pattern = hec_text_pattern_new (
      expression, HEC_TEXT_REGEX | (ignore_case ? HEC_TEXT_IGNORE_CASE : 0), NULL);

  g_autoptr (HecEventIndex) index = hec_event_index_new (log, &query, NULL, NULL);
  check_index (index, expected, 4);
}

static void
test_against_brute_force (void)
{
  // clang-format off
  static const char *const expressions[] = {
    "", "GC", "137", "thread 1", "7: cap 1: run", "p 0: GC w", "d \\d+ \\(thread fin", "xyz|GC idle",
    "^\\d+: created", "(starting|finished) GC$", "runx?ning", "x{0}running", "[]|s]topping",
    "(?i)gc DONE", "\\x47C", "START", "[[:upper:]|]C wo", "nothing|",
    "[0-9]{7}", "\\b\\d\\d$", "^\\d{6}:.* \\d{2,}\\D", "[A-Z]{5} \\d", "[^\\d ]{8} [0-9]{3}",
    "[1-4]{5}", "(\\d)\\1\\1\\1", "[+-0-9]{3}", "[^0-8]{2}$",
  };
  // clang-format on
  g_autoptr (HecLog) log = load_generated ();

  for (gsize i = 0; i < G_N_ELEMENTS (expressions); i++)
    check_search (log, expressions[i], i % 2, HEC_NONE);
  check_search (log, "RUNNING T", TRUE, HEC_NONE);
  for (gint64 thread = 1; thread < 5; thread++)
    check_search (log, "", FALSE, thread);
}

static GArray *
list_events (HecLog *log, const HecSelection *selection)
{
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, selection, NULL);
  GArray *events = g_array_new (FALSE, FALSE, sizeof (HecEvent));

  for (const HecEvent *event; (event = hec_merge_next (merge)) != NULL;)
    add_event (event, HEC_NONE, events);
  return events;
}

static void
test_all_events (void)
{
  g_autoptr (HecLog) log = load_generated_of_size (2000000);
  HecTime end = log->range.to;
  const HecRange ranges[] = { { 0, HEC_TIME_MAX }, { end / 3, end / 2 }, { end, end + 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (ranges); i++)
    {
      g_autoptr (HecEventIndex) index = hec_event_index_new_of_all (log, ranges[i], NULL, NULL);
      g_autoptr (GArray) expected =
          list_events (log, &hec_event_index_get_query (index)->selection);

      check_index (index, expected, 100);
    }
}

/* An estimate may take in events that are later by less than the resolution, and no others. */
static void
check_instants (HecLog *log)
{
  g_autoptr (HecEventIndex) index = hec_event_index_new_of_instants (log, NULL, NULL, NULL);
  g_autoptr (GArray) expected = list_events (log, &hec_event_index_get_query (index)->selection);
  HecTime resolution = hec_event_index_get_resolution (index);

  check_index (index, expected, 100);
  g_assert_cmpint (resolution, <=, log->range.to / 32768 + 1);
  g_assert_cmpuint (hec_event_index_estimate_before (index, log->range.from), ==, 0);
  for (HecTime time = 0; time < log->range.to; time += log->range.to / 997)
    {
      guint64 estimate = hec_event_index_estimate_before (index, time);

      g_assert_cmpuint (estimate, >=, HEC_ARRAY_COUNT_BEFORE (expected, HecEvent, time, time));
      g_assert_cmpuint (estimate, <=,
                        HEC_ARRAY_COUNT_BEFORE (expected, HecEvent, time, time + resolution));
    }
}

/* The run starts late, and its clock goes back by @step half way. */
static HecLog *
load_messages (guint n_messages, HecTime step)
{
  g_autoptr (GByteArray) bytes = raw_log_new ();
  HecTime time = 5 * HEC_SECOND + 123;
  gsize block = raw_block_begin (bytes, 0, time);

  for (guint i = 0; i < n_messages; i++, time += i == n_messages / 2 ? -step : HEC_US)
    raw_event (bytes, HEC_EVENT_USER_MESSAGE, time, "s", "hello");
  raw_block_end (bytes, block, time);
  raw_log_end (bytes);
  return raw_load (bytes);
}

static void
test_instants (void)
{
  g_autoptr (HecLog) few = load_generated_of_size (2000000);
  g_autoptr (HecLog) many = load_messages (270000, 0);

  check_instants (few);
  check_instants (many);
}

/* Every event that is counted can be listed. */
static void
test_clock_goes_back (void)
{
  g_autoptr (HecLog) log = load_messages (6000, 500 * HEC_US);
  HecRange range = { log->range.from, log->range.from + 2700 * HEC_US };
  g_autoptr (HecEventIndex) index = hec_event_index_new_of_all (log, range, NULL, NULL);
  g_autoptr (GArray) page = g_array_new (FALSE, FALSE, sizeof (HecEvent));

  g_assert_true (hec_event_index_read (index, hec_event_index_get_count (index) - 50, 50, add_event,
                                       page, NULL));
  g_assert_cmpuint (page->len, ==, 50);
}

/* Where the clock goes back the instants need a pass, but not a second one. With the file gone, any
 * reading would fail. */
static void
test_one_pass (void)
{
  g_autoptr (HecLog) log = load_messages (6000, 500 * HEC_US);
  g_autoptr (HecEventIndex) first = hec_event_index_new_of_instants (log, NULL, NULL, NULL);

  g_assert_no_errno (truncate (log->path, 0));

  g_autoptr (HecEventIndex) second = hec_event_index_new_of_instants (log, first, NULL, NULL);

  g_assert_nonnull (second);
  g_assert_cmpuint (hec_event_index_get_count (second), ==, hec_event_index_get_count (first));
}

/* With the file gone, any reading would fail. */
static void
test_no_pass (void)
{
  g_autoptr (HecLog) log = load_generated ();

  g_assert_no_errno (truncate (log->path, 0));

  g_autoptr (HecEventIndex) instants = hec_event_index_new_of_instants (log, NULL, NULL, NULL);
  g_autoptr (HecEventIndex) all =
      hec_event_index_new_of_all (log, (HecRange){ 0, HEC_TIME_MAX }, NULL, NULL);

  g_assert_cmpuint (hec_event_index_get_count (instants), ==, hec_log_count_instants (log));
  g_assert_cmpuint (hec_event_index_get_count (all), ==, log->n_events);
}

static void
test_digits_alike (void)
{
  static const char *const alike[] = { "\\d{12}", "[0-9a-f]+", "[^]0-9]{2,}", "(a|\\w)\\.[/-:]" };
  static const char *const not_alike[] = {
    "[1-9]", "0-9", "\\[0-9]", "[+-0-9]", "a{1", "\\{12}", "(\\d)\\1", "\\x31", "[{2}]",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (alike); i++)
    g_assert_true (hec_regex_treats_digits_alike (alike[i]));
  for (gsize i = 0; i < G_N_ELEMENTS (not_alike); i++)
    g_assert_false (hec_regex_treats_digits_alike (not_alike[i]));
}

static void
test_file_changed (void)
{
  g_autoptr (HecLog) log = load_generated ();
  g_autoptr (GError) error = NULL;
  g_auto (HecQuery) query;

  hec_query_init (&query);
  g_autoptr (HecEventIndex) index = hec_event_index_new (log, &query, NULL, NULL);
  g_assert_no_errno (truncate (log->path, 0));
  g_assert_false (hec_event_index_read (index, 100, 1, add_event, NULL, &error));
  g_assert_error (error, HEC_ERROR, HEC_ERROR_FILE_CHANGED);
  g_clear_error (&error);
  g_assert_null (hec_event_index_new (log, &query, NULL, &error));
  g_assert_error (error, HEC_ERROR, HEC_ERROR_FILE_CHANGED);
}

static void
test_decimals (void)
{
  for (guint i = 0; i < 20000; i++)
    {
      guint64 number =
          i < 64 ? G_MAXUINT64 >> i
                 : ((guint64) g_test_rand_int () << 32 | (guint32) g_test_rand_int ()) >> i % 64;
      g_autofree char *expected = g_strdup_printf ("%" G_GUINT64_FORMAT, number);
      g_autoptr (GString) text = g_string_new (NULL);

      hec_append_decimal (text, number);
      g_assert_cmpstr (text->str, ==, expected);
    }
}

static gboolean
add_text (gint64 key, const char *text, gsize length, gpointer out)
{
  g_string_append_len (out, text, (gssize) length);
  return TRUE;
}

static void
test_grouping_on_disk (void)
{
  g_autoptr (HecGrouper) grouper = hec_grouper_new (100);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) expected = g_string_new (NULL);

  for (int i = 0; i < 1000; i++)
    {
      g_string_printf (text, "%d,", i);
      g_assert_true (hec_grouper_add (grouper, i % 10, text, NULL));
      g_string_append_printf (expected, "%d,", i % 100 * 10 + i / 100);
    }
  g_assert_true (hec_grouper_finish (grouper, add_text, g_string_truncate (text, 0), NULL));
  g_assert_cmpstr (text->str, ==, expected->str);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/event-search/against-brute-force", test_against_brute_force);
  g_test_add_func ("/event-search/digits-alike", test_digits_alike);
  g_test_add_func ("/event-search/file-changed", test_file_changed);
  g_test_add_func ("/event-search/all-events", test_all_events);
  g_test_add_func ("/event-search/instants", test_instants);
  g_test_add_func ("/event-search/clock-goes-back", test_clock_goes_back);
  g_test_add_func ("/event-search/one-pass", test_one_pass);
  g_test_add_func ("/event-search/no-pass", test_no_pass);
  g_test_add_func ("/event-search/decimals", test_decimals);
  g_test_add_func ("/event-search/grouping-on-disk", test_grouping_on_disk);
  return g_test_run ();
}
