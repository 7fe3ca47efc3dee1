/* How a sentence refers to things in a log. */
#pragma once

#include "analysis/spans/spans.h"

/* Returns: (transfer full): text from the log, in quotation marks and cut to a fit length */
char *hec_quote (const char *text);

/* Returns: (transfer full): such as "thread “checksum”" or "thread 12" */
char *hec_mention_thread (const HecLog *log, guint32 thread);

/* Returns: (transfer full): such as "“GET /reload” 151" */
char *hec_mention_span (const HecSpan *span);
