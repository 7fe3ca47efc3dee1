/* One process's heap profile: its largest bands, stacked, with straight lines between censuses. */
#include "config.h"

#include "output/units.h"
#include "render/lanes/profile-lanes.h"

#include <glib/gi18n-lib.h>

/* The bands, the picked one, the others, what no band explains, and hatching. */
#define MAX_LAYERS (HEC_MAX_LAYERED_BANDS + 4)

/* The first census is given this many pixels before it, or one at the end of a run would be lost.
 */
#define LEAD_IN 6
#define TICK_HEIGHT 3
#define MAX_LEGEND_CHARACTERS 32

/* A band this many times smaller than the heap is too thin to need a key. */
#define INVISIBLE_RATIO 200

/* Live data that the bands do not explain is drawn if it is this part of their peak. */
#define LEAST_UNEXPLAINED 0.05

typedef struct
{
  HecLane lane;
  HecHeapLayers *layers;
  gint64 peak;
  gboolean shows_unexplained;
  gboolean has_losses;
} ProfileLane;

static const HecHeapLayers *
get_layers (const HecLane *lane)
{
  return ((const ProfileLane *) lane)->layers;
}

static HecTime
time_of (const HecHeapLayers *layers, guint census)
{
  return g_array_index (layers->censuses, HecCensus, census).time;
}

static const HecBand *
get_band (const HecHeapLayers *layers, guint layer)
{
  return hec_heap_profile_band (layers->profile, layers->bands[layer]);
}

static HecPlace
get_place (const HecHeapLayers *layers, guint layer)
{
  return (HecPlace){ { 0, 0 }, HEC_NONE, HEC_NONE, HEC_PLACE_BAND, layers->bands[layer] };
}

static HecFill
get_fill (const HecHeapLayers *layers, const HecTheme *theme, guint layer)
{
  HecColor color = hec_color_mix (theme->dim_text, theme->background, 0.45);

  if (layer < layers->n_bands)
    color = layers->ranks[layer] < HEC_N_CATEGORY_COLORS ? theme->bands[layers->ranks[layer]]
                                                         : theme->text;
  if (layers->has_picked && layer > 0)
    color = hec_color_mix (color, theme->trough, 0.75);
  return (HecFill){ color, layer < layers->n_bands && get_band (layers, layer)->is_thunk
                               ? HEC_PATTERN_STRIPED
                               : HEC_PATTERN_SOLID };
}

static HecFill
get_unexplained_fill (const HecTheme *theme)
{
  return hec_fill_solid (theme->heap_live);
}

static HecFill
get_lost_fill (const HecTheme *theme)
{
  return (HecFill){ theme->grid, HEC_PATTERN_HATCHED };
}

static gint64
get_unexplained (const HecHeapLayers *layers, guint census)
{
  return MAX (hec_census_unexplained (&g_array_index (layers->censuses, HecCensus, census)), 0);
}

/* Returns: whether censuses may be missing just before @census, which may be one past the last */
static gboolean
is_lost (const HecHeapLayers *layers, guint census)
{
  if (census == layers->censuses->len)
    return layers->profile->ends_in_loss;

  return census > 0 && g_array_index (layers->censuses, HecCensus, census).follows_loss;
}

/* Gives each layer's size in @column, and then the live data that they do not explain. Returns: the
 * nearest census, or HEC_NONE before the first and where censuses are lost */
static gint
sample (const HecHeapLayers *layers, const HecViewport *view, HecRange column, float *values)
{
  guint next = HEC_ARRAY_COUNT_BEFORE (layers->censuses, HecCensus, time, column.from);
  guint before = next > 0 ? next - 1 : 0, after = MIN (next, layers->censuses->len - 1);
  double along = 0;

  if (next == after && time_of (layers, next) < column.to)
    before = after = hec_heap_layers_find_fullest (layers, column);
  else if (next == 0 && time_of (layers, 0) - column.to > LEAD_IN * hec_viewport_resolution (view))
    return HEC_NONE;
  else if (is_lost (layers, next) &&
           column.from - time_of (layers, before) > hec_viewport_resolution (view))
    return HEC_NONE;
  else if (before != after)
    along = (double) (column.from - time_of (layers, before)) /
            (double) (time_of (layers, after) - time_of (layers, before));

  const gint64 *from = hec_heap_layers_get (layers, before),
               *to = hec_heap_layers_get (layers, after);
  for (guint layer = 0; layer <= layers->n_bands; layer++)
    values[layer] = (float) ((double) from[layer] * (1 - along) + (double) to[layer] * along);
  values[layers->n_bands + 1] = (float) ((double) get_unexplained (layers, before) * (1 - along) +
                                         (double) get_unexplained (layers, after) * along);
  return (gint) (along < 0.5 ? before : after);
}

