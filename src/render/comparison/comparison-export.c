/* A file has no table widget beside the picture, so the table is drawn below it. */

#include "render/canvas/canvas.h"
#include "render/comparison/comparison-picture.h"

/* In logical pixels. */
#define MARGIN 12
#define COLUMN_GAP 24
#define ROW_GAP 4

/* No column takes more of the width than this, so that a long label leaves room for the figures. */
#define WIDEST_COLUMN 0.35

typedef struct
{
  HecPicture runs;
  HecTable *table;
  GStrv sentences;
} Sheet;

static void
format_cell (const HecTable *table, gsize row, guint column, GString *out)
{
  g_string_truncate (out, 0);
  hec_column_format_briefly (&hec_table_get_source (table)->columns[column],
                             hec_table_get_cell (table, row, column), out);
}

/* Returns: the width that it took */
static double
draw_column (const HecTable *table, guint column, HecCanvas *canvas, HecRect box)
{
  const char *title = hec_column_title (&hec_table_get_source (table)->columns[column]);
  guint verdict = hec_table_find_column (table, "verdict");
  const HecTheme *theme = canvas->theme;
  g_autoptr (GString) text = g_string_new (NULL);
  double width =
      hec_canvas_text (canvas, title, box, HEC_FONT_NORMAL, HEC_ALIGN_START, theme->dim_text);

  for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
    {
      const char *key = hec_table_get_cell (table, row, verdict).text;
      gboolean is_clear = g_str_equal (key, hec_change_verdict_key (HEC_CHANGE_WORSE)) ||
                          g_str_equal (key, hec_change_verdict_key (HEC_CHANGE_BETTER));

      box.y += box.height;
      format_cell (table, row, column, text);

      double used =
          hec_canvas_text (canvas, text->str, box, is_clear ? HEC_FONT_BOLD : HEC_FONT_NORMAL,
                           HEC_ALIGN_START, theme->text);
      width = MAX (width, used);
    }
  return width;
}

static void
draw_sheet (HecCanvas *canvas, int width, int height, gpointer data)
{
  const Sheet *self = data;
  const HecTableSource *source = hec_table_get_source (self->table);
  HecRect box = { MARGIN, self->runs.height, WIDEST_COLUMN * width, canvas->line + ROW_GAP };

  self->runs.draw (canvas, width, self->runs.height, self->runs.user_data);
  for (guint column = 0; column < source->n_columns; column++)
    if (!(source->columns[column].flags & HEC_COLUMN_DATA_ONLY))
      box.x += draw_column (self->table, column, canvas, box) + COLUMN_GAP;

  box = (HecRect){ MARGIN, box.y + (double) (hec_table_get_n_rows (self->table) + 1) * box.height,
                   width - 2 * MARGIN, box.height };
  for (char **sentence = self->sentences; *sentence != NULL; sentence++)
    {
      box.y += box.height;
      hec_canvas_text (canvas, *sentence, box, HEC_FONT_NORMAL, HEC_ALIGN_START,
                       canvas->theme->text);
    }
}

gboolean
hec_export_comparison (HecComparison *comparison,
                       const char *path,
                       const HecExportOptions *options,
                       GError **error)
{
  g_autoptr (HecComparisonPicture) runs = hec_comparison_picture_new (comparison, options->theme);
  g_autoptr (HecCanvas) canvas = hec_canvas_new (options->theme);
  g_autoptr (HecTable) table = hec_comparison_table_new (comparison, HEC_ROWS_BRIEF);
  g_auto (GStrv) sentences = hec_comparison_explain (comparison);
  g_auto (GStrv) inputs = hec_comparison_list_inputs (comparison);
  int width = options->width > 0 ? options->width : HEC_EXPORT_DEFAULT_WIDTH;
  gsize n_rows = hec_table_get_n_rows (table) + g_strv_length (sentences) + 2;

  if (hec_range_length (options->range) > 0)
    hec_viewport_show (hec_comparison_picture_get_view (runs), options->range);

  Sheet sheet = { hec_comparison_picture_for_export (runs, width), table, sentences };
  HecPicture picture = sheet.runs;

  picture.title = options->title != NULL ? options->title : picture.title;
  picture.height += (int) n_rows * (canvas->line + ROW_GAP) + MARGIN;
  picture.scale = options->scale;
  picture.draw = draw_sheet;
  picture.user_data = &sheet;
  return hec_export_picture (&picture, path, (const char *const *) inputs, error);
}
