/* How the states of capabilities look, wherever they are drawn. */
#pragma once

#include "render/timeline/lane.h"

HecFill hec_state_fill (const HecTheme *theme, HecState state);

HecFill hec_side_work_fill (const HecTheme *theme, HecSideWork work);
const char *hec_side_work_name (HecSideWork work);

/* Draws one of the frame's samples, which is of one capability or, for HEC_NONE, of all. */
void
hec_states_draw (HecDrawing *drawing, HecRect rect, const HecStateTimes *columns, gint capability);

/* Adds lines with the share of each state in the hit's range, on its capability or on all. */
void hec_states_describe (const HecTimeline *timeline, HecHit *hit);

/* Adds the states that the log has. */
void hec_states_add_to_legend (const HecTimeline *timeline, HecLegend *legend);

/* Returns: whether @log can tell anything of what its capabilities were doing */
gboolean hec_states_are_recorded (const HecLog *log);

/* Returns: (transfer full): why some of @log is in HEC_STATE_UNKNOWN */
char *hec_states_explain_unknown (const HecLog *log);
