#include "config.h"

#include "app/widgets/labels.h"

void
hec_widget_add_class (gpointer widget, const char *style_class)
{
  gtk_style_context_add_class (gtk_widget_get_style_context (widget), style_class);
}

GtkLabel *
hec_label_new (const char *text, const char *style_class)
{
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "visible", TRUE, "label", text, "xalign", 0.0,
                                  "yalign", 0.0, NULL);

  if (style_class != NULL)
    hec_widget_add_class (label, style_class);
  return label;
}

GtkLabel *
hec_paragraph_new (const char *text, const char *style_class)
{
  GtkLabel *label = hec_label_new (text, style_class);

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  hec_label_keep_options_whole (label);
  return label;
}

void
hec_label_keep_options_whole (GtkLabel *label)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *text = gtk_label_get_text (label);

  for (const char *space = text; (space = strstr (space, " -")) != NULL; space++)
    {
      PangoAttribute *whole = pango_attr_allow_breaks_new (FALSE);

      whole->start_index = (guint) (space + 1 - text);
      whole->end_index = whole->start_index + (guint) strcspn (space + 1, " \n");
      pango_attr_list_insert (attributes, whole);
    }
  gtk_label_set_attributes (label, attributes);
}

GtkWidget *
hec_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON);

  g_object_set (button, "visible", TRUE, "tooltip-text", name, "valign", GTK_ALIGN_CENTER, "relief",
                GTK_RELIEF_NONE, "focus-on-click", FALSE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (button), name);
  return button;
}

GtkBox *
hec_box_new (GtkOrientation orientation, int spacing)
{
  return g_object_new (GTK_TYPE_BOX, "visible", TRUE, "orientation", orientation, "spacing",
                       spacing, NULL);
}

void
hec_container_add (gpointer container, gpointer child)
{
  gtk_container_add (GTK_CONTAINER (container), GTK_WIDGET (child));
}

void
hec_container_clear (gpointer container)
{
  g_list_free_full (gtk_container_get_children (container), (GDestroyNotify) gtk_widget_destroy);
}

void
hec_widget_set_class (gpointer widget, const char *style_class, gboolean is_set)
{
  if (is_set)
    hec_widget_add_class (widget, style_class);
  else
    gtk_style_context_remove_class (gtk_widget_get_style_context (widget), style_class);
}

void
hec_label_show_text (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static gboolean
on_first_draw (GtkWidget *widget, cairo_t *cr, gpointer func)
{
  g_signal_handlers_disconnect_by_func (widget, on_first_draw, func);
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, func, g_object_ref (widget), g_object_unref);
  return GDK_EVENT_PROPAGATE;
}

void
hec_widget_after_first_draw (gpointer widget, GSourceFunc func)
{
  g_signal_connect (widget, "draw", G_CALLBACK (on_first_draw), func);
}