/* Shows where the censuses are, once they are far enough apart to tell. */
static void
draw_ticks (const HecHeapLayers *layers, HecDrawing *drawing, HecRect rect)
{
  HecRange view = hec_viewport_range (drawing->view);
  gsize first = HEC_ARRAY_COUNT_BEFORE (layers->censuses, HecCensus, time, view.from);
  gsize end = HEC_ARRAY_COUNT_BEFORE (layers->censuses, HecCensus, time, view.to + 1);

  rect.height = TICK_HEIGHT;
  for (gsize i = first; i < end && (double) (end - first) * 4 < rect.width; i++)
    hec_canvas_fill (
        drawing->canvas,
        hec_drawing_bar (drawing, rect, (HecRange){ time_of (layers, i), time_of (layers, i) }),
        drawing->theme->dim_text, 1);
}

static double
get_top (const HecLane *lane)
{
  return hec_axis_top ((double) ((const ProfileLane *) lane)->peak);
}

static void
profile_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const HecHeapLayers *layers = get_layers (lane);
  const HecColumns *columns = &drawing->columns;
  guint n_layers = layers->n_bands + 3;
  float *values = hec_drawing_values (drawing, columns->n, n_layers);
  HecFill fills[MAX_LAYERS];
  HecStack stack = { columns->n, n_layers, fills, values, get_top (lane), drawing->theme->trough };

  for (guint layer = 0; layer <= layers->n_bands; layer++)
    fills[layer] = get_fill (layers, drawing->theme, layer);
  fills[n_layers - 2] = get_unexplained_fill (drawing->theme);
  fills[n_layers - 1] = get_lost_fill (drawing->theme);

  for (guint i = 0; i < columns->n; i++, values += n_layers)
    if (sample (layers, drawing->view, (HecRange){ columns->edges[i], columns->edges[i + 1] },
                values) == HEC_NONE)
      values[n_layers - 1] = (float) stack.full;
    else if (!((ProfileLane *) lane)->shows_unexplained)
      values[n_layers - 2] = 0;

  hec_canvas_stack (drawing->canvas, rect, &stack);
  draw_ticks (layers, drawing, rect);
  hec_drawing_draw_axis (drawing, rect, stack.full, HEC_UNIT_BYTES);
}

static void
profile_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const HecHeapLayers *layers = get_layers (lane);
  float values[MAX_LAYERS];
  gint census = sample (layers, probe->view, probe->pixel, values);
  double level = get_top (lane) * (1 - (probe->y - probe->rect.y) / probe->rect.height);
  guint pointed = 0;

  if (census == HEC_NONE && probe->time > time_of (layers, 0))
    {
      hec_hit_add_line (hit, "%s", _ ("The censuses here are lost"));
      return;
    }
  if (census == HEC_NONE)
    {
      hec_hit_add_line (hit, _ ("The first census is at %s"),
                        hec_format_time (time_of (layers, 0), HEC_US).text);
      return;
    }
  for (; pointed <= layers->n_bands && level > values[pointed]; pointed++)
    level -= values[pointed];
  if (pointed < layers->n_bands)
    hit->place = get_place (layers, pointed);

  const gint64 *sizes = hec_heap_layers_get (layers, census);
  hec_hit_add_line (
      hit, _ ("Census at %s: %s"), hec_format_time (time_of (layers, census), HEC_US).text,
      hec_format_bytes (g_array_index (layers->censuses, HecCensus, census).total).text);
  if (((ProfileLane *) lane)->shows_unexplained && get_unexplained (layers, census) > 0)
    hec_hit_add_value (hit, _ ("Live, but not in the census"),
                       hec_format_bytes (get_unexplained (layers, census)).text);
  for (guint layer = layers->n_bands + 1; layer-- > 0;)
    if (sizes[layer] > 0 || layer == pointed)
      {
        const HecBand *band =
            layer < layers->n_bands ? get_band (layers, layer) : &(HecBand){ _ ("Other bands") };
        g_autofree char *label = hec_printable (band->label, -1);
        g_autofree char *location =
            layer == pointed && band->location != NULL ? hec_printable (band->location, -1) : NULL;

        hec_hit_add_line (hit, "%s%s: %s", layer == pointed ? "▸ " : "", label,
                          hec_format_bytes (sizes[layer]).text);
        if (location != NULL)
          hec_hit_add_line (hit, "    %s", location);
        if (layer == pointed && band->is_thunk)
          hec_hit_add_line (hit, "    %s", _ ("Thunks: work that has not been evaluated"));
      }
}

