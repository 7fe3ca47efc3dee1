#include "config.h"

#include "analysis/threads/gaps.h"

#include "eventlog/cursor.h"

static gboolean
has_gaps (const HecStream *stream)
{
  return stream != NULL && (stream->counts[HEC_EVENT_LOST] > 0 ||
                            hec_stream_is_damaged_between (stream, 0, G_MAXINT64));
}

static void
on_gap (HecTime from, gpointer user_data)
{
  HecTime *lost_from = user_data;
  *lost_from = MIN (*lost_from, from);
}

/* Returns: the start of a gap that no event follows, or HEC_TIME_MAX */
static HecTime
add_gaps (HecRangeSet *lost, const HecLog *log, const HecStream *stream, HecMonitor *monitor)
{
  HecTime lost_from = HEC_TIME_MAX, latest = 0;
  HecCursor cursor;
  HecEvent event;

  hec_cursor_init (&cursor, log->reader, stream, 0, 0);
  hec_cursor_watch_gaps (&cursor, on_gap, &lost_from);
  for (guint n = 1; hec_cursor_next (&cursor, &event); n++)
    {
      if (lost_from != HEC_TIME_MAX)
        hec_range_set_add (lost, (HecRange){ MAX (lost_from, latest), event.time });
      lost_from = event.kind == HEC_EVENT_LOST ? event.time : HEC_TIME_MAX;
      latest = MAX (latest, event.time);
      if (n % 65536 == 0 && !hec_monitor_report (monitor, 0, 0, NULL))
        break;
    }

  /* Whoever reads the events next meets the same error, and reports it. */
  hec_cursor_finish (&cursor, NULL);
  return MAX (lost_from, latest);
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
hec_gaps_find (const HecLog *log, HecMonitor *monitor)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_range_set_free);
  g_autofree HecTime *ends = find_ends (log);
  gboolean any = FALSE;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecStream *stream = hec_reader_stream (log->reader, (gint) id);
      HecRangeSet *lost = hec_range_set_new ();
      HecTime last_gap = has_gaps (stream) ? add_gaps (lost, log, stream, monitor) : HEC_TIME_MAX;
      HecTime known_until = hec_reader_known_until (log->reader, stream);

      known_until = MIN (known_until, ends[hec_log_capability (log, id)->process->index]);
      hec_range_set_add (lost, (HecRange){ MIN (last_gap, known_until), HEC_TIME_MAX });
      any |= lost->items->len > 0;
      g_ptr_array_add (all, lost);
    }
  return any ? g_steal_pointer (&all) : NULL;
}
