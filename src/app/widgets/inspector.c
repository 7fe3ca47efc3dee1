#include "config.h"

#include "app/widgets/inspector.h"

#include "app/document/inspection.h"
#include "app/widgets/labels.h"
#include "app/widgets/shares-area.h"
#include "render/timeline/lane.h"

#include <glib/gi18n-lib.h>

struct _HecInspector
{
  GtkBox parent_instance;

  GtkLabel *kind;
  GtkSpinner *spinner;
  GtkWidget *buttons;
  GtkWidget *previous;
  GtkWidget *next;
  GtkScrolledWindow *scroller;
  GtkLabel *name;
  GtkLabel *amount;
  GtkLabel *when;
  GtkLabel *message;
  GtkWidget *bar_slot;
  GtkWidget *details;
  HecSharesArea *bar;

  HecDocument *document;
  HecFeed *feed;
  HecInspection *inspection; /* nullable */
  HecColor background;       /* That of the theme in which the links were coloured. */

  /* What was asked for before the inspection of the selected thing was there. */
  gboolean is_stale;
  gboolean pending_copy;
  int pending_step;
};

G_DEFINE_FINAL_TYPE (HecInspector, hec_inspector, GTK_TYPE_BOX)

static const HecTheme *
get_theme (HecInspector *self)
{
  return hec_timeline_get_theme (hec_document_get_timeline (self->document));
}

static GtkWidget *
link_row_new (HecInspector *self, const HecPlaceLink *link)
{
  GtkBox *line = hec_box_new (GTK_ORIENTATION_HORIZONTAL, 5);
  GtkLabel *name = hec_label_new (link->name, link->is_dead_end ? NULL : "link-name");
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "visible", TRUE, "child", line,
                                 "tooltip-text", link->name, "activatable", !link->is_dead_end,
                                 "can-focus", !link->is_dead_end, NULL);

  if (link->color != NULL)
    {
      g_autofree char *swatch =
          g_strdup_printf ("<span foreground='#%06x'>■</span>",
                           hec_fill_for_key (get_theme (self), link->color).color);

      hec_container_add (line, g_object_new (GTK_TYPE_LABEL, "visible", TRUE, "label", swatch,
                                             "use-markup", TRUE, NULL));
    }
  gtk_label_set_ellipsize (name, PANGO_ELLIPSIZE_MIDDLE);
  hec_container_add (line, name);
  if (link->detail != NULL)
    hec_container_add (line, hec_label_new (link->detail, "dim-label"));
  gtk_box_pack_end (line, GTK_WIDGET (hec_label_new (link->amount.text, "numeric")), FALSE, FALSE,
                    0);
  atk_object_set_name (gtk_widget_get_accessible (row), link->name);
  return row;
}

/* Each list has one GtkListBox, and they are in the same order. */
static void
on_link_activated (HecInspector *self, GtkListBoxRow *row, GtkWidget *box)
{
  g_autoptr (GList) children = gtk_container_get_children (GTK_CONTAINER (self->details));
  guint index = g_list_index (children, gtk_widget_get_parent (box));
  const HecPlaceLinks *list = &g_array_index (self->inspection->lists, HecPlaceLinks, index);

  hec_document_show_place (
      self->document,
      &g_array_index (list->links, HecPlaceLink, gtk_list_box_row_get_index (row)).place);
}

static void
add_list (HecInspector *self, const HecPlaceLinks *list)
{
  GtkBox *section = hec_box_new (GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *box =
      g_object_new (GTK_TYPE_LIST_BOX, "visible", TRUE, "selection-mode", GTK_SELECTION_NONE, NULL);

  for (guint i = 0; i < list->links->len; i++)
    hec_container_add (box, link_row_new (self, &g_array_index (list->links, HecPlaceLink, i)));
  g_signal_connect_swapped (box, "row-activated", G_CALLBACK (on_link_activated), self);

  hec_container_add (section, hec_label_new (list->title, "section-title"));
  hec_container_add (section, box);
  if (list->note != NULL)
    hec_container_add (section, hec_paragraph_new (list->note, "dim-label"));
  hec_container_add (self->details, section);
}

static void
add_facts (HecInspector *self, const GArray *facts)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "visible", TRUE, "column-spacing", 12, "row-spacing", 2, NULL);

  for (guint i = 0; i < facts->len; i++)
    {
      const HecFact *fact = &g_array_index (facts, HecFact, i);
      GtkLabel *name = hec_label_new (fact->name, "dim-label");
      GtkLabel *value = hec_paragraph_new (fact->value, "numeric");

      gtk_widget_set_tooltip_text (GTK_WIDGET (name), fact->help);
      g_object_set (value, "hexpand", TRUE, "selectable", TRUE, "can-focus", FALSE, NULL);
      gtk_grid_attach (grid, GTK_WIDGET (name), 0, (int) i, 1, 1);
      gtk_grid_attach (grid, GTK_WIDGET (value), 1, (int) i, 1, 1);
    }
  hec_container_add (self->details, grid);
}

static void
show_details (HecInspector *self)
{
  gboolean had_focus = gtk_container_get_focus_child (GTK_CONTAINER (self->details)) != NULL;

  self->background = get_theme (self)->background;
  hec_container_clear (self->details);
  for (guint i = 0; i < self->inspection->lists->len; i++)
    add_list (self, &g_array_index (self->inspection->lists, HecPlaceLinks, i));
  add_facts (self, self->inspection->facts);
  if (had_focus)
    gtk_widget_child_focus (self->details, GTK_DIR_TAB_FORWARD);
}

