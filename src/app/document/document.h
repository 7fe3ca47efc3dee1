/* What one window shows: a log, its timeline, and where the user is in it.
 *
 * Widgets and actions know the document and not each other. It belongs to the main thread. Signals:
 *   "log-changed" (HecLogChange)
 *   "lanes-changed"      the timeline must be laid out and drawn again
 *   "view-changed"       it was zoomed or panned
 *   "cursor-changed", "selection-changed"
 *   "finding-changed" (const HecFinding *, which is %NULL when its evidence is put away)
 *   "idle"               the last background job has ended
 *   "jobs-released"      background jobs may start again
 *   "failed" (message)   something that the user asked for could not be done
 *   "done" (message)     something that leaves no trace on screen was done, such as saving */
#pragma once

#include "answers/answers.h"
#include "findings/findings.h"
#include "render/timeline/timeline.h"
#include "table/table.h"

typedef enum
{
  HEC_LOG_OPENED,   /* It is another log, and nothing carries over. */
  HEC_LOG_RELOADED, /* The file was read again, and may hold another run. The timeline is new. */
  HEC_LOG_GREW,     /* The log and the timeline are the same objects as before. */
} HecLogChange;

#define HEC_TYPE_DOCUMENT (hec_document_get_type ())
G_DECLARE_FINAL_TYPE (HecDocument, hec_document, HEC, DOCUMENT, GObject)

HecDocument *hec_document_new (void);

/* Calls @func (@object) at each @signal, until hec_document_release() or the end of @object. */
#define hec_document_connect(self, signal, func, object)                                           \
  g_signal_connect_object (self, signal, G_CALLBACK (func), object, G_CONNECT_SWAPPED)

/* For dispose(): disconnects @object and clears its reference. */
void hec_document_release (HecDocument **self, gpointer object);

/* With @keep_place, as for a reload, the view, cursor, selection and hidden lanes carry over. */
void hec_document_set_log (HecDocument *self, HecLog *log, gboolean keep_place);

/* Returns: (transfer none) (nullable): all are %NULL until there is a log. Whatever concerns a
 * place or a lane needs one. The answers are replaced at each "log-changed". */
HecLog *hec_document_get_log (HecDocument *self);
HecAnswers *hec_document_get_answers (HecDocument *self);
HecTimeline *hec_document_get_timeline (HecDocument *self);

/* Call after changing the timeline directly, as when adding a lane. */
void hec_document_lanes_changed (HecDocument *self);

/* The colours of the desktop, which black and white overrides. */
void hec_document_set_theme (HecDocument *self, const HecTheme *theme);
void hec_document_set_black_and_white (HecDocument *self, gboolean black_and_white);

/* Fits the timeline and the viewport to a widget. */
void hec_document_layout (HecDocument *self, int width, int height);
int hec_document_get_width (HecDocument *self);

const HecViewport *hec_document_get_view (HecDocument *self);

/* A jump is a step in the history. Moves in quick succession make one step together. */
void hec_document_jump (HecDocument *self, const HecViewport *view);
void hec_document_move (HecDocument *self, const HecViewport *view);
void hec_document_go_back (HecDocument *self);
void hec_document_go_forward (HecDocument *self);
gboolean hec_document_can_go_back (HecDocument *self);
gboolean hec_document_can_go_forward (HecDocument *self);

/* Moves by hec_viewport_zoom() and hec_viewport_pan(), and jumps by hec_viewport_frame(). */
void hec_document_zoom (HecDocument *self, double factor, double x);
void hec_document_pan (HecDocument *self, double pixels);
void hec_document_frame (HecDocument *self, HecRange range);

/* Where the pointer is on the timeline; negative if it is elsewhere. */
void hec_document_set_pointer (HecDocument *self, double x);

/* Returns: where to zoom about: the pointer, else the cursor if it is in view, else the middle */
double hec_document_get_zoom_center (HecDocument *self);

/* HEC_NONE for no cursor. */
HecTime hec_document_get_cursor (HecDocument *self);
void hec_document_set_cursor (HecDocument *self, HecTime time);
gboolean hec_document_cursor_in_view (HecDocument *self);

/* One thing is selected at a time. A thread or a band has no time of its own, so it keeps the range
 * that was selected before it. With nothing selected, the place is an empty range. */
const HecPlace *hec_document_get_selected (HecDocument *self);
void hec_document_select_place (HecDocument *self, const HecPlace *place);

/* Selects @place, frames it and puts the cursor at its start. */
void hec_document_show_place (HecDocument *self, const HecPlace *place);

/* The same, for a list. During "selection-changed" the document gives @source back, so that the
 * list that led to the place can keep its other rows. */
void hec_document_show_place_from (HecDocument *self, const HecPlace *place, gpointer source);
gpointer hec_document_get_selection_source (HecDocument *self);

/* Selects and frames what proves @finding, and folds the lanes that have no part in that,
 * until the finding is left. @source is as above. */
void hec_document_show_finding (HecDocument *self, const HecFinding *finding, gpointer source);
void hec_document_leave_finding (HecDocument *self);

/* Returns: the HecCause of that finding, or HEC_NONE */
gint hec_document_get_cause (HecDocument *self);

/* The thread of what is selected, or HEC_NONE. Setting HEC_NONE leaves the range selected. */
gint64 hec_document_get_thread (HecDocument *self);
void hec_document_set_thread (HecDocument *self, gint64 thread);

/* The range of what is selected, which may be empty. The ends may be given in either order. */
HecRange hec_document_get_selection (HecDocument *self);
void hec_document_select (HecDocument *self, HecTime one_end, HecTime other_end);
gboolean hec_document_has_selection (HecDocument *self);

/* The part of `losses` that stands out on the timeline, by its static key; or %NULL. Changing it
 * emits "lanes-changed". */
const char *hec_document_get_highlight (HecDocument *self);
void hec_document_set_highlight (HecDocument *self, const char *part);

/* Counts the jobs that read the log on other threads, as worker.h does. hec_log_extend() may run
 * only while the document is not busy, and must be followed by hec_document_log_extended(). */
void hec_document_begin_job (HecDocument *self);
void hec_document_end_job (HecDocument *self);
gboolean hec_document_is_busy (HecDocument *self);
void hec_document_log_extended (HecDocument *self);

/* While they are held, workers start no job: the log is about to be extended, or first drawn. */
void hec_document_hold_jobs (HecDocument *self, gboolean hold);
gboolean hec_document_holds_jobs (HecDocument *self);

/* These emit "failed" and "done". */
void hec_document_report_failure (HecDocument *self, const char *message);
void hec_document_notify (HecDocument *self, const char *message);
