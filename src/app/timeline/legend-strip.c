#include "config.h"

#include "app/timeline/legend-strip.h"

#include "app/widgets/desktop-theme.h"
#include "render/timeline/legend.h"

#include <glib/gi18n-lib.h>

#define MIN_WIDTH 320

struct _HecLegendStrip
{
  HecCanvasArea parent_instance;
};

G_DEFINE_FINAL_TYPE (HecLegendStrip, hec_legend_strip, HEC_TYPE_CANVAS_AREA)

GtkWidget *
hec_legend_strip_new (HecDocument *document)
{
  GtkWidget *self = hec_canvas_area_new (HEC_TYPE_LEGEND_STRIP, document, _ ("Legend"));

  hec_document_connect (document, "lanes-changed", gtk_widget_queue_resize, self);
  return self;
}

static void
hec_legend_strip_draw_picture (HecCanvasArea *area, cairo_t *cr, double scale)
{
  HecTimeline *timeline = hec_canvas_area_get_timeline (area);
  GdkRGBA background = hec_color_to_rgba (hec_timeline_get_theme (timeline)->background);

  gdk_cairo_set_source_rgba (cr, &background);
  cairo_paint (cr);
  hec_legend_draw (timeline, cr, gtk_widget_get_allocated_width (GTK_WIDGET (area)));
}

static char *
hec_legend_strip_get_tooltip (HecCanvasArea *area, double x, double y)
{
  return hec_legend_tooltip (hec_canvas_area_get_timeline (area),
                             gtk_widget_get_allocated_width (GTK_WIDGET (area)), x, y);
}

static GtkSizeRequestMode
hec_legend_strip_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
hec_legend_strip_get_preferred_width (GtkWidget *widget, int *minimum, int *natural)
{
  *minimum = *natural = MIN_WIDTH;
}

static void
hec_legend_strip_get_preferred_height_for_width (GtkWidget *widget,
                                                 int width,
                                                 int *minimum,
                                                 int *natural)
{
  HecTimeline *timeline = hec_canvas_area_get_timeline (widget);

  *minimum = *natural = timeline != NULL ? hec_legend_get_height (timeline, width) : 0;
}

static void
hec_legend_strip_class_init (HecLegendStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->get_request_mode = hec_legend_strip_get_request_mode;
  widget_class->get_preferred_width = hec_legend_strip_get_preferred_width;
  widget_class->get_preferred_height_for_width = hec_legend_strip_get_preferred_height_for_width;
  HEC_CANVAS_AREA_CLASS (klass)->draw_picture = hec_legend_strip_draw_picture;
  HEC_CANVAS_AREA_CLASS (klass)->get_tooltip = hec_legend_strip_get_tooltip;
}

static void
hec_legend_strip_init (HecLegendStrip *self)
{
}
