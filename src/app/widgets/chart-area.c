#include "config.h"

#include "app/widgets/chart-area.h"

#include "render/timeline/lane.h"

#define WIDTH 380

struct _HecChartArea
{
  HecCanvasArea parent_instance;

  HecChart *chart;
};

G_DEFINE_FINAL_TYPE (HecChartArea, hec_chart_area, HEC_TYPE_CANVAS_AREA)

static guint picked_signal;

HecChartArea *
hec_chart_area_new (HecDocument *document, const char *name)
{
  return HEC_CHART_AREA (hec_canvas_area_new (HEC_TYPE_CHART_AREA, document, name));
}

static void
show_change (HecChartArea *self)
{
  const HecChart *chart = self->chart;
  g_autofree char *description = chart->picked != HEC_NONE
                                     ? chart->klass->describe (chart, chart->picked)
                                     : g_strdup (chart->caption);

  atk_object_set_description (gtk_widget_get_accessible (GTK_WIDGET (self)),
                              description != NULL ? description : "");
  hec_canvas_area_invalidate (self);
}

void
hec_chart_area_set_chart (HecChartArea *self, HecChart *chart)
{
  g_clear_pointer (&self->chart, hec_chart_free);
  self->chart = chart;
  show_change (self);
}

gint
hec_chart_area_get_picked (HecChartArea *self)
{
  return self->chart != NULL ? self->chart->picked : HEC_NONE;
}

void
hec_chart_area_pick (HecChartArea *self, gint item)
{
  if (self->chart == NULL || item >= (gint) self->chart->n_items)
    return;
  self->chart->picked = item;
  show_change (self);
  g_signal_emit (self, picked_signal, 0);
}

static HecRect
get_area (gpointer self)
{
  return (HecRect){ 0, 0, gtk_widget_get_allocated_width (self),
                    gtk_widget_get_allocated_height (self) };
}

static gint
item_at (HecChartArea *self, double x)
{
  return self->chart != NULL ? hec_chart_item_at (self->chart, get_area (self), x) : HEC_NONE;
}

static void
hec_chart_area_draw_picture (HecCanvasArea *area, cairo_t *cr, double scale)
{
  const HecChart *chart = HEC_CHART_AREA (area)->chart;
  HecCanvas *canvas = hec_timeline_get_canvas (hec_canvas_area_get_timeline (area));

  hec_canvas_begin (canvas, cr, scale);
  if (chart != NULL)
    hec_chart_draw (chart, canvas, get_area (area));
  else
    hec_canvas_fill (canvas, get_area (area), canvas->theme->background, 1);
  hec_canvas_end (canvas);
}

static void
hec_chart_area_draw_overlay (HecCanvasArea *area, cairo_t *cr, HecOverlay *overlay)
{
  HecRect rect = get_area (area);

  if (gtk_widget_has_visible_focus (GTK_WIDGET (area)))
    gtk_render_focus (gtk_widget_get_style_context (GTK_WIDGET (area)), cr, 0, 0, rect.width,
                      rect.height);
}

static char *
hec_chart_area_get_tooltip (HecCanvasArea *area, double x, double y)
{
  HecChartArea *self = HEC_CHART_AREA (area);
  gint item = item_at (self, x);

  return item != HEC_NONE ? self->chart->klass->describe (self->chart, item) : NULL;
}

static gboolean
hec_chart_area_button_press_event (GtkWidget *widget, GdkEventButton *event)
{
  HecChartArea *self = HEC_CHART_AREA (widget);
  gint item = item_at (self, event->x);

  if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY)
    return GDK_EVENT_PROPAGATE;
  gtk_widget_grab_focus (widget);
  hec_chart_area_pick (self, item != hec_chart_area_get_picked (self) ? item : HEC_NONE);
  return GDK_EVENT_STOP;
}

static gboolean
hec_chart_area_key_press_event (GtkWidget *widget, GdkEventKey *event)
{
  HecChartArea *self = HEC_CHART_AREA (widget);
  gint picked = hec_chart_area_get_picked (self);

  if (self->chart == NULL || (event->state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  if (event->keyval == GDK_KEY_Right)
    hec_chart_area_pick (self, picked + 1);
  else if (event->keyval == GDK_KEY_Left)
    hec_chart_area_pick (self, picked == HEC_NONE ? (gint) self->chart->n_items - 1
                                                  : MAX (picked - 1, 0));
  else if (event->keyval == GDK_KEY_Escape && picked != HEC_NONE)
    hec_chart_area_pick (self, HEC_NONE);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
hec_chart_area_finalize (GObject *object)
{
  g_clear_pointer (&HEC_CHART_AREA (object)->chart, hec_chart_free);

  G_OBJECT_CLASS (hec_chart_area_parent_class)->finalize (object);
}

static void
hec_chart_area_class_init (HecChartAreaClass *klass)
{
  HecCanvasAreaClass *area_class = HEC_CANVAS_AREA_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hec_chart_area_finalize;
  GTK_WIDGET_CLASS (klass)->button_press_event = hec_chart_area_button_press_event;
  GTK_WIDGET_CLASS (klass)->key_press_event = hec_chart_area_key_press_event;
  area_class->draw_picture = hec_chart_area_draw_picture;
  area_class->draw_overlay = hec_chart_area_draw_overlay;
  area_class->get_tooltip = hec_chart_area_get_tooltip;

  picked_signal = g_signal_new ("picked", HEC_TYPE_CHART_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void
hec_chart_area_init (HecChartArea *self)
{
  gtk_widget_set_can_focus (GTK_WIDGET (self), TRUE);
  gtk_widget_set_size_request (GTK_WIDGET (self), WIDTH, -1);
}
