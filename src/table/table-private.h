#pragma once

#include "table/table.h"

/* Returns: (transfer full): a table of @items, which it takes, over the same data as @self */
HecTable *hec_table_derive (HecTable *self, gsize *items, gsize n_rows);

/* Cheap enough to ask at every @row. */
static inline gboolean
hec_table_is_cancelled (GCancellable *cancellable, gsize row)
{
  return row % 4096 == 0 && g_cancellable_is_cancelled (cancellable);
}
