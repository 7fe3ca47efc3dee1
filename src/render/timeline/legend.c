#include "render/timeline/legend.h"

#include <math.h>

/* In logical pixels. */
#define ENTRY_GAP 14

#define MAX_LINES 4

static HecLegendEntry *
get_entry (const HecLegend *self, guint index)
{
  return &g_array_index (self->entries, HecLegendEntry, index);
}

static void
entry_clear (gpointer data)
{
  HecLegendEntry *entry = data;

  g_free (entry->label);
  g_free (entry->tooltip);
}

void
hec_legend_init (HecLegend *self)
{
  self->entries = g_array_new (FALSE, FALSE, sizeof (HecLegendEntry));
  g_array_set_clear_func (self->entries, entry_clear);
}

void
hec_legend_clear (HecLegend *self)
{
  g_clear_pointer (&self->entries, g_array_unref);
}

static void
add (HecLegend *self, HecFill fill, gboolean is_note, const char *label, const char *tooltip)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (g_str_equal (get_entry (self, i)->label, label))
      return;

  HecLegendEntry entry = { fill, is_note, g_strdup (label), g_strdup (tooltip) };
  g_array_append_val (self->entries, entry);
}

void
hec_legend_add (HecLegend *self, HecFill fill, const char *label, const char *tooltip)
{
  add (self, fill, FALSE, label, tooltip);
}

void
hec_legend_add_note (HecLegend *self, const char *label, const char *tooltip)
{
  add (self, hec_fill_solid (0), TRUE, label, tooltip);
}

void
hec_legend_link (HecLegend *self, HecPlace place)
{
  get_entry (self, self->entries->len - 1)->place = place;
}

int
hec_legend_layout (HecLegend *self, HecCanvas *canvas, double width)
{
  double x = 0;
  int line = 0;

  for (guint i = 0; i < self->entries->len; i++)
    {
      HecLegendEntry *entry = get_entry (self, i);
      double wanted = entry->is_note ? hec_canvas_text_width (canvas, entry->label, HEC_FONT_SMALL)
                                     : hec_canvas_key_entry_width (canvas, entry->label);

      if (x > 0 && x + wanted > width)
        {
          x = 0;
          line++;
        }
      entry->rect = (HecRect){ x, line * canvas->line, line < MAX_LINES ? fmin (wanted, width) : 0,
                               canvas->line };
      x += wanted + ENTRY_GAP;
    }
  return MIN (line + 1, MAX_LINES);
}

void
hec_legend_draw (const HecLegend *self, HecCanvas *canvas, double x, double y)
{
  for (guint i = 0; i < self->entries->len && get_entry (self, i)->rect.width > 0; i++)
    {
      const HecLegendEntry *entry = get_entry (self, i);
      HecRect box = { x + entry->rect.x, y + entry->rect.y, entry->rect.width, entry->rect.height };

      if (entry->is_note)
        hec_canvas_text (canvas, entry->label, box, HEC_FONT_SMALL, HEC_ALIGN_START,
                         canvas->theme->dim_text);
      else
        hec_canvas_key_entry (canvas, entry->fill, entry->label, box);
    }
}

const HecLegendEntry *
hec_legend_find (const HecLegend *self, double x, double y)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (hec_rect_contains (get_entry (self, i)->rect, x, y))
      return get_entry (self, i);
  return NULL;
}
