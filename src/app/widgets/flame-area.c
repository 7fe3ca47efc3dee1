#include "config.h"

#include "app/widgets/flame-area.h"

#include "app/widgets/scroll.h"
#include "render/timeline/lane.h"

#include <glib/gi18n-lib.h>

#define MIN_WIDTH 200

struct _HecFlameArea
{
  HecCanvasArea parent_instance;

  HecCosts *costs;
  HecFlame flame;
  GtkAdjustment *position; /* In pixels. */
  GtkWidget *scrollbar;
};

G_DEFINE_FINAL_TYPE (HecFlameArea, hec_flame_area, HEC_TYPE_CANVAS_AREA)

static HecCanvas *
get_canvas (HecFlameArea *self)
{
  return hec_timeline_get_canvas (hec_canvas_area_get_timeline (self));
}

static int
get_offset (HecFlameArea *self)
{
  return (int) gtk_adjustment_get_value (self->position);
}

static void
fit_scrollbar (HecFlameArea *self)
{
  if (self->costs == NULL)
    return;

  int page = gtk_widget_get_allocated_height (GTK_WIDGET (self));
  int height = hec_flame_get_height (&self->flame, get_canvas (self));

  gtk_adjustment_configure (self->position, get_offset (self), 0, MAX (height, page),
                            hec_flame_get_row_height (get_canvas (self)), page, page);
  gtk_widget_set_opacity (self->scrollbar, height > page);
}

static void
zoom_to (HecFlameArea *self, guint stack)
{
  g_autofree char *description = hec_flame_describe (&self->flame, stack);
  double row = hec_flame_get_row_height (get_canvas (self));
  double top = row * hec_time_profile_stack (self->costs->profile, stack)->depth;

  self->flame.focus = stack;
  gtk_adjustment_clamp_page (self->position, top, top + row);
  atk_object_set_description (gtk_widget_get_accessible (GTK_WIDGET (self)), description);
  hec_canvas_area_invalidate (self);
}

static void
show_on_timeline (HecFlameArea *self)
{
  const HecCall *call = &self->costs->calls[self->flame.focus];

  if (call->total > 0)
    hec_document_show_place_from (hec_canvas_area_get_document (self),
                                  &(HecPlace){ call->seen, HEC_NONE, HEC_NONE }, self);
}

static gint
hit (HecFlameArea *self, double x, double y)
{
  if (self->costs == NULL)
    return HEC_NONE;
  return hec_flame_hit (&self->flame, get_canvas (self),
                        gtk_widget_get_allocated_width (GTK_WIDGET (self)), x,
                        y + get_offset (self));
}

static void
hec_flame_area_draw_picture (HecCanvasArea *area, cairo_t *cr, double scale)
{
  HecFlameArea *self = HEC_FLAME_AREA (area);
  HecCanvas *canvas = get_canvas (self);

  hec_canvas_begin (canvas, cr, scale);
  hec_canvas_set_color (canvas, canvas->theme->background, 1);
  cairo_paint (cr);
  cairo_translate (cr, 0, -get_offset (self));
  if (self->costs != NULL)
    hec_flame_draw (&self->flame, canvas, gtk_widget_get_allocated_width (GTK_WIDGET (self)));
  hec_canvas_end (canvas);
}

static void
hec_flame_area_draw_overlay (HecCanvasArea *area, cairo_t *cr, HecOverlay *overlay)
{
  GtkWidget *widget = GTK_WIDGET (area);

  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0,
                      gtk_widget_get_allocated_width (widget),
                      gtk_widget_get_allocated_height (widget));
}

static char *
hec_flame_area_get_tooltip (HecCanvasArea *area, double x, double y)
{
  HecFlameArea *self = HEC_FLAME_AREA (area);
  gint stack = hit (self, x, y);

  return stack != HEC_NONE ? hec_flame_describe (&self->flame, stack) : NULL;
}

static gboolean
hec_flame_area_button_press (GtkWidget *widget, GdkEventButton *event)
{
  HecFlameArea *self = HEC_FLAME_AREA (widget);
  gint stack = hit (self, event->x, event->y);

  if (event->button != GDK_BUTTON_PRIMARY || self->costs == NULL)
    return GDK_EVENT_PROPAGATE;

  gtk_widget_grab_focus (widget);
  self->flame.highlighted = HEC_NONE;
  zoom_to (self, stack != HEC_NONE ? (guint) stack : self->flame.focus);
  if (event->type == GDK_2BUTTON_PRESS && stack != HEC_NONE)
    show_on_timeline (self);
  return GDK_EVENT_STOP;
}

