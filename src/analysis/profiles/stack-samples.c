/* Makes a time profile of the samples of ghc-stack-profiler. A function stands in for a cost
 * centre, and the scheduler's events say which samples are of a thread that was only waiting. */

#include "analysis/profiles/info-table.h"
#include "analysis/profiles/stack-messages.h"
#include "analysis/profiles/stack-tree.h"
#include "base/input-limits.h"
#include "containers/key-map.h"
#include "eventlog/interleaver.h"
#include "model/reading.h"

typedef struct
{
  HecStackTree *tree;
  const HecStackMessages *messages;
  guint *centres; /* Of each distinct frame; MAIN until it is named. */
} Namer;

static void
name_info_table (gpointer data, const HecEvent *event)
{
  Namer *self = data;
  HecCostCentres *centres = self->tree->profile->centres;
  HecStackFrame frame = { HEC_FRAME_INFO_TABLE, HEC_READ (event, INFO_TABLE, address) };
  gint number = hec_interner_find (self->messages->frames, &frame, sizeof frame);

  if (number == HEC_NONE)
    return;

  HecInfoTable table = hec_info_table_read (event, centres->texts);
  if (table.label != NULL)
    self->centres[number] =
        hec_cost_centres_add (centres, table.label, table.module, table.location);
}

static const char *
find_string (const Namer *self, guint64 id)
{
  const char *text = g_hash_table_lookup (self->messages->strings, &id);

  return text != NULL && *text != '\0' ? text : "?";
}

/* For a frame that no info table has named. */
static guint
name_frame (const Namer *self, HecStackFrame frame)
{
  HecCostCentres *centres = self->tree->profile->centres;
  const HecStackLocation *place =
      frame.kind == HEC_FRAME_LOCATED
          ? g_hash_table_lookup (self->messages->locations, &frame.location)
          : NULL;

  if (frame.kind == HEC_FRAME_INFO_TABLE)
    {
      g_autofree char *address = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", frame.id);

      self->tree->profile->n_bare_addresses++;
      return hec_cost_centres_add (centres, address, NULL, NULL);
    }
  if (place == NULL)
    return hec_cost_centres_add (centres, find_string (self, frame.id), NULL, NULL);

  g_autofree char *location =
      g_strdup_printf ("%s:%u:%u", find_string (self, place->file), place->line, place->column);
  return hec_cost_centres_add (
      centres, find_string (self, frame.id != HEC_NO_STACK_ID ? frame.id : place->function), NULL,
      location);
}

/* A function has many return points, so equal neighbours are one frame. */
static guint
add_stack (const Namer *self, const HecRawSample *sample)
{
  HecTimeProfile *profile = self->tree->profile;
  const guint32 *numbers = (const guint32 *) self->messages->frame_numbers->data;
  gsize n = sample->n_frames, first = n - MIN (n, HEC_MAX_STACK_DEPTH);
  guint stack = HEC_STACK_ROOT;

  if (n == 0 || first > 0)
    stack = hec_stack_tree_push (
        self->tree, stack,
        hec_cost_centres_add (profile->centres,
                              n == 0 ? "(code without info tables)" : "(outer frames cut)", NULL,
                              NULL));
  if (first > 0)
    profile->cut_stack = stack;

  for (gsize i = first; i < n; i++)
    {
      guint centre = self->centres[numbers[sample->first_frame +
                                           (self->messages->innermost_first ? n - 1 - i : i)]];

      if (centre != hec_time_profile_stack (profile, stack)->centre)
        stack = hec_stack_tree_push (self->tree, stack, centre);
    }
  return stack;
}

/* A stack is copied while its thread is off its capability, so no sampled thread is running at that
 * very moment. What matters is whether it had stopped to wait, or only to take turns. */
static gboolean
is_at_work (const HecEvent *event)
{
  if (event->kind == HEC_EVENT_RUN_THREAD)
    return TRUE;

  guint reason = hec_event_stop_reason (event);
  return reason == HEC_STOP_HEAP_OVERFLOW || reason == HEC_STOP_STACK_OVERFLOW ||
         reason == HEC_STOP_YIELD || reason == HEC_STOP_FINISHED || reason == HEC_STOP_FOREIGN_CALL;
}

static gboolean
find_running (HecTimeProfile *profile, const HecLog *log, HecMonitor *monitor, GError **error)
{
  static const HecEventKind kinds[] = { HEC_EVENT_RUN_THREAD, HEC_EVENT_STOP_THREAD };
  HecTimeSample *samples = (HecTimeSample *) profile->samples->data;
  guint n_samples = profile->samples->len;
  g_autofree gint8 *states = g_new0 (gint8, n_samples + 1);
  HecSelection selection;
  HecInterleaver events;
  HecKeyMap threads; /* Where in @states each sampled thread's is. */

  hec_key_map_init (&threads);
  for (guint i = 0; i < n_samples; i++)
    hec_key_map_set (&threads, (HecKey){ samples[i].thread }, &states[i]);

  hec_selection_init_kinds (&selection, kinds, G_N_ELEMENTS (kinds));
  hec_interleaver_init (&events, log->reader, &selection, log->range, monitor);
  const HecEvent *event = hec_interleaver_next (&events);

  for (guint i = 0; i < n_samples; i++)
    {
      for (; event != NULL && event->time <= samples[i].time;
           event = hec_interleaver_next (&events))
        {
          gint8 *state = hec_key_map_get (&threads, (HecKey){ hec_event_thread (event) });

          if (state != NULL)
            *state = (gint8) is_at_work (event);
        }
      samples[i].is_running = *(gint8 *) hec_key_map_get (&threads, (HecKey){ samples[i].thread });
    }

  profile->knows_running = hec_interleaver_check (&events, error);
  hec_interleaver_clear (&events);
  hec_key_map_clear (&threads, NULL);
  return profile->knows_running;
}

gboolean
hec_stack_tree_read_stack_samples (HecStackTree *tree,
                                   const HecLog *log,
                                   HecMonitor *monitor,
                                   GError **error)
{
  static const HecEventKind info_table = HEC_EVENT_INFO_TABLE;
  g_autoptr (HecStackMessages) messages = hec_stack_messages_read (log, monitor, error);

  if (messages == NULL)
    return FALSE;

  g_autofree guint *centres = g_new0 (guint, hec_interner_count (messages->frames) + 1);
  Namer self = { tree, messages, centres };

  /* Info tables can come later in the file than the samples that use them. */
  if (!hec_profile_read (log, &info_table, 1, name_info_table, &self, monitor, error))
    return FALSE;
  for (guint i = 0; i < hec_interner_count (messages->frames); i++)
    if (centres[i] == HEC_COST_CENTRE_MAIN)
      {
        HecStackFrame frame;

        memcpy (&frame, hec_interner_get (messages->frames, i, NULL), sizeof frame);
        centres[i] = name_frame (&self, frame);
      }

  for (guint i = 0; i < messages->samples->len; i++)
    {
      const HecRawSample *raw = &g_array_index (messages->samples, HecRawSample, i);
      HecTimeSample sample = {
        raw->time,
        add_stack (&self, raw),
        raw->thread,
        (gint16) (raw->capability < HEC_MAX_CAPABILITIES ? (gint) raw->capability : HEC_NONE),
        HEC_NONE,
      };

      g_array_append_val (tree->profile->samples, sample);
    }
  tree->profile->n_damaged = messages->n_damaged;
  return !log->has_kind[HEC_EVENT_RUN_THREAD] || find_running (tree->profile, log, monitor, error);
}
