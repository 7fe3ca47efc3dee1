#include "config.h"

#include "app/window/log-page.h"

#include "app/tabs/runtime-tabs.h"
#include "app/tabs/tab-panel.h"
#include "app/timeline/legend-strip.h"
#include "app/timeline/overview-strip.h"
#include "app/timeline/timeline-view.h"
#include "app/widgets/desktop-theme.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

struct _HecLogPage
{
  GtkPaned parent_instance;

  GtkBox *upper;
  GtkContainer *scroller;
  GtkBox *footer;
  GtkLabel *readout;

  HecDocument *document;
  GtkWidget *timeline_view;
  GtkWidget *tab_panel;
  GtkMenu *menu;
};

G_DEFINE_FINAL_TYPE (HecLogPage, hec_log_page, GTK_TYPE_PANED)

static void
append_range (GString *text, const char *name, HecRange range)
{
  HecTime length = hec_range_length (range);
  HecTime resolution = MAX (length / 500, 1);

  /* The start of the run reads better as "0 ms" than as "0 µs". */
  HecText from = hec_format_time (range.from, range.from > 0 ? resolution : length);

  /* Translators: as in "Selection 334.7 ms to 384.8 ms (50.1 ms)". */
  g_string_append_printf (text, _ ("%s %s to %s (%s)"), name, from.text,
                          hec_format_time (range.to, resolution).text,
                          hec_format_duration (length).text);
}

static void
update_readout (HecLogPage *self)
{
  const HecViewport *view = hec_document_get_view (self->document);
  gint64 thread = hec_document_get_thread (self->document);
  g_autoptr (GString) text = g_string_new (NULL);

  if (thread != HEC_NONE)
    {
      g_autofree char *name = hec_thread_name (hec_document_get_log (self->document), thread);
      g_string_append_printf (text, "%s · ", name);
    }

  if (hec_document_has_selection (self->document))
    append_range (text, _ ("Selection"), hec_document_get_selection (self->document));
  else if (hec_document_cursor_in_view (self->document))
    g_string_append_printf (
        text, _ ("Cursor at %s"),
        hec_format_time (hec_document_get_cursor (self->document), hec_viewport_resolution (view))
            .text);
  else
    append_range (text, _ ("Showing"), hec_viewport_range (view));
  gtk_label_set_text (self->readout, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->readout), thread != HEC_NONE ? text->str : NULL);
}

/* The readout shares a row with the legend, so it takes the picture's colours. */
static void
match_footer (HecLogPage *self)
{
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (self->footer));

  if (hec_timeline_get_theme (hec_document_get_timeline (self->document))->kind == HEC_THEME_PRINT)
    gtk_style_context_add_class (style, "black-and-white");
  else
    gtk_style_context_remove_class (style, "black-and-white");
}

static void
follow_theme (HecLogPage *self)
{
  HecTheme theme;

  if (self->document == NULL)
    return;
  hec_desktop_theme_init (&theme, GTK_WIDGET (self));
  hec_document_set_theme (self->document, &theme);
}

static gboolean
on_popup_menu (HecLogPage *self)
{
  GdkEvent *event = gtk_get_current_event ();

  if (event != NULL && event->type == GDK_BUTTON_PRESS)
    gtk_menu_popup_at_pointer (self->menu, event);
  else
    gtk_menu_popup_at_widget (self->menu, self->timeline_view, GDK_GRAVITY_CENTER,
                              GDK_GRAVITY_CENTER, event);
  g_clear_pointer (&event, gdk_event_free);
  return TRUE;
}

HecLogPage *
hec_log_page_new (HecDocument *document, GMenuModel *context_menu)
{
  HecLogPage *self = g_object_new (HEC_TYPE_LOG_PAGE, NULL);
  GtkWidget *overview = hec_overview_strip_new (document);
  GtkWidget *legend = hec_legend_strip_new (document);

  self->document = g_object_ref (document);
  self->timeline_view = hec_timeline_view_new (document);
  self->tab_panel = hec_tab_panel_new (document);
  hec_runtime_lanes_install (document, G_OBJECT (self->tab_panel));
  self->menu = GTK_MENU (gtk_menu_new_from_model (context_menu));

  gtk_container_add (GTK_CONTAINER (self->upper), overview);
  gtk_box_reorder_child (self->upper, overview, 0);
  gtk_container_add (self->scroller, self->timeline_view);
  gtk_widget_set_valign (legend, GTK_ALIGN_CENTER);
  gtk_box_pack_start (self->footer, legend, TRUE, TRUE, 0);
  gtk_paned_pack2 (GTK_PANED (self), self->tab_panel, TRUE, FALSE);
  gtk_menu_attach_to_widget (self->menu, self->timeline_view, NULL);

  g_signal_connect_swapped (self->timeline_view, "popup-menu", G_CALLBACK (on_popup_menu), self);
  g_signal_connect_after (self, "style-updated", G_CALLBACK (follow_theme), NULL);
  hec_document_connect (document, "lanes-changed", match_footer, self);
  hec_document_connect (document, "view-changed", update_readout, self);
  hec_document_connect (document, "cursor-changed", update_readout, self);
  hec_document_connect (document, "selection-changed", update_readout, self);
  follow_theme (self);
  return self;
}

GtkWidget *
hec_log_page_get_timeline_view (HecLogPage *self)
{
  return self->timeline_view;
}

GtkWidget *
hec_log_page_get_tab_panel (HecLogPage *self)
{
  return self->tab_panel;
}

static void
hec_log_page_destroy (GtkWidget *widget)
{
  hec_document_release (&HEC_LOG_PAGE (widget)->document, widget);

  GTK_WIDGET_CLASS (hec_log_page_parent_class)->destroy (widget);
}

static void
hec_log_page_class_init (HecLogPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->destroy = hec_log_page_destroy;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/log-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HecLogPage, upper);
  gtk_widget_class_bind_template_child (widget_class, HecLogPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, HecLogPage, footer);
  gtk_widget_class_bind_template_child (widget_class, HecLogPage, readout);
}

static void
hec_log_page_init (HecLogPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