static char *
shorten (const char *label)
{
  g_autofree char *head =
      g_utf8_substring (label, 0, MIN (g_utf8_strlen (label, -1), MAX_LEGEND_CHARACTERS));
  return g_strconcat (head, strlen (head) < strlen (label) ? "…" : "", NULL);
}

/* Explains whatever is drawn that is no band. */
static void
add_patterns_to_legend (const ProfileLane *self, const HecTheme *theme, HecLegend *legend)
{
  for (guint layer = 0; layer < self->layers->n_bands; layer++)
    if (get_band (self->layers, layer)->is_thunk)
      hec_legend_add (legend, (HecFill){ theme->dim_text, HEC_PATTERN_STRIPED }, _ ("Thunks"),
                      _ ("A striped band is work that has not been evaluated"));
  if (self->shows_unexplained)
    hec_legend_add (legend, get_unexplained_fill (theme), _ ("Live, but not in the census"),
                    _ ("Such as the free space in pinned blocks, or the two words that a profiling "
                       "build adds to each object"));
  if (self->has_losses)
    hec_legend_add (legend, get_lost_fill (theme), _ ("Not recorded"),
                    _ ("The censuses here are lost"));
}

static void
profile_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const HecTheme *theme = hec_timeline_get_theme (timeline);
  const HecHeapLayers *layers = get_layers (lane);
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint layer = 0; layer < layers->n_bands; layer++)
    {
      const HecBand *band = get_band (layers, layer);

      if (band->peak < layers->peak / INVISIBLE_RATIO && (layer > 0 || !layers->has_picked))
        continue;

      g_autofree char *full = g_strjoin (" · ", band->label, band->location, NULL);
      g_autofree char *tooltip = hec_printable (full, -1);
      g_autofree char *name = shorten (band->label);
      g_autofree char *place = band->info_table != NULL && band->location != NULL
                                   ? g_path_get_basename (band->location)
                                   : NULL;
      g_autofree char *label = g_strjoin (" · ", name, place, NULL);

      /* The legend drops a label that it already has. */
      g_autofree char *unique = g_hash_table_add (used, g_strdup (label))
                                    ? g_strdup (label)
                                    : g_strdup_printf ("%s (%u)", label, layers->ranks[layer] + 1);
      hec_legend_add (legend, get_fill (layers, theme, layer), unique, tooltip);
      hec_legend_link (legend, get_place (layers, layer));
    }
  if (layers->has_others)
    hec_legend_add (legend, get_fill (layers, theme, layers->n_bands), _ ("Other bands"),
                    _ ("The rest of the heap profile"));
  add_patterns_to_legend ((ProfileLane *) lane, theme, legend);
  if (layers->profile->filter != NULL)
    {
      g_autofree char *note = g_strdup_printf (_ ("filtered to %s"), layers->profile->filter);

      hec_legend_add_note (legend, note, NULL);
    }
}

static void
profile_finalize (HecLane *lane)
{
  hec_heap_layers_unref (((ProfileLane *) lane)->layers);
}

static const HecLaneClass profile_class = {
  .id = "heap-profile",
  .title = N_ ("Heap profile"),
  .description = N_ ("The largest bands of live data. The ticks along the top are the censuses"),
  .order = HEC_ORDER_HEAP + 10,
  .size = { 3, 8, 16 },
  .instance_size = sizeof (ProfileLane),
  .has_scale = TRUE,
  .draw = profile_draw,
  .hit = profile_hit,
  .legend = profile_legend,
  .finalize = profile_finalize,
};

HecLane *
hec_heap_profile_lane_new (const HecLog *log, guint process, HecHeapLayers *layers)
{
  g_return_val_if_fail (layers->censuses->len > 0, NULL);

  ProfileLane *self = hec_lane_new (&profile_class, log);
  self->lane.process = (gint) process;
  self->layers = hec_heap_layers_ref (layers);

  gint64 most_unexplained = 0, most_live = layers->peak;
  for (guint i = 0; i < layers->censuses->len; i++)
    {
      most_unexplained = MAX (most_unexplained, get_unexplained (layers, i));
      most_live = MAX (most_live, g_array_index (layers->censuses, HecCensus, i).live);
      self->has_losses |= is_lost (layers, i + 1);
    }

  /* A filter or a picked band asks for a close look at a part, which the rest would flatten. */
  self->shows_unexplained = (double) most_unexplained > LEAST_UNEXPLAINED * (double) layers->peak &&
                            layers->profile->filter == NULL && !layers->has_picked;
  self->peak = self->shows_unexplained ? most_live : layers->peak;
  return &self->lane;
}
