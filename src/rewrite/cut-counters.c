/* A counter's value between readings depends on running time that a cut leaves out. So that the cut
 * has the same totals, it is given a reading of its own on either side of each end of the range. */

#include "eventlog/reader.h"
#include "model/counters.h"
#include "rewrite/cut-private.h"

/* Writes, at @time, the totals as they were before @edge. */
static void
write_readings (HecCut *self, const HecCapability *capability, HecTime time, HecTime edge)
{
  HecCutStream *stream = hec_cut_stream (self, (gint) capability->id);
  gint64 allocated = hec_counter_total_at (self->log, capability, HEC_COUNTER_ALLOCATED, edge);
  guint64 sparks[HEC_N_SPARK_COUNTERS];

  /* A reading before a capability's first event would make it exist too early. */
  if (time < stream->time ||
      time < hec_reader_stream (self->log->reader, (gint) capability->id)->first_time)
    return;

  stream->time = time;
  if (allocated != HEC_NONE)
    HEC_REWRITER_ADD (self->out, (gint) capability->id, time, HEC_EVENT_HEAP_ALLOCATED,
                      MAX (capability->process->capset, 0), allocated);
  if (!capability->has_spark_counters)
    return;

  for (guint counter = 0; counter < HEC_SPARKS_REMAINING; counter++)
    sparks[counter] = hec_counter_total_at (self->log, capability, counter, edge);
  sparks[HEC_SPARKS_REMAINING] =
      MAX (hec_series_value_before (capability->sparks[HEC_SPARKS_REMAINING], edge), 0);
  hec_rewriter_add (self->out, (gint) capability->id, time, HEC_EVENT_SPARK_COUNTERS, sparks,
                    G_N_ELEMENTS (sparks));
}

void
hec_cut_write_counters (HecCut *self, gint capability, HecTime time)
{
  const HecTime edges[] = { self->range.from, self->range.to };
  HecCutStream *stream = hec_cut_stream (self, capability);

  for (; capability != HEC_NONE && stream->n_edges < 2 && edges[stream->n_edges] <= time;
       stream->n_edges++)
    {
      HecTime edge = edges[stream->n_edges];

      if (edge > 0 && edge <= self->log->range.to)
        for (HecTime at = edge - 1; at <= edge; at++)
          write_readings (self, hec_log_capability (self->log, capability), at, edge);
    }
}
