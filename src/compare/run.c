#include "config.h"

#include "compare/run.h"

#include "analysis/profiles/costs.h"
#include "analysis/profiles/heap-bands.h"
#include "analysis/summary/info.h"
#include "answers/profiles.h"
#include "compare/longest-pause.h"
#include "compare/needs.h"
#include "eventlog/reader.h"
#include "findings/findings.h"
#include "model/runtime.h"

/* GHC's time profiler tears an event now and then, which changes no figure that matters. */
#define HARMLESS_LOSS 4096

static guint
hash_figure (gconstpointer data)
{
  const HecFigure *self = data;

  return self->metric + 31 * (self->label != NULL ? g_str_hash (self->label) : 0) +
         961 * (self->module != NULL ? g_str_hash (self->module) : 0);
}

static gboolean
figures_match (gconstpointer a, gconstpointer b)
{
  const HecFigure *one = a, *other = b;

  return one->metric == other->metric && g_strcmp0 (one->label, other->label) == 0 &&
         g_strcmp0 (one->module, other->module) == 0;
}

GHashTable *
hec_figure_set_new (GDestroyNotify free_figure)
{
  return g_hash_table_new_full (hash_figure, figures_match, free_figure, NULL);
}

static void
figure_free (gpointer data)
{
  HecFigure *self = data;

  g_free (self->label);
  g_free (self->module);
  g_free (self->title);
  g_free (self);
}

/* Returns: (transfer none): the figure, whose value is 0 if it is new */
static HecFigure *
ensure_figure (HecRun *self, HecMetric metric, const char *label, const char *module)
{
  HecFigure like = { metric, (char *) label, (char *) module };
  HecFigure *figure = g_hash_table_lookup (self->figures, &like);

  if (figure == NULL)
    {
      figure = g_new0 (HecFigure, 1);
      *figure = (HecFigure){ metric, g_strdup (label), g_strdup (module) };
      g_hash_table_add (self->figures, figure);
    }
  return figure;
}

static void
set_figure (HecRun *self, HecMetric metric, const char *label, gint64 value)
{
  if (value < 0)
    return;
  self->recorded |= 1U << metric;
  ensure_figure (self, metric, label, NULL)->value = value;
}

static void
measure_index (HecRun *self, const HecLog *log)
{
  g_autoptr (HecSummary) summary = hec_summary_new (log, self->range);

  /* A profile of its own has no clock that runs through the program's pauses. */
  if (log->capabilities->len > 0)
    set_figure (self, HEC_METRIC_ELAPSED, NULL, hec_range_length (summary->range));
  set_figure (self, HEC_METRIC_ALLOCATED, NULL, summary->heap.allocated);
  set_figure (self, HEC_METRIC_COPIED, NULL, summary->gc.copied);
  set_figure (self, HEC_METRIC_GC, NULL, summary->gc.time);
  set_figure (self, HEC_METRIC_MAX_LIVE, NULL, summary->heap.max_live);
  if (summary->gc.max_pause != HEC_NONE)
    set_figure (self, HEC_METRIC_MAX_PAUSE, NULL,
                hec_range_length (hec_find_longest_pause (log, self->range)));
}

static HecCell
get_cell (const HecTable *table, gsize row, const char *key)
{
  return hec_table_get_cell (table, row, hec_table_find_column (table, key));
}

static gboolean
measure_spans (HecRun *self, HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  const HecLog *log = hec_answers_get_log (answers);

  if (hec_log_may_have_spans (log))
    {
      HecSpans *spans = hec_answers_get (answers, &hec_spans_answer, monitor, error);
      if (spans == NULL)
        return FALSE;

      g_autoptr (HecTable) table = hec_spans_by_label_table_new (spans, self->range);

      for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
        {
          const char *label = get_cell (table, row, "label").text;

          set_figure (self, HEC_METRIC_SPAN_P50, label, get_cell (table, row, "p50_ns").number);
          set_figure (self, HEC_METRIC_SPAN_P99, label, get_cell (table, row, "p99_ns").number);
        }
    }

  if (hec_log_records_spans (log))
    self->recorded |= 1U << HEC_METRIC_SPAN_P50 | 1U << HEC_METRIC_SPAN_P99;
  return TRUE;
}

