/* How the states of capabilities look, wherever they are drawn. */
#pragma once

#include "render/timeline/lane.h"

HecFill hec_state_fill (const HecTheme *theme, HecState state);

/* Draws one of the frame's samples, which is of @n_capabilities together. */
void hec_states_draw (HecDrawing *drawing,
                      HecRect rect,
                      const HecStateTimes *columns,
                      guint n_capabilities);

/* The time in each state within @range, on one capability or, for HEC_NONE, on all. */
void hec_states_total (const HecLog *log, gint capability, HecRange range, HecStateTimes *totals);

/* Adds lines with the share of each state in the hit's range, on its capability or on all. */
void hec_states_describe (const HecLog *log, HecHit *hit);

/* Adds the states that have any time in @totals. */
void hec_states_add_to_legend (const HecLog *log,
                               const HecStateTimes *totals,
                               const HecTheme *theme,
                               HecLegend *legend);

/* Returns: (transfer full): why some of @log is in HEC_STATE_UNKNOWN */
char *hec_states_explain_unknown (const HecLog *log);
