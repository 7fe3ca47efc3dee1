#include "config.h"

#include "words/wording.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  HecTable *table;
  HecColumn *columns;
} Reworded;

static const HecWord *
find (const HecWording *self, const char *key)
{
  for (guint i = 0; self != NULL && self->words[i].key != NULL; i++)
    if (g_strcmp0 (self->words[i].key, key) == 0)
      return &self->words[i];
  return NULL;
}

const char *
hec_wording_get (const HecWording *self, const char *key)
{
  const HecWord *found = find (self, key);

  return _ (found != NULL && found->own != NULL ? found->own : key);
}

const char *
hec_wording_apply (const HecWording *self, const char *text)
{
  for (guint i = 0; self != NULL && self->words[i].key != NULL; i++)
    if (g_strcmp0 (_ (self->words[i].key), text) == 0)
      return hec_wording_get (self, self->words[i].key);
  return text;
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  return hec_table_get_cell (((const Reworded *) data)->table, item, column);
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  return hec_table_get_place (((const Reworded *) data)->table, item, place);
}

static void
reworded_free (gpointer data)
{
  Reworded *reworded = data;

  hec_table_unref (reworded->table);
  g_free (reworded->columns);
  g_free (reworded);
}

HecTable *
hec_wording_apply_to_table (const HecWording *self, HecTable *table)
{
  const HecTableSource *usual = hec_table_get_source (table);

  if (self == NULL || self->words[0].key == NULL)
    return hec_table_ref (table);

  Reworded reworded = { hec_table_ref (table),
                        g_memdup2 (usual->columns, usual->n_columns * sizeof (HecColumn)) };
  HecTableSource source = { reworded.columns, usual->n_columns,
                            get_cell,         usual->get_place != NULL ? get_place : NULL,
                            reworded_free,    usual->worst_column };

  for (guint i = 0; i < source.n_columns; i++)
    {
      HecColumn *column = &reworded.columns[i];
      const HecWord *found = find (self, column->title);

      if (found != NULL && found->own != NULL)
        column->title = found->own;
      else if (found != NULL)
        column->flags |= HEC_COLUMN_DATA_ONLY;
    }
  return hec_table_new (&source, g_memdup2 (&reworded, sizeof reworded),
                        hec_table_get_n_rows (table));
}
