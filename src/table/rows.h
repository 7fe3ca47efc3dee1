/* A table that holds its own cells, for results that are worked out in one go. */
#pragma once

#include "table/table.h"

typedef struct HecRows HecRows;

/* Takes @owner, which keeps the cells' text alive. It and @free_owner may be %NULL. */
HecRows *
hec_rows_new (const HecColumn *columns, guint n_columns, gpointer owner, GDestroyNotify free_owner);

/* Copies a cell for each column. The row leads to @place, or nowhere if that is empty. */
void hec_rows_add (HecRows *self, const HecCell *cells, HecRange place);

/* The same, for a row that leads to an instant, a capability or a thread. */
void hec_rows_add_at (HecRows *self, const HecCell *cells, HecPlace place);

/* Keeps @column out of people's way. It stays in JSON and CSV. */
void hec_rows_hide (HecRows *self, guint column);

/* Takes @self. @worst_column is as in HecTableSource. */
HecTable *hec_rows_to_table (HecRows *self, gint worst_column);

/* The same, but first hides each column of text that no row has filled in. */
HecTable *hec_rows_finish (HecRows *self, gint worst_column);

static inline HecCell
hec_cell_signed (gint64 number, gboolean known)
{
  return (HecCell){ .known = known, .number = number };
}
