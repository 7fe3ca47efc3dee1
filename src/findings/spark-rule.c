/* Sparks go wrong in four ways: there is no other capability to take them, they are too small to be
 * worth taking, they are taken but do next to nothing, or they are not taken at all. */
#include "config.h"

#include "analysis/sparks/sparks.h"
#include "findings/workers.h"
#include "model/counters.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const gint64 *counts;
  gint64 total;
  HecUse use;
} Sparks;

static double
share_of (const Sparks *self, HecSparkCounter counter)
{
  return (double) MAX (self->counts[counter], 0) / (double) self->total;
}

/* Returns: the part of the range in which sparks were made */
static HecRange
find_sparking (const HecCase *self)
{
  HecTime edges[HEC_N_SLICES + 1];

  hec_slice_range (self->range, edges);

  g_autofree double *created =
      hec_counter_sample (self->log, NULL, HEC_SPARKS_CREATED, edges, HEC_N_SLICES);

  guint first = 0;
  guint end = HEC_N_SLICES;
  while (first < end && created[first] <= 0)
    first++;
  while (first < end && created[end - 1] <= 0)
    end--;
  return first < end ? (HecRange){ edges[first], edges[end] } : self->range;
}

static HecFinding *
add_finding (HecCase *self, HecCause cause, HecTime lost)
{
  HecFinding *finding = hec_case_add (self, "wasted-sparks", cause, lost);

  finding->place.range = find_sparking (self);
  return finding;
}

static void
say_outcomes (HecFinding *finding, const Sparks *sparks)
{
  const gint64 *counts = sparks->counts;

  if (counts[HEC_SPARKS_FIZZLED] != HEC_NONE)
    hec_finding_say (
        finding,
        _ ("Of %s sparks, %s were converted, %s overflowed, %s were duds, %s were GC’d "
           "and %s fizzled."),
        hec_format_count (sparks->total).text, hec_format_count (counts[HEC_SPARKS_CONVERTED]).text,
        hec_format_count (counts[HEC_SPARKS_OVERFLOWED]).text,
        hec_format_count (counts[HEC_SPARKS_DUD]).text,
        hec_format_count (counts[HEC_SPARKS_GCD]).text,
        hec_format_count (counts[HEC_SPARKS_FIZZLED]).text);
}

/* A spark evaluates only to the first constructor, and for a lazy list or record that is no work.
 */
static gboolean
find_lazy (HecCase *self, const Sparks *sparks)
{
  HecThread consumer;
  HecThreadTotals totals = hec_threads_get_totals (self->threads);
  double in_sparks = totals.in_sparks;
  HecRange after = { totals.first_spark_thread, self->range.to };

  if (sparks->use.idle_share < HEC_IDLE_SHARE || !hec_find_busiest_thread (self, &consumer) ||
      sparks->use.running / (double) sparks->total < HEC_TINY_SPARK)
    return FALSE;

  double converted = share_of (sparks, HEC_SPARKS_CONVERTED);
  if (after.from >= after.to || converted < HEC_LAZY_SHARE)
    return FALSE;

  /* The sparks that ran did far less than their share of the work that came after them. Sparks of
   * some size may be all the parallel work that there is, so those must fall shorter still. */
  double work = hec_measure_use (self->log, after).running;
  gboolean are_tiny =
      in_sparks < (double) sparks->counts[HEC_SPARKS_CONVERTED] * 5 * HEC_TINY_SPARK;
  if (work < sparks->use.running / 2 ||
      in_sparks > HEC_LAZY_SHARE * (are_tiny ? 1 : HEC_LAZY_SHARE) * converted * work ||
      (double) consumer.running < HEC_IMBALANCE_BUSY * sparks->use.running / sparks->use.n_running)
    return FALSE;

  HecFinding *finding =
      hec_case_add (self, "imbalance", HEC_CAUSE_LAZY_WORKERS, hec_use_get_saving (&sparks->use));
  g_autofree char *name = hec_mention_thread (self->log, consumer.id);

  finding->evidence |= HEC_EVIDENCE_SPARKS;
  finding->place.capability = hec_find_busiest_capability (self);
  hec_finding_blame (finding, self->log, consumer.id);
  hec_finding_say (
      finding,
      _ ("%s sparks run for only %s in all, while %s runs for %s. They probably stop at "
         "the first constructor, and leave the work to whoever uses their results."),
      hec_format_count (sparks->counts[HEC_SPARKS_CONVERTED]).text,
      hec_format_duration ((HecTime) in_sparks).text, name,
      hec_format_duration (consumer.running).text);
  hec_finding_advise (finding,
                      _ ("Evaluate each result fully in its spark: use rdeepseq in place of "
                         "rseq or rpar, or apply force. Results then take their memory sooner."));
  return TRUE;
}

