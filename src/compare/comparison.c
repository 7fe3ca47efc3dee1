#include "config.h"

#include "compare/comparison.h"

#include "base/natural-order.h"
#include "compare/statistics.h"
#include "findings/causes.h"

#include <glib/gi18n-lib.h>

/* Returns: (transfer full) (element-type gint64): the value of @figure in each run that can tell */
static GArray *
collect (const GPtrArray *runs, const HecFigure *figure)
{
  GArray *values = g_array_new (FALSE, FALSE, sizeof (gint64));

  /* A band, a cost centre or a finding that a run does not list is nothing there. */
  gboolean is_amount = figure->metric >= HEC_METRIC_BAND_PEAK;

  for (guint i = 0; i < runs->len; i++)
    {
      const HecRun *run = runs->pdata[i];
      gint64 value = MAX (hec_run_look_up (run, figure), is_amount ? 0 : HEC_NONE);

      if (value != HEC_NONE && (run->recorded & 1U << figure->metric))
        g_array_append_val (values, value);
    }
  return values;
}

static guint
count_having (const GPtrArray *runs, const HecFigure *figure)
{
  guint n = 0;

  for (guint i = 0; i < runs->len; i++)
    n += hec_run_look_up (runs->pdata[i], figure) != HEC_NONE;
  return n;
}

/* Returns: whether any of @runs has @figure, or would have had it if there were such a thing */
static gboolean
any_records (const GPtrArray *runs, const HecFigure *figure)
{
  HecCause cause = figure->metric == HEC_METRIC_FINDING ? hec_cause_from_name (figure->label)
                                                        : HEC_CAUSE_UNKNOWN;

  for (guint i = 0; i < runs->len; i++)
    {
      const HecRun *run = runs->pdata[i];

      if ((run->recorded & 1U << figure->metric) &&
          (!(run->blind_to >> cause & 1) || hec_run_look_up (run, figure) != HEC_NONE))
        return TRUE;
    }
  return FALSE;
}

/* A finding near its threshold comes and goes between runs, and that is no change. */
static HecPresence
find_presence (const GPtrArray *before, const GPtrArray *after, const HecFigure *figure)
{
  guint n_before = count_having (before, figure), n_after = count_having (after, figure);

  if (figure->metric != HEC_METRIC_FINDING)
    return n_after == 0 ? HEC_ONLY_BEFORE : n_before == 0 ? HEC_ONLY_AFTER : HEC_ON_BOTH_SIDES;

  double rise = (double) n_after / after->len - (double) n_before / before->len;

  return rise > 0.7 ? HEC_ONLY_AFTER : rise < -0.7 ? HEC_ONLY_BEFORE : HEC_ON_BOTH_SIDES;
}

static HecDifference
judge (const GPtrArray *before, const GPtrArray *after, const HecFigure *figure, guint n_rivals)
{
  const HecRun *first = before->pdata[0], *second = after->pdata[0];
  g_autoptr (GArray) old = collect (before, figure);
  g_autoptr (GArray) new = collect (after, figure);
  HecDifference result = { .figure = figure, .presence = find_presence (before, after, figure) };

  /* What has another name on the other side may be the same thing, so it gets no verdict. */
  if (result.presence != HEC_ON_BOTH_SIDES && figure->metric != HEC_METRIC_FINDING)
    g_array_set_size (result.presence == HEC_ONLY_BEFORE ? new : old, 0);

  result.change = hec_metric_judge (figure->metric, old, new, n_rivals);
  if (!first->is_whole || !second->is_whole ||
      (figure->metric == HEC_METRIC_COST_SAMPLES && first->tick != second->tick))
    result.change.verdict = HEC_CHANGE_UNSURE;
  return result;
}

/* The two rows of a span stay together. */
static HecMetric
get_family (HecMetric metric)
{
  return metric == HEC_METRIC_SPAN_P99 ? HEC_METRIC_SPAN_P50 : metric;
}

static gint
compare_figures (gconstpointer a, gconstpointer b)
{
  const HecFigure *one = *(HecFigure *const *) a, *other = *(HecFigure *const *) b;
  gint order = (gint) get_family (one->metric) - (gint) get_family (other->metric);

  if (order == 0 && one->label != NULL)
    order = hec_compare_naturally (one->label, other->label);
  if (order == 0)
    order = g_strcmp0 (one->module, other->module);
  return order != 0 ? order : (gint) one->metric - (gint) other->metric;
}

