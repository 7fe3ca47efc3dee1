#include "config.h"

#include "app/widgets/table-rows.h"

#include "app/widgets/scroll.h"
#include "app/widgets/table-columns.h"

#define ROWS_PER_NOTCH 3
#define ROW_PADDING 2

struct _HecTableRows
{
  GtkBox parent_instance;

  GtkTreeView *tree;
  GtkWidget *scrollbar;
  GtkAdjustment *position; /* In rows. */
  GtkMenu *menu;

  HecTable *table;
  int cell_height;
  int page_rows;
  guint resize_source;

  /* The selection runs from one to the other. Both are HEC_NONE if there is none. */
  gint64 anchor;
  gint64 cursor;
};

G_DEFINE_FINAL_TYPE (HecTableRows, hec_table_rows, GTK_TYPE_BOX)

enum
{
  COLUMN_CLICKED,
  ROW_ACTIVATED,
  COPY,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static gint64
count_rows (HecTableRows *self)
{
  return self->table != NULL ? (gint64) hec_table_get_n_rows (self->table) : 0;
}

static gint64
top_row (HecTableRows *self)
{
  return (gint64) gtk_adjustment_get_value (self->position);
}

static void
show_selection (HecTableRows *self, gint64 top, int n_shown)
{
  GtkTreeSelection *selection = gtk_tree_view_get_selection (self->tree);
  gint64 first, last;

  gtk_tree_selection_unselect_all (selection);
  if (!hec_table_rows_get_selection (self, &first, &last))
    return;

  if (self->cursor >= top && self->cursor < top + n_shown)
    {
      g_autoptr (GtkTreePath) path =
          gtk_tree_path_new_from_indices ((int) (self->cursor - top), -1);
      gtk_tree_view_set_cursor (self->tree, path, NULL, FALSE);
    }
  for (gint64 row = MAX (first, top); row <= last && row < top + n_shown; row++)
    {
      g_autoptr (GtkTreePath) path = gtk_tree_path_new_from_indices ((int) (row - top), -1);
      gtk_tree_selection_select_path (selection, path);
    }
}

static void
refill (HecTableRows *self)
{
  if (self->table == NULL)
    return;

  gint64 top = top_row (self);
  int n_shown = (int) CLAMP (count_rows (self) - top, 0, self->page_rows);

  hec_table_columns_fill (self->tree, self->table, top, n_shown);
  show_selection (self, top, n_shown);
}

/* Only whole rows are shown, so that the tree view never has a reason to scroll by itself. */
static void
fit_page (HecTableRows *self, gint64 top)
{
  GdkRectangle visible;
  int separator;

  gtk_tree_view_get_visible_rect (self->tree, &visible);
  gtk_widget_style_get (GTK_WIDGET (self->tree), "vertical-separator", &separator, NULL);
  self->page_rows = MAX (1, visible.height / MAX (1, self->cell_height + separator));

  gtk_adjustment_configure (self->position, (double) top, 0, (double) count_rows (self), 1,
                            self->page_rows, self->page_rows);
  gtk_widget_set_visible (self->scrollbar, count_rows (self) > self->page_rows);
  refill (self);
}

static gboolean
fit_page_in_idle (gpointer user_data)
{
  HecTableRows *self = user_data;

  self->resize_source = 0;
  fit_page (self, top_row (self));
  return G_SOURCE_REMOVE;
}

/* The model may not change during an allocation. */
static void
on_tree_resized (HecTableRows *self)
{
  if (self->resize_source == 0 && self->table != NULL)
    self->resize_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, fit_page_in_idle, self, NULL);
}

static void
on_column_clicked (HecTableRows *self, GtkTreeViewColumn *column)
{
  g_signal_emit (self, signals[COLUMN_CLICKED], 0,
                 hec_table_columns_get_index (hec_table_get_source (self->table), column));
}

static void
build_columns (HecTableRows *self, const HecTableSource *source)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self->tree), "0");

  pango_layout_get_pixel_size (layout, NULL, &self->cell_height);
  self->cell_height += 2 * ROW_PADDING;
  hec_table_columns_build (self->tree, source, self->cell_height);

  g_autoptr (GList) columns = gtk_tree_view_get_columns (self->tree);
  for (GList *l = columns; l != NULL; l = l->next)
    g_signal_connect_swapped (l->data, "clicked", G_CALLBACK (on_column_clicked), self);
}

void
hec_table_rows_set_table (HecTableRows *self, HecTable *table)
{
  g_autoptr (HecTable) old = g_steal_pointer (&self->table);
  const HecTableSource *source = hec_table_get_source (table);

  if (old == NULL || !hec_table_columns_equal (hec_table_get_source (old), source))
    build_columns (self, source);

  self->table = hec_table_ref (table);
  self->anchor = self->cursor = HEC_NONE;
  fit_page (self, 0);
}

