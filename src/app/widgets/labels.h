/* Small widgets that several views make. All of them are made visible. */
#pragma once

#include <gtk/gtk.h>

/* Returns: a label of plain @text, aligned to the start. @style_class may be %NULL. */
GtkLabel *hec_label_new (const char *text, const char *style_class);

/* The same for sentences. It wraps, but never within an option such as --nonmoving-gc. */
GtkLabel *hec_paragraph_new (const char *text, const char *style_class);

/* Sets the text of @label, or hides it if @text is %NULL. */
void hec_label_show_text (GtkLabel *label, const char *text);

/* Stops @label, which wraps, from breaking a line within such an option. */
void hec_label_keep_options_whole (GtkLabel *label);

/* Returns: a flat button whose tooltip, and name for a screen reader, is @name */
GtkWidget *hec_icon_button_new (const char *icon, const char *name);

GtkBox *hec_box_new (GtkOrientation orientation, int spacing);
void hec_widget_add_class (gpointer widget, const char *style_class);
void hec_widget_set_class (gpointer widget, const char *style_class, gboolean is_set);
void hec_container_add (gpointer container, gpointer child);

/* Destroys the children of @container. */
void hec_container_clear (gpointer container);

/* Calls @func on @widget once, soon after that is first drawn. It may have been destroyed by then.
 */
void hec_widget_after_first_draw (gpointer widget, GSourceFunc func);
