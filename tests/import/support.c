#include "config.h"

#include "import/support.h"

#include "eventlog/merge.h"
#include "load/load.h"

#include <glib/gstdio.h>
#include <unistd.h>

char *
sample_path (const char *relative)
{
  g_autofree char *samples = test_source_path ("tests/import/samples");
  return g_build_filename (samples, relative, NULL);
}

void
copy_sample (const char *name)
{
  g_autofree char *folder = sample_path (name);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *child; (child = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, child, NULL);
      g_autofree char *text = NULL;

      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      put_text (child, text);
    }
}

void
put_bytes (const char *name, const void *data, gsize size)
{
  g_autofree char *path = test_temp_path (name);

  g_assert_true (g_file_set_contents_full (path, data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  g_assert_cmpint (truncate (path, size), ==, 0);
}

void
put_text (const char *name, const char *text)
{
  put_bytes (name, text, strlen (text));
}

char *
get_text (const char *name)
{
  g_autofree char *path = test_temp_path (name);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

void
remove_file (const char *name)
{
  g_autofree char *path = test_temp_path (name);
  g_assert_cmpint (g_remove (path), ==, 0);
}

void
append_gzip (GByteArray *bytes, const char *text, gsize size)
{
  g_autoptr (GZlibCompressor) compressor =
      g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  gsize start = bytes->len, room = size + size / 100 + 64, read, written;

  g_byte_array_set_size (bytes, start + room);
  g_assert_cmpint (g_converter_convert (G_CONVERTER (compressor), text, size, bytes->data + start,
                                        room, G_CONVERTER_INPUT_AT_END, &read, &written, NULL),
                   ==, G_CONVERTER_FINISHED);
  g_byte_array_set_size (bytes, start + written);
}

HecLog *
load_file (const char *name)
{
  g_autofree char *path = test_temp_path (name);
  return test_load (path);
}

static void
assert_holds (const char *message, const char *text)
{
  if (strstr (message, text) == NULL)
    g_error ("“%s” is not in “%s”", text, message);
}

void
assert_refused (const char *name, HecError code, const char *text)
{
  g_autofree char *path = test_temp_path (name);
  g_autoptr (GError) error = NULL;
  g_autoptr (HecLog) log = hec_log_load (path, NULL, &error);

  g_assert_null (log);
  g_assert_error (error, HEC_ERROR, (int) code);
  assert_holds (error->message, text);
}

void
assert_problem (const HecLog *log, HecProblemKind kind, const char *text)
{
  for (guint i = 0; i < log->problems->len; i++)
    g_test_message ("%s", g_array_index (log->problems, HecProblem, i).message);
  g_assert_cmpuint (log->problems->len, ==, 1);
  g_assert_cmpint (g_array_index (log->problems, HecProblem, 0).kind, ==, kind);
  assert_holds (g_array_index (log->problems, HecProblem, 0).message, text);
}

HecTime
time_in (const HecLog *log, guint capability, HecState state)
{
  HecStateTimes totals;

  hec_track_totals (hec_log_capability (log, capability)->track, log->range, &totals);
  return totals.time[state];
}

char *
list_events (const HecLog *log, HecEventKind kind)
{
  GString *text = g_string_new (NULL);
  g_autoptr (HecMerge) merge = NULL;
  HecSelection selection;

  hec_selection_init_kinds (&selection, &kind, 1);
  merge = hec_merge_new (log->reader, &selection, NULL);
  for (const HecEvent *event; (event = hec_merge_next (merge)) != NULL;)
    {
      HecField fields[HEC_MAX_FIELDS];
      guint n = hec_event_get_fields (event, fields);

      g_string_append_printf (text, "%d %" G_GINT64_FORMAT, event->capability,
                              event->time / HEC_US);
      for (guint i = 0; i < n; i++)
        if (fields[i].spec->type == HEC_FIELD_TEXT)
          g_string_append_printf (text, " %.*s", (int) fields[i].size, fields[i].data);
        else
          g_string_append_printf (text, " %" G_GUINT64_FORMAT, fields[i].number);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}
