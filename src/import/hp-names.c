#include "config.h"

#include "import/hp-names.h"

#include "eventlog/cursor.h"

/* Addresses change with every build, so another run's log would give wrong names. A killed run's
 * log may have lost every census, and is then believed. */
static gboolean
is_same_run (const HecReader *reader, guint64 first_total)
{
  gboolean in_census = FALSE, has_ended = FALSE;
  guint64 total = 0;
  HecCursor cursor;
  HecEvent event;

  hec_cursor_init (&cursor, reader, hec_reader_stream (reader, HEC_NONE), 0, 0);
  while (!has_ended && hec_cursor_next (&cursor, &event))
    if (event.kind == HEC_EVENT_HEAP_SAMPLE_STRING && in_census)
      total += HEC_READ (&event, HEAP_SAMPLE_STRING, bytes);
    else if (event.kind == HEC_EVENT_HEAP_SAMPLE_BEGIN || event.kind == HEC_EVENT_HEAP_SAMPLE_END)
      {
        has_ended = total > 0;
        in_census = TRUE;
      }
  hec_cursor_finish (&cursor, NULL);
  return !has_ended || total == first_total;
}

static gboolean
copy_from (const char *path, guint64 first_total, HecscopeWriter *writer, HecMonitor *monitor)
{
  HecSource *source = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                          ? hec_source_open (path, FALSE, monitor, NULL)
                          : NULL;
  g_autoptr (HecReader) reader = source != NULL ? hec_reader_new (source, NULL) : NULL;
  HecCursor cursor;
  HecEvent event;

  if (reader == NULL || !hec_reader_scan (reader, FALSE, monitor, NULL) ||
      !is_same_run (reader, first_total))
    return FALSE;

  hec_cursor_init (&cursor, reader, hec_reader_stream (reader, HEC_NONE), 0, 0);
  while (hec_cursor_next (&cursor, &event))
    if (event.kind == HEC_EVENT_INFO_TABLE && event.size <= G_MAXUINT16)
      hecscope_event (hecscope_writer_get_cap (writer, HECSCOPE_GLOBAL), HEC_EVENT_INFO_TABLE,
                      event.payload, event.size);
  hec_cursor_finish (&cursor, NULL);
  return TRUE;
}

void
hec_hp_copy_info_tables (HecImport *import,
                         const char *command,
                         guint64 first_total,
                         HecscopeWriter *writer,
                         HecMonitor *monitor)
{
  static const char *const endings[] = { ".eventlog", ".eventlog.zst", ".eventlog.gz" };
  const char *profile = g_ptr_array_index (import->inputs, 0);
  g_autofree char *folder = g_path_get_dirname (profile);
  g_autofree char *stem = g_path_get_basename (profile);
  g_autofree char *job = command != NULL ? g_strndup (command, strcspn (command, " ")) : NULL;
  g_autofree char *program = job != NULL ? g_path_get_basename (job) : NULL;
  const char *stems[] = { stem, program, NULL };

  if (g_strrstr (stem, ".hp") != NULL)
    *g_strrstr (stem, ".hp") = '\0';

  for (const char **next = stems; *next != NULL; next++)
    for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
      {
        g_autofree char *path = g_strconcat (folder, G_DIR_SEPARATOR_S, *next, endings[i], NULL);

        if (copy_from (path, first_total, writer, monitor))
          {
            g_ptr_array_add (import->inputs, g_steal_pointer (&path));
            return;
          }
      }
}
