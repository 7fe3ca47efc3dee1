#include "config.h"

#include "app/document/document-private.h"

#include "render/lanes/lane-list.h"

G_DEFINE_FINAL_TYPE (HecDocument, hec_document, G_TYPE_OBJECT)

static guint signals[HEC_DOCUMENT_N_SIGNALS];

void
hec_document_emit (HecDocument *self, HecDocumentSignal signal)
{
  g_signal_emit (self, signals[signal], 0);
}

void
hec_document_emit_finding (HecDocument *self, const HecFinding *finding)
{
  g_signal_emit (self, signals[HEC_DOCUMENT_FINDING_CHANGED], 0, finding);
}

HecDocument *
hec_document_new (void)
{
  return g_object_new (HEC_TYPE_DOCUMENT, NULL);
}

void
hec_document_release (HecDocument **self, gpointer object)
{
  if (*self != NULL)
    g_signal_handlers_disconnect_by_data (*self, object);
  g_clear_object (self);
}

static HecTheme
current_theme (HecDocument *self)
{
  HecTheme theme = self->theme;

  if (self->black_and_white)
    {
      hec_theme_init (&theme, HEC_THEME_PRINT);
      g_strlcpy (theme.font, self->theme.font, sizeof theme.font);
      theme.font_size = self->theme.font_size;
    }
  return theme;
}

static void
copy_lane_choices (HecTimeline *from, HecTimeline *to, gboolean same_program)
{
  HecTimelineOptions options = *hec_timeline_get_options (from);

  if (same_program)
    hec_timeline_copy_choices (from, to);
  hec_timeline_set_options (to, &options);
}

/* A view of the whole run stays one. */
static void
fit_place_to_log (HecDocument *self, const HecLog *log)
{
  gboolean whole = self->view.span >= hec_range_length (self->view.bounds);

  hec_viewport_set_bounds (&self->view, log->range);
  if (whole)
    hec_viewport_show (&self->view, log->range);
  if (self->cursor < log->range.from || self->cursor > log->range.to)
    self->cursor = HEC_NONE;
}

static void
announce_log (HecDocument *self, HecLogChange change)
{
  g_autoptr (HecAnswers) outdated = self->answers;

  self->answers = change == HEC_LOG_GREW ? hec_answers_new_after (outdated)
                                         : hec_answers_new (hec_document_get_log (self));
  hec_answers_set_demand (self->answers, HEC_DEMAND_MANY);
  hec_document_carry_selection (self, change);
  g_signal_emit (self, signals[HEC_DOCUMENT_LOG_CHANGED], 0, change);
  hec_document_emit (self, HEC_DOCUMENT_LANES_CHANGED);
  hec_document_emit (self, HEC_DOCUMENT_VIEW_CHANGED);
}

void
hec_document_set_log (HecDocument *self, HecLog *log, gboolean keep_place)
{
  g_autoptr (HecTimeline) old = self->timeline;
  HecTheme theme = current_theme (self);

  hec_document_leave_finding (self);
  self->timeline = hec_timeline_new (log, &theme);
  if (old != NULL)
    copy_lane_choices (old, self->timeline, keep_place);

  if (old != NULL && keep_place)
    fit_place_to_log (self, log);
  else
    {
      hec_viewport_init (&self->view, log->range, self->width);
      self->cursor = HEC_NONE;
      g_clear_pointer (&self->history, hec_history_free);
      self->history = hec_history_new ();
    }
  announce_log (self, old != NULL && keep_place ? HEC_LOG_RELOADED : HEC_LOG_OPENED);
}

void
hec_document_log_extended (HecDocument *self)
{
  gboolean shows_end = hec_viewport_range (&self->view).to >= self->view.bounds.to;

  hec_timeline_log_extended (self->timeline);
  fit_place_to_log (self, hec_document_get_log (self));
  if (shows_end)
    hec_viewport_center (&self->view, self->view.bounds.to);
  announce_log (self, HEC_LOG_GREW);
}

HecAnswers *
hec_document_get_answers (HecDocument *self)
{
  return self->answers;
}

HecLog *
hec_document_get_log (HecDocument *self)
{
  return self->timeline != NULL ? hec_timeline_get_log (self->timeline) : NULL;
}

