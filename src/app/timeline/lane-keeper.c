#include "config.h"

#include "app/timeline/lane-keeper.h"

#include "app/document/worker.h"
#include "render/lanes/lane-list.h"

/* Each source has a worker of its own, so that a slow one holds up no other. */
typedef struct
{
  HecLaneKeeper *keeper;
  const HecLaneSource *source;
  HecWorker *worker;
  HecLaneWishes wishes; /* As last asked for. */
  gboolean has_lanes;
  gboolean is_news; /* The user has just asked for the lanes that are being made. */
} Maker;

struct HecLaneKeeper
{
  HecDocument *document;
  GPtrArray *makers;
};

typedef struct
{
  const HecLaneSource *source;
  HecAnswers *answers;
  HecLaneWishes wishes;
} Request;

static void
request_free (gpointer data)
{
  hec_answers_unref (((Request *) data)->answers);
  g_free (data);
}

/* If it fails, the lanes stay as they were, and the tab that shows the same answer says why. */
static gpointer
make_lanes (gpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  return hec_lane_source_make (request->source, request->answers, &request->wishes,
                               &(HecMonitor){ .cancellable = cancellable }, NULL);
}

static void
show_lanes (Maker *self, GPtrArray *lanes)
{
  HecDocument *document = self->keeper->document;

  if (lanes->len == 0 && !self->has_lanes)
    return;
  self->has_lanes = lanes->len > 0;
  hec_timeline_replace_lanes (hec_document_get_timeline (document), self->source, lanes);
  if (self->has_lanes && self->is_news && self->source->reveals != NULL)
    hec_timeline_keep_in_sight (hec_document_get_timeline (document), self->source->reveals);
  self->is_news = FALSE;
  hec_document_lanes_changed (document);
}

/* Returns: those of the wishes that have changed */
static HecWish
update_wishes (Maker *self)
{
  HecDocument *document = self->keeper->document;
  HecLaneWishes old = self->wishes;

  self->wishes.thread_rows =
      hec_timeline_get_options (hec_document_get_timeline (document))->thread_rows;
  self->wishes.highlighted_part = hec_document_get_highlight (document);
  return (old.thread_rows != self->wishes.thread_rows ? HEC_WISH_ROWS : 0) |
         (old.highlighted_part != self->wishes.highlighted_part ? HEC_WISH_HIGHLIGHT : 0);
}

static void
submit (Maker *self)
{
  HecDocument *document = self->keeper->document;

  update_wishes (self);
  self->wishes.selected = *hec_document_get_selected (document);
  if (!self->source->applies (hec_document_get_log (document), &self->wishes))
    {
      g_autoptr (GPtrArray) none = g_ptr_array_new ();

      hec_worker_cancel (self->worker);
      show_lanes (self, none);
      return;
    }

  Request request = { self->source, hec_answers_ref (hec_document_get_answers (document)),
                      self->wishes };
  hec_worker_submit (self->worker, g_memdup2 (&request, sizeof request));
}

/* The detail reaches a view's width to either side, so that panning seldom needs more. */
static void
sharpen (Maker *self)
{
  HecDocument *document = self->keeper->document;
  const HecViewport *view = hec_document_get_view (document);
  HecRange detail = { MAX (view->from - view->span, 0), view->from + 2 * view->span };

  HecRange covered = self->wishes.detail;

  /* A source that had nothing to show in one part of the run may have in another. */
  gboolean is_needed =
      self->has_lanes
          ? hec_timeline_needs_detail (hec_document_get_timeline (document), self->source, view)
          : covered.to > 0 && hec_range_overlap (covered, hec_viewport_range (view)) < view->span;

  if (!is_needed || memcmp (&detail, &covered, sizeof detail) == 0)
    return;
  self->wishes.detail = detail;
  submit (self);
}

static void
deliver_lanes (gpointer owner, gpointer lanes)
{
  show_lanes (owner, lanes);
  sharpen (owner);
}

static void
on_log_changed (Maker *self, HecLogChange change)
{
  if (change != HEC_LOG_GREW)
    {
      hec_worker_cancel (self->worker);
      self->wishes = (HecLaneWishes){ 0 };
      self->has_lanes = FALSE;
    }
  submit (self);
}

static void
on_selection_changed (Maker *self)
{
  const HecPlace *old = &self->wishes.selected;
  const HecPlace *now = hec_document_get_selected (self->keeper->document);

  if ((self->source->selections & (1U << old->kind | 1U << now->kind)) == 0)
    return;
  self->is_news = TRUE;
  submit (self);
}

static void
on_lanes_changed (Maker *self)
{
  if (hec_document_get_log (self->keeper->document) == NULL ||
      (update_wishes (self) & self->source->follows) == 0)
    return;
  self->is_news = TRUE;
  submit (self);
}

static void
maker_free (gpointer data)
{
  Maker *self = data;

  g_signal_handlers_disconnect_by_data (self->keeper->document, self);
  hec_worker_free (self->worker);
  g_free (self);
}

HecLaneKeeper *
hec_lane_keeper_new (HecDocument *document)
{
  static const HecWorkerFuncs funcs = { make_lanes, deliver_lanes, request_free,
                                        (GDestroyNotify) g_ptr_array_unref };
  HecLaneKeeper *self = g_new (HecLaneKeeper, 1);

  self->document = g_object_ref (document);
  self->makers = g_ptr_array_new_with_free_func (maker_free);
  for (const HecLaneSource *const *source = hec_lane_sources (); *source != NULL; source++)
    {
      Maker *maker = g_new (Maker, 1);

      *maker = (Maker){ self, *source, hec_worker_new (document, &funcs, maker) };
      g_ptr_array_add (self->makers, maker);
      g_signal_connect_swapped (document, "log-changed", G_CALLBACK (on_log_changed), maker);
      g_signal_connect_swapped (document, "lanes-changed", G_CALLBACK (on_lanes_changed), maker);
      g_signal_connect_swapped (document, "view-changed", G_CALLBACK (sharpen), maker);
      g_signal_connect_swapped (document, "selection-changed", G_CALLBACK (on_selection_changed),
                                maker);
      if (hec_document_get_log (document) != NULL)
        submit (maker);
    }
  return self;
}

void
hec_lane_keeper_free (HecLaneKeeper *self)
{
  g_ptr_array_unref (self->makers);
  g_object_unref (self->document);
  g_free (self);
}