/* Returns: the callee before @stack, or 0 */
static guint
find_previous (const HecCall *calls, guint parent, guint stack)
{
  guint child = calls[parent].first_child;

  while (child != 0 && calls[child].next_sibling != stack)
    child = calls[child].next_sibling;
  return stack != HEC_STACK_ROOT ? child : 0;
}

static gboolean
hec_flame_area_key_press (GtkWidget *widget, GdkEventKey *event)
{
  HecFlameArea *self = HEC_FLAME_AREA (widget);

  if (self->costs == NULL || (event->state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  const HecCall *calls = self->costs->calls;
  guint focus = self->flame.focus,
        parent = hec_time_profile_stack (self->costs->profile, focus)->parent;
  guint next = 0;

  switch (event->keyval)
    {
    case GDK_KEY_Up:
      zoom_to (self, parent);
      break;
    case GDK_KEY_BackSpace:
      zoom_to (self, HEC_STACK_ROOT);
      break;
    case GDK_KEY_Down:
      next = calls[focus].first_child;
      break;
    case GDK_KEY_Left:
      next = find_previous (calls, parent, focus);
      break;
    case GDK_KEY_Right:
      next = calls[focus].next_sibling;
      break;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      show_on_timeline (self);
      break;
    default:
      return GDK_EVENT_PROPAGATE;
    }
  if (next != 0)
    zoom_to (self, next);
  return GDK_EVENT_STOP;
}

static gboolean
hec_flame_area_scroll (GtkWidget *widget, GdkEventScroll *event)
{
  GtkAdjustment *position = HEC_FLAME_AREA (widget)->position;
  double dx, dy;

  hec_scroll_get_deltas (event, &dx, &dy);
  gtk_adjustment_set_value (position, gtk_adjustment_get_value (position) +
                                          2 * dy * gtk_adjustment_get_step_increment (position));
  return GDK_EVENT_STOP;
}

HecFlameArea *
hec_flame_area_new (HecDocument *document)
{
  return HEC_FLAME_AREA (hec_canvas_area_new (HEC_TYPE_FLAME_AREA, document, _ ("Flame graph")));
}

GtkWidget *
hec_flame_area_get_scrollbar (HecFlameArea *self)
{
  return self->scrollbar;
}

void
hec_flame_area_set_costs (HecFlameArea *self, HecCosts *costs)
{
  g_autoptr (HecCosts) old = self->costs;

  if (old == NULL || old->profile != costs->profile)
    self->flame = (HecFlame){ NULL, HEC_STACK_ROOT, HEC_NONE };
  self->flame.costs = self->costs = hec_costs_ref (costs);
  while (self->flame.focus != HEC_STACK_ROOT && costs->calls[self->flame.focus].total == 0)
    self->flame.focus = hec_time_profile_stack (costs->profile, self->flame.focus)->parent;
  fit_scrollbar (self);
  hec_canvas_area_invalidate (self);
}

void
hec_flame_area_highlight (HecFlameArea *self, gint centre)
{
  self->flame.highlighted = centre;
  self->flame.focus = HEC_STACK_ROOT;
  hec_canvas_area_invalidate (self);
}

const HecFlame *
hec_flame_area_get_flame (HecFlameArea *self)
{
  return &self->flame;
}

static void
hec_flame_area_dispose (GObject *object)
{
  HecFlameArea *self = HEC_FLAME_AREA (object);

  g_clear_pointer (&self->costs, hec_costs_unref);
  g_clear_object (&self->scrollbar);
  g_clear_object (&self->position);

  G_OBJECT_CLASS (hec_flame_area_parent_class)->dispose (object);
}

static void
hec_flame_area_class_init (HecFlameAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HecCanvasAreaClass *area_class = HEC_CANVAS_AREA_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_flame_area_dispose;
  widget_class->button_press_event = hec_flame_area_button_press;
  widget_class->key_press_event = hec_flame_area_key_press;
  widget_class->scroll_event = hec_flame_area_scroll;
  area_class->draw_picture = hec_flame_area_draw_picture;
  area_class->draw_overlay = hec_flame_area_draw_overlay;
  area_class->get_tooltip = hec_flame_area_get_tooltip;
}

static void
hec_flame_area_init (HecFlameArea *self)
{
  self->position = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  self->scrollbar =
      g_object_ref_sink (gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->position));
  gtk_widget_show (self->scrollbar);
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH, -1);
  gtk_widget_set_can_focus (GTK_WIDGET (self), TRUE);
  g_signal_connect_object (self->position, "value-changed", G_CALLBACK (hec_canvas_area_invalidate),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "size-allocate", G_CALLBACK (fit_scrollbar), NULL);
}
