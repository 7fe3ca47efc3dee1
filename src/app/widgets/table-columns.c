#include "config.h"

#include "app/widgets/table-columns.h"

#define CELL_PADDING 8

/* A longer table keeps all its columns, since looking through it would hold up the window. */
#define MAX_CHECKED_ROWS 2000

/* A column of text is as wide as its longest cell so far, up to these. */
#define MAX_NAME_CHARS 36
#define MAX_SENTENCE_CHARS 48

static gboolean
is_shown (const HecColumn *column)
{
  return !(column->flags & HEC_COLUMN_DATA_ONLY);
}

static GtkCellRenderer *
cell_new (const HecColumn *column, int height)
{
  GtkCellRenderer *cell = gtk_cell_renderer_text_new ();
  g_autoptr (PangoAttrList) figures = pango_attr_list_new ();

  g_object_set (cell, "height", height, "xpad", CELL_PADDING, "ypad", 0, NULL);
  if (column->type == HEC_COLUMN_TEXT)
    {
      gboolean is_wide = (column->flags & HEC_COLUMN_WIDE) != 0;

      /* Qualified names differ at their ends. */
      g_object_set (cell, "ellipsize", is_wide ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE,
                    "width-chars", is_wide ? MAX_SENTENCE_CHARS : MAX_NAME_CHARS, "max-width-chars",
                    MAX_SENTENCE_CHARS, NULL);
      return cell;
    }

  pango_attr_list_insert (figures, pango_attr_font_features_new ("tnum"));
  g_object_set (cell, "xalign", 1.0, "attributes", figures, NULL);
  return cell;
}

static GtkTreeViewColumn *
column_new (const HecColumn *column, guint position, int cell_height)
{
  gboolean is_text = column->type == HEC_COLUMN_TEXT;
  GtkTreeViewColumn *view = gtk_tree_view_column_new_with_attributes (
      hec_column_title (column), cell_new (column, cell_height), "text", position, NULL);

  g_object_set (view, "clickable", TRUE, "resizable", TRUE, "expand",
                (column->flags & HEC_COLUMN_WIDE) != 0, "alignment", is_text ? 0.0 : 1.0, NULL);
  gtk_widget_set_tooltip_text (gtk_tree_view_column_get_button (view), hec_column_help (column));
  return view;
}

void
hec_table_columns_build (GtkTreeView *tree, const HecTableSource *source, int cell_height)
{
  g_autofree GType *types = g_new (GType, source->n_columns);
  gboolean expands = FALSE;
  guint n_shown = 0;

  while (gtk_tree_view_get_n_columns (tree) > 0)
    gtk_tree_view_remove_column (tree, gtk_tree_view_get_column (tree, 0));

  for (guint i = 0; i < source->n_columns; i++)
    types[i] = G_TYPE_STRING;
  g_autoptr (GtkListStore) store = gtk_list_store_newv ((int) source->n_columns, types);
  gtk_tree_view_set_model (tree, GTK_TREE_MODEL (store));

  for (guint i = 0; i < source->n_columns; i++)
    if (is_shown (&source->columns[i]))
      {
        gtk_tree_view_append_column (tree,
                                     column_new (&source->columns[i], n_shown++, cell_height));
        expands |= (source->columns[i].flags & HEC_COLUMN_WIDE) != 0;
      }

  /* Otherwise the last figure would drift to the far edge. */
  if (!expands)
    gtk_tree_view_append_column (tree, gtk_tree_view_column_new ());
}

gboolean
hec_table_columns_equal (const HecTableSource *a, const HecTableSource *b)
{
  if (a->n_columns != b->n_columns)
    return FALSE;
  for (guint i = 0; i < a->n_columns; i++)
    if (g_strcmp0 (a->columns[i].title, b->columns[i].title) != 0 ||
        a->columns[i].type != b->columns[i].type || a->columns[i].flags != b->columns[i].flags)
      return FALSE;
  return TRUE;
}