/* Each compilation numbers anew such symbols as "sat_s1Xq_info" and "Bin_Main_2_con_info", and
 * the stacks in a .hp file, such as "(354)grow/main". */
#define SYMBOL_NUMBER "^\\([0-9]+\\)|(_s[0-9A-Za-z]{2,5}|_[0-9]+)(?=(_con)?_info$|>$)"

/* Returns: (transfer full): a name for @band that another build of the program would give it too */
static char *
name_band (const HecBand *band, const GRegex *symbol_number)
{
  if (g_strcmp0 (band->label, band->info_table) == 0 && band->location != NULL)
    return g_strdup (band->location);
  return g_regex_replace_literal (symbol_number, band->label, -1, 0, "", 0, NULL);
}

/* Bands of one name are added up in each census, before the peak is taken. */
static void
take_census (const HecCensus *census, HecFigure *const *figures)
{
  g_autoptr (GHashTable) peaks = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  GHashTableIter iter;
  gpointer key, peak;

  for (guint i = 0; i < census->n_bands; i++)
    {
      HecFigure *figure = figures[census->bands[i]];

      if (figure == NULL)
        continue;
      if (!g_hash_table_contains (peaks, figure))
        {
          g_hash_table_insert (peaks, figure, g_memdup2 (&figure->value, sizeof (gint64)));
          figure->value = 0;
        }
      hec_time_add (&figure->value, hec_census_size (census, i));
    }

  for (g_hash_table_iter_init (&iter, peaks); g_hash_table_iter_next (&iter, &key, &peak);)
    ((HecFigure *) key)->value = MAX (((HecFigure *) key)->value, *(gint64 *) peak);
}

static gboolean
measure_bands (HecRun *self, HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  if (!hec_log_records (hec_answers_get_log (answers), HEC_CLASS_HEAP_PROFILE))
    return TRUE;

  HecHeapProfile *profile = hec_answers_get (answers, &hec_heap_profile_answer, monitor, error);
  if (profile == NULL)
    return FALSE;

  g_autofree HecFigure **figures = g_new0 (HecFigure *, profile->bands->len + 1);
  g_autoptr (GRegex) symbol_number = g_regex_new (SYMBOL_NUMBER, G_REGEX_RAW, 0, NULL);

  for (guint i = 0; i < profile->bands->len; i++)
    {
      const HecBand *band = hec_heap_profile_band (profile, i);
      g_autofree char *name = name_band (band, symbol_number);

      if (!band->is_bare_address)
        figures[i] = ensure_figure (self, HEC_METRIC_BAND_PEAK, name, band->module);
    }

  for (guint process = 0; process < profile->censuses->len; process++)
    {
      const GArray *censuses = hec_heap_profile_censuses (profile, process);
      guint first, n = hec_heap_profile_find_censuses (profile, process, self->range, &first);

      for (guint i = first; i < first + n; i++)
        take_census (&g_array_index (censuses, HecCensus, i), figures);
      if (n > 0)
        self->recorded |= 1U << HEC_METRIC_BAND_PEAK;
    }
  return TRUE;
}

static gboolean
measure_costs (HecRun *self, HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  const HecLog *log = hec_answers_get_log (answers);

  if (!hec_log_records (log, HEC_CLASS_TIME_PROFILE))
    return TRUE;

  HecTimeProfile *profile = hec_answers_get (answers, &hec_time_profile_answer, monitor, error);
  if (profile == NULL)
    return FALSE;

  g_autoptr (HecCosts) costs = hec_costs_new (profile, hec_log_counting_range (log, self->range));
  g_autoptr (HecTable) table = hec_costs_table_new (costs);

  self->tick = profile->interval;
  self->recorded |= 1U << HEC_METRIC_COST_SAMPLES;
  for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
    {
      gint64 samples = get_cell (table, row, "self_samples").number;

      if (samples > 0 && !get_cell (table, row, "runtime").number)
        ensure_figure (self, HEC_METRIC_COST_SAMPLES, get_cell (table, row, "label").text,
                       get_cell (table, row, "module").text)
            ->value += samples;
    }
  return TRUE;
}

