#include "config.h"

#include "table/table-writer.h"

#include <string.h>

/* Columns are fitted to this many rows before any is written; a later cell may widen one. */
#define MEASURED_ROWS 10000

/* One very long label overflows, so that it does not pad every other row. */
#define MAX_COLUMN_WIDTH 60

#define COLUMN_GAP 2
#define TITLE_ROW G_MAXSIZE

typedef struct
{
  const HecTable *table;
  const HecTableSource *source;
  gsize *widths;
  GString *cell;
} TextLayout;

/* Leaves the text in @layout->cell. Returns: the spaces that it needs to fill its column */
static gsize
fit_cell (TextLayout *layout, gsize row, guint index)
{
  const HecColumn *column = &layout->source->columns[index];

  g_string_truncate (layout->cell, 0);
  if (row == TITLE_ROW)
    hec_append_printable (layout->cell, hec_column_title (column), -1);
  else
    hec_column_format_briefly (column, hec_table_get_cell (layout->table, row, index),
                               layout->cell);

  gsize width = hec_text_width (layout->cell->str);
  width = MIN (width, MAX_COLUMN_WIDTH);
  layout->widths[index] = MAX (layout->widths[index], width);
  return layout->widths[index] - width;
}

static void
write_text_row (TextLayout *layout, gsize row, GString *out)
{
  gsize owed = 0; /* Spaces are put off until text follows, so that no line ends in them. */

  for (guint i = 0; i < layout->source->n_columns; i++)
    {
      const HecColumn *column = &layout->source->columns[i];

      if (column->flags & HEC_COLUMN_DATA_ONLY)
        continue;

      gsize padding = fit_cell (layout, row, i);
      gsize before = hec_column_is_right_aligned (column) ? padding : 0;
      for (owed += before; owed > 0 && layout->cell->len > 0; owed--)
        g_string_append_c (out, ' ');
      g_string_append (out, layout->cell->str);
      owed += padding - before + COLUMN_GAP;
    }
  g_string_append_c (out, '\n');
}

void
hec_table_write_text (const HecTable *table, HecSink *sink)
{
  const HecTableSource *source = hec_table_get_source (table);
  gsize n_rows = hec_table_get_n_rows (table);
  g_autofree gsize *widths = g_new0 (gsize, source->n_columns);
  g_autoptr (GString) cell = g_string_new (NULL);
  TextLayout layout = { table, source, widths, cell };

  for (guint i = 0; i < source->n_columns; i++)
    if (!(source->columns[i].flags & HEC_COLUMN_DATA_ONLY))
      for (gsize row = 0; row < MIN (n_rows, MEASURED_ROWS); row++)
        fit_cell (&layout, row, i);

  write_text_row (&layout, TITLE_ROW, sink->text);
  for (gsize row = 0; row < n_rows && hec_sink_drain (sink); row++)
    write_text_row (&layout, row, sink->text);
}

gboolean
hec_looks_like_formula (const char *text)
{
  return strspn (text, "=+-@\t\r") > 0;
}

void
hec_csv_append_text (HecSink *sink, const char *text)
{
  g_autofree char *printable = sink->is_terminal ? hec_printable (text, -1) : NULL;
  GString *out = sink->text;

  if (printable != NULL)
    text = printable;

  gboolean quoted = strpbrk (text, "\",\r\n") != NULL;
  if (quoted)
    g_string_append_c (out, '"');
  if (hec_looks_like_formula (text))
    g_string_append_c (out, '\'');
  for (; *text != '\0'; text++)
    {
      if (*text == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *text);
    }
  if (quoted)
    g_string_append_c (out, '"');
}

static void
write_csv_cell (HecSink *sink, HecColumnType type, HecCell cell)
{
  if (!cell.known)
    return;

  if (type == HEC_COLUMN_TEXT)
    hec_csv_append_text (sink, cell.text);
  else if (type == HEC_COLUMN_PERCENT)
    hec_append_real (sink->text, cell.real);
  else if (type == HEC_COLUMN_BOOLEAN)
    g_string_append (sink->text, cell.number ? "true" : "false");
  else
    hec_append_integer (sink->text, cell.number);
}

static void
write_csv_row (const HecTable *table, gsize row, HecSink *sink)
{
  const HecTableSource *source = hec_table_get_source (table);
  guint n_written = 0;

  for (guint i = 0; i < source->n_columns; i++)
    {
      const HecColumn *column = &source->columns[i];

      if (column->flags & HEC_COLUMN_DISPLAY_ONLY)
        continue;
      if (n_written++ > 0)
        g_string_append_c (sink->text, ',');
      if (row == TITLE_ROW)
        hec_csv_append_text (sink, column->key);
      else
        write_csv_cell (sink, column->type, hec_table_get_cell (table, row, i));
    }
  g_string_append_c (sink->text, '\n');
}

void
hec_table_write_csv (const HecTable *table, HecSink *sink)
{
  write_csv_row (table, TITLE_ROW, sink);
  for (gsize row = 0; row < hec_table_get_n_rows (table) && hec_sink_drain (sink); row++)
    write_csv_row (table, row, sink);
}
