#include "table/rows.h"

#include "containers/packed-array.h"

/* A cell and a place as whole words, with no padding. */
typedef struct
{
  guint64 known;
  gint64 value;
} Cell;

typedef struct
{
  HecRange range;
  gint64 capability;
  gint64 thread;
  guint64 kind;
  gint64 index;
} Place;

struct HecRows
{
  HecColumn *columns;
  guint n_columns;
  HecPackedArray *cells; /* By column. */
  HecPackedArray places;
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
    .cells = g_new (HecPackedArray, n_columns),
    .owner = owner,
    .free_owner = free_owner,
  };
  for (guint column = 0; column < n_columns; column++)
    hec_packed_array_init (&self->cells[column], sizeof (Cell));
  hec_packed_array_init (&self->places, sizeof (Place));
  return self;
}

static void
rows_free (gpointer data)
{
  HecRows *self = data;

  if (self->owner != NULL)
    self->free_owner (self->owner);
  for (guint column = 0; column < self->n_columns; column++)
    hec_packed_array_clear (&self->cells[column]);
  hec_packed_array_clear (&self->places);
  g_free (self->cells);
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
  for (guint column = 0; column < self->n_columns; column++)
    *(Cell *) hec_packed_array_add (&self->cells[column]) =
        (Cell){ cells[column].known, cells[column].number };
  *(Place *) hec_packed_array_add (&self->places) =
      (Place){ place.range, place.capability, place.thread, place.kind, place.index };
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
  Cell cell;

  hec_packed_array_read (&self->cells[column], item, &cell, sizeof cell);
  return (HecCell){ .known = (gboolean) cell.known, .number = cell.value };
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  const HecRows *self = data;
  Place own;

  hec_packed_array_read (&self->places, item, &own, sizeof own);
  *place = (HecPlace){ own.range, (gint) own.capability, own.thread, own.kind, own.index };
  return place->range.to != HEC_NONE;
}

HecTable *
hec_rows_to_table (HecRows *self, gint worst_column)
{
  HecTableSource source = { self->columns, self->n_columns, get_cell,
                            get_place,     rows_free,       worst_column };

  for (guint column = 0; column < self->n_columns; column++)
    hec_packed_array_finish (&self->cells[column]);
  hec_packed_array_finish (&self->places);
  return hec_table_new (&source, self, self->places.length);
}

HecTable *
hec_rows_finish (HecRows *self, gint worst_column)
{
  HecTable *table = hec_rows_to_table (self, worst_column);

  for (guint column = 1; column < self->n_columns; column++)
    {
      gboolean shown = self->columns[column].type != HEC_COLUMN_TEXT;

      for (gsize item = 0; item < self->places.length && !shown; item++)
        shown = get_cell (self, item, column).known;
      if (!shown)
        hec_rows_hide (self, column);
    }
  return table;
}
