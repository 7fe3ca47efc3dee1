#include "script.h"

HecscopeWriter *
script_open (const char *path, guint n_capabilities)
{
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);

  hecscope_writer_set_time (writer, 0);
  g_assert_no_errno (-hecscope_writer_start_path (writer, path));
  for (guint i = 0; i < n_capabilities; i++)
    hecscope_writer_add_cap (writer);
  return writer;
}

static void
write_step (HecscopeWriter *writer, HecscopeCap *cap, const char *verb, const char *rest)
{
  char *second;
  guint64 first = g_ascii_strtoull (rest, &second, 10);
  guint other = g_ascii_strtoull (second, NULL, 10);

  if (g_str_equal (verb, "create"))
    hecscope_thread_create_with_id (cap, first, NULL);
  else if (g_str_equal (verb, "run"))
    hecscope_thread_run (cap, first);
  else if (g_str_equal (verb, "stop"))
    hecscope_thread_stop (cap, first, other);
  else if (g_str_equal (verb, "hole"))
    hecscope_thread_block_on (cap, first, other);
  else if (g_str_equal (verb, "wake"))
    hecscope_thread_wake (cap, first, other);
  else if (g_str_equal (verb, "migrate"))
    hecscope_thread_migrate (cap, first, other);
  else if (g_str_equal (verb, "label"))
    hecscope_thread_label (cap, first, second + 1);
  else if (g_str_equal (verb, "say"))
    hecscope_message (cap, rest);
  else if (g_str_equal (verb, "mark"))
    hecscope_marker (cap, rest);
  else
    {
      g_assert_cmpstr (verb, ==, "gc");
      hecscope_gc_start (cap);
      hecscope_writer_set_time (writer, first);
      hecscope_gc_stats (cap, &(HecscopeGcStats){ .threads = 1 });
      hecscope_gc_end (cap);
    }
}

char *
script_write (const char *steps)
{
  char *path = test_temp_path ("script.eventlog");
  HecscopeWriter *writer = script_open (path, 2);
  g_auto (GStrv) lines = g_strsplit (steps, ";", -1);

  for (GStrv line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) words = g_strsplit (g_strstrip (*line), " ", 4);

      g_assert_cmpuint (g_strv_length (words), ==, 4);
      hecscope_writer_set_time (writer, g_ascii_strtoull (words[0], NULL, 10));
      write_step (writer, hecscope_writer_get_cap (writer, words[1][0] - '0'), words[2], words[3]);
    }
  g_assert_no_errno (-hecscope_writer_close (writer));
  return path;
}

HecLog *
script_load (const char *steps)
{
  g_autofree char *path = script_write (steps);
  return test_load (path);
}
