#include "config.h"

#include "app/runs/compare-offer.h"

#include "app/runs/compare-window.h"
#include "load/load.h"

#include <glib/gi18n-lib.h>

struct _HecCompareOffer
{
  GtkInfoBar parent_instance;

  HecDocument *document;
  HecAnswers *current; /* nullable */
  HecAnswers *earlier; /* The run that was replaced; set while the bar is shown. */
};

G_DEFINE_FINAL_TYPE (HecCompareOffer, hec_compare_offer, GTK_TYPE_INFO_BAR)

static gboolean
is_replaced_by (const HecLog *log, const HecLog *next)
{
  g_autofree char *path = g_canonicalize_filename (log->path, NULL);
  g_autofree char *next_path = g_canonicalize_filename (next->path, NULL);

  return g_str_equal (path, next_path) && hec_log_check_source (log) == HEC_SOURCE_REPLACED;
}

static void
withdraw (HecCompareOffer *self)
{
  g_clear_pointer (&self->earlier, hec_answers_unref);
  gtk_widget_hide (GTK_WIDGET (self));
}

static void
on_log_changed (HecCompareOffer *self, HecLogChange change)
{
  g_autoptr (HecAnswers) previous = self->current;

  self->current = hec_answers_ref (hec_document_get_answers (self->document));
  if (change == HEC_LOG_GREW || previous == NULL)
    return;

  if (is_replaced_by (hec_answers_get_log (previous), hec_answers_get_log (self->current)))
    {
      withdraw (self);
      self->earlier = g_steal_pointer (&previous);
      gtk_widget_show (GTK_WIDGET (self));
    }
  else if (change == HEC_LOG_OPENED)
    withdraw (self);
}

static void
hec_compare_offer_response (GtkInfoBar *bar, int response)
{
  HecCompareOffer *self = HEC_COMPARE_OFFER (bar);

  if (response != GTK_RESPONSE_ACCEPT)
    {
      withdraw (self);
      return;
    }

  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (self)));
  HecCompareWindow *window = hec_compare_window_new (gtk_window_get_application (parent));

  hec_compare_window_add_open_log (window, self->earlier);
  hec_compare_window_add_open_log (window, self->current);
  gtk_window_present (GTK_WINDOW (window));
}

HecCompareOffer *
hec_compare_offer_new (HecDocument *document)
{
  HecCompareOffer *self =
      g_object_new (HEC_TYPE_COMPARE_OFFER, "show-close-button", TRUE, "no-show-all", TRUE, NULL);

  self->document = g_object_ref (document);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  return self;
}

static void
hec_compare_offer_dispose (GObject *object)
{
  HecCompareOffer *self = HEC_COMPARE_OFFER (object);

  hec_document_release (&self->document, self);
  g_clear_pointer (&self->current, hec_answers_unref);
  g_clear_pointer (&self->earlier, hec_answers_unref);

  G_OBJECT_CLASS (hec_compare_offer_parent_class)->dispose (object);
}

static void
hec_compare_offer_class_init (HecCompareOfferClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_compare_offer_dispose;
  GTK_INFO_BAR_CLASS (klass)->response = hec_compare_offer_response;
}

static void
hec_compare_offer_init (HecCompareOffer *self)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", _ ("This run has replaced an earlier one."), "wrap",
                    TRUE, "xalign", 0.0, "visible", TRUE, NULL);

  gtk_container_add (GTK_CONTAINER (gtk_info_bar_get_content_area (GTK_INFO_BAR (self))), label);
  gtk_info_bar_add_button (GTK_INFO_BAR (self), _ ("_Compare"), GTK_RESPONSE_ACCEPT);
}