static gboolean
list_findings (HecRun *self, HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecDiagnosis) diagnosis = hec_diagnosis_new (answers, self->range, monitor, error);

  if (diagnosis == NULL)
    return FALSE;

  const HecLog *log = hec_answers_get_log (answers);

  for (HecCause cause = HEC_CAUSE_UNKNOWN + 1; cause < HEC_N_CAUSES; cause++)
    if (hec_find_missing_class (log, hec_cause_list_needs (cause, log)) != HEC_CLASS_NONE)
      self->blind_to |= (guint64) 1 << cause;

  self->recorded |= 1U << HEC_METRIC_FINDING;
  for (guint i = 0; i < diagnosis->findings->len; i++)
    {
      const HecFinding *finding = &g_array_index (diagnosis->findings, HecFinding, i);
      gboolean has_cause = finding->cause != HEC_CAUSE_UNKNOWN;
      const char *label = has_cause ? hec_cause_name (finding->cause) : finding->kind;
      HecFigure *figure = ensure_figure (self, HEC_METRIC_FINDING, label, NULL);

      if (figure->value == 0)
        figure->title = g_strdup_printf (
            "%s (%s)", has_cause ? hec_cause_title (finding->cause) : finding->title, label);
      figure->value = 1;
    }
  return TRUE;
}

static GStrv
list_flags (const HecLog *log)
{
  g_autoptr (GPtrArray) flags = hec_process_list_rts_flags (hec_log_process (log, 0));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  /* -s and -t only print the runtime's own figures. */
  for (guint i = 0; i < flags->len; i++)
    if (!g_regex_match_simple ("^(-l$|-ol|-po|-[st]|--machine-readable|--eventlog-flush)",
                               flags->pdata[i], 0, 0))
      g_strv_builder_add (builder, flags->pdata[i]);

  return g_strv_builder_end (builder);
}

static gboolean
is_whole (const HecLog *log, HecRange range)
{
  const HecProblem *loss = hec_log_find_loss (log, range);

  return (!log->is_live || log->reader->complete) &&
         (loss == NULL ||
          (loss->kind != HEC_PROBLEM_TRUNCATED && loss->lost <= HARMLESS_LOSS &&
           loss->kind != HEC_PROBLEM_NO_EVENTS && loss->kind != HEC_PROBLEM_DROPPED &&
           loss->kind != HEC_PROBLEM_MISSING_FILE));
}

HecRun *
hec_run_new (HecAnswers *answers, HecRange range, HecMonitor *monitor, GError **error)
{
  static gboolean (*const measurers[]) (HecRun *, HecAnswers *, HecMonitor *, GError **) = {
    measure_spans,
    measure_bands,
    measure_costs,
    list_findings,
  };
  const HecLog *log = hec_answers_get_log (answers);
  g_autoptr (HecRun) self = g_new0 (HecRun, 1);

  self->path = g_strdup (log->path);
  self->range = range;
  self->flags = list_flags (log);
  self->n_capabilities = log->capabilities->len;
  self->is_whole = is_whole (log, range);
  self->tick = HEC_NONE;
  self->figures = hec_figure_set_new (figure_free);
  measure_index (self, log);

  for (gsize i = 0; i < G_N_ELEMENTS (measurers); i++)
    {
      g_autoptr (GError) failure = NULL;

      if (!measurers[i](self, answers, monitor, &failure) &&
          !g_error_matches (failure, HEC_ERROR, HEC_ERROR_FILE_CHANGED))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
    }
  return g_steal_pointer (&self);
}

void
hec_run_free (HecRun *self)
{
  g_free (self->path);
  g_strfreev (self->flags);
  g_hash_table_unref (self->figures);
  g_free (self);
}

gint64
hec_run_look_up (const HecRun *self, const HecFigure *like)
{
  const HecFigure *figure = g_hash_table_lookup (self->figures, like);

  return figure != NULL ? figure->value : HEC_NONE;
}

gint64
hec_run_get (const HecRun *self, HecMetric metric)
{
  return hec_run_look_up (self, &(HecFigure){ metric });
}
