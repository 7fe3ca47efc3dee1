/* Where the user is in a document: its view and its cursor. */
#include "config.h"

#include "app/document/document-private.h"

/* A move that comes after this many microseconds of rest starts a step in the history. */
#define HISTORY_REST 600000

const HecViewport *
hec_document_get_view (HecDocument *self)
{
  return &self->view;
}

static void
change_view (HecDocument *self, const HecViewport *view, gboolean new_step)
{
  if (view->from == self->view.from && view->span == self->view.span)
    return;

  if (new_step)
    hec_history_push (self->history, &self->view);
  self->view.from = view->from;
  self->view.span = view->span;
  hec_document_emit (self, HEC_DOCUMENT_VIEW_CHANGED);
}

void
hec_document_jump (HecDocument *self, const HecViewport *view)
{
  change_view (self, view, TRUE);
  self->last_move = 0;
}

void
hec_document_move (HecDocument *self, const HecViewport *view)
{
  gint64 now = g_get_monotonic_time ();

  change_view (self, view, now - self->last_move > HISTORY_REST);
  self->last_move = now;
}

void
hec_document_go_back (HecDocument *self)
{
  self->last_move = 0;
  if (hec_history_back (self->history, &self->view))
    hec_document_emit (self, HEC_DOCUMENT_VIEW_CHANGED);
}

void
hec_document_go_forward (HecDocument *self)
{
  self->last_move = 0;
  if (hec_history_forward (self->history, &self->view))
    hec_document_emit (self, HEC_DOCUMENT_VIEW_CHANGED);
}

gboolean
hec_document_can_go_back (HecDocument *self)
{
  return hec_history_can_go_back (self->history);
}

gboolean
hec_document_can_go_forward (HecDocument *self)
{
  return hec_history_can_go_forward (self->history);
}

void
hec_document_zoom (HecDocument *self, double factor, double x)
{
  HecViewport view = self->view;

  hec_viewport_zoom (&view, factor, x);
  hec_document_move (self, &view);
}

void
hec_document_pan (HecDocument *self, double pixels)
{
  HecViewport view = self->view;

  hec_viewport_pan (&view, pixels);
  hec_document_move (self, &view);
}

void
hec_document_frame (HecDocument *self, HecRange range)
{
  HecViewport view = self->view;

  if (hec_range_length (range) > 0)
    hec_viewport_frame (&view, range);
  else
    hec_viewport_center (&view, range.from);
  hec_document_jump (self, &view);
}

void
hec_document_set_pointer (HecDocument *self, double x)
{
  self->pointer = x;
}

double
hec_document_get_zoom_center (HecDocument *self)
{
  if (self->pointer >= self->view.left)
    return self->pointer;
  if (hec_document_cursor_in_view (self))
    return hec_viewport_x_of (&self->view, self->cursor);
  return self->view.left + self->view.width / 2.0;
}

HecTime
hec_document_get_cursor (HecDocument *self)
{
  return self->cursor;
}

void
hec_document_set_cursor (HecDocument *self, HecTime time)
{
  if (time == self->cursor)
    return;
  self->cursor = time;
  hec_document_emit (self, HEC_DOCUMENT_CURSOR_CHANGED);
}

gboolean
hec_document_cursor_in_view (HecDocument *self)
{
  return self->cursor >= self->view.from && self->cursor <= self->view.from + self->view.span;
}
