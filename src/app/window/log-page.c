#include "config.h"

#include "app/window/log-page.h"

#include "app/timeline/overview-strip.h"
#include "app/timeline/timeline-view.h"
#include "app/widgets/desktop-theme.h"
#include "app/window/evidence-bar.h"

struct _HecLogPage
{
  GtkPaned parent_instance;

  GtkPaned *upper;
  GtkBox *pictures;
  GtkContainer *scroller;

  HecDocument *document;
  GtkWidget *timeline_view;
  HecInspector *inspector;
  HecTabPanel *tabs;
  GMenuModel *menu_model; /* The window's. */
  GtkMenu *menu;          /* %NULL until it is first shown. */
  gboolean tabs_expanded;
};

G_DEFINE_FINAL_TYPE (HecLogPage, hec_log_page, GTK_TYPE_PANED)

enum
{
  PROP_TABS_EXPANDED = 1,
};

/* The page is never left empty. */
static void
share_out (HecLogPage *self)
{
  const HecLog *log = hec_document_get_log (self->document);
  gboolean only_tabs = self->tabs_expanded || (log != NULL && !hec_log_has_time_axis (log));

  if (only_tabs)
    gtk_widget_show (GTK_WIDGET (self->tabs));
  gtk_widget_set_visible (GTK_WIDGET (self->upper), !only_tabs);
}

static void
on_tabs_toggled (HecLogPage *self)
{
  if (self->document != NULL && !gtk_widget_get_visible (GTK_WIDGET (self->tabs)))
    g_object_set (self, "tabs-expanded", FALSE, NULL);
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

  if (self->menu == NULL)
    {
      self->menu = GTK_MENU (gtk_menu_new_from_model (self->menu_model));
      gtk_menu_attach_to_widget (self->menu, self->timeline_view, NULL);
    }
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

  self->document = g_object_ref (document);
  self->timeline_view = hec_timeline_view_new (document);
  self->inspector = hec_inspector_new (document);
  self->tabs = hec_tab_panel_new (document);
  self->menu_model = context_menu;

  gtk_container_add (GTK_CONTAINER (self->pictures), overview);
  gtk_box_reorder_child (self->pictures, overview, 0);
  gtk_container_add (GTK_CONTAINER (self->pictures), hec_evidence_bar_new (document));
  gtk_container_add (self->scroller, self->timeline_view);
  gtk_paned_pack2 (self->upper, GTK_WIDGET (self->inspector), FALSE, FALSE);
  gtk_paned_pack2 (GTK_PANED (self), GTK_WIDGET (self->tabs), TRUE, FALSE);

  g_signal_connect_swapped (self->timeline_view, "popup-menu", G_CALLBACK (on_popup_menu), self);
  g_signal_connect_after (self, "style-updated", G_CALLBACK (follow_theme), NULL);
  g_signal_connect_swapped (self->tabs, "notify::visible", G_CALLBACK (on_tabs_toggled), self);
  hec_document_connect (document, "log-changed", share_out, self);
  follow_theme (self);
  return self;
}

GtkWidget *
hec_log_page_get_timeline_view (HecLogPage *self)
{
  return self->timeline_view;
}

HecInspector *
hec_log_page_get_inspector (HecLogPage *self)
{
  return self->inspector;
}

HecTabPanel *
hec_log_page_get_tabs (HecLogPage *self)
{
  return self->tabs;
}

void
hec_log_page_cycle_focus (HecLogPage *self, int direction)
{
  GtkWidget *focus =
      gtk_window_get_focus (GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (self))));
  gpointer areas[] = { self->pictures, self->inspector, self->tabs };
  const int n_areas = G_N_ELEMENTS (areas);
  int current = direction > 0 ? -1 : 0;

  for (int i = 0; focus != NULL && i < n_areas; i++)
    if (focus == areas[i] || gtk_widget_is_ancestor (focus, areas[i]))
      current = i;

  for (int n_steps = 1; n_steps <= n_areas; n_steps++)
    {
      gpointer area = areas[(current + n_steps * direction + n_areas) % n_areas];

      if (!gtk_widget_get_mapped (area))
        continue;
      if (area == self->pictures)
        gtk_widget_grab_focus (self->timeline_view);
      else if (area == self->tabs ? !hec_tab_panel_focus_content (self->tabs)
                                  : !gtk_widget_child_focus (area, GTK_DIR_TAB_FORWARD))
        continue;
      return;
    }
}

static void
hec_log_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, HEC_LOG_PAGE (object)->tabs_expanded);
}

static void
hec_log_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HEC_LOG_PAGE (object)->tabs_expanded = g_value_get_boolean (value);
  share_out (HEC_LOG_PAGE (object));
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

  G_OBJECT_CLASS (klass)->get_property = hec_log_page_get_property;
  G_OBJECT_CLASS (klass)->set_property = hec_log_page_set_property;
  widget_class->destroy = hec_log_page_destroy;

  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_TABS_EXPANDED,
      g_param_spec_boolean ("tabs-expanded", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/log-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HecLogPage, upper);
  gtk_widget_class_bind_template_child (widget_class, HecLogPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, HecLogPage, pictures);
}

static void
hec_log_page_init (HecLogPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
