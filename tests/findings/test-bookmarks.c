#include "bookmarks/bookmarks.h"
#include "rewrite/merge-logs.h"
#include "support/raw-log.h"
#include "support/test-support.h"

/* `head -c 45855 data/gc-heavy.eventlog | sha256sum`: its header and first block. */
#define SAMPLE_FILE "24ead3c0cdac233e1d38a1fbce5d852b80766ce69b96481a2c37e4e815731cc4.ini"

static void
assert_stored (const char *file, const char *expected)
{
  g_autoptr (GArray) bookmarks = hec_bookmarks_load (file, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < bookmarks->len; i++)
    g_string_append_printf (text, "%" G_GINT64_FORMAT "=%s;",
                            g_array_index (bookmarks, HecBookmark, i).time,
                            g_array_index (bookmarks, HecBookmark, i).name);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_released_version (void)
{
  g_autofree char *fixture = test_source_path ("tests/findings/bookmarks-v1.ini");
  g_autofree char *folder =
      g_build_filename (g_get_user_data_dir (), "hecscope", "bookmarks", NULL);
  g_autofree char *released = g_build_filename (folder, SAMPLE_FILE, NULL);
  g_autoptr (HecLog) log = test_load_sample ();
  g_autofree char *file = hec_bookmarks_locate (log, NULL);
  g_autofree char *contents = NULL;

  g_assert_true (g_file_get_contents (fixture, &contents, NULL, NULL));
  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (released, contents, -1, NULL));
  g_assert_cmpstr (file, !=, released);
  assert_stored (file, "1000= 請求 <b>\nline two;334693863=longest pause;");

  /* The first change carries them over, and leaves the released version's file as it was. */
  g_assert_true (hec_bookmarks_store (file, 1000, NULL, NULL));
  assert_stored (file, "334693863=longest pause;");
  assert_stored (released, "1000= 請求 <b>\nline two;334693863=longest pause;");
}

static char *
locate_merge (const char *second, const char *name)
{
  g_autofree char *second_path = test_source_path (second);
  g_autofree char *path = test_temp_path (name);
  g_autoptr (HecLog) one = test_load_sample ();
  g_autoptr (HecLog) other = test_load (second_path);

  g_assert_true (hec_merge_logs ((HecLog *[]){ one, other }, 2, path, FALSE, NULL, NULL, NULL));

  g_autoptr (HecLog) merged = test_load (path);
  return hec_bookmarks_locate (merged, NULL);
}

static void
test_merges_that_begin_alike (void)
{
  g_autofree char *first = locate_merge ("tests/logs/diagnosis/compare-a/1.eventlog.zst", "a");
  g_autofree char *again = locate_merge ("tests/logs/diagnosis/compare-a/1.eventlog.zst", "b");
  g_autofree char *second = locate_merge ("tests/logs/diagnosis/compare-a/2.eventlog.zst", "c");

  g_assert_true (hec_bookmarks_store (first, 5, "mine", NULL));
  assert_stored (again, "5=mine;");
  assert_stored (second, "");
}

static void
test_range (void)
{
  g_autofree char *file = test_temp_path ("marks.ini");

  g_assert_true (hec_bookmarks_store_range (file, (HecRange){ 20, 50 }, "old", NULL));
  g_assert_true (hec_bookmarks_store (file, 20, "renamed", NULL));
  g_assert_true (hec_bookmarks_store (file, 30, "instant", NULL));

  g_autoptr (GArray) bookmarks = hec_bookmarks_load (file, NULL);
  g_assert_cmpint (g_array_index (bookmarks, HecBookmark, 0).length, ==, 30);
  g_assert_cmpint (g_array_index (bookmarks, HecBookmark, 1).length, ==, 0);
}

static void
test_edit (void)
{
  g_autofree char *file = test_temp_path ("new folder/marks.ini");

  assert_stored (file, "");
  g_assert_true (hec_bookmarks_store (file, 20, "old", NULL));
  g_assert_true (hec_bookmarks_store (file, 3, "", NULL));
  g_assert_true (hec_bookmarks_store (file, 20, " a=b\n[c] #\\", NULL));
  assert_stored (file, "3=;20= a=b\n[c] #\\;");
  g_assert_true (hec_bookmarks_store (file, 20, NULL, NULL));
  assert_stored (file, "3=;");
}