/* Takes @inspection. */
static void
show_inspection (HecInspector *self, HecInspection *inspection)
{
  const HecPlace *selected = hec_document_get_selected (self->document);

  g_clear_pointer (&self->inspection, hec_inspection_unref);
  self->inspection = inspection;
  gtk_label_set_text (self->kind, inspection->kind);
  hec_label_show_text (self->name, inspection->name);
  hec_label_show_text (self->amount, inspection->amount.text);
  hec_label_show_text (self->when, inspection->when);
  hec_label_show_text (self->message, inspection->message);
  gtk_widget_set_visible (self->buttons, selected->kind != HEC_PLACE_RANGE ||
                                             hec_document_has_selection (self->document));
  gtk_widget_set_sensitive (self->previous, inspection->previous.kind != HEC_PLACE_RANGE);
  gtk_widget_set_sensitive (self->next, inspection->next.kind != HEC_PLACE_RANGE);
  gtk_widget_set_visible (self->bar_slot, inspection->parts->len > 0);
  hec_shares_area_set_parts (self->bar, (const HecBarPart *) inspection->parts->data,
                             inspection->parts->len, inspection->parts_need_key);
  show_details (self);
}

static void
show_message (HecInspector *self, const char *text)
{
  HecInspection *inspection = hec_inspection_new ();

  inspection->kind = "";
  inspection->name = g_strdup ("");
  inspection->message = g_strdup (text);
  show_inspection (self, inspection);
}

static void
on_result (gpointer owner, const HecResult *result, const GError *error)
{
  HecInspector *self = owner;

  if (result != NULL)
    show_inspection (self, hec_inspection_ref (result->data));
  else
    show_message (self, error->message);

  /* A result that a later question overtook is worth a glance, but no more. */
  if (hec_feed_is_working (self->feed))
    return;
  if (self->inspection->is_partial)
    {
      hec_inspection_ask (self->feed, hec_document_get_selected (self->document), TRUE);
      return;
    }

  self->is_stale = FALSE;
  if (self->pending_copy)
    hec_inspector_copy (self);
  if (self->pending_step != 0)
    hec_inspector_step (self, self->pending_step);
}

static void
ask (HecInspector *self)
{
  self->is_stale = TRUE;
  hec_inspection_ask (self->feed, hec_document_get_selected (self->document), FALSE);
}

static void
on_selection_changed (HecInspector *self)
{
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  ask (self);
}

/* The links of another log would lead astray. */
static void
on_log_changed (HecInspector *self, HecLogChange change)
{
  if (change != HEC_LOG_GREW)
    show_message (self, NULL);
  self->is_stale = TRUE;
  hec_inspection_ask (self->feed, hec_document_get_selected (self->document),
                      change == HEC_LOG_GREW);
}

static void
on_lanes_changed (HecInspector *self)
{
  if (self->inspection != NULL && self->background != get_theme (self)->background)
    show_details (self);
}

void
hec_inspector_step (HecInspector *self, int direction)
{
  gtk_widget_show (GTK_WIDGET (self));
  self->pending_step = self->is_stale && gtk_widget_get_mapped (GTK_WIDGET (self)) ? direction : 0;
  if (self->is_stale)
    return;

  const HecPlace *place = direction < 0 ? &self->inspection->previous : &self->inspection->next;
  if (place->kind != HEC_PLACE_RANGE)
    hec_document_show_place (self->document, place);
  else
    gtk_widget_error_bell (GTK_WIDGET (self));
}

void
hec_inspector_copy (HecInspector *self)
{
  gtk_widget_show (GTK_WIDGET (self));
  self->pending_copy = self->is_stale && gtk_widget_get_mapped (GTK_WIDGET (self));
  if (self->is_stale)
    return;

  g_autofree char *text = hec_inspection_to_text (self->inspection);
  gtk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self), GDK_SELECTION_CLIPBOARD),
                          text, -1);
  hec_document_notify (self->document, _ ("The inspector’s text was copied"));
}

HecInspector *
hec_inspector_new (HecDocument *document)
{
  HecInspector *self = g_object_new (HEC_TYPE_INSPECTOR, NULL);

  self->document = g_object_ref (document);
  self->is_stale = TRUE;
  self->bar = hec_shares_area_new (document, _ ("Shares of its time"), NULL);
  self->feed = hec_feed_new (document, GTK_WIDGET (self), on_result, self);
  hec_feed_set_spinner (self->feed, self->spinner);
  hec_container_add (self->bar_slot, self->bar);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  hec_document_connect (document, "lanes-changed", on_lanes_changed, self);
  hec_document_connect (document, "selection-changed", on_selection_changed, self);
  return self;
}

static void
hec_inspector_dispose (GObject *object)
{
  HecInspector *self = HEC_INSPECTOR (object);

  g_clear_pointer (&self->feed, hec_feed_free);
  g_clear_pointer (&self->inspection, hec_inspection_unref);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_inspector_parent_class)->dispose (object);
}

static void
hec_inspector_class_init (HecInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_inspector_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, HecInspector, kind);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, spinner);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, buttons);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, previous);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, next);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, scroller);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, name);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, amount);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, when);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, message);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, bar_slot);
  gtk_widget_class_bind_template_child (widget_class, HecInspector, details);
}

static void
hec_inspector_init (HecInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
