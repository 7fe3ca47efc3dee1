#include "config.h"

#include "app/tabs/findings-list.h"

#include "app/document/worker.h"
#include "app/widgets/labels.h"
#include "findings/findings.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define PLACE_KEY "hec-place"

struct _HecFindingsList
{
  GtkBox parent_instance;

  GtkGrid *grid;
  GtkLabel *status;

  HecDocument *document;
  HecWorker *worker;
  guint serial; /* Of the latest search. */
};

G_DEFINE_FINAL_TYPE (HecFindingsList, hec_findings_list, GTK_TYPE_BOX)

/* A request, and then its result. */
typedef struct
{
  HecLog *log;
  HecRange range;
  HecFindingsDepth depth;
  guint serial;
  GArray *findings;
  GError *error;
} Search;

static void
search_free (gpointer data)
{
  Search *search = data;

  g_clear_pointer (&search->log, hec_log_unref);
  g_clear_pointer (&search->findings, g_array_unref);
  g_clear_error (&search->error);
  g_free (search);
}

static gpointer
search_in_thread (gpointer data, GCancellable *cancellable)
{
  const Search *request = data;
  Search *result = g_memdup2 (request, sizeof *request);

  result->log = NULL;
  result->findings = hec_findings_new (request->log, request->range, request->depth,
                                       &(HecMonitor){ cancellable }, &result->error);
  if (g_error_matches (result->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_pointer (&result, search_free);
  return result;
}

static void
submit (HecFindingsList *self, HecFindingsDepth depth)
{
  Search search = { hec_log_ref (hec_document_get_log (self->document)),
                    hec_document_get_scope (self->document), depth, ++self->serial };

  hec_worker_submit (self->worker, g_memdup2 (&search, sizeof search));
}

static void
on_place_clicked (HecFindingsList *self, GObject *button)
{
  hec_document_show_place (self->document, g_object_get_data (button, PLACE_KEY));
}

static GtkWidget *
place_button_new (HecFindingsList *self, const HecFinding *finding)
{
  g_autofree char *range = hec_range_describe (finding->place.range);
  g_autofree char *tooltip = g_strdup_printf (_ ("Show %s on the timeline"), range);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "visible", TRUE, "relief", GTK_RELIEF_NONE,
                                    "valign", GTK_ALIGN_START, "tooltip-text", tooltip, NULL);
  GtkContainer *lines =
      g_object_new (GTK_TYPE_BOX, "visible", TRUE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  hec_container_add (lines, hec_label_new (finding->title, "section-title"));
  hec_container_add (lines, hec_label_new (range, "finding-link"));
  gtk_container_add (GTK_CONTAINER (button), GTK_WIDGET (lines));
  g_object_set_data_full (G_OBJECT (button), PLACE_KEY,
                          g_memdup2 (&finding->place, sizeof finding->place), g_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_place_clicked), self);
  return button;
}

static GtkWidget *
text_new (const HecFinding *finding)
{
  g_autofree char *markup = g_markup_printf_escaped ("%s\n<span alpha='75%%'>%s</span>",
                                                     finding->message, finding->advice);
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "visible", TRUE, "label", markup, "use-markup",
                                  TRUE, "xalign", 0.0, "yalign", 0.0, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "selectable", TRUE, "hexpand", TRUE, NULL);

  hec_label_keep_options_whole (label);
  return GTK_WIDGET (label);
}

static void
show_findings (HecFindingsList *self, const GArray *findings)
{
  hec_container_clear (self->grid);
  for (guint i = 0; i < findings->len; i++)
    {
      const HecFinding *finding = &g_array_index (findings, HecFinding, i);

      gtk_grid_attach (self->grid, place_button_new (self, finding), 0, (int) i, 1, 1);
      gtk_grid_attach (self->grid, text_new (finding), 1, (int) i, 1, 1);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->grid), findings->len > 0);
}

static const char *
status_of (const Search *result)
{
  if (result->error != NULL)
    return result->error->message;
  if (result->depth == HEC_FINDINGS_QUICK)
    return _ ("Looking for causes…");
  return result->findings->len == 0 ? _ ("No findings: nothing stands out.") : "";
}

static void
show_result (gpointer owner, gpointer data)
{
  HecFindingsList *self = owner;
  const Search *result = data;
  const char *status = status_of (result);

  if (result->findings != NULL)
    show_findings (self, result->findings);
  gtk_label_set_text (self->status, status);
  gtk_widget_set_visible (GTK_WIDGET (self->status), *status != '\0');
  if (result->depth == HEC_FINDINGS_QUICK && result->serial == self->serial)
    submit (self, HEC_FINDINGS_THOROUGH);
}

static void
on_log_changed (HecFindingsList *self)
{
  hec_worker_cancel (self->worker);
}

HecFindingsList *
hec_findings_list_new (HecDocument *document)
{
  static const HecWorkerFuncs funcs = { search_in_thread, show_result, search_free, search_free };
  HecFindingsList *self = g_object_new (HEC_TYPE_FINDINGS_LIST, "visible", TRUE, "orientation",
                                        GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);

  self->document = g_object_ref (document);
  self->worker = hec_worker_new (document, &funcs, self);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  return self;
}

void
hec_findings_list_refresh (HecFindingsList *self)
{
  submit (self, HEC_FINDINGS_QUICK);
}

static void
hec_findings_list_dispose (GObject *object)
{
  HecFindingsList *self = HEC_FINDINGS_LIST (object);

  hec_document_release (&self->document, self);
  g_clear_pointer (&self->worker, hec_worker_free);

  G_OBJECT_CLASS (hec_findings_list_parent_class)->dispose (object);
}

static void
hec_findings_list_class_init (HecFindingsListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_findings_list_dispose;
}

static void
hec_findings_list_init (HecFindingsList *self)
{
  self->grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 6, NULL);
  self->status = GTK_LABEL (hec_label_new ("", "dim-label"));
  gtk_label_set_line_wrap (self->status, TRUE);
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (self->grid));
  gtk_container_add (GTK_CONTAINER (self), GTK_WIDGET (self->status));
  gtk_style_context_add_class (gtk_widget_get_style_context (GTK_WIDGET (self)), "findings");
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self)), _ ("Findings"));
}
