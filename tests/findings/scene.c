#include "scene.h"

Scene
scene_begin_bare (const char *runtime, guint n_capabilities)
{
  Scene self = { hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS),
                 test_temp_path ("scene.eventlog") };

  hecscope_writer_set_identifier (self.writer, runtime);
  hecscope_writer_set_time (self.writer, 0);
  g_assert_cmpint (hecscope_writer_start_path (self.writer, self.path), ==, 0);
  for (guint i = 0; i < n_capabilities; i++)
    hecscope_writer_add_cap (self.writer);
  return self;
}

Scene
scene_begin (const char *runtime, guint n_capabilities)
{
  Scene self = scene_begin_bare (runtime, n_capabilities);

  hecscope_heap_info (self.writer, 2, 0, 1 << 20);
  return self;
}

HecLog *
scene_end (Scene *self)
{
  g_autofree char *path = self->path;

  g_assert_cmpint (hecscope_writer_close (self->writer), ==, 0);
  return test_load (path);
}

HecscopeCap *
scene_at (Scene *self, guint capability, HecTime time)
{
  hecscope_writer_set_time (self->writer, time);
  return hecscope_writer_get_cap (self->writer, capability);
}

void
scene_run (Scene *self, guint capability, guint32 thread, HecRange range, HecscopeStopReason reason)
{
  hecscope_thread_run (scene_at (self, capability, range.from), thread);
  hecscope_thread_stop (scene_at (self, capability, range.to), thread, reason);
}

void
scene_collect (Scene *self, HecTime request, HecRange gc, gint64 live)
{
  hecscope_gc_request (scene_at (self, 0, request), false);
  hecscope_gc_start (scene_at (self, 0, gc.from));

  HecscopeCap *leader = scene_at (self, 0, gc.to);
  hecscope_gc_stats (
      leader,
      &(HecscopeGcStats){ .generation = live != HEC_NONE, .threads = 1, .copied = MAX (live, 0) });
  hecscope_gc_end (leader);
  if (live != HEC_NONE)
    hecscope_heap_live (leader, live);
}
