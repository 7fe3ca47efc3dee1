#include "render/charts/shares-bar.h"

#include "output/units.h"

#include <math.h>

/* In lines of text. */
#define BAR_HEIGHT 1.6

/* In logical pixels. */
#define KEY_PADDING 4
#define ENTRY_GAP 14

/* A part with less of the whole than this is left out of the key. */
#define MIN_KEYED_SHARE 0.001

typedef struct
{
  char *label; /* Such as "GC 22%". */
  HecRect segment;
  HecRect entry; /* Its place in the key; empty if it has none. */
} Piece;

static void
piece_clear (gpointer data)
{
  g_free (((Piece *) data)->label);
}

/* Returns: (transfer full): a Piece for each part. Sets @key_height. */
static GArray *
lay_out (const HecSharesBar *self, HecCanvas *canvas, HecRect rect, double *key_height)
{
  GArray *pieces = g_array_sized_new (FALSE, TRUE, sizeof (Piece), self->n_parts);
  HecRect next = { rect.x, 0, 0, canvas->line + KEY_PADDING };
  double sum = 0, x = rect.x;

  g_array_set_clear_func (pieces, piece_clear);
  g_array_set_size (pieces, self->n_parts);
  for (guint i = 0; i < self->n_parts; i++)
    sum += self->parts[i].amount;

  *key_height = 0;
  for (guint i = 0; i < self->n_parts && sum > 0; i++)
    {
      const HecBarPart *part = &self->parts[i];
      Piece *piece = &g_array_index (pieces, Piece, i);

      piece->label =
          g_strdup_printf ("%s %s", part->name, hec_format_percent (100 * part->amount / sum).text);
      piece->segment = (HecRect){ x, rect.y, rect.width * part->amount / fmax (self->full, sum) };
      x += piece->segment.width;
      if (self->hide_key || part->amount < MIN_KEYED_SHARE * sum ||
          hec_canvas_bar_fits_text (canvas, piece->segment, piece->label))
        continue;

      next.width = fmin (hec_canvas_key_entry_width (canvas, piece->label), rect.width);
      if (next.x + next.width > rect.x + rect.width)
        next = (HecRect){ rect.x, next.y + next.height, next.width, next.height };
      piece->entry = next;
      next.x += next.width + ENTRY_GAP;
      *key_height = next.y + next.height + KEY_PADDING / 2.0;
    }

  for (guint i = 0; i < self->n_parts; i++)
    {
      g_array_index (pieces, Piece, i).segment.height = rect.height - *key_height;
      g_array_index (pieces, Piece, i).entry.y +=
          rect.y + rect.height - *key_height + KEY_PADDING / 2.0;
    }
  return pieces;
}

int
hec_shares_bar_get_height (const HecSharesBar *self, HecCanvas *canvas, double width)
{
  double key_height;

  g_array_unref (lay_out (self, canvas, (HecRect){ .width = width }, &key_height));
  return (int) ceil (BAR_HEIGHT * canvas->line + key_height);
}

static void
draw_segment (const HecSharesBar *self, HecCanvas *canvas, guint index, const Piece *piece)
{
  const HecTheme *theme = canvas->theme;
  HecFill fill = hec_fill_for_key (theme, self->parts[index].key);
  HecRect bar = piece->segment;
  gboolean is_whole = hec_canvas_bar_fits_text (canvas, bar, piece->label);
  const char *label = is_whole ? piece->label : self->parts[index].name;

  if (self->picked != HEC_NONE && self->picked != (gint) index)
    fill.color = hec_color_mix (fill.color, theme->background, 0.55);
  bar.width -= bar.width > 3;
  hec_canvas_set_fill (canvas, fill);
  hec_canvas_rectangle (canvas, bar);
  cairo_fill (canvas->cr);
  if (self->picked == (gint) index)
    hec_canvas_outline (canvas, bar, fmin (2, bar.width), theme->accent);

  if (!hec_canvas_bar_fits_text (canvas, piece->segment, label))
    return;
  if (fill.pattern == HEC_PATTERN_SOLID)
    hec_canvas_text (canvas, label, bar, HEC_FONT_SMALL, HEC_ALIGN_CENTER,
                     hec_color_contrasting (fill.color));
  else
    hec_canvas_tag (canvas, label, bar.x + bar.width / 2, bar, theme->background);
}

void
hec_shares_bar_draw (const HecSharesBar *self, HecCanvas *canvas, HecRect rect)
{
  double key_height;
  g_autoptr (GArray) pieces = lay_out (self, canvas, rect, &key_height);

  for (guint i = 0; i < pieces->len; i++)
    {
      const Piece *piece = &g_array_index (pieces, Piece, i);

      if (piece->segment.width >= 0.5)
        draw_segment (self, canvas, i, piece);
      if (piece->entry.width > 0)
        hec_canvas_key_entry (canvas, hec_fill_for_key (canvas->theme, self->parts[i].key),
                              piece->label, piece->entry);
    }
}

gint
hec_shares_bar_hit (const HecSharesBar *self, HecCanvas *canvas, HecRect rect, double x, double y)
{
  double key_height;
  g_autoptr (GArray) pieces = lay_out (self, canvas, rect, &key_height);

  for (guint i = 0; i < pieces->len; i++)
    if (hec_rect_contains (g_array_index (pieces, Piece, i).segment, x, y) ||
        hec_rect_contains (g_array_index (pieces, Piece, i).entry, x, y))
      return (gint) i;
  return HEC_NONE;
}
