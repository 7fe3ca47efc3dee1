/* Finds which bytes of a log belong to which capability, so that each can be decoded by itself.
 *
 * A log is a row of blocks, each of which begins with a marker that gives its capability and size.
 * The scanner is always doing one of three things:
 *
 * - It hops from one marker to the next, reading only a few bytes of each block. A hop is only
 *   taken if it lands on something that can follow a block. A healthy log needs nothing else.
 * - It walks a block event by event, if the hop would not land well. That finds the real end,
 *   whether the size is wrong, the block is damaged, or the file stops inside it.
 * - It searches, from anything that is no event, for the next marker. If it is known whose the
 *   bytes before that are, it also takes up the next run of well-formed events among them.
 *
 * For example, the marker at byte 1000 says 500 bytes, but 30 of them were never written. The hop
 * to 1500 lands within the next block, so the scanner walks. It meets a torn event at 1200, and
 * searches. It finds sound events from 1207 on, which become a second block of the same capability,
 * and walks those to the marker at 1470. From there it hops again. Seven bytes are lost.
 *
 * Damage that leaves a block's size right is hopped over, and is found later by the cursor.
 *
 * The scanner can stop at any byte and go on when the file has grown. Nothing that it or a cursor
 * decides is ever taken back, so while more bytes are expected, both put off what those could
 * change. A half-written block is neither hopped nor walked, but lent to the cursor, which reads it
 * up to the first thing that is in doubt. */

#include "config.h"

#include "eventlog/scanner.h"

#include "base/input-limits.h"
#include "eventlog/damage.h"
#include "eventlog/marker.h"

#include <glib/gi18n-lib.h>

#define HOP_READ_SIZE 128
#define SMALL_HOP_READ_SIZE (16 << 10) /* After one small block, more are likely. */
#define WALK_READ_SIZE (64 << 10)
#define FIRST_HEADER_GUESS (16 << 10)

/* What a killed run can lose of each capability's events. */
#define RUNTIME_BUFFER_SIZE (2 << 20)

/* A block that says it is longer than this is not waited for, since its size may be the damage. */
#define LONGEST_AWAITED_BLOCK (2 * RUNTIME_BUFFER_SIZE)

/* No step of a search looks further than one read, and a run of the longest events after it. */
#define SEARCH_REACH (5 * WALK_READ_SIZE)

/* Between two blocks of a capability there is only the time taken to write the first. */
#define LONGEST_FLUSH (10 * HEC_MS)

typedef enum
{
  STEP_GO_ON,
  STEP_NEED_BYTES,
  STEP_FAILED,
} Step;

struct HecScanner
{
  HecReader *reader;
  const HecHeader *header;
  HecSlider slider;
  goffset offset;
  GArray *problems;
  guint restart_break; /* The number of breaks up to the last restart. */
  guint n_used_capabilities;
  HecTime latest_close; /* Of any block so far. */
  goffset later_block;  /* The last that was found by looking ahead, or 0. */
  gboolean expects_more;

  /* While walking. */
  HecStream *stream;
  goffset marker_offset; /* HEC_NONE for events that are in no block. */
  goffset stated_end;

  /* While searching. */
  goffset lost_from; /* or HEC_NONE */
  HecFrameType lost_to;
  HecStream *heir; /* nullable: the stream whose events may yet be found, before @stated_end */

  /* The runtime has said that it has one capability, so there is no doubt whose an event is. */
  gboolean is_nonthreaded;
};

static goffset
source_size (const HecScanner *self)
{
  return self->reader->source->size;
}

/* Returns: whether the bytes up to @end have not all come, but will */
static gboolean
awaits (const HecScanner *self, goffset end)
{
  return self->expects_more && end > source_size (self);
}

