/* What the lock watch needs of each part of a log. That of a live log is kept, since its findings
 * are asked for again each time that it grows. */
#pragma once

#include "answers/answers.h"

typedef struct
{
  HecStretch stretch; /* A wait, or a thread's last stretch. */
  guint32 thread;
} HecEnding;

/* Returns: (transfer full) (element-type HecEnding): all that end within @part, in order; or %NULL
 * with @error set */
GArray *hec_list_endings (HecAnswers *answers, gsize part, HecMonitor *monitor, GError **error);
