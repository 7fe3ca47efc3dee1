/* Small logs with one thing wrong, written at made-up times. */
#pragma once

#include "support/test-support.h"

#include <hecscope-writer.h>

#define SCENE_GHC "GHC-9.8.2 rts_thr"
#define SCENE_WHOLE ((HecRange){ 0, HEC_TIME_MAX })

typedef struct
{
  HecscopeWriter *writer;
  char *path;
} Scene;

Scene scene_begin (const char *runtime, guint n_capabilities);

/* The same, with nothing to show that GC events are recorded. */
Scene scene_begin_bare (const char *runtime, guint n_capabilities);

/* Returns: (transfer full): the log */
HecLog *scene_end (Scene *self);

/* Sets the clock. Returns: @capability, to write an event on */
HecscopeCap *scene_at (Scene *self, guint capability, HecTime time);

void scene_run (
    Scene *self, guint capability, guint32 thread, HecRange range, HecscopeStopReason reason);

/* A collection led by capability 0. @live may be HEC_NONE. */
void scene_collect (Scene *self, HecTime request, HecRange gc, gint64 live);
