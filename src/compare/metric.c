#include "config.h"

#include "compare/metric.h"

#include "compare/statistics.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A comparison has a dozen rows, and at the usual level of 0.05 one of them would often be wrong.
 * That level is enough only for a change that is several times what matters, and several times the
 * noise. */
#define STRICT_LEVEL 0.01
#define LENIENT_LEVEL 0.05
#define LARGE_FACTOR 3

/* With more labels than this, the levels shrink in proportion, as in Bonferroni's correction. A few
 * runs cannot reach such a level, so a change that dwarfs the whole spread of the runs needs none.
 */
#define USUAL_RIVALS 5

static HecText
format_presence (gint64 value)
{
  HecText result;

  g_strlcpy (result.text, value > 0 ? _ ("yes") : _ ("no"), sizeof result.text);
  return result;
}

/* A change matters only if it reaches both limits. They are wider for a figure that one moment of a
 * run decides, since such a figure drifts further on a machine that is doing anything else. */
static const struct
{
  const char *key;
  const char *title;
  HecText (*format) (gint64 value);
  double least_percent;
  gint64 least_amount;
  gboolean is_exact; /* It hardly differs from one run to the next. */
} metrics[HEC_N_METRICS] = {
  { "elapsed_ns", N_ ("Elapsed"), hec_format_duration, 5, 2 * HEC_MS },
  { "allocated_bytes", N_ ("Allocated"), hec_format_bytes, 1, 100000, TRUE },
  { "copied_bytes", N_ ("Copied by GC"), hec_format_bytes, 5, 1000000 },
  { "gc_ns", N_ ("GC time"), hec_format_duration, 10, 2 * HEC_MS },
  { "max_pause_ns", N_ ("Longest pause"), hec_format_duration, 20, HEC_MS },
  { "max_live_bytes", N_ ("Most live data"), hec_format_bytes, 5, 250000 },
  { "span_p50_ns", N_ ("Median span"), hec_format_duration, 5, 5 * HEC_US },
  { "span_p99_ns", N_ ("99th percentile span"), hec_format_duration, 20, 250 * HEC_US },
  { "band_peak_bytes", N_ ("Peak of band"), hec_format_bytes, 10, 250000 },
  { "cost_samples", N_ ("Samples in"), hec_format_count, 10, 10 },
  { "finding", N_ ("Finding"), format_presence, 0, 1 },
};

static const struct
{
  const char *key;
  const char *title;
} verdicts[] = {
  [HEC_CHANGE_WORSE] = { "worse", N_ ("worse") },
  [HEC_CHANGE_BETTER] = { "better", N_ ("better") },
  [HEC_CHANGE_SAME] = { "same", N_ ("same") },
  [HEC_CHANGE_UNSURE] = { "unsure", N_ ("unsure") },
};

gboolean
hec_runs_suffice (guint n_before, guint n_after)
{
  return MIN (n_before, n_after) > 1 && hec_rank_test_least (n_before, n_after) <= LENIENT_LEVEL;
}

static HecChangeVerdict
decide (HecMetric metric,
        const HecChange *change,
        const GArray *before,
        const GArray *after,
        guint n_rivals)
{
  double amount = fabs ((double) change->after - (double) change->before);
  double least = MAX ((double) metrics[metric].least_amount,
                      metrics[metric].least_percent * (double) change->before / 100);
  double noise = (double) hec_median_deviation (before) + (double) hec_median_deviation (after);
  gboolean can_test = hec_runs_suffice (before->len, after->len);

  if (!can_test && !metrics[metric].is_exact)
    return HEC_CHANGE_UNSURE;
  if (amount < least)
    return HEC_CHANGE_SAME;

  double level = amount >= LARGE_FACTOR * MAX (least, noise) ? LENIENT_LEVEL : STRICT_LEVEL;
  double spread = (double) hec_spread (before) + (double) hec_spread (after);
  gboolean is_plain = amount >= LARGE_FACTOR * MAX (least, spread);
  gboolean is_significant =
      can_test && (is_plain || change->p <= level / MAX ((double) n_rivals / USUAL_RIVALS, 1));

  /* An exact count needs no test where the runs are too few for one. */
  if (metrics[metric].is_exact && hec_rank_test_least (before->len, after->len) > STRICT_LEVEL)
    is_significant = hec_values_lie_apart (before, after);

  if (!is_significant || amount <= noise)
    return HEC_CHANGE_UNSURE;
  return change->after > change->before ? HEC_CHANGE_WORSE : HEC_CHANGE_BETTER;
}

HecChange
hec_metric_judge (HecMetric metric, const GArray *before, const GArray *after, guint n_rivals)
{
  HecChange change = { hec_median (before), hec_median (after), NAN, HEC_NONE, HEC_CHANGE_UNSURE };

  if (before->len == 0 || after->len == 0)
    return change;

  if (change.after == change.before)
    change.percent = 0;
  else if (change.before > 0)
    change.percent = 100 * (double) (change.after - change.before) / (double) change.before;
  if (before->len > 1 || after->len > 1)
    change.p = hec_rank_test (before, after);
  change.verdict = decide (metric, &change, before, after, n_rivals);
  return change;
}

gboolean
hec_metric_can_matter (HecMetric metric, gint64 value)
{
  return value >= metrics[metric].least_amount;
}

gboolean
hec_change_is_suspect (const HecChange *self)
{
  return self->verdict == HEC_CHANGE_UNSURE && self->p >= 0 && self->p <= STRICT_LEVEL;
}

double
hec_metric_weigh (HecMetric metric, const HecChange *change)
{
  return fabs ((double) change->after - (double) change->before) /
         (double) metrics[metric].least_amount;
}

const char *
hec_metric_key (HecMetric metric)
{
  return metrics[metric].key;
}

const char *
hec_metric_title (HecMetric metric)
{
  return _ (metrics[metric].title);
}

HecText
hec_metric_format (HecMetric metric, gint64 value)
{
  return value < 0 ? hec_format_count (HEC_NONE) : metrics[metric].format (value);
}

const char *
hec_change_verdict_key (HecChangeVerdict verdict)
{
  return verdicts[verdict].key;
}

const char *
hec_change_verdict_title (HecChangeVerdict verdict)
{
  return _ (verdicts[verdict].title);
}

HecText
hec_format_change (double percent)
{
  HecText result = hec_format_percent (HEC_NONE);

  if (fabs (percent) < 0.05)
    result = hec_format_percent (0);
  else if (!isnan (percent))
    g_snprintf (result.text, sizeof result.text, "%+.1f%%", percent);
  return result;
}
