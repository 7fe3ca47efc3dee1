#include "bookmarks/bookmarks.h"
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
test_version_1 (void)
{
  g_autofree char *fixture = test_source_path ("tests/findings/bookmarks-v1.ini");
  g_autoptr (HecLog) log = test_load_sample ();
  g_autofree char *file = hec_bookmarks_locate (log, NULL);
  g_autofree char *expected =
      g_build_filename (g_get_user_data_dir (), "hecscope", "bookmarks", SAMPLE_FILE, NULL);

  g_assert_cmpstr (file, ==, expected);
  assert_stored (fixture, "1000= 請求 <b>\nline two;334693863=longest pause;");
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

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/bookmarks/version-1", test_version_1);
  g_test_add_func ("/bookmarks/edit", test_edit);
  g_test_add_func ("/bookmarks/never-destroys", test_never_destroys);
  g_test_add_func ("/bookmarks/two-writers", test_two_writers);
  g_test_add_func ("/bookmarks/identity", test_identity);
  return g_test_run ();
}
