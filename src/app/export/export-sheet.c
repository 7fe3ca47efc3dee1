#include "config.h"

#include "app/export/export-sheet.h"

#include "app/document/worker.h"
#include "app/export/lane-choices.h"
#include "app/export/preview.h"
#include "output/units.h"
#include "render/export/callouts.h"
#include "render/export/export.h"

#include <glib/gi18n-lib.h>

/* A number that is being typed or spun is not drawn at every step. */
#define PREVIEW_DELAY_MS 60

struct _HecExportSheet
{
  GtkDialog parent_instance;

  HecPreview *preview;
  GtkLabel *status;
  GtkEntry *title;
  GtkEntry *duration;
  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkToggleButton *fit_height;
  GtkSpinButton *scale;
  GtkComboBox *theme;
  GtkToggleButton *with_selection;
  GtkToggleButton *with_findings;
  HecLaneChoices *lanes;

  HecDocument *document;
  HecWorker *worker;
  GArray *callouts; /* %NULL until they are ready. */
  GError *callout_error;
  gboolean wants_copy;
  guint timeout;
};

G_DEFINE_FINAL_TYPE (HecExportSheet, hec_export_sheet, GTK_TYPE_DIALOG)

/* All that a picture is drawn from. */
typedef struct
{
  HecTimeline *timeline;
  HecTheme theme;
  HecExportOptions options;
} Composition;

static void
composition_clear (Composition *self)
{
  g_clear_pointer (&self->timeline, hec_timeline_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Composition, composition_clear)

static gboolean
get_duration (HecExportSheet *self, HecTime *duration, GError **error)
{
  const char *text = gtk_entry_get_text (self->duration);

  *duration = 0;
  return *text == '\0' || hec_parse_time (text, duration, error);
}

/* What is copied without the sheet has the window's own lanes and time span. */
static gboolean
compose (HecExportSheet *self, Composition *composition, GError **error)
{
  const char *title = gtk_entry_get_text (self->title);
  HecThemeKind kind;

  if (self->callout_error != NULL)
    {
      g_propagate_error (error, g_error_copy (self->callout_error));
      return FALSE;
    }
  if (!hec_theme_kind_parse (gtk_combo_box_get_active_id (self->theme), &kind, error))
    return FALSE;

  hec_theme_init (&composition->theme, kind);
  composition->timeline =
      hec_timeline_new_twin (hec_document_get_timeline (self->document), &composition->theme);
  composition->options = (HecExportOptions){
    .width = gtk_spin_button_get_value_as_int (self->width),
    .height = gtk_toggle_button_get_active (self->fit_height)
                  ? 0
                  : gtk_spin_button_get_value_as_int (self->height),
    .scale = gtk_spin_button_get_value_as_int (self->scale),
    .range = hec_viewport_range (hec_document_get_view (self->document)),
    .title = *title != '\0' ? title : NULL,
    .callouts = self->callouts,
  };
  if (self->wants_copy)
    return TRUE;
  hec_lane_choices_apply (self->lanes, composition->timeline);
  return get_duration (self, &composition->options.duration, error);
}

/* With a @scale of 0, it has the one that was chosen. Returns: (transfer full) (nullable) */
static cairo_surface_t *
render (HecExportSheet *self, int scale, GError **error)
{
  g_auto (Composition) composition = { 0 };

  if (!compose (self, &composition, error))
    return NULL;
  if (scale > 0)
    composition.options.scale = MIN (scale, composition.options.scale);
  return hec_export_timeline_image (composition.timeline, &composition.options, error);
}

static void
allow_responses (HecExportSheet *self, gboolean are_allowed)
{
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self), GTK_RESPONSE_ACCEPT, are_allowed);
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self), GTK_RESPONSE_APPLY, are_allowed);
}

