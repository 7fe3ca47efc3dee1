#include "table/rows.h"

struct HecRows
{
  HecColumn *columns;
  guint n_columns;
  GArray *cells;
  GArray *places;
  gpointer owner;
  GDestroyNotify free_owner;
};

HecRows *
hec_rows_new (const HecColumn *columns, guint n_columns, gpointer owner, GDestroyNotify free_owner)
{
  HecRows *self = g_new (HecRows, 1);

  *self = (HecRows){
    .columns = g_memdup2 (columns, n_columns * sizeof *columns),
    .n_columns = n_columns,
    .cells = g_array_new (FALSE, FALSE, sizeof (HecCell)),
    .places = g_array_new (FALSE, FALSE, sizeof (HecPlace)),
    .owner = owner,
    .free_owner = free_owner,
  };
  return self;
}

static void
rows_free (gpointer data)
{
  HecRows *self = data;

  if (self->owner != NULL)
    self->free_owner (self->owner);
  g_array_unref (self->places);
  g_array_unref (self->cells);
  g_free (self->columns);
  g_free (self);
}

void
hec_rows_add (HecRows *self, const HecCell *cells, HecRange place)
{
  if (hec_range_length (place) <= 0)
    place = (HecRange){ HEC_NONE, HEC_NONE };
  hec_rows_add_at (self, cells, (HecPlace){ place, HEC_NONE, HEC_NONE });
}

void
hec_rows_add_at (HecRows *self, const HecCell *cells, HecPlace place)
{
  g_array_append_vals (self->cells, cells, self->n_columns);
  g_array_append_val (self->places, place);
}

void
hec_rows_hide (HecRows *self, guint column)
{
  self->columns[column].flags |= HEC_COLUMN_DATA_ONLY;
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const HecRows *self = data;
  return g_array_index (self->cells, HecCell, item * self->n_columns + column);
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  const HecRows *self = data;

  *place = g_array_index (self->places, HecPlace, item);
  return place->range.to != HEC_NONE;
}

HecTable *
hec_rows_to_table (HecRows *self, gint worst_column)
{
  HecTableSource source = { self->columns, self->n_columns, get_cell,
                            get_place,     rows_free,       worst_column };

  return hec_table_new (&source, self, self->places->len);
}

HecTable *
hec_rows_finish (HecRows *self, gint worst_column)
{
  for (guint column = 1; column < self->n_columns; column++)
    {
      gboolean shown = self->columns[column].type != HEC_COLUMN_TEXT;

      for (gsize item = 0; item < self->places->len && !shown; item++)
        shown = get_cell (self, item, column).known;
      if (!shown)
        hec_rows_hide (self, column);
    }
  return hec_rows_to_table (self, worst_column);
}
