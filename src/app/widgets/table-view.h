/* Any analysis's table, sorted, filtered and copied in the background. Activating a row shows its
 * place on the document's timeline. */
#pragma once

#include "app/document/document.h"
#include "app/widgets/table-rows.h"

#define HEC_TYPE_TABLE_VIEW (hec_table_view_get_type ())
G_DECLARE_FINAL_TYPE (HecTableView, hec_table_view, HEC, TABLE_VIEW, GtkOverlay)

/* @name is what a screen reader calls it. */
HecTableView *hec_table_view_new (HecDocument *document, const char *name);

/* The order and the filter carry over from the last table. At first the worst rows are on top. */
void hec_table_view_set_table (HecTableView *self, HecTable *table);

/* Sets what is said in place of a table that has no rows. */
void hec_table_view_set_placeholder (HecTableView *self, const char *text);

/* Returns: (transfer none): the filter entry and the count of rows, for the owner to place */
GtkWidget *hec_table_view_get_filter_bar (HecTableView *self);
HecTableRows *hec_table_view_get_rows (HecTableView *self);
