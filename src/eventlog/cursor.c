#include "config.h"

#include "eventlog/cursor.h"

#include "eventlog/damage.h"

#include <glib/gi18n-lib.h>

/* An event this long after its block was closed is wrong, whatever its neighbours say. */
#define FAR_PAST_BLOCK (10 * HEC_SECOND)

#define CHECKPOINT_SPACING (32 << 10)

static goffset
get_offset (const HecCursor *self)
{
  return self->end_offset - (self->end - self->at);
}

/* Leaves the buffer aside, so that the next event takes the checked path. */
static void
set_offset (HecCursor *self, goffset offset)
{
  self->at = self->end = NULL;
  self->end_offset = offset;
}

void
hec_cursor_init_at (HecCursor *self,
                    const HecReader *reader,
                    const HecStream *stream,
                    HecCheckpoint from)
{
  *self = (HecCursor){
    .capability = stream->capability,
    .end_offset = from.offset,
    .previous = from.previous,
    .stream = stream,
    .slider = { reader->source, HEC_CURSOR_READ_SIZE },
    .block = from.block,
    .latest = from.latest,
  };
}

void
hec_cursor_init (HecCursor *self,
                 const HecReader *reader,
                 const HecStream *stream,
                 HecTime from,
                 gsize read_size)
{
  hec_cursor_init_at (self, reader, stream, hec_stream_find_checkpoint (stream, from));
  if (read_size > 0)
    self->slider.read_size = read_size;
}

void
hec_cursor_init_indexing (HecCursor *self,
                          const HecReader *reader,
                          HecStream *stream,
                          HecMonitor *monitor,
                          HecGapFunc on_gap,
                          gpointer user_data)
{
  hec_cursor_init_at (self, reader, stream, stream->indexed);
  self->index = stream;
  self->monitor = monitor;
  hec_cursor_watch_gaps (self, on_gap, user_data);
}

void
hec_cursor_watch_gaps (HecCursor *self, HecGapFunc on_gap, gpointer user_data)
{
  self->on_gap = on_gap;
  self->user_data = user_data;
}

static HecCheckpoint
get_checkpoint (const HecCursor *self)
{
  HecCheckpoint here = { self->block, get_offset (self), self->previous, self->latest };

  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    here.n_events += self->index->counts[kind];
  return here;
}

gboolean
hec_cursor_finish (HecCursor *self, GError **error)
{
  GError *cause = g_steal_pointer (&self->slider.error);

  if (self->index != NULL)
    self->index->indexed = get_checkpoint (self);
  hec_slider_clear (&self->slider);
  if (cause != NULL)
    g_propagate_error (error, cause);
  return cause == NULL;
}

static void
add_checkpoint (HecCursor *self)
{
  GArray *checkpoints = self->index->checkpoints;
  goffset last = checkpoints->len > 0
                     ? g_array_index (checkpoints, HecCheckpoint, checkpoints->len - 1).offset
                     : 0;

  if (get_offset (self) - last < CHECKPOINT_SPACING)
    return;

  HecCheckpoint here = get_checkpoint (self);

  g_array_append_val (checkpoints, here);
  if (self->slider.error == NULL)
    hec_monitor_report (self->monitor, 0, 0, &self->slider.error);
}

static void
report_gap (HecCursor *self, HecTime from)
{
  from = MAX (from, 0);
  if (self->index != NULL)
    {
      self->index->lost_from = MIN (self->index->lost_from, from);
      hec_stream_note_change (self->index, from);
    }
  if (self->on_gap != NULL)
    self->on_gap (from, self->user_data);
}

void
hec_cursor_note_loss (HecCursor *self, HecTime from)
{
  report_gap (self, from);
  set_offset (self, get_offset (self));
}

/* A short flush interval makes blocks of a few events, of which one read should take many. */
static void
plan_reading (HecCursor *self, const HecBlock *block)
{
  const HecBlock *last = hec_stream_last_block (self->stream);
  goffset limit = block->start + (goffset) self->slider.read_size;

  while (block < last && block[1].start - block->end < HEC_SMALL_GAP && block[1].end <= limit)
    block++;
  self->slider.read_ahead = block->end;
}

