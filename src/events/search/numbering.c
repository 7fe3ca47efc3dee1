/* Each checkpoint knows how many of its stream's events come before it. So the number before some
 * time is that at the last checkpoint, plus those that are read from there. */
#include "config.h"

#include "events/search/numbering.h"

#include "eventlog/cursor.h"

gboolean
hec_events_can_be_numbered (const HecReader *reader)
{
  for (guint i = 0; i < reader->streams->len; i++)
    if (((const HecStream *) g_ptr_array_index (reader->streams, i))->goes_back)
      return FALSE;
  return TRUE;
}

static gboolean
add_stream (
    const HecReader *reader, const HecStream *stream, HecTime time, guint64 *count, GError **error)
{
  HecCheckpoint from = hec_stream_find_checkpoint (stream, time);
  guint overshoot = 0;
  HecCursor cursor;
  HecEvent event;

  if (time <= stream->first_time)
    return TRUE;
  if (time > stream->indexed.latest)
    {
      *count += stream->indexed.n_events;
      return TRUE;
    }

  *count += from.n_events;
  hec_cursor_init_at (&cursor, reader, stream, from);
  while (overshoot <= HEC_OVERSHOOT && hec_cursor_next (&cursor, &event))
    {
      *count += event.time < time;
      overshoot += event.time >= time;
    }
  return hec_cursor_finish (&cursor, error);
}

gboolean
hec_events_count_before (const HecReader *reader, HecTime time, guint64 *count, GError **error)
{
  *count = 0;
  for (guint i = 0; i < reader->streams->len; i++)
    if (!add_stream (reader, g_ptr_array_index (reader->streams, i), time, count, error))
      return FALSE;
  return TRUE;
}

/* Returns: the number of events up to the first checkpoint after @time in each stream */
static guint64
overestimate_before (const HecReader *reader, HecTime time)
{
  guint64 count = 0;

  for (guint i = 0; i < reader->streams->len; i++)
    {
      const HecStream *stream = g_ptr_array_index (reader->streams, i);
      gsize next = HEC_ARRAY_COUNT_BEFORE (stream->checkpoints, HecCheckpoint, latest, time);

      if (time > stream->first_time)
        count += next < stream->checkpoints->len
                     ? g_array_index (stream->checkpoints, HecCheckpoint, next).n_events
                     : stream->indexed.n_events;
    }
  return count;
}

/* Returns: the last time in @range whose estimate is at most @number, or else its start */
static HecTime
estimate_time (const HecReader *reader, HecRange range, guint64 number)
{
  while (hec_range_length (range) > 1)
    {
      HecTime middle = range.from + hec_range_length (range) / 2;

      *(overestimate_before (reader, middle) <= number ? &range.from : &range.to) = middle;
    }
  return range.from;
}

gboolean
hec_events_seek (const HecReader *reader,
                 HecRange range,
                 guint64 number,
                 HecTime *time,
                 guint64 *count,
                 GError **error)
{
  /* Events that are stamped early can lie beyond a checkpoint, and make the estimate too low. */
  for (guint64 margin = 0;; margin = 2 * margin + *count - number)
    {
      *time = margin <= number ? estimate_time (reader, range, number - margin) : range.from;
      if (!hec_events_count_before (reader, *time, count, error))
        return FALSE;
      if (*count <= number || *time == range.from)
        return TRUE;
    }
}