void
hec_table_rows_update_table (HecTableRows *self, HecTable *table)
{
  gint64 top = top_row (self), anchor = self->anchor, cursor = self->cursor;

  hec_table_rows_set_table (self, table);
  if (MAX (anchor, cursor) < count_rows (self))
    {
      self->anchor = anchor;
      self->cursor = cursor;
    }
  fit_page (self, top);
}

HecTable *
hec_table_rows_get_table (HecTableRows *self)
{
  return self->table;
}

GtkTreeView *
hec_table_rows_get_tree_view (HecTableRows *self)
{
  return self->tree;
}

void
hec_table_rows_show_order (HecTableRows *self, gint column, gboolean descending)
{
  g_autoptr (GList) columns = gtk_tree_view_get_columns (self->tree);

  for (GList *l = columns; l != NULL; l = l->next)
    {
      gboolean sorted =
          column != HEC_NONE &&
          hec_table_columns_get_index (hec_table_get_source (self->table), l->data) == column;

      gtk_tree_view_column_set_sort_indicator (l->data, sorted);
      gtk_tree_view_column_set_sort_order (l->data,
                                           descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
    }
}

gint64
hec_table_rows_get_top (HecTableRows *self)
{
  return top_row (self);
}

void
hec_table_rows_set_top (HecTableRows *self, gint64 row)
{
  gtk_adjustment_set_value (self->position, (double) row);
}

void
hec_table_rows_select (HecTableRows *self, gint64 row, gboolean extend)
{
  if (count_rows (self) == 0)
    return;

  self->cursor = CLAMP (row, 0, count_rows (self) - 1);
  if (!extend || self->anchor == HEC_NONE)
    self->anchor = self->cursor;
  gtk_adjustment_clamp_page (self->position, (double) self->cursor, (double) self->cursor + 1);
  refill (self);
}

gboolean
hec_table_rows_get_selection (HecTableRows *self, gint64 *first, gint64 *last)
{
  *first = MIN (self->anchor, self->cursor);
  *last = MAX (self->anchor, self->cursor);
  return self->cursor != HEC_NONE;
}

void
hec_table_rows_unselect (HecTableRows *self)
{
  self->anchor = self->cursor = HEC_NONE;
  refill (self);
}

int
hec_table_rows_measure (HecTableRows *self, int n_rows)
{
  GtkTreeViewColumn *column = gtk_tree_view_get_column (self->tree, 0);
  int heading = 0, separator;

  if (column != NULL)
    gtk_widget_get_preferred_height (gtk_tree_view_column_get_button (column), &heading, NULL);
  gtk_widget_style_get (GTK_WIDGET (self->tree), "vertical-separator", &separator, NULL);
  return heading + n_rows * (self->cell_height + separator);
}

static void
select_all (HecTableRows *self)
{
  if (count_rows (self) == 0)
    return;

  self->anchor = count_rows (self) - 1;
  self->cursor = 0;
  refill (self);
}

static void
request_copy (HecTableRows *self)
{
  g_signal_emit (self, signals[COPY], 0);
}

static void
activate_cursor (HecTableRows *self)
{
  if (self->cursor != HEC_NONE)
    g_signal_emit (self, signals[ROW_ACTIVATED], 0, (guint64) self->cursor);
}

static gboolean
on_popup_menu (HecTableRows *self)
{
  gtk_menu_popup_at_widget (self->menu, GTK_WIDGET (self), GDK_GRAVITY_CENTER,
                            GDK_GRAVITY_NORTH_WEST, NULL);
  return TRUE;
}

/* Takes over the tree view's own key bindings, which know only of the rows on screen. */
static gboolean
on_move_cursor (HecTableRows *self, GtkMovementStep step, int count)
{
  GdkModifierType state = 0;
  gint64 rows;

  if (step == GTK_MOVEMENT_DISPLAY_LINES)
    rows = 1;
  else if (step == GTK_MOVEMENT_PAGES)
    rows = self->page_rows;
  else if (step == GTK_MOVEMENT_BUFFER_ENDS)
    rows = count_rows (self);
  else
    return FALSE;

  gint64 from = self->cursor != HEC_NONE ? self->cursor : top_row (self) - 1;
  gtk_get_current_event_state (&state);
  hec_table_rows_select (self, from + count * rows, (state & GDK_SHIFT_MASK) != 0);
  g_signal_stop_emission_by_name (self->tree, "move-cursor");
  return TRUE;
}

static gboolean
on_key_press (HecTableRows *self, GdkEventKey *event)
{
  GdkModifierType primary =
      gtk_widget_get_modifier_mask (GTK_WIDGET (self), GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR);
  gboolean control = (event->state & gtk_accelerator_get_default_mod_mask ()) == primary;
  guint key = gdk_keyval_to_lower (event->keyval);

  if (!gtk_widget_is_focus (GTK_WIDGET (self->tree)))
    return GDK_EVENT_PROPAGATE;

  if (control && key == GDK_KEY_a)
    select_all (self);
  else if (control && key == GDK_KEY_c)
    request_copy (self);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    activate_cursor (self);
  else if (gdk_keyval_to_unicode (key) > ' ' || control)
    {
      /* The tree view would swallow some of the window's shortcuts, such as + and Ctrl+F. */
      GtkWidget *window = gtk_widget_get_toplevel (GTK_WIDGET (self));
      return gtk_window_activate_key (GTK_WINDOW (window), event);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
on_button_press (HecTableRows *self, GdkEventButton *event)
{
  g_autoptr (GtkTreePath) path = NULL;
  gboolean extend = (event->state & GDK_SHIFT_MASK) != 0;
  gint64 first, last;

  if (event->window != gtk_tree_view_get_bin_window (self->tree))
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (GTK_WIDGET (self->tree));
  if (event->type != GDK_BUTTON_PRESS ||
      !gtk_tree_view_get_path_at_pos (self->tree, (int) event->x, (int) event->y, &path, NULL, NULL,
                                      NULL))
    return GDK_EVENT_STOP;

  gint64 row = top_row (self) + gtk_tree_path_get_indices (path)[0];
  if (gdk_event_triggers_context_menu ((GdkEvent *) event))
    {
      if (!hec_table_rows_get_selection (self, &first, &last) || row < first || row > last)
        hec_table_rows_select (self, row, FALSE);
      gtk_menu_popup_at_pointer (self->menu, (GdkEvent *) event);
      return GDK_EVENT_STOP;
    }

  hec_table_rows_select (self, row, extend);
  if (!extend)
    activate_cursor (self);
  return GDK_EVENT_STOP;
}

static gboolean
on_scroll (HecTableRows *self, GdkEventScroll *event)
{
  double dx, dy;

  hec_scroll_get_deltas (event, &dx, &dy);
  if ((event->state & GDK_SHIFT_MASK) || ABS (dx) > ABS (dy) ||
      count_rows (self) <= self->page_rows)
    return GDK_EVENT_PROPAGATE;

  gtk_adjustment_set_value (self->position,
                            gtk_adjustment_get_value (self->position) + dy * ROWS_PER_NOTCH);
  return GDK_EVENT_STOP;
}

static void
hec_table_rows_dispose (GObject *object)
{
  HecTableRows *self = HEC_TABLE_ROWS (object);

  g_clear_pointer (&self->table, hec_table_unref);
  g_clear_handle_id (&self->resize_source, g_source_remove);

  G_OBJECT_CLASS (hec_table_rows_parent_class)->dispose (object);
}

static void
hec_table_rows_class_init (HecTableRowsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_table_rows_dispose;

  signals[COLUMN_CLICKED] = g_signal_new ("column-clicked", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                          NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[ROW_ACTIVATED] = g_signal_new ("row-activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_UINT64);
  signals[COPY] =
      g_signal_new ("copy", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/table-rows.ui");
  gtk_widget_class_bind_template_child (widget_class, HecTableRows, tree);
  gtk_widget_class_bind_template_child (widget_class, HecTableRows, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, HecTableRows, position);
  gtk_widget_class_bind_template_child (widget_class, HecTableRows, menu);
  gtk_widget_class_bind_template_callback (widget_class, hec_table_columns_query_tooltip);
  gtk_widget_class_bind_template_callback (widget_class, on_button_press);
  gtk_widget_class_bind_template_callback (widget_class, on_key_press);
  gtk_widget_class_bind_template_callback (widget_class, on_move_cursor);
  gtk_widget_class_bind_template_callback (widget_class, on_popup_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_scroll);
  gtk_widget_class_bind_template_callback (widget_class, refill);
  gtk_widget_class_bind_template_callback (widget_class, request_copy);
  gtk_widget_class_bind_template_callback (widget_class, select_all);
}

static void
hec_table_rows_init (HecTableRows *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->anchor = self->cursor = HEC_NONE;
  gtk_menu_attach_to_widget (self->menu, GTK_WIDGET (self), NULL);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->tree)),
                           "notify::page-size", G_CALLBACK (on_tree_resized), self,
                           G_CONNECT_SWAPPED);
}
