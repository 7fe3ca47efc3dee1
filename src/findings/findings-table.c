#include "config.h"

#include "findings/findings.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GArray *findings;
  GPtrArray *flags; /* Those of each finding, as one text. */
} Findings;

static void
findings_free (gpointer data)
{
  Findings *self = data;

  g_array_unref (self->findings);
  g_ptr_array_unref (self->flags);
  g_free (self);
}

static const HecColumn columns[] = {
  { "kind", NULL, HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "title", N_ ("Finding"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY },
  { "message", N_ ("What happens"), HEC_COLUMN_TEXT, HEC_COLUMN_WIDE },
  { "advice", N_ ("What to try"), HEC_COLUMN_TEXT, HEC_COLUMN_WIDE },
  { "from_ns", NULL, HEC_COLUMN_TIME, HEC_COLUMN_DATA_ONLY },
  { "to_ns", NULL, HEC_COLUMN_TIME, HEC_COLUMN_DATA_ONLY },
  { "capability", NULL, HEC_COLUMN_ID, HEC_COLUMN_DATA_ONLY },
  { "thread", NULL, HEC_COLUMN_ID, HEC_COLUMN_DATA_ONLY },
  { "cause", NULL, HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "subject", NULL, HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  { "lost_ns", N_ ("Cost"), HEC_COLUMN_DURATION },
  { "flags", NULL, HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
};

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const Findings *self = data;
  const HecFinding *finding = &g_array_index (self->findings, HecFinding, item);
  const HecCell cells[G_N_ELEMENTS (columns)] = {
    hec_cell_text (finding->kind),
    hec_cell_text (finding->title),
    hec_cell_text (finding->message),
    hec_cell_text (finding->advice),
    hec_cell_number (finding->place.range.from),
    hec_cell_number (finding->place.range.to),
    hec_cell_number (finding->place.capability),
    hec_cell_number (finding->place.thread),
    hec_cell_text (hec_cause_name (finding->cause)),
    hec_cell_text (finding->subject),
    hec_cell_number (finding->lost),
    hec_cell_text (g_ptr_array_index (self->flags, item)),
  };

  return cells[column];
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  *place = g_array_index (((const Findings *) data)->findings, HecFinding, item).place;
  return TRUE;
}

HecTable *
hec_findings_table_new (GArray *findings)
{
  static const HecTableSource source = { columns,   G_N_ELEMENTS (columns), get_cell,
                                         get_place, findings_free,          HEC_NONE };
  Findings *self = g_new (Findings, 1);

  *self = (Findings){ g_array_ref (findings), g_ptr_array_new_with_free_func (g_free) };
  for (guint i = 0; i < findings->len; i++)
    g_ptr_array_add (self->flags, g_strjoinv (" ", g_array_index (findings, HecFinding, i).flags));
  return hec_table_new (&source, self, findings->len);
}