static void
enter_block (HecCursor *self, const HecBlock *block)
{
  const HecBlock *before = self->block > 0 ? block - 1 : NULL;

  if (block->end > self->slider.read_ahead)
    plan_reading (self, block);
  if (before != NULL && before->cut)
    report_gap (self, self->latest);
  else if (block->after_gap)
    report_gap (self, before != NULL ? MAX (before->closed, self->latest) : 0);

  set_offset (self, block->start);

  /* Never 0, so that a run of zeros is a step back. */
  self->previous = MAX (block->opened != HEC_NONE ? block->opened : self->latest, 1);
}

/* Returns: the time of the next event that is stamped as it is written, or HEC_NONE */
static HecTime
peek_time (HecCursor *self, const HecBlock *block, goffset offset)
{
  HecFrame next = hec_frame_at (&self->slider, block->header, offset, block->end);

  if (next.type == HEC_FRAME_EVENT && next.kind == HEC_EVENT_GC_END)
    next = hec_frame_at (&self->slider, block->header, offset + (goffset) next.size, block->end);
  return next.type == HEC_FRAME_EVENT && next.time < HEC_PLAUSIBLE_TIME ? (HecTime) next.time
                                                                        : HEC_NONE;
}

static gboolean
is_in_step (const HecCursor *self, const HecFrame *frame)
{
  return frame->time - (guint64) (self->previous - HEC_TOLERATED_DISORDER) <=
         HEC_TOLERATED_DISORDER + HEC_CURSOR_TRUSTED_STEP;
}

/* A time is only called wild on the evidence of the events on both sides of it, or of its block. */
static gboolean
is_wild (HecCursor *self, const HecBlock *block, const HecFrame *frame, goffset offset)
{
  HecTime time = (HecTime) frame->time, next;

  if (frame->time >= HEC_PLAUSIBLE_TIME)
    return TRUE;
  if (is_in_step (self, frame))
    return FALSE;
  if (block->salvaged && block->closed == HEC_NONE && time > hec_horizon_after (self->previous))
    return TRUE;
  if (block->closed > block->opened && block->closed >= self->previous &&
      time > block->closed + FAR_PAST_BLOCK)
    return TRUE;

  /* An event that did not fit was stamped before the write that made room for it. */
  if (offset == block->start && self->block > 0 && time >= self->latest && time < self->previous)
    return FALSE;

  /* These are stamped early on purpose, and events outside blocks in no order. */
  if (time < self->previous &&
      (frame->kind == HEC_EVENT_GC_END || frame->kind == HEC_EVENT_CREATE_MACHINE ||
       self->capability == HEC_NONE))
    return FALSE;

  next = peek_time (self, block, offset + (goffset) frame->size);
  if (next == HEC_NONE && block->closed > self->previous)
    next = block->closed;
  if (next < self->previous)
    return FALSE;
  return time < self->previous || time > next + HEC_CURSOR_TRUSTED_STEP;
}

static void
report_time (HecCursor *self, const HecEvent *event, gboolean wild, gboolean first_in_block)
{
  if (wild && self->index->first_time == HEC_NONE)
    hec_problems_add (self->index->problems, HEC_PROBLEM_TIMESTAMP, event->offset,
                      _ ("The event at byte %lu has an impossible time. Times must count from the "
                         "start of the run, not from 1970, and stay under 18 years."),
                      (gulong) event->offset);
  else if (wild)
    hec_problems_add (self->index->problems, HEC_PROBLEM_TIMESTAMP, event->offset,
                      _ ("The event at byte %lu has an impossible time, and was given that of the "
                         "one before it."),
                      (gulong) event->offset);
  else if (self->capability != HEC_NONE &&
           event->time < (first_in_block ? self->latest : self->previous) - HEC_SECOND / 10 &&
           event->kind != HEC_EVENT_GC_END)
    hec_problems_add (self->index->problems, HEC_PROBLEM_TIMESTAMP, event->offset,
                      _ ("The clock goes back at byte %lu. If the file holds two runs, only the "
                         "first is shown as it was."),
                      (gulong) event->offset);
}

