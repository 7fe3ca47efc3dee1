/* The timeline of a page. A file of a few megabytes cannot hold every event of a large log, so it
 * holds tiles: the lanes sampled over one range each. The script draws the sharpest that it has.
 *
 * Tiles are added in rounds, the most useful first, until the budget is spent. For a run of 10 s
 * with a pause of 4 ms, they are: the whole run; 6 ms around the pause; 96 ms and 1.5 s around it,
 * for the way in; each eighth of the run; and each quarter of the 6 ms. */
#include "config.h"

#include "page/sections.h"

#include "page/tile.h"
#include "render/lanes/lane-list.h"
#include "render/lanes/marks-lane.h"

#include <glib/gi18n-lib.h>

#define N_COLUMNS 2048
#define ZOOM_STEP 16
#define N_RUN_PARTS 8
#define N_FOCUS_PARTS 4

/* No runtime's clock says more about a shorter time than a tile of this length does. */
#define MIN_TILE (100 * HEC_US)

/* Each tile samples every capability, so a log with hundreds gets fewer tiles. */
#define MAX_TRACKS_SAMPLED 4096

#define MAX_CAPABILITIES 64
#define MAX_LANES 120
#define MAX_MARKERS 500

/* The heap's own chart is this many times as high as its lane. */
#define CHART_SCALE 2.5

struct HecPageTimeline
{
  HecPageRun *run;
  HecHtml *html;
  HecRange range;
  HecTimeline *light;
  HecTimeline *dark;
  HecThemedSamples heads; /* Only their names and keys are used. */
  guint n_lanes;
  GArray *tiles; /* HecRange */
  gsize limit;   /* Of the length of the page's body. */
  gsize largest; /* The size of the largest tile so far. */
};