static HecHeader *
parse_header (HecScanner *self, GError **error)
{
  for (gsize guess = FIRST_HEADER_GUESS;; guess *= 4)
    {
      gsize size = MIN (guess, (gsize) (source_size (self) - self->offset));
      const guint8 *data = hec_slider_get (&self->slider, self->offset, size, source_size (self));
      g_autoptr (GError) cause = NULL;
      HecHeader *header;

      if (self->slider.error != NULL)
        {
          g_propagate_error (error, g_error_copy (self->slider.error));
          return NULL;
        }
      header = hec_header_parse (data, size, &cause);
      if (header != NULL)
        return header;

      if (size < guess || !g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
        {
          if (self->header == NULL)
            hec_damage_explain_file (data, size, &cause);
          g_propagate_error (error, g_steal_pointer (&cause));
          return NULL;
        }
      if (guess >= HEC_MAX_HEADER_SIZE)
        {
          g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
                       _ ("Its header is damaged, or larger than the limit of %d MiB"),
                       HEC_MAX_HEADER_SIZE >> 20);
          return NULL;
        }
    }
}

static gboolean
headers_equal (gconstpointer a, gconstpointer b)
{
  return g_bytes_equal (((const HecHeader *) a)->bytes, ((const HecHeader *) b)->bytes);
}

/* Takes @header. */
static gboolean
use_header (HecScanner *self, HecHeader *header, GError **error)
{
  GPtrArray *headers = self->reader->headers;
  guint index = headers->len;

  self->offset += (goffset) g_bytes_get_size (header->bytes);
  if (g_ptr_array_find_with_equal_func (headers, header, headers_equal, &index))
    hec_header_free (header);
  else
    g_ptr_array_add (headers, header);
  self->header = g_ptr_array_index (headers, index);

  if (headers->len <= HEC_MAX_HEADERS)
    return TRUE;
  g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
               _ ("It has more different headers than the limit of %d"), HEC_MAX_HEADERS);
  return FALSE;
}

static Step
lose_place (HecScanner *self, HecFrameType found)
{
  self->lost_from = self->offset++;
  self->lost_to = found;
  self->heir = NULL;
  return STEP_GO_ON;
}

static Step
restart (HecScanner *self, GError **error)
{
  g_autoptr (GError) cause = NULL;
  HecHeader *header = parse_header (self, &cause);

  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    {
      self->reader->complete = FALSE;
      return STEP_NEED_BYTES;
    }
  if (header == NULL)
    return lose_place (self, HEC_FRAME_GARBAGE);

  self->reader->complete = FALSE;
  self->restart_break = ++self->reader->n_breaks;
  self->is_nonthreaded = FALSE;
  return use_header (self, header, error) ? STEP_GO_ON : STEP_FAILED;
}

static gboolean
is_after_gap (const HecScanner *self, const HecStream *stream, const HecBlockMarker *marker)
{
  const HecBlock *last = hec_stream_last_block (stream);
  HecTime gap = marker->opened - (last != NULL ? last->closed : 0);

  if (stream->n_breaks == self->reader->n_breaks)
    return FALSE;
  return stream->n_breaks < self->restart_break ||
         gap > MIN (LONGEST_FLUSH, (marker->closed - marker->opened) / 2);
}

static void
begin_block (HecScanner *self, const HecBlockMarker *marker)
{
  GPtrArray *streams = self->reader->streams;
  HecBlock block = { self->offset, self->offset, marker->opened, marker->closed, self->header };

  while (hec_reader_stream (self->reader, marker->capability) == NULL)
    g_ptr_array_add (streams, hec_stream_new ((gint) streams->len - 1));

  self->stream = hec_reader_stream (self->reader, marker->capability);
  self->n_used_capabilities += self->stream->blocks->len == 0;
  self->latest_close = MAX (self->latest_close, marker->closed);
  block.after_gap = is_after_gap (self, self->stream, marker);
  g_array_append_val (self->stream->blocks, block);
  self->stream->n_breaks = self->reader->n_breaks;
  self->reader->complete = FALSE;
}

static gboolean
ends_in_end_marker (HecScanner *self)
{
  goffset last = self->stated_end - 2;

  return last >= self->offset &&
         hec_frame_at (&self->slider, self->header, last, self->stated_end).type ==
             HEC_FRAME_END_MARKER;
}

