#include "config.h"

#include "app/timeline/timeline-view.h"

#include "app/timeline/lane-controls.h"
#include "app/timeline/lane-keeper.h"
#include "app/timeline/timeline-input.h"

#include <glib/gi18n-lib.h>

#define SCROLL_STEP 32

struct _HecTimelineView
{
  HecCanvasArea parent_instance;

  HecLaneKeeper *keeper;
  HecLaneControls *controls;
  HecTimelineInput *input;
  GtkAdjustment *lanes; /* Mirrors the timeline's scroll offset. */
  double hover_x;
  double hover_y;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (HecTimelineView,
                               hec_timeline_view,
                               HEC_TYPE_CANVAS_AREA,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static void
lay_out (HecTimelineView *self)
{
  HecTimeline *timeline = hec_canvas_area_get_timeline (self);
  int height = gtk_widget_get_allocated_height (GTK_WIDGET (self));

  if (timeline == NULL)
    return;

  hec_document_layout (hec_canvas_area_get_document (self),
                       gtk_widget_get_allocated_width (GTK_WIDGET (self)), height);
  if (self->lanes != NULL)
    gtk_adjustment_configure (self->lanes, hec_timeline_get_scroll (timeline), 0,
                              height + hec_timeline_get_max_scroll (timeline), SCROLL_STEP,
                              height * 0.8, height);
}

static void
on_scrolled (HecTimelineView *self)
{
  HecTimeline *timeline = hec_canvas_area_get_timeline (self);

  if (timeline != NULL)
    hec_timeline_set_scroll (timeline, (int) gtk_adjustment_get_value (self->lanes));
  hec_canvas_area_invalidate (self);
}

GtkWidget *
hec_timeline_view_new (HecDocument *document)
{
  GtkWidget *self = hec_canvas_area_new (HEC_TYPE_TIMELINE_VIEW, document, _ ("Timeline"));

  atk_object_set_description (gtk_widget_get_accessible (self),
                              _ ("Plus and minus zoom, Left and Right pan, Up and Down choose a "
                                 "lane, and Enter selects its next bar."));
  hec_document_connect (document, "lanes-changed", lay_out, self);
  hec_document_connect (document, "view-changed", hec_canvas_area_invalidate, self);
  HEC_TIMELINE_VIEW (self)->keeper = hec_lane_keeper_new (document);
  HEC_TIMELINE_VIEW (self)->controls = hec_lane_controls_new (HEC_TIMELINE_VIEW (self));
  HEC_TIMELINE_VIEW (self)->input = hec_timeline_input_new (HEC_TIMELINE_VIEW (self));
  return self;
}

void
hec_timeline_view_hover (HecTimelineView *self, double x, double y)
{
  self->hover_x = x;
  self->hover_y = y;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
hec_timeline_view_scroll_by (HecTimelineView *self, double pixels)
{
  if (self->lanes != NULL)
    gtk_adjustment_set_value (self->lanes, gtk_adjustment_get_value (self->lanes) + pixels);
}

static const HecViewport *
get_view (HecCanvasArea *area)
{
  return hec_document_get_view (hec_canvas_area_get_document (area));
}

static void
hec_timeline_view_draw_picture (HecCanvasArea *area, cairo_t *cr, double scale)
{
  hec_timeline_draw (hec_canvas_area_get_timeline (area), cr, get_view (area), scale);
}

static void
hec_timeline_view_draw_overlay (HecCanvasArea *area, cairo_t *cr, HecOverlay *overlay)
{
  HecTimelineView *self = HEC_TIMELINE_VIEW (area);
  GtkWidget *widget = GTK_WIDGET (area);
  HecTimeline *timeline = hec_canvas_area_get_timeline (area);
  g_auto (HecHit) hit = { 0 };
  HecOverlay with_hover = *overlay;

  if (self->hover_x >= 0 &&
      hec_timeline_hit (timeline, get_view (area), self->hover_x, self->hover_y, &hit))
    with_hover.hover = &hit;
  hec_lane_controls_decorate (self->controls, &with_hover);
  hec_timeline_draw_overlay (timeline, cr, get_view (area), &with_hover);

  if (gtk_widget_has_visible_focus (widget))
    gtk_render_focus (gtk_widget_get_style_context (widget), cr, 0, 0,
                      gtk_widget_get_allocated_width (widget),
                      gtk_widget_get_allocated_height (widget));
}

static char *
hec_timeline_view_get_tooltip (HecCanvasArea *area, double x, double y)
{
  g_auto (HecHit) hit = { 0 };

  if (HEC_TIMELINE_VIEW (area)->hover_x < 0)
    return NULL;
  hec_timeline_hit (hec_canvas_area_get_timeline (area), get_view (area), x, y, &hit);
  return g_steal_pointer (&hit.tooltip);
}

static void
hec_timeline_view_size_allocate (GtkWidget *widget, GtkAllocation *allocation)
{
  GTK_WIDGET_CLASS (hec_timeline_view_parent_class)->size_allocate (widget, allocation);
  lay_out (HEC_TIMELINE_VIEW (widget));
}

static void
set_adjustment (HecTimelineView *self, GtkAdjustment *adjustment)
{
  if (self->lanes != NULL)
    g_signal_handlers_disconnect_by_data (self->lanes, self);
  g_clear_object (&self->lanes);
  if (adjustment == NULL)
    return;

  self->lanes = g_object_ref_sink (adjustment);
  g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (on_scrolled), self);
}

/* Time is panned through the viewport, so only the vertical adjustment has a use. */
static void
hec_timeline_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_VADJUSTMENT)
    set_adjustment (HEC_TIMELINE_VIEW (object), g_value_get_object (value));
}

static void
hec_timeline_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_VADJUSTMENT)
    g_value_set_object (value, HEC_TIMELINE_VIEW (object)->lanes);
  else
    g_param_value_set_default (pspec, value);
}

static void
hec_timeline_view_dispose (GObject *object)
{
  HecTimelineView *self = HEC_TIMELINE_VIEW (object);

  g_clear_pointer (&self->keeper, hec_lane_keeper_free);
  g_clear_pointer (&self->controls, hec_lane_controls_free);
  g_clear_pointer (&self->input, hec_timeline_input_free);
  set_adjustment (self, NULL);

  G_OBJECT_CLASS (hec_timeline_view_parent_class)->dispose (object);
}

static void
hec_timeline_view_class_init (HecTimelineViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  HecCanvasAreaClass *area_class = HEC_CANVAS_AREA_CLASS (klass);

  object_class->set_property = hec_timeline_view_set_property;
  object_class->get_property = hec_timeline_view_get_property;
  object_class->dispose = hec_timeline_view_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = hec_timeline_view_size_allocate;
  area_class->draw_picture = hec_timeline_view_draw_picture;
  area_class->draw_overlay = hec_timeline_view_draw_overlay;
  area_class->get_tooltip = hec_timeline_view_get_tooltip;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void
hec_timeline_view_init (HecTimelineView *self)
{
  self->hover_x = -1;
  gtk_widget_set_can_focus (GTK_WIDGET (self), TRUE);
}
