/* Shows a table of any length, and lets rows be selected.
 *
 * GtkTreeView spends time and memory on every row of its model, so this one's model holds only the
 * rows on screen, and scrolling refills it. Signals:
 *   "column-clicked" (guint column)
 *   "row-activated" (guint64 row)
 *   "copy", when the user asks for the selected rows */
#pragma once

#include "table/table.h"

#include <gtk/gtk.h>

#define HEC_TYPE_TABLE_ROWS (hec_table_rows_get_type ())
G_DECLARE_FINAL_TYPE (HecTableRows, hec_table_rows, HEC, TABLE_ROWS, GtkBox)

/* Goes back to the top, with nothing selected. */
void hec_table_rows_set_table (HecTableRows *self, HecTable *table);

/* For a later version of the same table: the scroll and the selection stay. */
void hec_table_rows_update_table (HecTableRows *self, HecTable *table);

/* Returns: (transfer none) (nullable) */
HecTable *hec_table_rows_get_table (HecTableRows *self);
GtkTreeView *hec_table_rows_get_tree_view (HecTableRows *self);

/* Marks the heading of @column, which may be HEC_NONE. */
void hec_table_rows_show_order (HecTableRows *self, gint column, gboolean descending);

/* The first row on screen. */
gint64 hec_table_rows_get_top (HecTableRows *self);
void hec_table_rows_set_top (HecTableRows *self, gint64 row);

/* Selects @row, or with @extend all up to it, and scrolls it into view. */
void hec_table_rows_select (HecTableRows *self, gint64 row, gboolean extend);

void hec_table_rows_unselect (HecTableRows *self);

/* Returns: the height that the headings and @n_rows rows of its table take */
int hec_table_rows_measure (HecTableRows *self, int n_rows);

/* Returns: whether any row is selected; those from @first to @last inclusive are */
gboolean hec_table_rows_get_selection (HecTableRows *self, gint64 *first, gint64 *last);