/* Every event that is earlier than the one before it, or follows a gap, comes this way. */
static void
note_time (HecCursor *self, HecTime time, HecEventKind kind)
{
  HecStream *index = self->index;

  index->goes_back |= time < self->latest && kind != HEC_EVENT_GC_END;
  if (index->first_time == HEC_NONE || time < index->first_time)
    index->first_time = time;
  hec_stream_note_change (index, time);
  if (index->lost_from != HEC_TIME_MAX)
    hec_range_set_add (index->gaps, (HecRange){ MAX (index->lost_from, self->latest), time });
  index->lost_from = HEC_TIME_MAX;
}

static gboolean
take_event (HecCursor *self, const HecBlock *block, HecFrame frame, HecEvent *event)
{
  goffset offset = get_offset (self), buffered;
  gboolean wild = is_wild (self, block, &frame, offset);
  HecTime time = wild ? self->previous : (HecTime) frame.time;
  const guint8 *data = hec_slider_get (&self->slider, offset, frame.size, block->end);

  if (data == NULL)
    return FALSE;
  *event = (HecEvent){ time,
                       offset,
                       data + frame.size - frame.payload_size,
                       block->header,
                       frame.payload_size,
                       self->capability,
                       frame.id,
                       frame.kind };
  if (self->index != NULL)
    {
      report_time (self, event, wild, offset == block->start);
      note_time (self, time, frame.kind);
    }

  buffered = MIN (self->slider.offset + (goffset) self->slider.size, block->end);
  self->at = data + frame.size;
  self->end = data + (buffered - offset);
  self->end_offset = buffered;
  self->header = block->header;
  self->rules = block->header->rules;
  self->usual_sizes = block->header->usual_sizes;
  if (frame.kind != HEC_EVENT_GC_END || time > self->previous)
    self->previous = MAX (time, 1);
  self->latest = MAX (self->latest, time);
  return TRUE;
}

/* Returns: the times that the block's next event can have */
static HecRange
find_window (const HecCursor *self, const HecBlock *block)
{
  return (HecRange){ self->previous - HEC_TOLERATED_DISORDER,
                     block->closed >= self->previous ? block->closed + HEC_TOLERATED_DISORDER
                                                     : hec_horizon_after (self->previous) };
}

/* Returns: whether what is at @offset could follow an event at @time */
static gboolean
can_follow (HecCursor *self, const HecBlock *block, goffset offset, HecTime time)
{
  HecFrame next = hec_frame_at (&self->slider, block->header, offset, block->end);
  HecTime bound = block->salvaged || block->cut || block->closed != HEC_NONE
                      ? MAX (block->closed, hec_horizon_after (time))
                      : HEC_TIME_MAX;

  if (offset == block->end || (next.type == HEC_FRAME_INCOMPLETE && block->unfinished))
    return !block->cut;

  return next.type == HEC_FRAME_END_MARKER ||
         (next.type == HEC_FRAME_EVENT && next.time <= (guint64) bound);
}

/* Bytes with a known id and an odd time are either an event whose time is damaged, or no event at
 * all. What follows them tells which. */
static gboolean
is_torn (HecCursor *self, const HecBlock *block, const HecFrame *frame, goffset offset)
{
  goffset end = offset + (goffset) frame->size;
  gboolean has_bounds = block->closed > block->opened && block->opened != HEC_NONE;
  HecTime time = (HecTime) frame->time;

  if (is_in_step (self, frame))
    return FALSE;

  if (!is_wild (self, block, frame, offset))
    return !(has_bounds && time >= self->previous && time <= block->closed) &&
           !can_follow (self, block, end, MAX (time, self->previous));

  /* If no time so far is sound, they may all count from 1970. */
  if (!has_bounds && self->latest <= 1)
    return FALSE;

  /* It is whole if sound events go on from its end, and from nowhere within it. */
  goffset resumed = hec_find_event_run (&self->slider, block->header, offset + 1, end + 1,
                                        block->end, find_window (self, block));
  HecFrame next = hec_frame_at (&self->slider, block->header, end, block->end);

  if (resumed <= end || next.type != HEC_FRAME_EVENT)
    return resumed < end || !can_follow (self, block, end, self->previous);

  return !is_in_step (self, &next);
}