static void
samples_clear (HecThemedSamples *self)
{
  g_clear_pointer (&self->light, g_array_unref);
  g_clear_pointer (&self->dark, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecThemedSamples, samples_clear)

static HecThemedSamples
sample (const HecPageTimeline *self, HecRange range, guint n_columns)
{
  return (HecThemedSamples){ hec_timeline_sample (self->light, range, n_columns),
                             hec_timeline_sample (self->dark, range, n_columns) };
}

static gboolean
is_covered (const HecPageTimeline *self, HecRange range)
{
  for (guint i = 0; i < self->tiles->len; i++)
    {
      HecRange tile = g_array_index (self->tiles, HecRange, i);

      if (tile.from <= range.from && tile.to >= range.to &&
          hec_range_length (tile) / 2 < hec_range_length (range))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_room (const HecPageTimeline *self)
{
  const HecLog *log = hec_timeline_get_log (self->light);

  return self->html->body->len + self->largest <= self->limit &&
         self->tiles->len * log->capabilities->len < MAX_TRACKS_SAMPLED;
}

static void
add_tile (HecPageTimeline *self, HecRange range)
{
  gsize before = self->html->body->len;

  range = (HecRange){ MAX (range.from, self->range.from), MIN (range.to, self->range.to) };
  if (self->tiles->len > 0 &&
      (hec_range_length (range) < MIN_TILE / 2 || !has_room (self) || is_covered (self, range) ||
       !hec_monitor_report (self->run->request.monitor, 0, 0, NULL)))
    return;

  g_auto (HecThemedSamples) samples = sample (self, range, N_COLUMNS);
  hec_html_add_tile (self->html, &samples, self->n_lanes, range, N_COLUMNS, self->range.from);
  self->largest = MAX (self->largest, self->html->body->len - before);
  g_array_append_val (self->tiles, range);
}

static void
add_parts (HecPageTimeline *self, HecRange range, guint n_parts)
{
  HecTime length = hec_range_length (range) / n_parts + 1;

  for (guint i = 0; i < n_parts; i++)
    add_tile (self, (HecRange){ range.from + i * length, range.from + (i + 1) * length });
}

/* Returns: the range of @length that has @focus in its middle */
static HecRange
centre (HecRange focus, HecTime length)
{
  HecTime from = focus.from + hec_range_length (focus) / 2 - length / 2;

  return (HecRange){ from, from + length };
}

/* The script shows a place with the same margins. */
static HecRange
frame (const HecPageTimeline *self, guint index)
{
  HecRange focus = g_array_index (self->run->foci, HecRange, index);

  return centre (focus, MAX (hec_range_length (focus) / 2 * 3, MIN_TILE));
}

static void
add_tiles (HecPageTimeline *self)
{
  guint n_foci = self->run->foci->len;
  HecTime whole = hec_range_length (self->range);

  add_tile (self, self->range);
  for (guint i = 0; i < n_foci; i++)
    add_tile (self, frame (self, i));
  for (guint i = 0; i < n_foci; i++)
    for (HecTime length = hec_range_length (frame (self, i));
         length < whole / ZOOM_STEP / N_RUN_PARTS;)
      add_tile (self, centre (frame (self, i), length *= ZOOM_STEP));
  add_parts (self, self->range, N_RUN_PARTS);
  for (guint i = 0; i < n_foci; i++)
    add_parts (self, frame (self, i), N_FOCUS_PARTS);
}

static void
add_markers (const HecPageTimeline *self)
{
  const HecLog *log = hec_timeline_get_log (self->light);
  gsize first = hec_log_count_markers_before (log, self->range.from);
  gsize n_markers = hec_log_count_markers_before (log, self->range.to + 1) - first;

  for (gsize i = 0; i < n_markers; i += (n_markers - 1) / MAX_MARKERS + 1)
    {
      const HecMarker *marker = &g_array_index (log->markers, HecMarker, first + i);
      g_autofree char *label = hec_printable_brief (marker->label);

      hec_html_add (self->html, "<data value=\"%" G_GINT64_FORMAT "\">%s</data>\n",
                    marker->time - self->range.from, label);
    }
}

static void
add_heading (HecHtml *html, const HecLaneSample *light, const HecLaneSample *dark)
{
  const char *description = light->lane->klass->description;

  hec_html_add (html, "<ul class=\"key\"><li title=\"%s\"><b>%s</b></li>",
                description != NULL ? hec_word (light->lane->log, description) : "", light->title);
  for (guint i = 0; i < MIN (light->legend->entries->len, dark->legend->entries->len); i++)
    {
      const HecLegendEntry *entry = &g_array_index (light->legend->entries, HecLegendEntry, i);
      HecFill dark_fill = g_array_index (dark->legend->entries, HecLegendEntry, i).fill;
      g_autofree char *label = hec_printable_brief (entry->label);

      hec_html_add (html, "<li title=\"%s\">", entry->tooltip != NULL ? entry->tooltip : "");
      if (!entry->is_note)
        hec_html_add (html, "<span class=\"f%u\"></span>",
                      hec_html_use_fill (html, entry->fill, dark_fill));
      hec_html_add (html, "%s</li>", label);
    }
  hec_html_add (html, "</ul>\n");
}

static gboolean
is_heap (const HecLaneSample *sample)
{
  return g_str_has_prefix (sample->lane->klass->id, "heap");
}

/* Adds what the script draws in: a ruler, and a canvas for each lane or for those of the heap. */
static void
add_lanes (const HecPageTimeline *self, HecTime axis, gboolean is_chart)
{
  const HecThemedSamples *samples = &self->heads;
  HecHtml *html = self->html;

  hec_html_add (html,
                "<div class=\"timeline\" tabindex=\"0\" role=\"group\" aria-label=\"%s\" "
                "data-source=\"source-%d\" data-axis=\"%s\" data-length=\"%" G_GINT64_FORMAT
                "\">\n",
                _ ("Timeline: + and - zoom, the arrow keys move, and 0 shows all"),
                self->run->timeline, is_chart ? "heap" : "runs", axis);
  hec_html_add (
      html,
      "<div class=\"tools\"><button data-key=\"-\" aria-label=\"%s\">−</button>"
      "<button data-key=\"+\" aria-label=\"%s\">+</button><button data-key=\"0\">%s</button>"
      "<span class=\"hint\">%s</span><output data-coarse=\"%s\"></output>\n"
      "<div class=\"lane ruler\"><span></span><canvas></canvas></div></div>\n",
      _ ("Zoom out"), _ ("Zoom in"), _ ("Show all"),
      _ ("Drag to move. Double-click, pinch or Ctrl+scroll to zoom."),
      /* Translators: the page's script puts a length of time in place of {time}. */
      _ ("Outside the underlined ranges, this file has no detail finer than {time}. "
         "Open the log in Hecscope for more."));

  for (guint i = 0; i < self->n_lanes; i++)
    {
      const HecLaneSample *light = &g_array_index (samples->light, HecLaneSample, i);
      const char *name = g_strcmp0 (light->lane->name, light->title) != 0 ? light->lane->name : "";
      double lines = light->lane->size.natural * (is_chart ? CHART_SCALE : 1);

      if (is_chart && !is_heap (light))
        continue;
      if (light->begins_group)
        add_heading (html, light, &g_array_index (samples->dark, HecLaneSample, i));
      hec_html_add (html,
                    "<div class=\"lane\" style=\"--height:%d\"><span title=\"%s\">%s</span>"
                    "<canvas data-lane=\"%u\" data-kind=\"%s\" data-name=\"%s\"></canvas></div>\n",
                    (int) (100 * lines), name, name, i, light->lane->klass->id, light->lane->name);
    }
  hec_html_add (html, "</div>\n<noscript><p class=\"dim\">%s</p></noscript>\n",
                _ ("This picture needs scripts."));
}

void
hec_page_timeline_add_lanes (HecPageTimeline *self, HecTime axis)
{
  const HecLog *log = hec_timeline_get_log (self->light);

  hec_html_add (self->html, "<div id=\"timeline-%d\">\n", self->run->timeline);
  add_lanes (self, axis, FALSE);
  if (self->n_lanes < self->heads.light->len || log->capabilities->len > MAX_CAPABILITIES)
    hec_html_add_paragraph (self->html, "dim", _ ("This log has more lanes than the page shows."));
  hec_html_add (self->html, "</div>\n");
}

void
hec_page_timeline_add_heap (HecPageTimeline *self)
{
  for (guint i = 0; i < self->n_lanes; i++)
    if (is_heap (&g_array_index (self->heads.light, HecLaneSample, i)))
      {
        hec_html_begin_section (self->html, "memory", _ ("Memory"));
        add_lanes (self, hec_range_length (self->range), TRUE);
        return;
      }
}

gboolean
hec_page_timeline_add_data (HecPageTimeline *self, gsize budget, GError **error)
{
  self->limit = MIN (self->html->body->len + budget, HEC_PAGE_MAX_BODY);
  hec_html_add (self->html, "<div hidden id=\"source-%d\" data-origin=\"%" G_GINT64_FORMAT "\">\n",
                self->run->timeline, self->range.from);
  add_markers (self);
  add_tiles (self);
  hec_html_add (self->html, "</div>\n");
  return hec_monitor_report (self->run->request.monitor, 0, 0, error);
}

static HecTimeline *
timeline_new (const HecPageRun *run, const HecTheme *theme, GError **error)
{
  HecLog *log = hec_request_get_log (&run->request);
  g_autoptr (HecTimeline) timeline = hec_timeline_new (log, theme);
  HecLaneWishes wishes = { .detail = run->request.range };

  for (const HecLaneSource *const *source = hec_lane_sources (); *source != NULL; source++)
    {
      /* That lane takes a pass over the whole log, and a page could not show the messages' text. */
      if (*source == &hec_message_lanes)
        continue;

      g_autoptr (GError) failure = NULL;
      g_autoptr (GPtrArray) lanes = hec_lane_source_make (*source, run->request.answers, &wishes,
                                                          run->request.monitor, &failure);

      /* Lanes that are past a limit are left out, and the section of their report says why. */
      if (lanes != NULL)
        hec_timeline_replace_lanes (timeline, *source, lanes);
      else if (!g_error_matches (failure, HEC_ERROR, HEC_ERROR_LIMIT))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
    }

  if (log->capabilities->len > MAX_CAPABILITIES)
    hec_timeline_set_kind_visible (timeline, "capabilities", FALSE);
  return g_steal_pointer (&timeline);
}

HecPageTimeline *
hec_page_timeline_new (HecPageRun *run, GError **error)
{
  g_autoptr (HecPageTimeline) self = g_new0 (HecPageTimeline, 1);

  self->run = run;
  self->html = run->html;
  self->range = run->request.range;
  self->tiles = g_array_new (FALSE, FALSE, sizeof (HecRange));
  if ((self->light = timeline_new (run, &run->html->light, error)) == NULL ||
      (self->dark = timeline_new (run, &run->html->dark, error)) == NULL)
    return NULL;

  self->heads = sample (self, self->range, N_COLUMNS);
  self->n_lanes = MIN (self->heads.light->len, MAX_LANES);
  return g_steal_pointer (&self);
}

void
hec_page_timeline_free (HecPageTimeline *self)
{
  samples_clear (&self->heads);
  g_clear_pointer (&self->light, hec_timeline_free);
  g_clear_pointer (&self->dark, hec_timeline_free);
  g_array_unref (self->tiles);
  g_free (self);
}