static gboolean
is_empty (const HecTable *table, guint column)
{
  gsize n_rows = hec_table_get_n_rows (table);

  if (n_rows == 0 || n_rows > MAX_CHECKED_ROWS)
    return FALSE;
  for (gsize row = 0; row < n_rows; row++)
    if (hec_table_get_cell (table, row, column).known)
      return FALSE;
  return TRUE;
}

void
hec_table_columns_hide_empty (GtkTreeView *tree, const HecTable *table)
{
  const HecTableSource *source = hec_table_get_source (table);
  int position = 0;

  for (guint i = 0; i < source->n_columns; i++)
    if (is_shown (&source->columns[i]))
      {
        HecColumnType type = source->columns[i].type;

        gtk_tree_view_column_set_visible (gtk_tree_view_get_column (tree, position++),
                                          (type != HEC_COLUMN_TEXT && type != HEC_COLUMN_ID) ||
                                              !is_empty (table, i));
      }
}

static void
fill_row (GtkListStore *store, GtkTreeIter *iter, const HecTable *table, gsize row)
{
  const HecTableSource *source = hec_table_get_source (table);
  g_autoptr (GString) text = g_string_new (NULL);
  int position = 0;

  for (guint i = 0; i < source->n_columns; i++)
    if (is_shown (&source->columns[i]))
      {
        g_string_truncate (text, 0);
        hec_column_format_briefly (&source->columns[i], hec_table_get_cell (table, row, i), text);
        gtk_list_store_set (store, iter, position++, text->str, -1);
      }
}

void
hec_table_columns_fill (GtkTreeView *tree, const HecTable *table, gint64 first, int n_rows)
{
  GtkTreeModel *model = gtk_tree_view_get_model (tree);
  GtkListStore *store = GTK_LIST_STORE (model);
  GtkTreeIter iter;

  for (int i = 0; i < n_rows; i++)
    {
      if (!gtk_tree_model_iter_nth_child (model, &iter, NULL, i))
        gtk_list_store_append (store, &iter);
      fill_row (store, &iter, table, first + i);
    }
  while (gtk_tree_model_iter_nth_child (model, &iter, NULL, n_rows))
    gtk_list_store_remove (store, &iter);
}

/* Returns: its place among the tree view's columns, which is also its place in the model */
static int
get_position (GtkTreeViewColumn *column)
{
  g_autoptr (GList) columns =
      gtk_tree_view_get_columns (GTK_TREE_VIEW (gtk_tree_view_column_get_tree_view (column)));

  return g_list_index (columns, column);
}

gint
hec_table_columns_get_index (const HecTableSource *source, GtkTreeViewColumn *column)
{
  int position = get_position (column);

  for (guint i = 0; i < source->n_columns; i++)
    if (is_shown (&source->columns[i]) && position-- == 0)
      return (gint) i;
  return HEC_NONE;
}

gboolean
hec_table_columns_query_tooltip (
    GtkTreeView *tree, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  g_autoptr (GtkTreePath) path = NULL;
  g_autofree char *text = NULL;
  GtkTreeViewColumn *column = NULL;
  GtkTreeModel *model;
  GtkTreeIter iter;

  if (keyboard || !gtk_tree_view_get_tooltip_context (tree, &x, &y, FALSE, &model, &path, &iter) ||
      !gtk_tree_view_get_path_at_pos (tree, x, y, NULL, &column, NULL, NULL) ||
      !gtk_tree_view_column_get_resizable (column))
    return FALSE;

  gtk_tree_model_get (model, &iter, get_position (column), &text, -1);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (tree), text);
  int width;
  pango_layout_get_pixel_size (layout, &width, NULL);
  if (width + 2 * CELL_PADDING < gtk_tree_view_column_get_width (column))
    return FALSE;

  gtk_tooltip_set_text (tooltip, text);
  gtk_tree_view_set_tooltip_cell (tree, tooltip, path, column, NULL);
  return TRUE;
}
