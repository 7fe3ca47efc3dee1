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

gboolean hec_thread_is_system (const HecLog *log, guint32 id);