static void
update_preview (gpointer data)
{
  HecExportSheet *self = data;
  int scale = gtk_spin_button_get_value_as_int (self->scale);
  int shown_scale = MIN (gtk_widget_get_scale_factor (data), scale);
  g_autoptr (GError) error = NULL;

  hec_lane_choices_update (self->lanes, hec_document_get_timeline (self->document));

  cairo_surface_t *image = render (self, shown_scale, &error);
  int height = image != NULL ? cairo_image_surface_get_height (image) / shown_scale : 0;
  g_autofree char *size =
      g_strdup_printf (_ ("%d × %d pixels as a PNG. SVG and PDF are sharp at any size."),
                       scale * gtk_spin_button_get_value_as_int (self->width), scale * height);

  /* The timeout is still set, so this asks for no other preview. */
  if (image != NULL && gtk_toggle_button_get_active (self->fit_height))
    gtk_spin_button_set_value (self->height, height);
  self->timeout = 0;

  gtk_label_set_text (self->status, error != NULL            ? error->message
                                    : self->callouts == NULL ? _ ("Working out the callouts…")
                                                             : size);
  allow_responses (self, image != NULL && self->callouts != NULL);
  hec_preview_take_image (self->preview, image);
}

static void
queue_preview (HecExportSheet *self)
{
  if (self->timeout == 0 && self->document != NULL && gtk_widget_get_visible (GTK_WIDGET (self)))
    self->timeout = g_timeout_add_once (PREVIEW_DELAY_MS, update_preview, self);
}

/* The window's view is given the same span, since some lanes are made only for what is near it. */
static void
on_duration_changed (HecExportSheet *self)
{
  HecViewport view = *hec_document_get_view (self->document);
  HecTime duration;

  if (get_duration (self, &duration, NULL) && duration > 0)
    {
      hec_viewport_show (
          &view, (HecRange){ view.from, view.from + MIN (duration, view.bounds.to - view.from) });
      hec_document_move (self->document, &view);
    }
  queue_preview (self);
}

static void
copy (HecExportSheet *self)
{
  g_autoptr (GError) error = NULL;
  cairo_surface_t *image = render (self, 0, &error);

  self->wants_copy = FALSE;
  if (image == NULL)
    {
      hec_document_report_failure (self->document, error->message);
      return;
    }

  g_autoptr (GdkPixbuf) pixbuf = gdk_pixbuf_get_from_surface (
      image, 0, 0, cairo_image_surface_get_width (image), cairo_image_surface_get_height (image));

  cairo_surface_destroy (image);
  gtk_clipboard_set_image (gtk_widget_get_clipboard (GTK_WIDGET (self), GDK_SELECTION_CLIPBOARD),
                           pixbuf);
  hec_document_notify (self->document, _ ("Copied the picture to the clipboard"));
}

typedef struct
{
  HecAnswers *answers;
  HecPlace selected;
  HecRange findings_in;
  GArray *callouts;
  GError *error;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->callouts, g_array_unref);
  g_clear_error (&job->error);
  hec_answers_unref (job->answers);
  g_free (job);
}

static gpointer
run_job (gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->callouts = hec_callouts_new (job->answers, &job->selected, job->findings_in,
                                    &(HecMonitor){ .cancellable = cancellable }, &job->error);
  return g_cancellable_is_cancelled (cancellable) ? NULL : job;
}

static void
deliver (gpointer owner, gpointer data)
{
  HecExportSheet *self = owner;
  Job *job = data;

  self->callouts = g_steal_pointer (&job->callouts);
  self->callout_error = g_steal_pointer (&job->error);
  if (self->wants_copy)
    copy (self);
  queue_preview (self);
}

static void
forget_callouts (HecExportSheet *self)
{
  hec_worker_cancel (self->worker);
  g_clear_pointer (&self->callouts, g_array_unref);
  g_clear_error (&self->callout_error);
  allow_responses (self, FALSE);
}

static void
ask_for_callouts (HecExportSheet *self)
{
  const HecPlace *selected = hec_document_get_selected (self->document);
  HecRange view = hec_viewport_range (hec_document_get_view (self->document));
  gboolean has_selection = hec_document_has_selection (self->document)
                               ? hec_range_overlap (selected->range, view) > 0
                               : selected->kind != HEC_PLACE_RANGE;
  Job job = { hec_answers_ref (hec_document_get_answers (self->document)) };

  if (has_selection && gtk_toggle_button_get_active (self->with_selection))
    job.selected = *selected;
  if (gtk_toggle_button_get_active (self->with_findings))
    job.findings_in = hec_document_get_log (self->document)->range;

  gtk_widget_set_sensitive (GTK_WIDGET (self->with_selection), has_selection);
  forget_callouts (self);
  hec_worker_submit (self->worker, g_memdup2 (&job, sizeof job));
  queue_preview (self);
}