/* With no event after it yet, one that is out of step is believed only if its block agrees. */
static gboolean
is_in_doubt (HecCursor *self, const HecBlock *block, const HecFrame *frame, goffset offset)
{
  HecTime time = (HecTime) frame->time;

  if (frame->type != HEC_FRAME_EVENT || is_wild (self, block, frame, offset) ||
      is_torn (self, block, frame, offset))
    return TRUE;
  return !is_in_step (self, frame) && block->closed != HEC_NONE &&
         (time < block->opened || time > block->closed) &&
         peek_time (self, block, offset + (goffset) frame->size) == HEC_NONE;
}

/* Notes the damage at the cursor, so that it is searched through only once. */
static void
record_damage (HecCursor *self, HecFrameType found)
{
  HecBlock *block = hec_stream_block (self->index, self->block);
  HecRange window = find_window (self, block);

  /* The event before may be the torn one, with a time that is believable but too late. */
  if (block->opened != HEC_NONE)
    window.from = MIN (window.from, block->opened);

  HecSkip skip = { get_offset (self),
                   hec_find_event_run (&self->slider, block->header, get_offset (self) + 1,
                                       block->end, block->end, window) };

  if (self->slider.error != NULL)
    return;

  hec_damage_report_skip (self->index->problems, found, skip.from, skip.to);
  if (skip.to < block->end)
    {
      g_array_append_val (self->index->skips, skip);
    }
  else
    {
      block->end = skip.from;
      block->cut = TRUE;
    }
}

/* Returns: whether the cursor was at recorded damage, and is now past it */
static gboolean
step_over_damage (HecCursor *self)
{
  const GArray *skips = self->stream->skips;
  gsize index = HEC_ARRAY_COUNT_BEFORE (skips, HecSkip, from, get_offset (self));

  if (index == skips->len || g_array_index (skips, HecSkip, index).from != get_offset (self))
    return FALSE;

  report_gap (self, self->latest);
  set_offset (self, g_array_index (skips, HecSkip, index).to);
  return TRUE;
}

/* Returns: whether the current block has another event */
static gboolean
next_in_block (HecCursor *self, HecEvent *event)
{
  const HecBlock *block = hec_stream_block (self->stream, self->block);
  goffset offset;
  HecFrame frame;

  if (get_offset (self) < block->start)
    enter_block (self, block);
  else if (get_offset (self) > block->start && self->previous > 1)
    self->latest = MAX (self->latest, self->previous);

  step_over_damage (self);
  offset = get_offset (self);
  set_offset (self, offset);
  if (offset >= block->end)
    return FALSE;
  if (self->index != NULL)
    add_checkpoint (self);

  frame = hec_frame_at (&self->slider, block->header, offset, block->end);
  if (self->index != NULL && block->unfinished && is_in_doubt (self, block, &frame, offset))
    {
      hec_stream_block (self->index, self->block)->end = offset;
      return FALSE;
    }
  if (frame.type == HEC_FRAME_EVENT &&
      (self->index == NULL || !is_torn (self, block, &frame, offset)))
    return take_event (self, block, frame, event);
  if (self->index == NULL || (frame.type == HEC_FRAME_END_MARKER && offset + 2 == block->end))
    return FALSE;

  record_damage (self, frame.type);
  if (!step_over_damage (self))
    return FALSE;

  frame = hec_frame_at (&self->slider, block->header, get_offset (self), block->end);
  return take_event (self, block, frame, event);
}

gboolean
hec_cursor_next_checked (HecCursor *self, HecEvent *event)
{
  guint n_blocks = self->stream->blocks->len;

  while (self->block < n_blocks && self->slider.error == NULL)
    {
      if (next_in_block (self, event))
        return TRUE;

      /* It stays in the last block, which may yet grow. */
      if (self->block + 1 == n_blocks)
        break;
      self->block++;
    }
  return FALSE;
}
