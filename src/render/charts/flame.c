#include "config.h"

#include "render/charts/flame.h"

#include "render/timeline/lane.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MARGIN 8
#define ROW_PADDING 4

/* Bars narrower than this are drawn together, as one grey bar. */
#define MIN_BAR_WIDTH 2

typedef struct
{
  const HecFlame *flame;
  const HecCall *calls;
  double width; /* Within the margins. */
  int row_height;

  /* For drawing. */
  HecCanvas *canvas;
  double top;
  double bottom;
} Layout;

int
hec_flame_get_row_height (const HecCanvas *canvas)
{
  return canvas->line + ROW_PADDING;
}

static Layout
lay_out (const HecFlame *self, const HecCanvas *canvas, int width)
{
  return (Layout){ self, self->costs->calls, MAX (width - 2 * MARGIN, 1),
                   hec_flame_get_row_height (canvas) };
}

static const HecStackNode *
get_node (const HecFlame *self, guint stack)
{
  return hec_time_profile_stack (self->costs->profile, stack);
}

int
hec_flame_get_height (const HecFlame *self, const HecCanvas *canvas)
{
  return (int) (self->costs->depth + 1) * hec_flame_get_row_height (canvas) + MARGIN;
}

static double
x_of (const Layout *self, gint64 sample)
{
  const HecCall *focus = &self->calls[self->flame->focus];
  double share = (double) (sample - focus->start) / (double) focus->total;

  return MARGIN + self->width * CLAMP (share, 0, 1);
}

static HecRect
get_bar (const Layout *self, guint stack, gint64 end)
{
  double left = x_of (self, self->calls[stack].start);

  return (HecRect){ left, get_node (self->flame, stack)->depth * self->row_height,
                    x_of (self, end) - left, self->row_height - 1 };
}

HecColor
hec_cost_centre_color (const HecCostCentre *centre, const HecTheme *theme)
{
  guint hue = g_str_hash (centre->module != NULL ? centre->module : "") % HEC_N_CATEGORY_COLORS;

  return hec_color_mix (theme->categories[hue], theme->background,
                        0.15 * (g_str_hash (centre->label) % 4));
}

HecColor
hec_flame_get_color (const HecFlame *self, const HecTheme *theme, guint stack)
{
  if (self->highlighted == (gint) get_node (self, stack)->centre)
    return theme->accent;
  if (stack == HEC_STACK_ROOT)
    return theme->grid;
  return hec_color_mix (
      hec_cost_centre_color (hec_time_profile_centre (self->costs->profile, stack), theme),
      theme->background, self->highlighted != HEC_NONE ? 0.6 : 0);
}

static void
draw_bar (const Layout *self, guint stack, gboolean is_caller)
{
  const HecCall *call = &self->calls[stack];
  HecRect bar = get_bar (self, stack, call->start + call->total);

  if (bar.y + bar.height < self->top)
    return;

  const HecTheme *theme = self->canvas->theme;
  HecColor color = hec_flame_get_color (self->flame, theme, stack);

  if (is_caller && color != theme->accent)
    color = theme->grid;
  bar.width -= 1;
  hec_canvas_fill (self->canvas, bar, color, 1);
  if (!hec_canvas_bar_fits_label (self->canvas, bar))
    return;

  g_autoptr (GString) label = g_string_new (NULL);
  hec_cost_centre_append_name (hec_time_profile_centre (self->flame->costs->profile, stack), label);

  g_autofree char *longer = g_strdup_printf (
      "%s · %s", label->str,
      hec_format_percent (hec_costs_percent (self->flame->costs, call->total)).text);
  hec_canvas_label_bar (self->canvas,
                        hec_canvas_bar_fits_text (self->canvas, bar, longer) ? longer : label->str,
                        bar, color);
}

static gboolean
is_too_narrow (const Layout *self, guint stack)
{
  return get_bar (self, stack, self->calls[stack].start + self->calls[stack].total).width <
         MIN_BAR_WIDTH;
}