/* One such block among few capabilities is more likely damage than a machine so large. */
static Step
pass_limit (HecScanner *self, GError **error)
{
  if (self->n_used_capabilities > HEC_MAX_CAPABILITIES / 2)
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
                   _ ("It has more capabilities than the limit of %d"), HEC_MAX_CAPABILITIES);
      return STEP_FAILED;
    }
  hec_problems_add (
      self->problems, HEC_PROBLEM_LIMIT, self->offset,
      _ ("The block at byte %lu names a capability past the limit of %d, and was left out."),
      (gulong) self->offset, HEC_MAX_CAPABILITIES);
  return lose_place (self, HEC_FRAME_BLOCK_MARKER);
}

/* From GHC 9.2, a log begins with a small block that names the runtime. It is read again for as
 * long as it is half written. */
static void
note_runtime (HecScanner *self)
{
  const gsize name_at = 4;
  HecFrame frame = { .size = 0 };

  if (self->n_used_capabilities > 1 || self->stream->capability != HEC_NONE ||
      self->stream->blocks->len > 1)
    return;

  for (goffset at = self->offset; at < MIN (self->stated_end, self->offset + WALK_READ_SIZE);
       at += (goffset) frame.size)
    {
      frame = hec_frame_at (&self->slider, self->header, at, source_size (self));
      if (frame.type != HEC_FRAME_EVENT)
        return;

      if (frame.kind == HEC_EVENT_RTS_IDENTIFIER)
        {
          g_autofree char *name =
              g_strndup ((const char *) frame.payload + name_at, frame.payload_size - name_at);

          self->is_nonthreaded = g_str_has_prefix (name, "GHC-") && strstr (name, "_thr") == NULL;
        }
    }
}

/* Returns: whether it takes more bytes to tell if the block ends where it says */
static gboolean
awaits_block_end (HecScanner *self)
{
  if (awaits (self, self->stated_end))
    return self->stated_end - hec_stream_last_block (self->stream)->start <= LONGEST_AWAITED_BLOCK;
  return self->expects_more && !ends_in_end_marker (self) &&
         hec_frame_at (&self->slider, self->header, self->stated_end, source_size (self)).type ==
             HEC_FRAME_INCOMPLETE;
}

static Step
try_hop (HecScanner *self)
{
  HecBlock *block = hec_stream_last_block (self->stream);

  if (self->marker_offset == HEC_NONE || self->stated_end < self->offset)
    return STEP_GO_ON;
  note_runtime (self);

  self->slider.read_size =
      self->stated_end - self->offset < HEC_SMALL_GAP ? SMALL_HOP_READ_SIZE : HOP_READ_SIZE;
  if (hec_is_block_end (&self->slider, self->header, self->stated_end))
    {
      /* GHC 9.2 and later count the end marker in the last block. */
      self->reader->complete = ends_in_end_marker (self);
      self->offset = block->end = self->stated_end;
      self->stream = NULL;
    }
  else if (awaits_block_end (self))
    {
      block->end = MIN (self->stated_end, source_size (self));
      return STEP_NEED_BYTES;
    }
  return STEP_GO_ON;
}

/* A log that has been rewritten may hold several runtimes. */
static gboolean
has_one_capability (const HecScanner *self)
{
  return self->is_nonthreaded && self->reader->streams->len <= 2 &&
         hec_header_find_type (self->header, HEC_OWN_ID (HEC_EVENT_EXCERPT)) == NULL;
}

/* A marker whose times are wrong too is not believed to name a new capability. */
static gboolean
names_false_capability (const HecScanner *self, const HecBlockMarker *marker)
{
  return marker->capability > 0 && hec_reader_stream (self->reader, marker->capability) == NULL &&
         (has_one_capability (self) ||
          (marker->closed == HEC_NONE && self->reader->n_breaks > self->restart_break));
}