static void
test_never_destroys (void)
{
  static const char *const contents[][2] = {
    { "[Hecscope Bookmarks]\nVersion=2\n", "newer version" },
    { "[Hecscope Bookmarks]\nVersion=1\n[Bookmark 1x]\nName=a\n", "damaged" },
    { "[Hecscope Bookmarks]\nVersion=1\n[Bookm", "damaged" },
    { "", "damaged" },
  };
  g_autofree char *file = test_temp_path ("marks.ini");

  for (gsize i = 0; i < G_N_ELEMENTS (contents); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *after = NULL;

      g_assert_true (g_file_set_contents (file, contents[i][0], -1, NULL));
      g_assert_null (hec_bookmarks_load (file, NULL));
      g_assert_false (hec_bookmarks_store (file, 1, "mine", &error));
      g_assert_nonnull (strstr (error->message, contents[i][1]));
      g_assert_true (g_file_get_contents (file, &after, NULL, NULL));
      g_assert_cmpstr (after, ==, contents[i][0]);
    }
}

static gpointer
store_many (gpointer file)
{
  for (guint i = 0; i < 10; i++)
    g_assert_true (hec_bookmarks_store (
        file, (HecTime) (GPOINTER_TO_SIZE (g_thread_self ()) * 16 + i), "", NULL));
  return NULL;
}

static void
test_two_writers (void)
{
  g_autofree char *file = test_temp_path ("marks.ini");
  GThread *other = g_thread_new (NULL, store_many, file);

  store_many (file);
  g_thread_join (other);

  g_autoptr (GArray) bookmarks = hec_bookmarks_load (file, NULL);
  g_assert_cmpuint (bookmarks->len, ==, 20);
}

static char *
locate_run (HecTime start, int n_blocks)
{
  g_autoptr (GByteArray) bytes = raw_log_new ();

  for (HecTime time = start; n_blocks-- > 0; time += 100)
    {
      gsize marker = raw_block_begin (bytes, 0, time);

      raw_run (bytes, 1, time, time + 50);
      raw_block_end (bytes, marker, time + 50);
    }

  g_autoptr (HecLog) log = raw_load (bytes);
  return hec_bookmarks_locate (log, NULL);
}

static void
test_identity (void)
{
  g_autofree char *first = locate_run (1000, 1);
  g_autofree char *grown = locate_run (1000, 3);
  g_autofree char *rerun = locate_run (1001, 1);

  g_assert_cmpstr (first, ==, grown);
  g_assert_cmpstr (first, !=, rerun);
}

static char *
locate_ended_run (HecTime second_start)
{
  g_autoptr (GByteArray) bytes = raw_log_new ();
  const HecTime starts[] = { 1000, second_start };

  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      gsize marker = raw_block_begin (bytes, 0, starts[i]);

      raw_run (bytes, 1, starts[i], starts[i] + 50);
      raw_block_end (bytes, marker, starts[i] + 50);
    }
  raw_log_end (bytes);

  g_autoptr (HecLog) log = raw_load (bytes);
  return hec_bookmarks_locate (log, NULL);
}

/* Both have the first block, and the length, of the other. */
static void
test_same_beginning (void)
{
  g_autofree char *growing = locate_run (1000, 1);
  g_autofree char *first = locate_ended_run (2000);
  g_autofree char *second = locate_ended_run (2001);

  g_assert_true (hec_bookmarks_store (growing, 1, "while it ran", NULL));
  g_assert_true (hec_bookmarks_store (first, 2, "mine", NULL));
  assert_stored (first, "1=while it ran;2=mine;");
  assert_stored (second, "1=while it ran;");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/bookmarks/released-version", test_released_version);
  g_test_add_func ("/bookmarks/merges-that-begin-alike", test_merges_that_begin_alike);
  g_test_add_func ("/bookmarks/same-beginning", test_same_beginning);
  g_test_add_func ("/bookmarks/range", test_range);
  g_test_add_func ("/bookmarks/edit", test_edit);
  g_test_add_func ("/bookmarks/never-destroys", test_never_destroys);
  g_test_add_func ("/bookmarks/two-writers", test_two_writers);
  g_test_add_func ("/bookmarks/identity", test_identity);
  return g_test_run ();
}
