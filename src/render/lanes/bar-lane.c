/* Named stretches of time, in a few rows. */
#include "config.h"

#include "output/units.h"
#include "render/lanes/lanes.h"

#include <glib/gi18n-lib.h>

static gboolean
bar_update (HecLane *lane)
{
  const HecBarGroup *group = hec_annotation_lane_subject (lane);

  hec_lane_take_name (lane, g_strdup (group->name));
  lane->process = (gint) group->process;
  lane->size.natural = 0.25 + 1.2 * group->n_rows;
  lane->size.max = 0.25 + 1.4 * group->n_rows;
  lane->n_rows = group->n_rows;
  return group->n_rows > 0;
}

static HecRect
row_rect (const HecBarGroup *group, HecRect rect, guint row)
{
  double height = rect.height / group->n_rows;
  return (HecRect){ rect.x, rect.y + row * height, rect.width, height - 1 };
}

/* Returns: (nullable): the first bar that lasts until @time */
static const HecBar *
find_bar (const GArray *row, HecTime time)
{
  gsize index = HEC_ARRAY_COUNT_BEFORE (row, HecBar, range.to, time);
  return index < row->len ? &g_array_index (row, HecBar, index) : NULL;
}

static char *
describe (const HecBar *bar)
{
  if (bar->count == 1)
    return g_strdup (bar->label);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s and %s other", "%s and %s others", bar->count - 1),
      bar->label, hec_format_count (bar->count - 1).text);
}

static void
draw_row (const GArray *row, HecDrawing *drawing, HecRect rect)
{
  HecRange view = hec_viewport_range (drawing->view);
  HecColor color = drawing->theme->categories[7];
  HecTime pixel = hec_viewport_resolution (drawing->view);

  for (const HecBar *bar = find_bar (row, view.from); bar != NULL && bar->range.from < view.to;
       bar = find_bar (row, MAX (bar->range.to, view.from) + pixel))
    {
      HecRect box = hec_drawing_bar (drawing, rect, bar->range);

      box.width -= box.width > 4;
      hec_canvas_fill (drawing->canvas, box, color, 1);
      if (hec_drawing_wants_label (drawing, box))
        {
          g_autofree char *label = describe (bar);
          hec_drawing_label_bar (drawing, box, color, (const char *[]){ label, NULL });
        }
    }
}

static void
bar_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const HecBarGroup *group = hec_annotation_lane_subject (lane);

  hec_canvas_fill (drawing->canvas, rect, drawing->theme->trough, 1);
  for (guint i = 0; i < group->n_rows; i++)
    draw_row (group->rows[i], drawing, row_rect (group, rect, i));
}

static void
bar_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecBarGroup *group = hec_annotation_lane_subject (lane);
  double place = (probe->y - probe->rect.y) / probe->rect.height * group->n_rows;
  guint row = (guint) CLAMP (place, 0, group->n_rows - 1);
  const HecBar *bar = find_bar (group->rows[row], probe->pixel.from);

  if (bar == NULL || bar->range.from >= probe->pixel.to)
    return;

  g_autofree char *label = describe (bar);
  hec_hit_add_value (hit, lane->name, label);
  hec_hit_set_thing (hit, bar->range);
  hit->y = row_rect (group, probe->rect, row).y;
  hit->height = row_rect (group, probe->rect, row).height;
}

const HecLaneClass hec_bar_lane_class = {
  .id = "processes",
  .title = N_ ("Processes"),
  .description = N_ ("The lifetime of each process"),
  .order = HEC_ORDER_CAPABILITIES + 50,
  .size = { 1.25, 1.25, 1.5 },
  .instance_size = sizeof (HecAnnotationLane),
  .stands_alone = TRUE,
  .update = bar_update,
  .draw = bar_draw,
  .hit = bar_hit,
  .finalize = hec_annotation_lane_finalize,
};
