/* A row for each thread, or for each label, coloured by what its threads were waiting for. */
#include "config.h"

#include "render/lanes/bins.h"
#include "render/lanes/cause-lanes.h"
#include "render/lanes/thread-looks.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_ROWS 32

typedef struct
{
  HecLane lane;
  gint64 thread; /* HEC_NONE if it is for several. */
  gsize n_left_out;
  HecBins bins;
} RowLane;

/* A thread or a label that could be given a row. */
typedef struct
{
  guint32 thread; /* The first. */
  const char *label;
  guint n_threads;
  double time; /* For which its threads were alive within the range. */
} Candidate;

static void
row_draw (HecLane *lane, HecDrawing *drawing, HecRect rect)
{
  const RowLane *self = (RowLane *) lane;
  g_auto (HecColumns) columns = { 0 };
  HecFill fills[HEC_N_LOOKS];

  /* There are many rows, and their bins may be two pixels wide anyway. */
  hec_columns_init (&columns, drawing->view,
                    drawing->columns.n / (drawing->canvas->unhurried ? 1.0 : 2.0));

  float *values = hec_drawing_values (drawing, columns.n, HEC_N_LOOKS);
  double peak = hec_bins_sample (&self->bins, &columns, values);

  hec_looks_get_fills (drawing->theme, fills);
  hec_canvas_stack (
      drawing->canvas, rect,
      &(HecStack){ columns.n, HEC_N_LOOKS, fills, values, fmax (peak, 1), drawing->theme->trough });
}

static void
row_hit (HecLane *lane, const HecProbe *probe, HecHit *hit)
{
  const RowLane *self = (RowLane *) lane;
  g_autofree char *when = hec_range_describe (probe->pixel);

  hit->thread = self->thread;
  hec_hit_add_value (hit, lane->name, when);
  for (HecLook look = 0; look < HEC_N_LOOKS; look++)
    {
      double mean = hec_bins_measure (&self->bins, look, probe->pixel) /
                    (double) hec_range_length (probe->pixel);

      if (mean >= 0.005)
        hec_hit_add_value (hit, hec_look_name (look),
                           self->thread != HEC_NONE ? hec_format_percent (100 * mean).text
                                                    : hec_format_rounded (mean, 3).text);
    }
}

static gboolean
row_locate (HecLane *lane, const HecPlace *place, HecRect *rect)
{
  return place->kind == HEC_PLACE_THREAD && place->thread == ((RowLane *) lane)->thread;
}

static gboolean
row_needs_detail (HecLane *lane, const HecViewport *view)
{
  return !hec_bins_suit (&((RowLane *) lane)->bins, lane->log, view);
}

static void
row_legend (HecLane *lane, const HecTimeline *timeline, HecLegend *legend)
{
  const RowLane *self = (RowLane *) lane;

  for (HecLook look = 0; look < HEC_N_LOOKS; look++)
    if (hec_bins_measure (&self->bins, look, self->bins.range) > 0)
      hec_look_add_to_legend (look, timeline, legend);
  if (self->n_left_out == 0)
    return;

  g_autofree char *note =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s more row is left out",
                                    "%s more rows are left out", self->n_left_out),
                       hec_format_count ((gint64) self->n_left_out).text);
  hec_legend_add_note (
      legend, note,
      _ ("Those that live longest in and around the view are drawn. Zoom in to see others"));
}

static void
row_finalize (HecLane *lane)
{
  hec_bins_clear (&((RowLane *) lane)->bins);
}

static const HecLaneClass row_lane_class = {
  .id = "thread-rows",
  .title = N_ ("Threads"),
  .description =
      N_ ("What it was doing or waiting for. In a shared row, the height is the number of threads"),
  .order = HEC_ORDER_THREADS + 10,
  .size = { 0.9, 1.2, 2 },
  .instance_size = sizeof (RowLane),
  .draw = row_draw,
  .hit = row_hit,
  .locate = row_locate,
  .needs_detail = row_needs_detail,
  .legend = row_legend,
  .finalize = row_finalize,
};

/* Returns: the label by which @thread shares a row, which is "" for those that have none */
static const char *
get_label (const HecLog *log, guint32 thread)
{
  const char *label = hec_log_thread_label (log, thread);

  return label != NULL ? label : "";
}

static gint
compare_times (gconstpointer a, gconstpointer b)
{
  double first = ((const Candidate *) a)->time, second = ((const Candidate *) b)->time;

  return (first < second) - (first > second);
}

static gint
compare_threads (gconstpointer a, gconstpointer b)
{
  guint32 first = ((const Candidate *) a)->thread, second = ((const Candidate *) b)->thread;

  return (first > second) - (first < second);
}

/* Returns: (transfer full): a Candidate for all that are alive in @range, the longest lived first
 */