static Step
enter_block (HecScanner *self, const HecFrame *frame, GError **error)
{
  HecBlockMarker marker = hec_block_marker_read (frame);
  HecFrameType next = hec_frame_at (&self->slider, self->header,
                                    self->offset + (goffset) frame->size, source_size (self))
                          .type;

  /* GHC 9.0 leaves a stray marker before a restart, which is known by the header after it. */
  if (next == HEC_FRAME_INCOMPLETE && self->reader->complete && self->expects_more)
    return STEP_NEED_BYTES;
  if (next == HEC_FRAME_HEADER && marker.size <= frame->size && self->reader->complete)
    {
      self->offset += (goffset) frame->size;
      return STEP_GO_ON;
    }
  if (names_false_capability (self, &marker))
    return lose_place (self, HEC_FRAME_GARBAGE);
  if (marker.capability >= HEC_MAX_CAPABILITIES)
    return pass_limit (self, error);

  self->marker_offset = self->offset;
  self->stated_end = self->offset + marker.size;
  self->offset += (goffset) frame->size;
  begin_block (self, &marker);
  return try_hop (self);
}

static gboolean
needs_capability (HecEventKind kind)
{
  return kind == HEC_EVENT_CREATE_THREAD || kind == HEC_EVENT_RUN_THREAD ||
         kind == HEC_EVENT_STOP_THREAD || kind == HEC_EVENT_GC_START || kind == HEC_EVENT_GC_END;
}

static void
leave_block (HecScanner *self, const HecFrame *next)
{
  gboolean whole = self->marker_offset == HEC_NONE || self->offset == self->stated_end ||
                   (next->type == HEC_FRAME_END_MARKER && self->offset + 2 == self->stated_end);

  if ((!whole || hec_stream_last_block (self->stream)->salvaged) &&
      (next->type == HEC_FRAME_GARBAGE || next->type == HEC_FRAME_ZEROS))
    hec_stream_last_block (self->stream)->cut = TRUE;
  else if (!whole)
    hec_problems_add (self->problems, HEC_PROBLEM_BLOCK_SIZE, self->marker_offset,
                      _ ("The block at byte %lu is not of the size that it states."),
                      (gulong) self->marker_offset);
  self->stream = NULL;
}

static gboolean
has_later_block (HecScanner *self)
{
  goffset offset = self->offset + 1, before = self->offset;

  while (self->later_block <= self->offset && offset > before)
    {
      before = offset;
      if (hec_find_section_start (&self->slider, self->header, &offset))
        self->later_block = offset;
    }
  return self->later_block > self->offset;
}

static HecFrame
look (HecScanner *self)
{
  HecFrame frame = hec_frame_at (&self->slider, self->header, self->offset, source_size (self));

  /* An event that seems to run past the end of the file may only have a damaged length. */
  if (frame.type == HEC_FRAME_INCOMPLETE && !self->expects_more && has_later_block (self))
    frame.type = HEC_FRAME_GARBAGE;
  return frame;
}

static Step
walk (HecScanner *self)
{
  HecFrame frame;

  self->slider.read_size = WALK_READ_SIZE;
  frame = look (self);
  if (frame.type == HEC_FRAME_INCOMPLETE)
    return STEP_NEED_BYTES;
  if (frame.type == HEC_FRAME_END_MARKER && self->offset != self->stated_end &&
      self->offset + 2 != self->stated_end &&
      !hec_is_block_end (&self->slider, self->header, self->offset))
    {
      /* The header of a restart may be only half written. */
      if (awaits (self, self->offset + 2 + HEC_BLOCK_MARKER_SIZE))
        return STEP_NEED_BYTES;
      frame.type = HEC_FRAME_GARBAGE;
    }

  if (frame.type == HEC_FRAME_EVENT &&
      (self->offset != self->stated_end || needs_capability (frame.kind)))
    {
      self->offset += (goffset) frame.size;
      hec_stream_last_block (self->stream)->end = self->offset;
      return STEP_GO_ON;
    }
  HecStream *stream = self->stream;

  leave_block (self, &frame);
  if (frame.type != HEC_FRAME_GARBAGE && frame.type != HEC_FRAME_ZEROS)
    return STEP_GO_ON;

  lose_place (self, frame.type);
  if (hec_stream_last_block (stream)->closed != HEC_NONE)
    self->heir = stream;
  return STEP_GO_ON;
}

