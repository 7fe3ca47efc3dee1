/* Which threads are the runtime's own. GHC labels them, and the log says nothing else about them.
 */
#pragma once

#include "model/log.h"

typedef enum
{
  HEC_ROLE_PROGRAM,
  HEC_ROLE_TIMER,     /* It wakes the threads that sleep. */
  HEC_ROLE_IO,        /* It wakes those that wait for a socket, a pipe or a terminal. */
  HEC_ROLE_FINALIZER, /* It runs the program's finalizers. */
} HecRole;

/* @label may be %NULL. */
HecRole hec_role_of_label (const char *label);

/* For a log that was joined in mid-run, and so lacks the runtime's labels. */
HecRole hec_role_by_number (const HecLog *log, guint32 id);

gboolean hec_thread_is_system (const HecLog *log, guint32 id);

/* GHC labels its spark threads even where it records no spark. */
gboolean hec_thread_runs_sparks (const HecLog *log, guint32 id);

/* The label that was asked about last. It starts as zeros. */
typedef struct
{
  const char *label;
  HecRole role;
} HecRoleCache;

/* The quick way to ask about many threads. */
static inline HecRole
hec_role_of_thread (HecRoleCache *cache, const HecLog *log, guint32 id)
{
  const char *label = hec_log_thread_label (log, id);

  if (G_UNLIKELY (log->is_joined_late) && label == NULL)
    return hec_role_by_number (log, id);
  if (label != cache->label)
    *cache = (HecRoleCache){ label, hec_role_of_label (label) };
  return cache->role;
}