HecTimeline *
hec_document_get_timeline (HecDocument *self)
{
  return self->timeline;
}

void
hec_document_lanes_changed (HecDocument *self)
{
  hec_document_emit (self, HEC_DOCUMENT_LANES_CHANGED);
}

static void
apply_theme (HecDocument *self)
{
  if (self->timeline == NULL)
    return;

  HecTheme theme = current_theme (self);
  hec_timeline_set_theme (self->timeline, &theme);
  hec_document_emit (self, HEC_DOCUMENT_LANES_CHANGED);
}

void
hec_document_set_theme (HecDocument *self, const HecTheme *theme)
{
  self->theme = *theme;
  apply_theme (self);
}

void
hec_document_set_black_and_white (HecDocument *self, gboolean black_and_white)
{
  self->black_and_white = black_and_white;
  apply_theme (self);
}

void
hec_document_layout (HecDocument *self, int width, int height)
{
  self->width = width;
  hec_timeline_layout (self->timeline, width, height, &self->view);
}

int
hec_document_get_width (HecDocument *self)
{
  return self->width;
}

void
hec_document_begin_job (HecDocument *self)
{
  self->n_jobs++;
}

void
hec_document_end_job (HecDocument *self)
{
  g_return_if_fail (self->n_jobs > 0);

  if (--self->n_jobs == 0)
    hec_document_emit (self, HEC_DOCUMENT_IDLE);
}

gboolean
hec_document_is_busy (HecDocument *self)
{
  return self->n_jobs > 0;
}

void
hec_document_hold_jobs (HecDocument *self, gboolean hold)
{
  self->holds_jobs = hold;
  if (!hold)
    hec_document_emit (self, HEC_DOCUMENT_JOBS_RELEASED);
}

gboolean
hec_document_holds_jobs (HecDocument *self)
{
  return self->holds_jobs;
}

void
hec_document_report_failure (HecDocument *self, const char *message)
{
  g_signal_emit (self, signals[HEC_DOCUMENT_FAILED], 0, message);
}

void
hec_document_notify (HecDocument *self, const char *message)
{
  g_signal_emit (self, signals[HEC_DOCUMENT_DONE], 0, message);
}

static void
hec_document_finalize (GObject *object)
{
  HecDocument *self = HEC_DOCUMENT (object);

  g_clear_pointer (&self->answers, hec_answers_unref);
  g_clear_pointer (&self->timeline, hec_timeline_free);
  g_clear_pointer (&self->history, hec_history_free);

  G_OBJECT_CLASS (hec_document_parent_class)->finalize (object);
}

static void
hec_document_class_init (HecDocumentClass *klass)
{
  static const char *const names[] = {
    [HEC_DOCUMENT_LANES_CHANGED] = "lanes-changed",
    [HEC_DOCUMENT_VIEW_CHANGED] = "view-changed",
    [HEC_DOCUMENT_CURSOR_CHANGED] = "cursor-changed",
    [HEC_DOCUMENT_SELECTION_CHANGED] = "selection-changed",
    [HEC_DOCUMENT_IDLE] = "idle",
    [HEC_DOCUMENT_JOBS_RELEASED] = "jobs-released",
  };

  G_OBJECT_CLASS (klass)->finalize = hec_document_finalize;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    signals[i] = g_signal_new (names[i], HEC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  signals[HEC_DOCUMENT_LOG_CHANGED] =
      g_signal_new ("log-changed", HEC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 1, G_TYPE_INT);
  signals[HEC_DOCUMENT_FINDING_CHANGED] =
      g_signal_new ("finding-changed", HEC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[HEC_DOCUMENT_DONE] = g_signal_new ("done", HEC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL,
                                             NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[HEC_DOCUMENT_FAILED] = g_signal_new ("failed", HEC_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0,
                                               NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
hec_document_init (HecDocument *self)
{
  hec_theme_init (&self->theme, HEC_THEME_LIGHT);
  self->width = 1;
  self->pointer = -1;
  self->cause = HEC_NONE;
  self->selected = (HecPlace){ .capability = HEC_NONE, .thread = HEC_NONE };
  self->cursor = HEC_NONE;
}
