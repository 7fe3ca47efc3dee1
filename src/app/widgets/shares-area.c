#include "config.h"

#include "app/widgets/shares-area.h"

#include "output/units.h"
#include "render/timeline/lane.h"

#define MIN_WIDTH 120

struct _HecSharesArea
{
  HecCanvasArea parent_instance;

  HecSharesBar bar; /* Its parts are owned. */
  HecPartHelpFunc help;
};

G_DEFINE_FINAL_TYPE (HecSharesArea, hec_shares_area, HEC_TYPE_CANVAS_AREA)

static guint picked_signal;

HecSharesArea *
hec_shares_area_new (HecDocument *document, const char *name, HecPartHelpFunc help)
{
  HecSharesArea *self =
      HEC_SHARES_AREA (hec_canvas_area_new (HEC_TYPE_SHARES_AREA, document, name));

  self->help = help;
  gtk_widget_set_can_focus (GTK_WIDGET (self), help != NULL);
  return self;
}

static HecCanvas *
get_canvas (gpointer self)
{
  return hec_timeline_get_canvas (hec_canvas_area_get_timeline (self));
}

static HecRect
get_area (gpointer self)
{
  return (HecRect){ 0, 0, gtk_widget_get_allocated_width (self),
                    gtk_widget_get_allocated_height (self) };
}

static void
append_part (HecSharesArea *self, guint index, GString *text)
{
  const HecBarPart *part = &self->bar.parts[index];
  double sum = 0;

  for (guint i = 0; i < self->bar.n_parts; i++)
    sum += self->bar.parts[i].amount;
  g_string_append_printf (text, "%s: %s (%s)", part->name,
                          hec_format_duration ((HecTime) part->amount).text,
                          hec_format_percent (100 * part->amount / sum).text);
}

