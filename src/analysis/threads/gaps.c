#include "config.h"

#include "analysis/threads/gaps.h"

#include "eventlog/reader.h"

/* Returns: the start of a gap that no event follows, or HEC_TIME_MAX */
static HecTime
add_gaps (HecRangeSet *lost, const HecStream *stream)
{
  g_array_append_vals (lost->items, stream->gaps->items->data, stream->gaps->items->len);
  return MAX (stream->lost_from, stream->indexed.latest);
}

/* In a merged log, a process can end long before the rest, and its threads wait no longer.
 * Returns: (transfer full): for each, since when all its capabilities are gone, or HEC_TIME_MAX */
static HecTime *
find_ends (const HecLog *log)
{
  HecTime *ends = g_new0 (HecTime, log->processes->len);

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecCapability *capability = hec_log_capability (log, id);
      HecTime *end = &ends[capability->process->index];
      HecInterval last;
      gboolean gone = log->processes->len > 1 &&
                      hec_track_interval_at (capability->track, log->range.to - 1, &last) &&
                      last.state == HEC_STATE_DISABLED && last.range.from > 0;

      *end = MAX (*end, gone ? last.range.from : HEC_TIME_MAX);
    }
  return ends;
}

GPtrArray *
hec_gaps_find (const HecLog *log)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_range_set_free);
  g_autofree HecTime *ends = find_ends (log);
  gboolean any = FALSE;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecStream *stream = hec_reader_stream (log->reader, (gint) id);
      HecRangeSet *lost = hec_range_set_new ();
      HecTime last_gap = stream != NULL ? add_gaps (lost, stream) : HEC_TIME_MAX;
      HecTime known_until = hec_reader_known_until (log->reader, stream);

      known_until = MIN (known_until, ends[hec_log_capability (log, id)->process->index]);
      hec_range_set_add (lost, (HecRange){ MIN (last_gap, known_until), HEC_TIME_MAX });
      any |= lost->items->len > 0;
      g_ptr_array_add (all, lost);
    }
  return any ? g_steal_pointer (&all) : NULL;
}

static HecRange
get_gap (const GPtrArray *gaps, guint capability, guint index)
{
  const GArray *items = gaps != NULL ? ((HecRangeSet *) gaps->pdata[capability])->items : NULL;

  return items != NULL && index < items->len ? g_array_index (items, HecRangeSetItem, index).range
                                             : (HecRange){ HEC_TIME_MAX, HEC_TIME_MAX };
}

HecTime
hec_gaps_find_difference (const GPtrArray *a, const GPtrArray *b, guint n_capabilities)
{
  HecTime earliest = HEC_TIME_MAX;

  for (guint id = 0; id < n_capabilities; id++)
    for (guint i = 0; MIN (get_gap (a, id, i).from, get_gap (b, id, i).from) < earliest; i++)
      {
        HecRange one = get_gap (a, id, i), other = get_gap (b, id, i);

        if (one.from != other.from)
          earliest = MIN (one.from, other.from);
        else if (one.to != other.to)
          earliest = MIN (earliest, MIN (one.to, other.to));
      }
  return earliest;
}

HecTime
hec_gaps_find_next (const GPtrArray *gaps, guint capability, HecTime time)
{
  if (gaps == NULL)
    return HEC_TIME_MAX;

  const HecRangeSet *lost = g_ptr_array_index (gaps, capability);
  gsize index = hec_range_set_find (lost, time, 0);

  return index < lost->items->len ? g_array_index (lost->items, HecRangeSetItem, index).range.from
                                  : HEC_TIME_MAX;
}
