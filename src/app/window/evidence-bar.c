#include "config.h"

#include "app/window/evidence-bar.h"

#include "app/widgets/labels.h"

#include <glib/gi18n-lib.h>

static void
on_finding_changed (GtkLabel *label, const HecFinding *finding)
{
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (label)), finding != NULL);
  if (finding == NULL)
    return;

  /* Translators: the title of a finding, such as "Idle GC". */
  g_autofree char *markup = g_markup_printf_escaped (_ ("Evidence for <b>%s</b>"), finding->title);
  gtk_label_set_markup (label, markup);
}

GtkWidget *
hec_evidence_bar_new (HecDocument *document)
{
  GtkWidget *bar = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkLabel *label = hec_label_new ("", NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "visible", TRUE, "label", _ ("Show All Lanes"), "relief",
                    GTK_RELIEF_NONE, "focus-on-click", FALSE, "tooltip-text",
                    _ ("Unfold the lanes that have no part in this finding (Esc)"), NULL);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "yalign", 0.5, "hexpand", TRUE, NULL);
  hec_widget_add_class (bar, "evidence-bar");
  hec_container_add (bar, label);
  hec_container_add (bar, button);
  g_signal_connect_object (button, "clicked", G_CALLBACK (hec_document_leave_finding), document,
                           G_CONNECT_SWAPPED);
  hec_document_connect (document, "finding-changed", on_finding_changed, label);
  return bar;
}