static void
draw_tree (const Layout *self, guint stack)
{
  const HecCall *call = &self->calls[stack];
  guint child = call->first_child;

  draw_bar (self, stack, FALSE);
  if ((get_node (self->flame, stack)->depth + 1) * self->row_height > self->bottom)
    return;
  for (; child != 0 && !is_too_narrow (self, child); child = self->calls[child].next_sibling)
    draw_tree (self, child);

  /* The callees after a narrow one are narrower still. */
  if (child != 0)
    hec_canvas_fill (self->canvas, get_bar (self, child, call->start + call->total - call->self),
                     self->canvas->theme->grid, 1);
}

void
hec_flame_draw (const HecFlame *self, HecCanvas *canvas, int width)
{
  Layout layout = lay_out (self, canvas, width);
  double left, right;

  if (layout.calls[self->focus].total == 0)
    {
      hec_canvas_text (canvas, _ ("The program has no samples in this range"),
                       (HecRect){ 0, 0, width, layout.row_height }, HEC_FONT_NORMAL,
                       HEC_ALIGN_CENTER, canvas->theme->dim_text);
      return;
    }

  layout.canvas = canvas;
  cairo_clip_extents (canvas->cr, &left, &layout.top, &right, &layout.bottom);
  for (guint stack = self->focus; stack != HEC_STACK_ROOT;)
    {
      stack = get_node (self, stack)->parent;
      draw_bar (&layout, stack, TRUE);
    }
  draw_tree (&layout, self->focus);
}

gint
hec_flame_hit (const HecFlame *self, const HecCanvas *canvas, int width, double x, double y)
{
  Layout layout = lay_out (self, canvas, width);
  const HecCall *calls = layout.calls;
  double depth = floor (y / layout.row_height);
  guint stack = self->focus;

  if (calls[stack].total == 0 || depth < 0 || x < MARGIN || x >= MARGIN + layout.width)
    return HEC_NONE;
  while (get_node (self, stack)->depth > depth)
    stack = get_node (self, stack)->parent;
  while (get_node (self, stack)->depth < depth)
    {
      stack = calls[stack].first_child;
      while (stack != 0 && x >= x_of (&layout, calls[stack].start + calls[stack].total))
        stack = calls[stack].next_sibling;
      if (stack == 0)
        return HEC_NONE;
    }
  return (gint) stack;
}

static void
append_line (GString *text, const char *line)
{
  if (line == NULL)
    return;
  hec_append_printable (text, line, -1);
  g_string_append_c (text, '\n');
}

char *
hec_flame_describe (const HecFlame *self, guint stack)
{
  const HecCostCentre *centre = hec_time_profile_centre (self->costs->profile, stack);
  const HecCall *call = &self->costs->calls[stack];
  GString *text = g_string_new (NULL);

  append_line (text, centre->label);
  if (stack != HEC_STACK_ROOT)
    {
      append_line (text, centre->module);
      append_line (text, centre->location);
    }
  g_string_append_printf (text, _ ("Total samples: %s (%s)\nSelf samples: %s (%s)"),
                          hec_format_count (call->total).text,
                          hec_format_percent (hec_costs_percent (self->costs, call->total)).text,
                          hec_format_count (call->self).text,
                          hec_format_percent (hec_costs_percent (self->costs, call->self)).text);
  return g_string_free (text, FALSE);
}

static void
draw_picture (HecCanvas *canvas, int width, int height, gpointer flame)
{
  hec_flame_draw (flame, canvas, width);
}

gboolean
hec_flame_export (const HecFlame *self,
                  const HecLog *log,
                  const char *path,
                  const HecExportOptions *options,
                  GError **error)
{
  g_autoptr (HecCanvas) canvas = hec_canvas_new (options->theme);
  g_autofree char *when = hec_range_describe (options->range);
  g_autofree char *what = hec_costs_describe (self->costs);
  g_autofree char *subtitle = g_strdup_printf ("%s · %s", when, what);
  HecFlame flame = *self;
  HecPicture picture = {
    .theme = options->theme,
    .title = options->title != NULL ? options->title : log->name,
    .subtitle = subtitle,
    .width = options->width != 0 ? options->width : HEC_EXPORT_DEFAULT_WIDTH,
    .height = hec_flame_get_height (self, canvas),
    .scale = options->scale,
    .draw = draw_picture,
    .user_data = &flame,
  };

  return hec_export_picture (&picture, path, (const char *[]){ log->path, NULL }, error);
}