static void
report_lost (const HecScanner *self, GArray *problems, goffset resumed)
{
  if (self->lost_to != HEC_FRAME_BLOCK_MARKER)
    hec_damage_report_skip (problems, self->lost_to, self->lost_from, resumed);
}

/* Returns: (nullable): the stream of events that are found after damage, with a marker for them */
static HecStream *
find_heir (const HecScanner *self, HecBlockMarker *marker)
{
  gboolean is_within_block = self->heir != NULL && self->offset < self->stated_end;
  HecStream *heir = is_within_block             ? self->heir
                    : has_one_capability (self) ? hec_reader_stream (self->reader, 0)
                                                : NULL;

  if (heir != NULL && heir->blocks->len == 0)
    return NULL;
  if (heir != NULL)
    *marker = (HecBlockMarker){ 0, HEC_NONE,
                                is_within_block ? hec_stream_last_block (heir)->closed : HEC_NONE,
                                heir->capability };

  return heir;
}

/* Returns: whether a run of events begins before @until, having begun a block there if so */
static gboolean
salvage (HecScanner *self, goffset until)
{
  HecBlockMarker marker;
  HecStream *heir = find_heir (self, &marker);

  if (heir == NULL)
    return FALSE;

  gboolean has_bounds = marker.closed != HEC_NONE;
  HecRange window = { hec_stream_last_block (heir)->opened,
                      has_bounds ? marker.closed : hec_horizon_after (self->latest_close) };

  until = has_bounds ? MIN (until, self->stated_end) : until;
  goffset start = hec_find_event_run (&self->slider, self->header, self->offset, until,
                                      source_size (self), window);

  if (start >= until)
    return FALSE;

  hec_stream_last_block (heir)->cut = TRUE;
  self->offset = start;
  self->marker_offset = HEC_NONE;
  self->stated_end = has_bounds ? self->stated_end : HEC_NONE;
  begin_block (self, &marker);
  hec_stream_last_block (heir)->salvaged = TRUE;
  return TRUE;
}

static Step
search (HecScanner *self)
{
  goffset before = self->offset, section = self->offset;

  if (awaits (self, self->offset + SEARCH_REACH) && !has_later_block (self))
    return STEP_NEED_BYTES;

  /* Damage is short as a rule, and each step looks through all that it reads. */
  self->slider.read_size = CLAMP (self->offset - self->lost_from, HOP_READ_SIZE, WALK_READ_SIZE);

  gboolean has_section = hec_find_section_start (&self->slider, self->header, &section);

  if (!salvage (self, section))
    {
      self->offset = section;
      if (!has_section)
        return self->offset > before ? STEP_GO_ON : STEP_NEED_BYTES;

      self->reader->n_breaks++;
    }

  report_lost (self, self->problems, self->offset);
  self->lost_from = HEC_NONE;
  return STEP_GO_ON;
}

static Step
step_between_blocks (HecScanner *self, GError **error)
{
  static const HecBlockMarker no_marker = { 0, HEC_NONE, HEC_NONE, HEC_NONE };
  HecFrame frame = look (self);

  switch (frame.type)
    {
    case HEC_FRAME_INCOMPLETE:
      return STEP_NEED_BYTES;
    case HEC_FRAME_BLOCK_MARKER:
      return enter_block (self, &frame, error);
    case HEC_FRAME_HEADER:
      return restart (self, error);
    case HEC_FRAME_END_MARKER:
      if (self->reader->complete ||
          hec_frame_at (&self->slider, self->header, self->offset + 2, source_size (self)).type ==
              HEC_FRAME_END_MARKER)
        return lose_place (self, HEC_FRAME_GARBAGE);
      self->reader->complete = TRUE;
      self->offset += 2;
      return STEP_GO_ON;
    case HEC_FRAME_EVENT:
      if (frame.time >= HEC_PLAUSIBLE_TIME)
        return lose_place (self, HEC_FRAME_GARBAGE);
      self->marker_offset = self->stated_end = HEC_NONE;
      begin_block (self, &no_marker);
      return STEP_GO_ON;
    default:
      return lose_place (self, frame.type);
    }
}

