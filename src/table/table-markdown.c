#include "config.h"

#include "table/table-writer.h"

#include <string.h>

/* The two lines that come before the rows. */
#define TITLE_ROW G_MAXSIZE
#define RULE_ROW (G_MAXSIZE - 1)

void
hec_markdown_append_text (GString *out, const char *text)
{
  for (; *text != '\0'; text++)
    {
      if (strchr ("\\`*_[]<>|&~$#", *text) != NULL)
        g_string_append_c (out, '\\');
      g_string_append_c (out, *text);
    }
}

static void
write_row (const HecTable *table, gsize row, GString *cell, GString *out)
{
  const HecTableSource *source = hec_table_get_source (table);

  for (guint i = 0; i < source->n_columns; i++)
    {
      const HecColumn *column = &source->columns[i];

      if (column->flags & HEC_COLUMN_DATA_ONLY)
        continue;

      g_string_truncate (cell, 0);
      if (row == TITLE_ROW)
        g_string_append (cell, hec_column_title (column));
      else if (row == RULE_ROW)
        g_string_append (cell, hec_column_is_right_aligned (column) ? "--:" : "---");
      else
        hec_column_format_briefly (column, hec_table_get_cell (table, row, i), cell);

      g_string_append (out, "| ");
      hec_markdown_append_text (out, cell->str);
      g_string_append_c (out, ' ');
    }
  g_string_append (out, "|\n");
}

void
hec_table_write_markdown (const HecTable *table, HecSink *sink)
{
  g_autoptr (GString) cell = g_string_new (NULL);

  write_row (table, TITLE_ROW, cell, sink->text);
  write_row (table, RULE_ROW, cell, sink->text);
  for (gsize row = 0; row < hec_table_get_n_rows (table) && hec_sink_drain (sink); row++)
    write_row (table, row, cell, sink->text);
}
