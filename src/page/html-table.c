/* The top of a table. Each number carries its exact value, by which the script sorts. */
#include "config.h"

#include "page/html.h"

#include "output/json-writer.h"

#include <glib/gi18n-lib.h>

static const char *
choose_class (const HecColumn *column)
{
  return hec_column_is_right_aligned (column) ? "" : " class=\"text\"";
}

static void
add_titles (HecHtml *self, const HecTableSource *source)
{
  hec_html_add (self, "<thead><tr>");
  for (const HecColumn *column = source->columns; column < source->columns + source->n_columns;
       column++)
    {
      if (column->flags & HEC_COLUMN_DATA_ONLY)
        continue;

      g_string_append_printf (self->body, "<th scope=\"col\"%s", choose_class (column));
      if (hec_column_help (column) != NULL)
        hec_html_add (self, " title=\"%s\"", hec_column_help (column));
      hec_html_add (self, ">%s</th>", hec_column_title (column));
    }
  hec_html_add (self, "</tr></thead>\n");
}

/* A figure that is shown as text, such as "shown_change", has its number in another column.
 * Returns: the column that the one at @index is sorted by */
static guint
find_order (const HecTableSource *source, guint index)
{
  const char *shown = source->columns[index].key;

  for (guint i = 0; i < index && g_str_has_prefix (shown, "shown_"); i++)
    if (source->columns[i].type != HEC_COLUMN_TEXT &&
        (source->columns[index].flags & HEC_COLUMN_ALIGN_END) &&
        g_str_has_prefix (source->columns[i].key, shown + strlen ("shown_")))
      return i;
  return index;
}

static void
begin_cell (GString *out, const HecTable *table, gsize row, guint index)
{
  const HecTableSource *source = hec_table_get_source (table);
  guint order = find_order (source, index);
  HecColumnType type = source->columns[order].type;
  HecCell cell = hec_table_get_cell (table, row, order);

  g_string_append_printf (out, "<td%s", choose_class (&source->columns[index]));
  if (!cell.known || type != HEC_COLUMN_TEXT)
    {
      g_string_append (out, " data-value=\"");
      if (cell.known && type == HEC_COLUMN_PERCENT)
        hec_append_real (out, cell.real);
      else if (cell.known)
        hec_append_integer (out, cell.number);
      g_string_append_c (out, '"');
    }
  g_string_append_c (out, '>');
}

static void
add_row (HecHtml *self, const HecTable *table, gsize row, gint timeline)
{
  const HecTableSource *source = hec_table_get_source (table);
  g_autoptr (GString) text = g_string_new (NULL);
  HecPlace place;
  gboolean needs_link = timeline != HEC_NONE && hec_table_get_place (table, row, &place);

  hec_html_add (self, "<tr>");
  for (guint i = 0; i < source->n_columns; i++)
    {
      const HecColumn *column = &source->columns[i];

      if (column->flags & HEC_COLUMN_DATA_ONLY)
        continue;

      HecCell cell = hec_table_get_cell (table, row, i);
      hec_column_format_briefly (column, cell, g_string_truncate (text, 0));
      begin_cell (self->body, table, row, i);
      hec_html_add (self, "<span>");
      if (needs_link)
        hec_html_begin_link (self, timeline, &place);
      hec_html_add (self, needs_link ? "%s</a></span></td>" : "%s</span></td>", text->str);
      needs_link = FALSE;
    }
  hec_html_add (self, "</tr>\n");
}

void
hec_html_add_table (HecHtml *self, HecTable *table, gsize limit, gint timeline)
{
  g_autoptr (HecTable) top = hec_table_worst (table, limit, NULL);
  gsize n_rows = hec_table_get_n_rows (table), n_shown = hec_table_get_n_rows (top);

  hec_html_add (self, "<div class=\"table\" tabindex=\"0\"><table>\n");
  add_titles (self, hec_table_get_source (top));
  hec_html_add (self, "<tbody>\n");
  for (gsize row = 0; row < n_shown; row++)
    add_row (self, top, row, timeline);
  hec_html_add (self, "</tbody></table></div>\n");

  if (n_shown < n_rows)
    {
      g_autofree char *note = g_strdup_printf (
          _ ("These are the first %s of %s rows. Sorting changes only their order."),
          hec_format_count ((gint64) n_shown).text, hec_format_count ((gint64) n_rows).text);

      hec_html_add_paragraph (self, "dim", note);
    }
}
