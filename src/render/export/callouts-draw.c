/* A callout is a numbered bracket under the time that it concerns, and then its words. */
#include "output/units.h"
#include "render/export/callouts.h"

#include <math.h>

/* In logical pixels. */
#define GAP 6
#define BRACKET 5

/* Lines longer than this many times their height are hard to read. */
#define MAX_MEASURE 64

static HecColor
get_color (const HecCallout *callout, const HecTheme *theme)
{
  return callout->is_selection ? theme->accent : theme->text;
}

static void
draw_number (HecCanvas *canvas, const GArray *callouts, guint index, double x, HecRect row)
{
  hec_canvas_tag (canvas, hec_format_count (index + 1).text, x, row,
                  get_color (&g_array_index (callouts, HecCallout, index), canvas->theme));
}

/* Returns: the height that it takes, which is 0 if its time is out of view or is all of the run */
static double
draw_bracket (
    HecCanvas *canvas, const GArray *callouts, guint index, const HecViewport *view, double y)
{
  const HecCallout *callout = &g_array_index (callouts, HecCallout, index);
  HecRange range = callout->place.range;
  HecTime shown = hec_range_overlap (range, hec_viewport_range (view));
  HecRect row = { view->left, y + BRACKET, view->width, canvas->line };

  if (shown <= 0 || shown >= view->span)
    return 0;
  if (canvas->cr != NULL)
    {
      HecColor color = get_color (callout, canvas->theme);
      double left = fmax (hec_viewport_x_of (view, range.from), row.x);
      double right = fmin (hec_viewport_x_of (view, range.to), row.x + row.width);

      hec_canvas_fill (canvas, (HecRect){ left, y, 1, BRACKET }, color, 1);
      hec_canvas_fill (canvas, (HecRect){ right - 1, y, 1, BRACKET }, color, 1);
      hec_canvas_fill (canvas, (HecRect){ left, row.y - 2, right - left, 2 }, color, 1);
      draw_number (canvas, callouts, index, (left + right) / 2, row);
    }
  return BRACKET + row.height + 2;
}

/* Returns: the height that they take */
static double
draw_words (
    HecCanvas *canvas, const GArray *callouts, guint index, const HecViewport *view, double y)
{
  const HecCallout *callout = &g_array_index (callouts, HecCallout, index);
  const HecTheme *theme = canvas->theme;
  HecRect box = { view->left, y, MIN (view->width, MAX_MEASURE * canvas->line), canvas->line };

  if (canvas->cr != NULL)
    {
      draw_number (canvas, callouts, index, box.x, (HecRect){ 0, y, box.x - GAP, box.height });
      hec_canvas_text (canvas, callout->title, box, HEC_FONT_BOLD, HEC_ALIGN_START, theme->text);
    }
  box.y += box.height + 1;
  if (callout->text != NULL)
    box.y += hec_canvas_paragraph (canvas, callout->text, box, theme->text);
  if (callout->advice != NULL)
    box.y += hec_canvas_paragraph (canvas, callout->advice, box, theme->dim_text);
  return box.y - y;
}

int
hec_callouts_draw (const GArray *callouts, HecCanvas *canvas, const HecViewport *view)
{
  double y = 0;

  for (guint i = 0; callouts != NULL && i < callouts->len; i++)
    y += draw_bracket (canvas, callouts, i, view, y);
  for (guint i = 0; callouts != NULL && i < callouts->len; i++)
    y += 2 * GAP + draw_words (canvas, callouts, i, view, y + GAP);
  return (int) ceil (y);
}
