#include "config.h"

#include "import/ghc-2009.h"

#include "base/bytes.h"
#include "base/input-limits.h"
#include "eventlog/damage.h"
#include "eventlog/problems.h"
#include "import/translation.h"

#include <glib/gi18n-lib.h>

#define MAX_HEADER_SIZE 4096
#define READ_SIZE (256 << 10)
#define N_TYPES 16
#define CAPABILITY_SIZE 2
#define THREAD_SIZE 4
#define MAX_PAYLOAD_SIZE 32
#define LIKELY_CAPABILITIES 512 /* At most. It only sizes buffers. */
#define TRIAL_LENGTH 64         /* Events that are tried to find the width of thread ids. */
#define CHAIN_LENGTH 4          /* Events in a row that show damage to be over. */
#define CHECK_INTERVAL 4096     /* events */

/* Three days. An event that is read from the wrong place rarely seems earlier. */
#define LATEST_TIME ((guint64) 1 << 48)

/* The bytes that follow the thread id, or -1 where there is no thread. */
static const gint8 after_thread[N_TYPES] = { 0, 0, 2, 0, 2, 0, 2, -1, 2, -1, -1, -1, -1, 0, -1, 0 };

typedef struct
{
  HecSlider slider;
  goffset end;
  gint sizes[N_TYPES]; /* Of payloads as they were written, or 0 for a type that is not. */
  gboolean is_wide;    /* Thread ids have 64 bits. */
} Input;

HecHeader *
hec_ghc_2009_read_header (HecSource *source)
{
  g_autoptr (HecHeader) header = NULL;
  guint8 data[MAX_HEADER_SIZE];
  gsize size = MIN (source->size, MAX_HEADER_SIZE);
  const HecEventType *gc_start;

  if (hec_source_read (source, 0, data, size, NULL))
    header = hec_header_parse (data, size, NULL);
  if (header == NULL || hec_header_find_type (header, HEC_EVENT_BLOCK_MARKER) != NULL)
    return NULL;
  gc_start = hec_header_find_type (header, HEC_EVENT_GC_START);
  return gc_start != NULL && gc_start->size == CAPABILITY_SIZE ? g_steal_pointer (&header) : NULL;
}

static gint
get_modern_size (guint id)
{
  return after_thread[id] >= 0 ? THREAD_SIZE + after_thread[id] : 0;
}

/* The declared sizes are no guide: most of these logs declare wide ids and write narrow ones. */
static void
set_width (Input *self, const HecHeader *header, gboolean is_wide)
{
  self->is_wide = is_wide;
  for (guint id = 0; id < N_TYPES; id++)
    {
      const HecEventType *type = hec_header_find_type (header, id);

      if (type == NULL || type->size < CAPABILITY_SIZE || type->size > MAX_PAYLOAD_SIZE)
        self->sizes[id] = 0;
      else if (after_thread[id] < 0)
        self->sizes[id] = type->size;
      else
        self->sizes[id] = CAPABILITY_SIZE + get_modern_size (id) + (is_wide ? THREAD_SIZE : 0);
    }
}

static HecFrame
frame_at (Input *self, goffset offset)
{
  static const guint8 zeros[HEC_EVENT_HEAD_SIZE];
  const guint8 *data = hec_slider_get (&self->slider, offset, sizeof (guint16), self->end);
  HecFrame frame = { HEC_FRAME_INCOMPLETE };

  if (data == NULL)
    return frame;
  frame.id = hec_read_u16 (data);
  if (frame.id == HEC_END_MARKER && offset + (goffset) sizeof (guint16) == self->end)
    return (HecFrame){ HEC_FRAME_END_MARKER };
  if (frame.id >= N_TYPES || self->sizes[frame.id] == 0)
    return (HecFrame){ HEC_FRAME_GARBAGE };

  frame.size = HEC_EVENT_HEAD_SIZE + self->sizes[frame.id];
  data = hec_slider_get (&self->slider, offset, frame.size, self->end);
  if (data == NULL)
    return frame;
  if (memcmp (data, zeros, sizeof zeros) == 0 &&
      hec_read_u32 (data + HEC_EVENT_HEAD_SIZE + CAPABILITY_SIZE) == 0)
    return (HecFrame){ HEC_FRAME_ZEROS };

  frame.time = hec_read_u64 (data + sizeof (guint16));
  frame.payload = data + HEC_EVENT_HEAD_SIZE;
  frame.type = frame.time < LATEST_TIME && hec_read_u16 (frame.payload) < HEC_MAX_CAPABILITIES
                   ? HEC_FRAME_EVENT
                   : HEC_FRAME_GARBAGE;
  return frame;
}