static void
gather_figures (const GPtrArray *runs, GHashTable *seen, GPtrArray *figures)
{
  for (guint i = 0; i < runs->len; i++)
    {
      GHashTableIter iter;
      gpointer figure;

      g_hash_table_iter_init (&iter, ((const HecRun *) runs->pdata[i])->figures);
      while (g_hash_table_iter_next (&iter, &figure, NULL))
        if (g_hash_table_add (seen, figure))
          g_ptr_array_add (figures, figure);
    }
}

static void
compare_side (HecComparison *self, guint side)
{
  g_autoptr (GPtrArray) before = hec_side_list_runs (hec_comparison_side (self, 0));
  g_autoptr (GPtrArray) after = hec_side_list_runs (hec_comparison_side (self, side));
  g_autoptr (GHashTable) seen = hec_figure_set_new (NULL);
  g_autoptr (GPtrArray) figures = g_ptr_array_new ();
  guint n_rivals[HEC_N_METRICS] = { 0 };

  gather_figures (before, seen, figures);
  gather_figures (after, seen, figures);
  g_ptr_array_sort (figures, compare_figures);

  for (guint i = 0; i < figures->len; i++)
    {
      const HecFigure *figure = figures->pdata[i];

      n_rivals[figure->metric] += hec_metric_can_matter (figure->metric, figure->value);
    }

  for (guint i = 0; i < figures->len; i++)
    {
      const HecFigure *figure = figures->pdata[i];

      /* A side that was not profiled has not lost the other's bands, nor their findings. */
      if (figure->label != NULL && !(any_records (before, figure) && any_records (after, figure)))
        continue;

      HecDifference difference = judge (before, after, figure, n_rivals[figure->metric]);

      difference.side = side;
      g_array_append_val (self->differences, difference);
    }
}

static const char *const *
get_flags (const HecComparison *self, guint side)
{
  return (const char *const *) hec_side_get_typical (hec_comparison_side (self, side))->flags;
}

/* Returns: (transfer full): the flags of @side that not every side has, which may be none */
static char *
list_own_flags (const HecComparison *self, guint side)
{
  GString *own = g_string_new (NULL);

  for (const char *const *flag = get_flags (self, side); *flag != NULL; flag++)
    {
      guint other = 0;

      while (other < self->sides->len && g_strv_contains (get_flags (self, other), *flag))
        other++;
      if (other < self->sides->len)
        g_string_append_printf (own, "%s%s", own->len > 0 ? " " : "", *flag);
    }
  return g_string_free (own, FALSE);
}

static char *
get_base_name (const HecComparison *self, guint side)
{
  return g_path_get_basename (hec_comparison_side (self, side)->name);
}

static char *
get_whole_name (const HecComparison *self, guint side)
{
  return g_strdup (hec_comparison_side (self, side)->name);
}

static char *
get_numbered_name (const HecComparison *self, guint side)
{
  g_autofree char *name = get_base_name (self, side);

  return g_strdup_printf ("%s (%u)", name, side + 1);
}

/* Takes the first way of naming the sides that tells them all apart. */
static GStrv
choose_titles (const HecComparison *self)
{
  static char *(*const namers[]) (const HecComparison *, guint) = {
    list_own_flags,
    get_base_name,
    get_whole_name,
    get_numbered_name,
  };

  for (gsize way = 0;; way++)
    {
      g_auto (GStrv) titles = g_new0 (char *, self->sides->len + 1);
      gboolean all_differ = TRUE;

      for (guint side = 0; side < self->sides->len; side++)
        {
          g_autofree char *name = namers[way](self, side);
          char *title = hec_printable_brief (*name != '\0' ? name : _ ("default flags"));

          all_differ = all_differ && !g_strv_contains ((const char *const *) titles, title);
          titles[side] = title;
        }
      if (all_differ || way + 1 == G_N_ELEMENTS (namers))
        return g_steal_pointer (&titles);
    }
}

static gint
compare_speed_ups (gconstpointer a, gconstpointer b)
{
  return (gint) ((const HecSpeedUp *) a)->n_capabilities -
         (gint) ((const HecSpeedUp *) b)->n_capabilities;
}

