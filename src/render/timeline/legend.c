#include "render/timeline/legend.h"

#include "render/timeline/timeline-private.h"

/* In logical pixels. */
#define SWATCH_GAP 5
#define ENTRY_GAP 12
#define ROW_PADDING 6

typedef struct
{
  HecFill fill;
  char *label;
  char *tooltip;
  gboolean starts_group; /* The first of its lane. */
  HecRect rect;
} Entry;

struct HecLegend
{
  GArray *entries; /* Entry */
  int height;
};

static void
entry_clear (gpointer data)
{
  Entry *entry = data;

  g_free (entry->label);
  g_free (entry->tooltip);
}

static void
legend_clear (HecLegend *self)
{
  g_array_unref (self->entries);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecLegend, legend_clear)

void
hec_legend_add (HecLegend *self, HecFill fill, const char *label, const char *tooltip)
{
  for (guint i = 0; i < self->entries->len; i++)
    if (g_str_equal (g_array_index (self->entries, Entry, i).label, label))
      return;

  Entry entry = { fill, g_strdup (label), g_strdup (tooltip) };
  g_array_append_val (self->entries, entry);
}

static int
swatch_size (const HecCanvas *canvas)
{
  return canvas->line * 3 / 4;
}

static HecLegend
gather (HecTimeline *timeline, int width)
{
  HecCanvas *canvas = timeline->canvas;
  HecLegend self = { g_array_new (FALSE, FALSE, sizeof (Entry)) };
  HecRect next = { HEC_MARGIN, 0, 0, canvas->line + ROW_PADDING };

  g_array_set_clear_func (self.entries, entry_clear);
  for (guint i = 0; i < timeline->lanes->len; i++)
    {
      HecLane *lane = g_ptr_array_index (timeline->lanes, i);
      guint first = self.entries->len;

      if (lane->klass->legend != NULL && hec_timeline_shows_lane (timeline, lane))
        lane->klass->legend (lane, canvas->theme, &self);
      if (first > 0 && first < self.entries->len)
        g_array_index (self.entries, Entry, first).starts_group = TRUE;
    }

  for (guint i = 0; i < self.entries->len; i++)
    {
      Entry *entry = &g_array_index (self.entries, Entry, i);

      next.width = swatch_size (canvas) + SWATCH_GAP +
                   hec_canvas_text_width (canvas, entry->label, HEC_FONT_SMALL);
      next.width = MIN (next.width, width - 2 * HEC_MARGIN);
      next.x += entry->starts_group ? ENTRY_GAP : 0;
      if (next.x + next.width > width - HEC_MARGIN)
        {
          next.x = HEC_MARGIN;
          next.y += next.height;
        }
      entry->rect = next;
      next.x += next.width + ENTRY_GAP;
    }
  self.height = (int) (next.y + next.height);
  return self;
}

int
hec_legend_get_height (HecTimeline *timeline, int width)
{
  g_auto (HecLegend) legend = gather (timeline, width);

  return legend.height;
}

static void
draw_entry (HecCanvas *canvas, const Entry *entry)
{
  double size = swatch_size (canvas);
  HecRect box = entry->rect;
  HecRect swatch = { box.x, box.y + (box.height - size) / 2, size, size };
  HecColor edge = hec_color_mix (entry->fill.color, canvas->theme->text, 0.15);

  hec_canvas_set_fill (canvas, entry->fill);
  hec_canvas_rectangle (canvas, swatch);
  cairo_fill (canvas->cr);
  hec_canvas_outline (canvas, swatch, 1, edge);

  box.x += size + SWATCH_GAP;
  box.width -= size + SWATCH_GAP;
  hec_canvas_text (canvas, entry->label, box, HEC_FONT_SMALL, HEC_ALIGN_START, canvas->theme->text);
}

void
hec_legend_draw (HecTimeline *timeline, cairo_t *cr, int width)
{
  g_auto (HecLegend) legend = gather (timeline, width);

  hec_canvas_begin (timeline->canvas, cr, timeline->canvas->scale);
  for (guint i = 0; i < legend.entries->len; i++)
    draw_entry (timeline->canvas, &g_array_index (legend.entries, Entry, i));
  hec_canvas_end (timeline->canvas);
}

char *
hec_legend_tooltip (HecTimeline *timeline, int width, double x, double y)
{
  g_auto (HecLegend) legend = gather (timeline, width);

  for (guint i = 0; i < legend.entries->len; i++)
    {
      const Entry *entry = &g_array_index (legend.entries, Entry, i);
      HecRect rect = entry->rect;

      if (x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height)
        return g_strdup (entry->tooltip);
    }
  return NULL;
}