/* Returns: how many events lie in a row from @offset, or @enough if the log ends after fewer */
static guint
count_events (Input *self, goffset offset, guint enough)
{
  for (guint n = 0; n < enough; n++)
    {
      HecFrame frame = frame_at (self, offset);

      if (frame.type != HEC_FRAME_EVENT)
        return frame.type == HEC_FRAME_END_MARKER ? enough : n;
      offset += (goffset) frame.size;
    }
  return enough;
}

static void
choose_width (Input *self, const HecHeader *header, goffset offset)
{
  guint n_wide;

  set_width (self, header, TRUE);
  n_wide = count_events (self, offset, TRIAL_LENGTH);
  set_width (self, header, FALSE);
  set_width (self, header, n_wide > count_events (self, offset, TRIAL_LENGTH));
}

static void
copy_event (const Input *self, HecscopeWriter *writer, const HecFrame *frame)
{
  HecscopeCap *cap = hecscope_writer_get_cap (writer, hec_read_u16 (frame->payload));
  gsize skipped =
      CAPABILITY_SIZE + (self->is_wide && after_thread[frame->id] >= 0 ? THREAD_SIZE : 0);

  hecscope_event_at (cap, frame->id, frame->time, frame->payload + skipped,
                     get_modern_size (frame->id));
}

/* Returns: the offset at which events resume, or else the end */
static goffset
skip_damage (Input *self, goffset offset, HecMonitor *monitor)
{
  while (++offset < self->end && count_events (self, offset, CHAIN_LENGTH) < CHAIN_LENGTH)
    if (offset % READ_SIZE == 0 && !hec_monitor_report (monitor, offset, self->end, NULL))
      break;
  return offset;
}

/* Returns: what ended the log, or %HEC_FRAME_EVENT with an error */
static HecFrameType
copy_events (Input *self,
             goffset *offset,
             HecTranslation *translation,
             GArray *problems,
             HecMonitor *monitor,
             GError **error)
{
  for (guint n = 0;; n++)
    {
      HecFrame frame = frame_at (self, *offset);
      goffset start = *offset;

      if (frame.type == HEC_FRAME_END_MARKER || frame.type == HEC_FRAME_INCOMPLETE)
        return frame.type;
      if (frame.type == HEC_FRAME_EVENT)
        {
          copy_event (self, translation->writer, &frame);
          *offset += (goffset) frame.size;
        }
      else
        {
          *offset = skip_damage (self, start, monitor);
          hec_damage_report_skip (problems, frame.type, start, *offset);
        }
      if ((n % CHECK_INTERVAL == 0 || frame.type != HEC_FRAME_EVENT) &&
          (!hec_monitor_report (monitor, *offset, self->end, error) ||
           !hec_translation_check (translation, error)))
        return HEC_FRAME_EVENT;
    }
}

HecSource *
hec_ghc_2009_translate (HecSource *source,
                        const HecHeader *header,
                        GArray *problems,
                        HecMonitor *monitor,
                        GError **error)
{
  g_autoptr (HecTranslation) translation =
      hec_translation_new (HECSCOPE_NO_BUILTIN_TYPES, LIKELY_CAPABILITIES, error);
  Input input = { { source, READ_SIZE }, source->size };
  goffset offset = (goffset) g_bytes_get_size (header->bytes);
  HecFrameType ending;

  if (translation == NULL)
    return NULL;
  choose_width (&input, header, offset);
  for (guint id = 0; id < N_TYPES; id++)
    if (input.sizes[id] > 0)
      hecscope_writer_declare_type (translation->writer, id,
                                    hec_header_find_type (header, id)->description,
                                    get_modern_size (id), HECSCOPE_NO_BASE);
  hec_translation_start (translation);

  ending = copy_events (&input, &offset, translation, problems, monitor, error);
  if (ending != HEC_FRAME_EVENT && input.slider.error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&input.slider.error));
      ending = HEC_FRAME_EVENT;
    }
  hec_slider_clear (&input.slider);

  if (ending == HEC_FRAME_INCOMPLETE)
    hec_problems_add (
        problems, HEC_PROBLEM_TRUNCATED, offset,
        _ ("The log is cut short at byte %lu: the program was killed or is still running, or the "
           "file was not copied whole. Events that were not written are missing."),
        (gulong) offset);
  return ending != HEC_FRAME_EVENT
             ? hec_translation_finish (translation, ending == HEC_FRAME_END_MARKER, error)
             : NULL;
}
