/* Opens any kind of trace as a modern eventlog, translating those that are something else. */
#pragma once

#include "eventlog/problems.h"
#include "eventlog/source.h"

/* Where a log came from. */
typedef struct HecImport
{
  GPtrArray *inputs; /* The path of each file, and then %NULL. */
  GArray *problems;  /* HecProblem: those of the original, which its translation cannot show. */
} HecImport;

HecImport *hec_import_new (const char *path);
void hec_import_free (HecImport *self);

/* As hec_source_open(), and waits for the header. A translation is made once, and does not grow. */
HecSource *hec_import_open (HecImport *self, gboolean follow, HecMonitor *monitor, GError **error);

/* Adds the trace that @path belongs to to @seen, a set of strings that it owns.
 * Returns: %FALSE if it is one of several files of a trace that is there already */
gboolean hec_import_is_new_trace (GHashTable *seen, const char *path);

/* Adds the original's problems to those found in its translation. */
void hec_import_list_problems (const HecImport *self, GArray *problems);
