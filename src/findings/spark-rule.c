#include "config.h"

#include "analysis/sparks/sparks.h"
#include "findings/rule.h"
#include "model/counters.h"

#include <glib/gi18n-lib.h>

/* Returns: whether the sparks are too small to be worth their cost, having said so */
static gboolean
say_if_tiny (HecInquiry *inquiry, HecFinding *finding)
{
  const HecSummary *summary = inquiry->summary;
  gint64 total = hec_sparks_total (summary->sparks);
  HecTime running = summary->states.time[HEC_STATE_RUNNING];
  HecDistribution sizes;

  if (total < HEC_MANY_TINY_SPARKS || running <= 0)
    return FALSE;

  if (inquiry->thorough &&
      hec_spark_sizes (inquiry->log, inquiry->range, &sizes, inquiry->monitor, &inquiry->error) &&
      sizes.all.count >= HEC_MANY_TINY_SPARKS && sizes.percentiles[HEC_P50] < HEC_TINY_SPARK)
    hec_finding_say (
        finding, _ ("Sparks are too small: half run for under %s, and nine in ten for under %s."),
        hec_format_duration (MAX (sizes.percentiles[HEC_P50], HEC_US)).text,
        hec_format_duration (MAX (sizes.percentiles[HEC_P90], HEC_US)).text);
  else if (running / total < HEC_TINY_SPARK)
    hec_finding_say (finding,
                     _ ("Sparks are too small: there is one for every %s of running time."),
                     hec_format_duration (running / total).text);
  return finding->message != NULL;
}

static void
advise (const HecInquiry *inquiry, gboolean too_many, HecFinding *finding)
{
  const gint64 *sparks = inquiry->summary->sparks;

  if (inquiry->log->capabilities->len == 1)
    {
      hec_finding_advise (finding,
                          hec_reword (inquiry->log, _ ("Sparks need more than one capability.")));
      hec_finding_advise_ghc (finding, inquiry, _ ("Build with -threaded and run with +RTS -N."));
    }
  if (too_many)
    {
      hec_finding_advise (finding, _ ("Make fewer, larger sparks by chunking the work."));
      hec_finding_advise_ghc (finding, inquiry,
                              _ ("Try parListChunk, parBuffer or a depth limit."));
    }
  else if (sparks[HEC_SPARKS_FIZZLED] > MAX (sparks[HEC_SPARKS_GCD], sparks[HEC_SPARKS_DUD]))
    hec_finding_advise (
        finding, _ ("Spark work earlier, and do something else before its result is needed."));
  else
    hec_finding_advise (
        finding,
        _ ("Spark only work that is not yet done, and use the very value that was sparked."));
}

/* Returns: the part of the range in which sparks were made */
static HecRange
find_sparking (const HecInquiry *inquiry)
{
  HecTime edges[HEC_N_SLICES + 1];

  hec_slice_range (inquiry->range, edges);

  g_autofree double *created =
      hec_counter_sample (inquiry->log, NULL, HEC_SPARKS_CREATED, edges, HEC_N_SLICES);

  guint first = 0;
  guint end = HEC_N_SLICES;
  while (first < end && created[first] <= 0)
    first++;
  while (first < end && created[end - 1] <= 0)
    end--;
  return first < end ? (HecRange){ edges[first], edges[end] } : inquiry->range;
}

static double
share_of (const gint64 *sparks, HecSparkCounter counter)
{
  return (double) MAX (sparks[counter], 0) / (double) hec_sparks_total (sparks);
}

void
hec_find_wasted_sparks (HecInquiry *inquiry, HecFinding *finding)
{
  const gint64 *sparks = inquiry->summary->sparks;
  gint64 total = hec_sparks_total (sparks);

  if (total < HEC_MANY_SPARKS)
    return;

  double overflowed = share_of (sparks, HEC_SPARKS_OVERFLOWED);
  double fizzled = share_of (sparks, HEC_SPARKS_FIZZLED);
  double useless = share_of (sparks, HEC_SPARKS_GCD) + share_of (sparks, HEC_SPARKS_DUD);
  double idle = hec_idle_share (inquiry->log, inquiry->range);
  gboolean too_many = say_if_tiny (inquiry, finding) || overflowed >= HEC_SPARKS_OVERFLOWED_SHARE;

  /* Where every capability is busy, sparks that fizzle are only work to spare. */
  gboolean starved = idle >= HEC_IDLE_SHARE || inquiry->log->capabilities->len == 1;
  if (!too_many && useless + (starved ? fizzled : 0) < HEC_SPARKS_UNUSED_SHARE)
    return;

  finding->cost = MAX (idle, (overflowed + useless + fizzled) / 2);
  finding->place.range = find_sparking (inquiry);
  if (sparks[HEC_SPARKS_FIZZLED] != HEC_NONE)
    hec_finding_say (
        finding,
        _ ("Of %s sparks, %s were converted, %s overflowed, %s were duds, %s were GC’d "
           "and %s fizzled."),
        hec_format_count (total).text, hec_format_count (sparks[HEC_SPARKS_CONVERTED]).text,
        hec_format_count (sparks[HEC_SPARKS_OVERFLOWED]).text,
        hec_format_count (sparks[HEC_SPARKS_DUD]).text,
        hec_format_count (sparks[HEC_SPARKS_GCD]).text,
        hec_format_count (sparks[HEC_SPARKS_FIZZLED]).text);
  advise (inquiry, too_many, finding);
}