static gboolean
has_ended (HecScanner *self)
{
  goffset size = source_size (self);

  return hec_frame_at (&self->slider, self->header, size - 2, size).type == HEC_FRAME_END_MARKER;
}

/* Takes back the block that it had to stop in, if any. */
static Step
resume (HecScanner *self)
{
  /* The builder may have dropped a stream that only damage had named. */
  if (self->stream != NULL && !g_ptr_array_find (self->reader->streams, self->stream, NULL))
    self->stream = NULL;
  if (self->heir != NULL && !g_ptr_array_find (self->reader->streams, self->heir, NULL))
    self->heir = NULL;

  if (self->stream == NULL)
    return STEP_GO_ON;

  hec_stream_last_block (self->stream)->end = self->offset;
  hec_stream_last_block (self->stream)->unfinished = FALSE;
  return try_hop (self);
}

gboolean
hec_scanner_run (HecScanner *self, gboolean may_grow, HecMonitor *monitor, GError **error)
{
  self->expects_more = may_grow && !has_ended (self);

  Step step = resume (self);

  for (guint steps = 0; step == STEP_GO_ON && self->slider.error == NULL; steps++)
    {
      if (steps % 256 == 0 && !hec_monitor_report (monitor, 0, 0, error))
        return FALSE;
      if (self->reader->complete && self->reader->first_end == 0)
        self->reader->first_end = self->offset;

      if (self->lost_from != HEC_NONE)
        step = search (self);
      else if (self->stream != NULL)
        step = walk (self);
      else
        step = step_between_blocks (self, error);
    }

  if (self->stream != NULL)
    hec_stream_last_block (self->stream)->unfinished = self->expects_more;
  if (step == STEP_FAILED || self->slider.error == NULL)
    return step != STEP_FAILED;
  g_propagate_error (error, g_error_copy (self->slider.error));
  return FALSE;
}

gboolean
hec_scanner_is_inside (const HecScanner *self, const HecStream *stream)
{
  return self->stream == stream && hec_stream_last_block (stream)->end != self->stated_end;
}

void
hec_scanner_list_problems (const HecScanner *self, GArray *problems)
{
  gboolean any_blocks = self->n_used_capabilities > 0;

  hec_problems_add_all (problems, self->problems);
  if (self->lost_from != HEC_NONE)
    report_lost (self, problems, source_size (self));
  else if (self->reader->complete && self->offset < source_size (self))
    hec_damage_report_skip (problems, HEC_FRAME_GARBAGE, self->offset, source_size (self));
  else if (!self->reader->complete && any_blocks)
    hec_problems_add_loss (
        problems, HEC_PROBLEM_TRUNCATED, self->offset, RUNTIME_BUFFER_SIZE,
        _ ("The log is cut short at byte %lu: the program was killed or is still running, or the "
           "file was not copied whole. Events that were not written are missing."),
        (gulong) self->offset);
}

HecScanner *
hec_scanner_new (HecReader *reader, GError **error)
{
  HecScanner *self = g_new0 (HecScanner, 1);
  const guint8 *start;
  HecHeader *header;

  self->reader = reader;
  self->slider = (HecSlider){ reader->source, HOP_READ_SIZE };
  self->problems = hec_problems_new ();
  self->lost_from = HEC_NONE;

  /* The stray marker of a restart can even open a file. */
  start = hec_slider_get (&self->slider, 0, HEC_BLOCK_MARKER_SIZE, source_size (self));
  if (start != NULL && start[0] == 0 && start[1] == HEC_EVENT_BLOCK_MARKER &&
      source_size (self) > HEC_BLOCK_MARKER_SIZE)
    self->offset = HEC_BLOCK_MARKER_SIZE;

  header = parse_header (self, error);
  if (header != NULL && use_header (self, header, error))
    return self;
  hec_scanner_free (self);
  return NULL;
}

void
hec_scanner_free (HecScanner *self)
{
  hec_slider_clear (&self->slider);
  g_array_unref (self->problems);
  g_free (self);
}
