/* Pictures as PNG, SVG or PDF files. */
#pragma once

#include "render/timeline/timeline.h"

/* In logical pixels. */
#define HEC_EXPORT_MIN_WIDTH 320
#define HEC_EXPORT_DEFAULT_WIDTH 1600

/* In device pixels. */
#define HEC_EXPORT_MAX_SIDE 32000
#define HEC_EXPORT_MAX_PIXELS 100000000

typedef enum
{
  HEC_EXPORT_PNG,
  HEC_EXPORT_SVG,
  HEC_EXPORT_PDF,
} HecExportFormat;

/* Goes by the extension, in either case. The error names the ones there are. */
gboolean hec_export_format_for_path (const char *path, HecExportFormat *format, GError **error);

/* Refuses a width outside the limits, so that it can be done before a log is loaded. */
gboolean hec_export_check_width (int width, GError **error);

/* A field left at zero takes its default. */
typedef struct
{
  int width;
  int scale;             /* Device pixels to a logical one, for PNG. */
  HecRange range;        /* By default the whole run. */
  const HecTheme *theme; /* By default the timeline's. */
  const char *title;     /* By default the log's name. */

  /* The rest are only for a timeline. */
  int height;             /* Of the whole picture; by default what suits its lanes. */
  HecTime duration;       /* Of the axis, from the start of @range. It may go past the run's end. */
  const GArray *callouts; /* HecCallout */
} HecExportOptions;

/* Writes the title, the overview, the ruler, every lane that is shown and not folded, and the
 * callouts: whole or not at all, and never over the log. @timeline keeps its theme and layout. */
gboolean hec_export_timeline (HecTimeline *timeline,
                              const char *path,
                              const HecExportOptions *options,
                              GError **error);

/* Returns: (transfer full): the same picture as an image, or %NULL with @error set */
cairo_surface_t *
hec_export_timeline_image (HecTimeline *timeline, const HecExportOptions *options, GError **error);

typedef struct HecCanvas HecCanvas;

/* Any other picture. It is given an opaque background, with the title and subtitle above it. */
typedef struct
{
  const HecTheme *theme;
  const char *title;
  const char *subtitle; /* nullable */
  int width;
  int height; /* Without the title. */
  int scale;  /* 0 for the default */
  void (*draw) (HecCanvas *canvas, int width, int height, gpointer user_data); /* See canvas.h. */
  gpointer user_data;
} HecPicture;

/* @inputs is as for hec_output_file_open(). */
gboolean hec_export_picture (const HecPicture *picture,
                             const char *path,
                             const char *const *inputs,
                             GError **error);

/* Returns: (transfer full): an image of @picture, or %NULL with @error set */
cairo_surface_t *hec_picture_render (const HecPicture *picture, GError **error);

int hec_picture_get_title_height (const HecPicture *picture, const HecCanvas *canvas);