static GArray *
list_candidates (const HecThreads *threads, HecRange range, gboolean by_label)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);

  for (gsize i = 0; i < hec_threads_get_count (threads); i++)
    {
      HecThread thread = hec_threads_get (threads, i);
      HecTime time = hec_range_overlap (thread.life, range);

      if (thread.system || time <= 0)
        continue;

      const char *label = by_label ? get_label (hec_threads_get_log (threads), thread.id) : NULL;
      guint place = by_label ? GPOINTER_TO_UINT (g_hash_table_lookup (places, label)) : 0;

      if (place == 0)
        place = g_array_append_vals (candidates, &(Candidate){ thread.id, label }, 1)->len;
      if (by_label)
        g_hash_table_insert (places, (gpointer) label, GUINT_TO_POINTER (place));
      g_array_index (candidates, Candidate, place - 1).n_threads++;
      g_array_index (candidates, Candidate, place - 1).time += (double) time;
    }
  g_array_sort (candidates, compare_times);
  return candidates;
}

static RowLane *
row_lane_new (const HecLog *log, const Candidate *candidate, HecRange range)
{
  RowLane *self = hec_lane_new (&row_lane_class, log);

  self->thread = candidate->n_threads == 1 ? (gint64) candidate->thread : HEC_NONE;
  hec_bins_init (&self->bins, log, range, HEC_N_LOOKS);
  if (self->thread != HEC_NONE)
    hec_lane_take_name (&self->lane, hec_thread_lane_name (log, candidate->thread));
  else
    {
      g_autofree char *label =
          hec_printable_brief (*candidate->label != '\0' ? candidate->label : _ ("no label"));

      hec_lane_take_name (
          &self->lane,
          g_strdup_printf ("%s × %s", hec_format_count (candidate->n_threads).text, label));
      self->lane.size = (HecLaneSize){ 1.25, 2, 3 };
    }
  return self;
}

typedef struct
{
  const HecThreads *threads;
  gboolean by_label;
  GHashTable *rows; /* RowLane, by label or else by thread. */
} Filling;

/* A thread's row is looked up once, and kept with the thread. One with no row keeps the filling. */
static void
add_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  Filling *filling = data;

  if (thread->data == NULL)
    {
      gssize index = hec_threads_find (filling->threads, thread->id);
      const HecLog *log = hec_threads_get_log (filling->threads);
      RowLane *row = g_hash_table_lookup (
          filling->rows, filling->by_label ? (gconstpointer) get_label (log, thread->id)
                                           : GUINT_TO_POINTER (thread->id));

      thread->data =
          row != NULL && index != HEC_NONE && !hec_threads_get (filling->threads, index).system
              ? (gpointer) row
              : filling;
    }
  if (thread->data != filling)
    hec_bins_add_range (&((RowLane *) thread->data)->bins, hec_look_of (stretch), stretch->range);
}

static gboolean
rows_apply (const HecLog *log, const HecLaneWishes *wishes)
{
  return wishes->thread_rows != HEC_ROWS_NONE && hec_log_records (log, HEC_CLASS_SCHEDULER);
}

static gboolean
rows_make (HecAnswers *answers,
           const HecLaneWishes *wishes,
           GPtrArray *lanes,
           HecMonitor *monitor,
           GError **error)
{
  const HecThreads *threads = hec_answers_get (answers, &hec_threads_answer, monitor, error);
  const HecLog *log = hec_answers_get_log (answers);
  HecRange range =
      hec_range_length (wishes->detail) > 0 ? hec_log_clip (log, wishes->detail) : log->range;
  gboolean by_label = wishes->thread_rows == HEC_ROWS_LABELS;

  if (threads == NULL)
    return FALSE;

  g_autoptr (GArray) candidates = list_candidates (threads, range, by_label);
  g_autoptr (GHashTable) rows =
      by_label ? g_hash_table_new (g_str_hash, g_str_equal) : g_hash_table_new (NULL, NULL);
  gsize n_left_out = MAX (candidates->len, MAX_ROWS) - MAX_ROWS;

  g_array_set_size (candidates, candidates->len - n_left_out);
  g_array_sort (candidates, compare_threads);
  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      RowLane *row = row_lane_new (log, candidate, range);

      row->n_left_out = i + 1 == candidates->len ? n_left_out : 0;
      g_hash_table_insert (
          rows, by_label ? (gpointer) candidate->label : GUINT_TO_POINTER (candidate->thread), row);
      g_ptr_array_add (lanes, row);
    }

  HecReplayOptions options = { .range = range,
                               .on_stretch = add_stretch,
                               .user_data = &(Filling){ threads, by_label, rows },
                               .resume = hec_threads_get_snapshots (threads) };
  g_autoptr (HecReplay) replay = hec_replay_new (log, &options, monitor);

  if (!hec_replay_finish (replay, error))
    return FALSE;
  for (guint i = 0; i < lanes->len; i++)
    hec_bins_finish (&((RowLane *) g_ptr_array_index (lanes, i))->bins);
  return TRUE;
}

const HecLaneSource hec_thread_row_lanes = { rows_apply, rows_make, .follows = HEC_WISH_ROWS,
                                             .reveals = "thread-rows" };
