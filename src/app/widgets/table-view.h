/* Any analysis's table, sorted, filtered and copied in the background. Activating a row selects its
 * place in the document, and the row of what is selected there is marked. */
#pragma once

#include "app/document/document.h"
#include "app/widgets/table-rows.h"

#define HEC_TYPE_TABLE_VIEW (hec_table_view_get_type ())
G_DECLARE_FINAL_TYPE (HecTableView, hec_table_view, HEC, TABLE_VIEW, GtkOverlay)

/* @name is what a screen reader calls it. */
HecTableView *hec_table_view_new (HecDocument *document, const char *name);

/* The order and the filter carry over from the last table. At first the worst rows are on top. */
void hec_table_view_set_table (HecTableView *self, HecTable *table);

/* Sets what is said in place of a table that has no rows; %NULL for the usual words. */
void hec_table_view_set_placeholder (HecTableView *self, const char *text);

/* Says @text in place of the table, until another is set. */
void hec_table_view_show_message (HecTableView *self, const char *text);

/* Leaves only the rows whose number in the column @key is within @limits, if there is such a
 * column. @key must be static, or %NULL for no limits. */
void hec_table_view_set_limits (HecTableView *self, const char *key, HecRange limits);

/* Makes it as large as its rows, up to @max_rows of them, for use within a page that scrolls. */
void hec_table_view_fit_height (HecTableView *self, guint max_rows);

/* Returns: (transfer full) (element-type guint32): the threads of the first @max selected rows */
GArray *hec_table_view_list_threads (HecTableView *self, guint max);

/* Returns: (transfer none): the filter entry and the count of rows, for the owner to place */
GtkWidget *hec_table_view_get_filter_bar (HecTableView *self);
HecTableRows *hec_table_view_get_rows (HecTableView *self);
