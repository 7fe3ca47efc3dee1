/* The remarks below an exported timeline: what is selected, and what is wrong with the run. */
#pragma once

#include "answers/answers.h"
#include "render/canvas/canvas.h"
#include "render/timeline/viewport.h"

#define HEC_MAX_FINDING_CALLOUTS 3

typedef struct
{
  char *title;
  char *text;   /* nullable */
  char *advice; /* nullable */
  HecPlace place;
  gboolean is_selection;
} HecCallout;

/* Any thread may call this. @selected may be an empty range, for none. The findings are those of
 * @findings_in, or none if that is empty.
 * Returns: (transfer full) (element-type HecCallout): the callouts, or %NULL with @error set */
GArray *hec_callouts_new (HecAnswers *answers,
                          const HecPlace *selected,
                          HecRange findings_in,
                          HecMonitor *monitor,
                          GError **error);

/* Draws from the origin down, if @canvas has begun. @callouts may be %NULL.
 * Returns: the height that they take */
int hec_callouts_draw (const GArray *callouts, HecCanvas *canvas, const HecViewport *view);