/* The size and the time span outlast the log, so that two runs can be drawn alike. */
static void
on_log_changed (HecExportSheet *self, HecLogChange change)
{
  if (change == HEC_LOG_GREW)
    return;
  self->wants_copy = FALSE;
  forget_callouts (self);
  gtk_widget_hide (GTK_WIDGET (self));
  if (change == HEC_LOG_OPENED)
    gtk_entry_set_text (self->title, "");
}

HecExportSheet *
hec_export_sheet_new (GtkWindow *parent, HecDocument *document)
{
  static const HecWorkerFuncs funcs = { run_job, deliver, job_free, hec_worker_keep_request };
  HecExportSheet *self =
      g_object_new (HEC_TYPE_EXPORT_SHEET, "use-header-bar", TRUE, "transient-for", parent, NULL);

  self->document = g_object_ref (document);
  self->worker = hec_worker_new (document, &funcs, self);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  hec_document_connect (document, "lanes-changed", queue_preview, self);
  return self;
}

void
hec_export_sheet_present (HecExportSheet *self)
{
  HecTimeline *timeline = hec_document_get_timeline (self->document);
  g_autofree char *name = hec_printable (hec_timeline_get_log (timeline)->name, -1);

  self->wants_copy = FALSE;
  hec_lane_choices_clear (self->lanes);
  hec_lane_choices_update (self->lanes, timeline);
  gtk_entry_set_placeholder_text (self->title, name);
  gtk_entry_set_placeholder_text (
      self->duration, hec_format_duration (hec_document_get_view (self->document)->span).text);
  gtk_window_present (GTK_WINDOW (self));
  on_duration_changed (self);
  ask_for_callouts (self);
}

void
hec_export_announce (HecDocument *document, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *message = g_strdup_printf (_ ("Saved the picture as %s"), name);

  if (error != NULL)
    hec_document_report_failure (document, error->message);
  else
    hec_document_notify (document, message);
}

void
hec_export_sheet_save (HecExportSheet *self, const char *path)
{
  g_auto (Composition) composition = { 0 };
  g_autoptr (GError) error = NULL;

  if (compose (self, &composition, &error))
    hec_export_timeline (composition.timeline, path, &composition.options, &error);
  hec_export_announce (self->document, path, error);
}

void
hec_export_sheet_copy_view (HecExportSheet *self)
{
  self->wants_copy = TRUE;
  ask_for_callouts (self);
}

static void
on_response (HecExportSheet *self, int response)
{
  if (response == GTK_RESPONSE_APPLY)
    copy (self);
  gtk_widget_hide (GTK_WIDGET (self));
}

static void
on_hide (HecExportSheet *self)
{
  g_clear_handle_id (&self->timeout, g_source_remove);
  if (self->document != NULL)
    hec_preview_take_image (self->preview, NULL);
}

static void
hec_export_sheet_dispose (GObject *object)
{
  HecExportSheet *self = HEC_EXPORT_SHEET (object);

  g_clear_handle_id (&self->timeout, g_source_remove);
  g_clear_pointer (&self->worker, hec_worker_free);
  g_clear_pointer (&self->callouts, g_array_unref);
  g_clear_error (&self->callout_error);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_export_sheet_parent_class)->dispose (object);
}

static void
hec_export_sheet_class_init (HecExportSheetClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_export_sheet_dispose;

  g_type_ensure (HEC_TYPE_LANE_CHOICES);
  g_type_ensure (HEC_TYPE_PREVIEW);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/export-sheet.ui");
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, preview);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, status);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, title);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, duration);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, width);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, height);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, fit_height);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, scale);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, theme);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, with_selection);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, with_findings);
  gtk_widget_class_bind_template_child (widget_class, HecExportSheet, lanes);
  gtk_widget_class_bind_template_callback (widget_class, queue_preview);
  gtk_widget_class_bind_template_callback (widget_class, ask_for_callouts);
  gtk_widget_class_bind_template_callback (widget_class, on_duration_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_response);
  gtk_widget_class_bind_template_callback (widget_class, on_hide);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_hide_on_delete);
}

static void
hec_export_sheet_init (HecExportSheet *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