static void
find_speed_ups (HecComparison *self)
{
  GArray *points = self->speed_ups;

  for (guint side = 0; side < self->sides->len; side++)
    {
      g_autoptr (GPtrArray) runs = hec_side_list_runs (hec_comparison_side (self, side));
      g_autoptr (GArray) times = collect (runs, &(HecFigure){ HEC_METRIC_ELAPSED });
      const HecRun *typical = hec_side_get_typical (hec_comparison_side (self, side));
      HecTime elapsed = hec_median (times);

      if (elapsed > 0 && typical->is_whole)
        g_array_append_val (points,
                            ((HecSpeedUp){ side, typical->n_capabilities, 1 / (double) elapsed }));
    }

  g_array_sort (points, compare_speed_ups);
  if (points->len == 0 || g_array_index (points, HecSpeedUp, 0).n_capabilities ==
                              g_array_index (points, HecSpeedUp, points->len - 1).n_capabilities)
    g_array_set_size (points, 0);

  /* The first point is the measure of the others, so it is scaled last. */
  for (guint i = points->len; i-- > 0;)
    {
      HecSpeedUp *base = &g_array_index (points, HecSpeedUp, 0), *point = base + i;

      point->speed_up /= base->speed_up;
      point->ideal = (double) point->n_capabilities / base->n_capabilities;
    }
}

HecComparison *
hec_comparison_new (GPtrArray *sides)
{
  g_return_val_if_fail (sides->len >= 2, NULL);

  HecComparison *self = g_atomic_rc_box_new0 (HecComparison);

  self->sides = g_ptr_array_ref (sides);
  self->titles = choose_titles (self);
  self->differences = g_array_new (FALSE, FALSE, sizeof (HecDifference));
  self->speed_ups = g_array_new (FALSE, FALSE, sizeof (HecSpeedUp));
  for (guint side = 1; side < sides->len; side++)
    compare_side (self, side);
  find_speed_ups (self);
  return self;
}

HecComparison *
hec_comparison_ref (HecComparison *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_comparison (gpointer data)
{
  HecComparison *self = data;

  g_ptr_array_unref (self->sides);
  g_strfreev (self->titles);
  g_array_unref (self->differences);
  g_array_unref (self->speed_ups);
}

void
hec_comparison_unref (HecComparison *self)
{
  g_atomic_rc_box_release_full (self, clear_comparison);
}

GStrv
hec_comparison_list_inputs (const HecComparison *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint side = 0; side < self->sides->len; side++)
    {
      const GPtrArray *runs = hec_comparison_side (self, side)->runs;

      for (guint i = 0; i < runs->len; i++)
        g_strv_builder_add (builder, ((const HecRun *) runs->pdata[i])->path);
    }
  return g_strv_builder_end (builder);
}

gboolean
hec_comparison_can_judge (const HecComparison *self, guint side)
{
  g_autoptr (GPtrArray) before = hec_side_list_runs (hec_comparison_side (self, 0));
  g_autoptr (GPtrArray) after = hec_side_list_runs (hec_comparison_side (self, side));

  return hec_runs_suffice (before->len, after->len) &&
         ((const HecRun *) before->pdata[0])->is_whole &&
         ((const HecRun *) after->pdata[0])->is_whole;
}

static gint
compare_interest (gconstpointer a, gconstpointer b)
{
  const HecDifference *one = *(HecDifference *const *) a, *other = *(HecDifference *const *) b;
  gboolean one_is_clear = one->change.verdict <= HEC_CHANGE_BETTER;
  gboolean other_is_clear = other->change.verdict <= HEC_CHANGE_BETTER;
  double one_weight = hec_metric_weigh (one->figure->metric, &one->change);
  double other_weight = hec_metric_weigh (other->figure->metric, &other->change);

  if (one_is_clear != other_is_clear)
    return other_is_clear - one_is_clear;
  return (one_weight < other_weight) - (one_weight > other_weight);
}

GPtrArray *
hec_comparison_rank (const HecComparison *self, guint side)
{
  GPtrArray *ranked = g_ptr_array_new ();

  for (guint i = 0; i < self->differences->len; i++)
    if (g_array_index (self->differences, HecDifference, i).side == side)
      g_ptr_array_add (ranked, &g_array_index (self->differences, HecDifference, i));

  g_ptr_array_sort (ranked, compare_interest);
  return ranked;
}

gboolean
hec_difference_exceeds (const HecDifference *difference, double percent)
{
  const HecChange *change = &difference->change;

  return change->verdict == HEC_CHANGE_WORSE && difference->figure->metric != HEC_METRIC_FINDING &&
         (change->before == 0 || change->percent > percent);
}
