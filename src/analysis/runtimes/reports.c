#include "config.h"

#include "analysis/runtimes/module.h"

struct HecReportRows
{
  HecAnnotations *annotations; /* It holds the cells' text. */
  guint n_columns;
  GArray *cells;
  GArray *places;
};

const HecReport *
hec_report_find (const char *name)
{
  const HecReport *const *next = hec_reports ();

  while (*next != NULL && !g_str_equal ((*next)->name, name))
    next++;
  return *next;
}

gboolean
hec_report_applies (const HecReport *self, const HecLog *log)
{
  return hec_runtime_module_applies (self->module, log);
}

void
hec_report_rows_add (HecReportRows *self, const HecCell *cells, HecPlace place)
{
  g_array_append_vals (self->cells, cells, self->n_columns);
  g_array_append_val (self->places, place);
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const HecReportRows *rows = data;
  return g_array_index (rows->cells, HecCell, item * rows->n_columns + column);
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  *place = g_array_index (((const HecReportRows *) data)->places, HecPlace, item);
  return TRUE;
}

static void
rows_free (gpointer data)
{
  HecReportRows *rows = data;

  g_array_unref (rows->places);
  g_array_unref (rows->cells);
  hec_annotations_unref (rows->annotations);
  g_free (rows);
}

HecTable *
hec_report_table_new (const HecReport *self, HecAnnotations *annotations, HecRange range)
{
  HecTableSource source = { self->columns, self->n_columns, get_cell,
                            get_place,     rows_free,       self->worst_column };
  gconstpointer state = hec_annotations_get_state (annotations, self->module);
  HecReportRows *rows = g_new (HecReportRows, 1);

  *rows = (HecReportRows){ hec_annotations_ref (annotations), self->n_columns,
                           g_array_new (FALSE, FALSE, sizeof (HecCell)),
                           g_array_new (FALSE, FALSE, sizeof (HecPlace)) };
  if (state != NULL)
    self->fill (state, hec_log_counting_range (annotations->log, range), rows);
  return hec_table_new (&source, rows, rows->places->len);
}
