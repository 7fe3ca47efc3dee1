/* A run, or a comparison of runs, as one HTML file that needs nothing else.
 *
 * Both functions block, and any thread may call them. The file is written whole or not at all, and
 * never over a log. It never holds a program's environment. */
#pragma once

#include "answers/answers.h"
#include "compare/comparison.h"

/* All zeroes is the whole run, as it is. */
typedef struct
{
  HecRange range;
  gboolean anonymise; /* Replaces arguments, labels, messages and paths with made-up words. */
} HecPageOptions;

gboolean hec_page_write (HecAnswers *answers,
                         const HecPageOptions *options,
                         const char *path,
                         HecMonitor *monitor,
                         GError **error);

/* Each side is shown by its typical run, over the range that was measured. It calls
 * hec_side_open_typical(). */
gboolean hec_page_write_comparison (HecComparison *comparison,
                                    gboolean anonymise,
                                    const char *path,
                                    HecMonitor *monitor,
                                    GError **error);
