/* Ways in which one thread wakes another, besides the scheduler's own events. To add one, define
 * a HecWakeLink and list it in wake-links.c. */
#pragma once

#include "analysis/threads/replay.h"

typedef struct
{
  const HecEventKind *kinds; /* It is used only on a log that has some of these. */
  gsize n_kinds;
  gpointer (*new_state) (const HecLog *log); /* nullable */
  GDestroyNotify free_state;                 /* nullable */

  /* Gets its events in time order from the start of the log, and calls hec_replay_wake(). */
  void (*read) (gpointer state, HecReplay *replay, const HecEvent *event);
} HecWakeLink;

/* Returns: the links, up to a %NULL */
const HecWakeLink *const *hec_wake_links (void);
