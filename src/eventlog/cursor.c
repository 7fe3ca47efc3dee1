#include "config.h"

#include "eventlog/cursor.h"

#include "eventlog/damage.h"

#include <glib/gi18n-lib.h>

/* Runtimes read the clock a little before they write some events. */
#define TOLERATED_DISORDER HEC_MS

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

static void
start (HecCursor *self, const HecReader *reader, const HecStream *stream, HecCheckpoint from)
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
  start (self, reader, stream, hec_stream_find_checkpoint (stream, from));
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
  start (self, reader, stream, stream->indexed);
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
  return (HecCheckpoint){ self->block, get_offset (self), self->previous, self->latest };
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
  HecCheckpoint here = get_checkpoint (self);
  goffset last = checkpoints->len > 0
                     ? g_array_index (checkpoints, HecCheckpoint, checkpoints->len - 1).offset
                     : 0;

  if (here.offset - last < CHECKPOINT_SPACING)
    return;
  g_array_append_val (checkpoints, here);
  if (self->slider.error == NULL)
    hec_monitor_report (self->monitor, 0, 0, &self->slider.error);
}

static void
report_gap (HecCursor *self, HecTime from)
{
  if (self->on_gap != NULL)
    self->on_gap (MAX (from, 0), self->user_data);
}

static void
enter_block (HecCursor *self, const HecBlock *block)
{
  const HecBlock *before = self->block > 0 ? block - 1 : NULL;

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

/* A time is only called wild on the evidence of the events on both sides of it, or of its block. */
static gboolean
is_wild (HecCursor *self, const HecBlock *block, const HecFrame *frame, goffset offset)
{
  HecTime time = (HecTime) frame->time, next;

  if (frame->time >= HEC_PLAUSIBLE_TIME)
    return TRUE;
  if (time >= self->previous - TOLERATED_DISORDER &&
      time <= self->previous + HEC_CURSOR_TRUSTED_STEP)
    return FALSE;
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

  if (self->index->first_time == HEC_NONE || event->time < self->index->first_time)
    self->index->first_time = event->time;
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
    report_time (self, event, wild, offset == block->start);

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

/* The block is shortened, so that the damage is met only once. */
static void
cut_block (HecCursor *self, HecFrameType found)
{
  HecBlock *block = hec_stream_block (self->index, self->block);

  hec_damage_report_skip (self->index->problems, found, get_offset (self), block->end);
  block->end = get_offset (self);
  block->cut = TRUE;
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

  offset = get_offset (self);
  set_offset (self, offset);
  if (offset >= block->end)
    return FALSE;
  if (self->index != NULL)
    add_checkpoint (self);

  frame = hec_frame_at (&self->slider, block->header, offset, block->end);
  if (frame.type == HEC_FRAME_EVENT)
    return take_event (self, block, frame, event);
  if (self->index != NULL && self->slider.error == NULL &&
      !(frame.type == HEC_FRAME_END_MARKER && offset + 2 == block->end))
    cut_block (self, frame.type);
  return FALSE;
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