void
hec_shares_area_set_parts (HecSharesArea *self,
                           const HecBarPart *parts,
                           guint n_parts,
                           gboolean with_key)
{
  g_autoptr (GString) description = g_string_new (NULL);

  g_free ((gpointer) self->bar.parts);
  self->bar.parts = g_memdup2 (parts, n_parts * sizeof *parts);
  self->bar.n_parts = n_parts;
  self->bar.hide_key = !with_key;
  for (guint i = 0; with_key && i < n_parts; i++)
    if (parts[i].amount > 0)
      {
        append_part (self, i, description);
        g_string_append_c (description, '\n');
      }
  atk_object_set_description (gtk_widget_get_accessible (GTK_WIDGET (self)), description->str);
  hec_canvas_area_invalidate (self);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

gint
hec_shares_area_get_picked (HecSharesArea *self)
{
  return self->bar.picked;
}

void
hec_shares_area_pick (HecSharesArea *self, gint index)
{
  if (index == self->bar.picked)
    return;
  self->bar.picked = index;
  hec_canvas_area_invalidate (self);
  g_signal_emit (self, picked_signal, 0);
}

static gint
part_at (HecSharesArea *self, double x, double y)
{
  return hec_shares_bar_hit (&self->bar, get_canvas (self), get_area (self), x, y);
}

static void
hec_shares_area_draw_picture (HecCanvasArea *area, cairo_t *cr, double scale)
{
  HecCanvas *canvas = get_canvas (area);

  hec_canvas_begin (canvas, cr, scale);
  hec_canvas_fill (canvas, get_area (area), canvas->theme->background, 1);
  hec_shares_bar_draw (&HEC_SHARES_AREA (area)->bar, canvas, get_area (area));
  hec_canvas_end (canvas);
}

static void
hec_shares_area_draw_overlay (HecCanvasArea *area, cairo_t *cr, HecOverlay *overlay)
{
  HecRect rect = get_area (area);

  if (gtk_widget_has_visible_focus (GTK_WIDGET (area)))
    gtk_render_focus (gtk_widget_get_style_context (GTK_WIDGET (area)), cr, 0, 0, rect.width,
                      rect.height);
}

static char *
hec_shares_area_get_tooltip (HecCanvasArea *area, double x, double y)
{
  HecSharesArea *self = HEC_SHARES_AREA (area);
  gint index = part_at (self, x, y);

  if (index == HEC_NONE)
    return NULL;

  GString *text = g_string_new (NULL);
  append_part (self, index, text);
  if (self->help != NULL)
    g_string_append_printf (text, "\n%s", self->help (index));
  return g_string_free (text, FALSE);
}

static gboolean
hec_shares_area_motion_notify_event (GtkWidget *widget, GdkEventMotion *event)
{
  HecSharesArea *self = HEC_SHARES_AREA (widget);

  hec_canvas_area_set_pointer_shape (
      self,
      self->help != NULL && part_at (self, event->x, event->y) != HEC_NONE ? "pointer" : NULL);
  return GDK_EVENT_PROPAGATE;
}

static gboolean
hec_shares_area_button_press_event (GtkWidget *widget, GdkEventButton *event)
{
  HecSharesArea *self = HEC_SHARES_AREA (widget);
  gint index = part_at (self, event->x, event->y);

  if (self->help == NULL || event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;
  gtk_widget_grab_focus (widget);
  hec_shares_area_pick (self, index != self->bar.picked ? index : HEC_NONE);
  return GDK_EVENT_STOP;
}

static void
step (HecSharesArea *self, int direction)
{
  gint n_parts = (gint) self->bar.n_parts;
  gint index = self->bar.picked == HEC_NONE && direction < 0 ? n_parts : self->bar.picked;

  for (index += direction; index >= 0 && index < n_parts; index += direction)
    if (self->bar.parts[index].amount > 0)
      {
        hec_shares_area_pick (self, index);
        return;
      }
}

static gboolean
hec_shares_area_key_press_event (GtkWidget *widget, GdkEventKey *event)
{
  HecSharesArea *self = HEC_SHARES_AREA (widget);

  if ((event->state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  if (event->keyval == GDK_KEY_Right || event->keyval == GDK_KEY_Left)
    step (self, event->keyval == GDK_KEY_Right ? 1 : -1);
  else if (event->keyval == GDK_KEY_Escape && self->bar.picked != HEC_NONE)
    hec_shares_area_pick (self, HEC_NONE);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static GtkSizeRequestMode
hec_shares_area_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
hec_shares_area_get_preferred_height_for_width (GtkWidget *widget,
                                                int width,
                                                int *minimum,
                                                int *natural)
{
  *minimum = *natural =
      hec_canvas_area_get_timeline (widget) != NULL
          ? hec_shares_bar_get_height (&HEC_SHARES_AREA (widget)->bar, get_canvas (widget), width)
          : 0;
}

static void
hec_shares_area_get_preferred_height (GtkWidget *widget, int *minimum, int *natural)
{
  hec_shares_area_get_preferred_height_for_width (widget, MIN_WIDTH, minimum, natural);
}

static void
hec_shares_area_finalize (GObject *object)
{
  g_free ((gpointer) HEC_SHARES_AREA (object)->bar.parts);

  G_OBJECT_CLASS (hec_shares_area_parent_class)->finalize (object);
}

static void
hec_shares_area_class_init (HecSharesAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  HecCanvasAreaClass *area_class = HEC_CANVAS_AREA_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hec_shares_area_finalize;
  widget_class->motion_notify_event = hec_shares_area_motion_notify_event;
  widget_class->button_press_event = hec_shares_area_button_press_event;
  widget_class->key_press_event = hec_shares_area_key_press_event;
  widget_class->get_request_mode = hec_shares_area_get_request_mode;
  widget_class->get_preferred_height = hec_shares_area_get_preferred_height;
  widget_class->get_preferred_height_for_width = hec_shares_area_get_preferred_height_for_width;
  area_class->draw_picture = hec_shares_area_draw_picture;
  area_class->draw_overlay = hec_shares_area_draw_overlay;
  area_class->get_tooltip = hec_shares_area_get_tooltip;

  picked_signal = g_signal_new ("picked", HEC_TYPE_SHARES_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
hec_shares_area_init (HecSharesArea *self)
{
  self->bar.picked = HEC_NONE;
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH, -1);
}
