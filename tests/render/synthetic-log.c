#include "synthetic-log.h"

#include <hecscope-writer.h>

static void
write_runs (HecscopeWriter *writer, guint n_capabilities, HecTime start, GRand *random)
{
  for (guint i = 0; i < n_capabilities; i++)
    {
      HecscopeCap *cap = hecscope_writer_get_cap (writer, i);

      hecscope_writer_set_time (writer, start);
      hecscope_thread_run (cap, i + 1);
      hecscope_writer_set_time (
          writer, start + g_rand_int_range (random, SYNTHETIC_LEAST_RUN, SYNTHETIC_GREATEST_RUN));
      hecscope_thread_stop (cap, i + 1, HECSCOPE_STOP_YIELDING);
    }
}

static void
write_collection (HecscopeWriter *writer, HecscopeCap *leader, HecTime start)
{
  hecscope_writer_set_time (writer, start + SYNTHETIC_REQUEST);
  hecscope_gc_request (leader, false);
  hecscope_writer_set_time (writer, start + SYNTHETIC_GC_START);
  hecscope_gc_start (leader);
  hecscope_gc_phase (leader, HECSCOPE_GC_WORKING);
  hecscope_writer_set_time (writer, start + SYNTHETIC_ROUND);
  hecscope_gc_stats (leader, &(HecscopeGcStats){ .threads = 1, .copied = 1000 });
  hecscope_gc_end (leader);
  hecscope_heap_size (leader, 1000000 + start / HEC_US);
}

void
synthetic_log_write (const char *path, guint n_capabilities, guint n_rounds, const char *label)
{
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  hecscope_writer_set_time (writer, 0);
  g_assert_no_errno (-hecscope_writer_start_path (writer, path));
  for (guint i = 0; i < n_capabilities; i++)
    hecscope_thread_create (hecscope_writer_add_cap (writer), label);
  for (guint round = 0; round < n_rounds; round++)
    {
      HecscopeCap *leader = hecscope_writer_get_cap (writer, 0);

      hecscope_marker (leader, label);
      write_runs (writer, n_capabilities, round * SYNTHETIC_ROUND, random);
      write_collection (writer, leader, round * SYNTHETIC_ROUND);
    }
  g_assert_no_errno (-hecscope_writer_close (writer));
}
