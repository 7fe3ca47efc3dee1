/* The timeline as a picture that stands by itself. */
#include "config.h"

#include "load/load.h"
#include "render/export/callouts.h"
#include "render/export/export.h"
#include "render/timeline/overview.h"
#include "render/timeline/timeline-private.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define BOTTOM_MARGIN 8

typedef struct
{
  HecPicture picture;
  HecTimeline *timeline; /* A twin of the caller's. */
  HecViewport view;
  const GArray *callouts; /* nullable */
  char *subtitle;
} Scene;

static void
scene_clear (Scene *self)
{
  g_clear_pointer (&self->timeline, hec_timeline_free);
  g_free (self->subtitle);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Scene, scene_clear)

static void
draw_scene (HecCanvas *canvas, int width, int height, gpointer user_data)
{
  Scene *self = user_data;
  HecOverlay overlay = { .cursor = HEC_NONE };

  for (guint i = 0; self->callouts != NULL && i < self->callouts->len; i++)
    if (g_array_index (self->callouts, HecCallout, i).is_selection)
      overlay.selected = g_array_index (self->callouts, HecCallout, i).place;

  hec_overview_draw (self->timeline, canvas->cr, &self->view, canvas->scale);
  hec_overview_draw_overlay (self->timeline, canvas->cr, &self->view, NULL);
  cairo_translate (canvas->cr, 0, hec_overview_get_height (self->timeline));
  hec_timeline_draw (self->timeline, canvas->cr, &self->view, canvas->scale);
  hec_timeline_draw_overlay (self->timeline, canvas->cr, &self->view, &overlay);
  cairo_translate (canvas->cr, 0, self->timeline->height);
  hec_callouts_draw (self->callouts, canvas, &self->view);
}

static char *
describe_view (const HecLog *log, const HecViewport *view)
{
  g_autofree char *description = hec_log_describe (log);
  GString *text = g_string_new (description);
  HecRange shown = hec_viewport_range (view);

  if (shown.from > log->range.from || shown.to < log->range.to)
    {
      g_autofree char *when = hec_range_describe (shown);

      g_string_append (text, " · ");
      /* Translators: the part of the run that is shown, such as "1 ms to 2 ms". */
      g_string_append_printf (text, _ ("showing %s"), when);
    }
  if (log->problems->len > 0)
    g_string_append_printf (text, " · %s", hec_problems_find_worst (log->problems)->message);
  return g_string_free (text, FALSE);
}

static void
choose_view (Scene *self, const HecExportOptions *options)
{
  HecRange bounds = self->timeline->log->range;
  HecRange range = hec_range_length (options->range) > 0 ? options->range : bounds;

  if (options->duration > 0)
    {
      range.from = MAX (range.from, bounds.from);
      range.to = range.from + MIN (options->duration, HEC_TIME_MAX - range.from);
      bounds.to = MAX (bounds.to, range.to);
    }
  hec_viewport_init (&self->view, bounds, self->picture.width);
  hec_viewport_show (&self->view, range);
}

/* Sets the picture's height. Thousands of lanes are made thinner, if that lets them fit. */
static gboolean
lay_out (Scene *self, int wanted, GError **error)
{
  HecTimeline *timeline = self->timeline;
  int width = self->picture.width;
  gint64 scale = CLAMP (self->picture.scale, 1, HEC_EXPORT_MAX_SIDE);
  int most = (int) (MIN (HEC_EXPORT_MAX_SIDE, HEC_EXPORT_MAX_PIXELS / (width * scale)) / scale);

  /* The keys and the callouts wrap, so the width must be known before the height. */
  hec_timeline_layout (timeline, width, 1, &self->view);

  int title = hec_picture_get_title_height (&self->picture, timeline->canvas);
  int rest = title + hec_overview_get_height (timeline) + BOTTOM_MARGIN +
             hec_callouts_draw (self->callouts, timeline->canvas, &self->view);
  int least = rest + hec_timeline_get_least_height (timeline);
  int natural = rest + hec_timeline_get_natural_height (timeline);
  int height = wanted > 0 ? wanted : MAX (MIN (natural, most), least);

  if (least > HEC_EXPORT_MAX_SIDE)
    {
      g_set_error (
          error, HEC_ERROR, HEC_ERROR_LIMIT,
          _ ("There are too many lanes (%s) for a picture, which is at most %s pixels high"),
          hec_format_count (timeline->rows->len).text, hec_format_count (HEC_EXPORT_MAX_SIDE).text);
      return FALSE;
    }
  if (height < least)
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
                   _ ("This picture needs a height of at least %d pixels, or fewer lanes"), least);
      return FALSE;
    }
  hec_timeline_layout (timeline, width, height - rest, &self->view);
  self->picture.height = height - title;
  return TRUE;
}

static gboolean
scene_init (Scene *self, HecTimeline *timeline, const HecExportOptions *options, GError **error)
{
  self->timeline = hec_timeline_new_twin (timeline, options->theme);
  self->callouts = options->callouts;
  self->picture = (HecPicture){
    .theme = hec_timeline_get_theme (self->timeline),
    .title = options->title != NULL ? options->title : timeline->log->name,
    .width = options->width != 0 ? options->width : HEC_EXPORT_DEFAULT_WIDTH,
    .scale = options->scale,
    .draw = draw_scene,
    .user_data = self,
  };
  if (!hec_export_check_width (self->picture.width, error))
    return FALSE;

  choose_view (self, options);
  self->picture.subtitle = self->subtitle = describe_view (timeline->log, &self->view);
  return lay_out (self, options->height, error);
}

gboolean
hec_export_timeline (HecTimeline *timeline,
                     const char *path,
                     const HecExportOptions *options,
                     GError **error)
{
  g_auto (Scene) scene = { 0 };

  return scene_init (&scene, timeline, options, error) &&
         hec_export_picture (&scene.picture, path, hec_log_inputs (timeline->log), error);
}

cairo_surface_t *
hec_export_timeline_image (HecTimeline *timeline, const HecExportOptions *options, GError **error)
{
  g_auto (Scene) scene = { 0 };

  return scene_init (&scene, timeline, options, error) ? hec_picture_render (&scene.picture, error)
                                                       : NULL;
}
