/* A table's columns as those of a GtkTreeView, over a list store of a few of its rows. */
#pragma once

#include "table/table.h"

#include <gtk/gtk.h>

/* Replaces the columns and the model of @tree. Every row is to be @cell_height high. */
void hec_table_columns_build (GtkTreeView *tree, const HecTableSource *source, int cell_height);

gboolean hec_table_columns_equal (const HecTableSource *a, const HecTableSource *b);

/* Hides each column of names or ids that no row of a short @table has. A figure that was not
 * recorded keeps its dashes, since those say something. */
void hec_table_columns_hide_empty (GtkTreeView *tree, const HecTable *table);

/* Makes the model of @tree hold @n_rows rows of @table, from @first on. */
void hec_table_columns_fill (GtkTreeView *tree, const HecTable *table, gint64 first, int n_rows);

/* Returns: the index in @source of @column, or HEC_NONE for the padding after the last */
gint hec_table_columns_get_index (const HecTableSource *source, GtkTreeViewColumn *column);

/* A handler for "query-tooltip" that gives the whole of a text cell. */
gboolean hec_table_columns_query_tooltip (
    GtkTreeView *tree, int x, int y, gboolean keyboard, GtkTooltip *tooltip);
