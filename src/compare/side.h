/* One side of a comparison: a log, or repeated runs of one program, boiled down to their figures.
 *
 * The fields are for reading. Once it is filled, any thread may use it. */
#pragma once

#include "analysis/causes/losses.h"
#include "compare/run.h"

typedef struct
{
  char *name;      /* For display: the path as it was given. */
  GPtrArray *runs; /* HecRun */

  /* For pictures, which show the run of hec_side_get_typical(). See hec_side_open_typical(). */
  HecAnswers *answers;
  HecLosses losses; /* All zero where they are not known. */
} HecSide;

/* Reads the log at @path, or every log in the folder at @path, and opens the typical run. It
 * blocks. Returns: (transfer full): the side, or %NULL with an error that names the file */
HecSide *hec_side_load (const char *path, HecMonitor *monitor, GError **error);

/* Returns: (transfer full): @path itself, or the logs in that folder, of which there must be one */
GStrv hec_side_list_logs (const char *path, GError **error);

/* Returns: (transfer full): a side to which at least one run must be added */
HecSide *hec_side_new (const char *path);
HecSide *hec_side_ref (HecSide *self);
void hec_side_unref (HecSide *self);

/* Measures @range of a log. Only a side of one run keeps its log, so that memory does not grow with
 * the number of runs. */
gboolean hec_side_add (
    HecSide *self, HecAnswers *answers, HecRange range, HecMonitor *monitor, GError **error);

/* Returns: the run whose elapsed time is the median */
const HecRun *hec_side_get_typical (const HecSide *self);

/* Sets the side's answers and losses, reading the typical run's log again if need be. */
gboolean hec_side_open_typical (HecSide *self, HecMonitor *monitor, GError **error);

/* A run that was cut short would pass for a fast one, so it counts only if all were cut short.
 * Returns: (transfer container) (element-type HecRun): the runs that count */
GPtrArray *hec_side_list_runs (const HecSide *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSide, hec_side_unref)