static gboolean
find_tiny (HecCase *self, const Sparks *sparks)
{
  HecTime each = (HecTime) (sparks->use.running / (double) sparks->total);
  gboolean overflows = share_of (sparks, HEC_SPARKS_OVERFLOWED) >= HEC_SPARKS_OVERFLOWED_SHARE;
  gboolean is_many = sparks->total >= HEC_MANY_TINY_SPARKS && sparks->use.running > 0;
  HecDistribution sizes;

  /* In a recursion most sparks are small and harmless, so their sizes only add to the evidence. */
  if (!overflows && !(is_many && each < HEC_TINY_SPARK))
    return FALSE;

  /* What a spark costs beyond its work is not in the log. Half of the time is a fair guess. */
  HecFinding *finding =
      add_finding (self, HEC_CAUSE_FINE_SPARKS,
                   MAX (hec_use_get_saving (&sparks->use), (HecTime) (self->elapsed / 2)));
  if (hec_spark_sizes (self->log, self->range, &sizes, self->monitor, &self->error) &&
      sizes.all.count >= HEC_MANY_TINY_SPARKS && sizes.percentiles[HEC_P50] < HEC_TINY_SPARK)
    hec_finding_say (
        finding, _ ("Sparks are too small: half run for under %s, and nine in ten for under %s."),
        hec_format_duration (MAX (sizes.percentiles[HEC_P50], HEC_US)).text,
        hec_format_duration (MAX (sizes.percentiles[HEC_P90], HEC_US)).text);
  else if (is_many && each < HEC_TINY_SPARK)
    hec_finding_say (finding,
                     _ ("Sparks are too small: there is one for every %s of running time."),
                     hec_format_duration (MAX (each, 1)).text);
  else
    hec_finding_say (finding, _ ("There are more sparks at once than the pools can hold."));
  say_outcomes (finding, sparks);
  hec_finding_advise (finding, _ ("Make fewer, larger sparks by chunking the work. Too few would "
                                  "leave capabilities idle at the end."));
  hec_finding_advise_ghc (finding, self, _ ("Try parListChunk, parBuffer or a depth limit."));
  return TRUE;
}

/* Where every capability is busy, sparks that are not run are only work to spare. */
static void
find_unused (HecCase *self, const Sparks *sparks)
{
  double fizzled = share_of (sparks, HEC_SPARKS_FIZZLED);
  double dropped = share_of (sparks, HEC_SPARKS_GCD) + share_of (sparks, HEC_SPARKS_DUD);

  if (sparks->use.idle_share < HEC_IDLE_SHARE || sparks->use.n_running < HEC_IMBALANCE_BUSY ||
      fizzled + dropped < HEC_SPARKS_UNUSED_SHARE)
    return;

  HecFinding *finding =
      add_finding (self, HEC_CAUSE_UNUSED_SPARKS, hec_use_get_saving (&sparks->use));
  hec_finding_say (finding, _ ("Most sparks are never run, while capabilities are %s idle."),
                   hec_format_percent (100 * sparks->use.idle_share).text);
  say_outcomes (finding, sparks);
  if (fizzled > dropped)
    hec_finding_advise (
        finding, _ ("Spark work earlier, and do something else before its result is needed."));
  else
    hec_finding_advise (
        finding,
        _ ("Spark only work that is not yet done, and use the very value that was sparked."));
}

void
hec_find_wasted_sparks (HecCase *self)
{
  Sparks sparks = { self->summary->sparks, hec_sparks_total (self->summary->sparks),
                    hec_measure_use (self->log, self->range) };

  if (sparks.total < HEC_SOME_SPARKS || self->elapsed < HEC_NOTICEABLE)
    return;

  if (self->log->capabilities->len == 1)
    {
      HecFinding *finding = hec_report_one_capability (self, "wasted-sparks");

      finding->evidence |= HEC_EVIDENCE_SPARKS;
      hec_finding_say (finding, _ ("The program makes %s sparks, and nothing else can run them."),
                       hec_format_count (sparks.total).text);
    }
  else if (!find_lazy (self, &sparks) && !find_tiny (self, &sparks))
    find_unused (self, &sparks);
}
