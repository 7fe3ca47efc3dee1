#include "config.h"

#include "analysis/rewrite/merge-logs.h"

#include "analysis/rewrite/merge-plan.h"

#define CAPSET_OS_PROCESS 2

/* Within the payloads that have them. */
#define SENDER_MACHINE_AT 9
#define SENDER_THREAD_AT 15
#define SAMPLE_TIME_AT 8

typedef struct
{
  const HecMergePlan *plan;
  HecRewriter *out;
  GByteArray *buffer;
  HecEventClass classes; /* Of all the logs together. */

  /* While one log's capabilities are copied. */
  const HecMergePart *part;
  HecTape *global;
} Merger;

/* These say nothing of whose they are, so they move from the global stream to the first capability
 * of their log. */
static gboolean
belongs_to_process (HecEventKind kind)
{
  return kind == HEC_EVENT_VERSION || kind == HEC_EVENT_PROGRAM_INVOCATION ||
         kind == HEC_EVENT_HEAP_SIZE || kind == HEC_EVENT_HEAP_LIVE ||
         (kind >= HEC_EVENT_EDEN_START_RECEIVE && kind <= HEC_EVENT_BLOCKS_SIZE) ||
         (kind >= HEC_EVENT_HEAP_PROFILE_BEGIN && kind <= HEC_EVENT_INFO_TABLE) ||
         (kind >= HEC_EVENT_CONCURRENT_MARK_BEGIN && kind <= HEC_EVENT_NONMOVING_CENSUS_LOG2);
}

/* A received message names a thread of the sender's log. */
static void
renumber_sender (Merger *self, HecEvent *event)
{
  const HecMergePart *sender = g_hash_table_lookup (
      self->plan->machines, GUINT_TO_POINTER (hec_event_u16 (event, SENDER_MACHINE_AT)));
  guint64 thread = hec_event_u32 (event, SENDER_THREAD_AT);

  if (sender != NULL)
    hec_store_number (hec_event_edit (event, self->buffer) + SENDER_THREAD_AT, 4,
                      thread + sender->ids.sorts[HEC_IDS_THREAD].offset);
}

static void
copy (Merger *self, const HecMergePart *part, HecEvent event, gint capability)
{
  hec_ids_apply (&part->ids, &self->plan->table, &event, self->buffer);
  if (event.kind == HEC_EVENT_RECEIVE_MESSAGE)
    renumber_sender (self, &event);
  if (event.kind == HEC_EVENT_HEAP_BIOGRAPHY_SAMPLE_BEGIN)
    {
      guint64 time = hec_event_u64 (&event, SAMPLE_TIME_AT) + part->shift;
      hec_store_number (hec_event_edit (&event, self->buffer) + SAMPLE_TIME_AT, 8, time);
    }
  event.time += part->shift;
  event.capability = capability != HEC_NONE ? (gint) part->first_capability + capability : HEC_NONE;
  hec_tape_copy (self->out, &event);
}

static void
move_global_events (Merger *self, HecTime until)
{
  for (HecTape *tape = self->global; !tape->ended && tape->event.time <= until;
       hec_tape_advance (tape))
    if (belongs_to_process (tape->event.kind))
      copy (self, self->part, tape->event, 0);
}

static gboolean
take_from_capability (HecTape *tape, gpointer user_data)
{
  Merger *self = user_data;

  if (tape->event.capability == 0)
    move_global_events (self, tape->event.time);

  /* The merged log is not an excerpt, though a part of it may be. */
  if (tape->event.kind != HEC_EVENT_EXCERPT)
    copy (self, self->part, tape->event, tape->event.capability);
  return TRUE;
}

static gboolean
take_from_global (HecTape *tape, gpointer user_data)
{
  if (!belongs_to_process (tape->event.kind) && tape->event.kind != HEC_EVENT_EXCERPT)
    copy (user_data, tape->data, tape->event, HEC_NONE);
  return TRUE;
}

/* Returns: whether the log cannot tell idle time, which the others would make it seem to */
static gboolean
hides_idle_time (const Merger *self, const HecLog *log)
{
  const char *runtime = hec_log_process (log, 0)->runtime;

  if ((self->classes & HEC_CLASS_SCHEDULER) == 0)
    return FALSE;
  return !hec_log_records (log, HEC_CLASS_SCHEDULER) ||
         (!hec_log_records (log, HEC_CLASS_GC) && runtime != NULL &&
          g_str_has_prefix (runtime, "GHC"));
}

/* Says what the log does not say itself: when its capabilities began, and whose they are. */
static void
introduce (Merger *self, const HecMergePart *part)
{
  const HecLog *log = part->log;
  HecTime start = log->range.from + part->shift;
  guint64 offset = part->ids.sorts[HEC_IDS_CAPSET].offset;
  gint first = (gint) part->first_capability;
  gboolean creates = hec_reader_count (log->reader, HEC_EVENT_CAP_CREATE) > 0;

  if (part->new_capset != HEC_NONE)
    HEC_REWRITER_ADD (self->out, first, start, HEC_EVENT_CAPSET_CREATE, part->new_capset + offset,
                      CAPSET_OS_PROCESS);
  for (guint id = 0; id < part->n_capabilities; id++)
    {
      if (!creates)
        HEC_REWRITER_ADD (self->out, first, start, HEC_EVENT_CAP_CREATE, first + id);
      if (part->new_capset != HEC_NONE)
        HEC_REWRITER_ADD (self->out, first, start, HEC_EVENT_CAPSET_ASSIGN_CAP,
                          part->new_capset + offset, first + id);
      if (hides_idle_time (self, log))
        HEC_REWRITER_ADD (self->out, first + id, start, HEC_EVENT_REST_STATE, HEC_REST_UNKNOWN);
    }
}

/* By now its own capsets exist, so capabilities that it left out of them can be put in. */
static void
conclude (Merger *self, const HecMergePart *part)
{
  const HecLog *log = part->log;
  HecTime end = log->range.to + part->shift;
  gint first = (gint) part->first_capability;
  gboolean ends =
      log->reader->complete && hec_reader_count (log->reader, HEC_EVENT_CAP_DELETE) == 0;

  for (guint id = 0; id < part->n_capabilities; id++)
    {
      if (part->new_capset == HEC_NONE &&
          !g_hash_table_contains (part->assigned, GUINT_TO_POINTER (id)))
        HEC_REWRITER_ADD (self->out, first, end, HEC_EVENT_CAPSET_ASSIGN_CAP,
                          hec_log_process (log, 0)->capset + part->ids.sorts[HEC_IDS_CAPSET].offset,
                          first + id);
      if (ends)
        HEC_REWRITER_ADD (self->out, first, end, HEC_EVENT_CAP_DELETE, first + id);
    }
}

static gboolean
copy_capabilities (Merger *self, const HecMergePart *part, HecPlayer *player, GError **error)
{
  g_autoptr (GPtrArray) tapes = hec_tapes_new (part->log, 0, FALSE);
  g_autoptr (HecTape) global = hec_tape_new (part->log, HEC_NONE, 0, 1);

  self->part = part;
  self->global = global;
  introduce (self, part);
  player->take = take_from_capability;
  if (!hec_player_play (player, tapes, error))
    return FALSE;
  move_global_events (self, HEC_TIME_MAX);
  conclude (self, part);
  hec_rewriter_flush (self->out);
  return hec_tape_close (global, error);
}

static HecTime
get_shift (const HecTape *tape)
{
  return ((const HecMergePart *) tape->data)->shift;
}

static gboolean
copy_global_streams (GArray *parts, HecPlayer *player, GError **error)
{
  g_autoptr (GPtrArray) tapes = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_tape_free);

  for (guint i = 0; i < parts->len; i++)
    {
      HecMergePart *part = &g_array_index (parts, HecMergePart, i);
      HecTape *tape = hec_tape_new (part->log, HEC_NONE, 0, parts->len);

      tape->data = part;
      g_ptr_array_add (tapes, tape);
    }
  player->take = take_from_global;
  player->get_shift = get_shift;
  return hec_player_play (player, tapes, error);
}

gboolean
hec_merge_logs (HecLog *const *logs,
                guint n_logs,
                const char *path,
                gboolean align,
                GPtrArray *warnings,
                HecMonitor *monitor,
                GError **error)
{
  g_autoptr (GByteArray) buffer = g_byte_array_new ();
  g_autoptr (HecMergePlan) plan = NULL;
  g_autoptr (HecRewriter) out = NULL;
  HecPlayer player = { .monitor = monitor };
  Merger self = { .buffer = buffer };

  for (guint i = 0; i < n_logs; i++)
    {
      player.total += 2 * (gint64) logs[i]->n_events;
      self.classes |= logs[i]->classes;
    }
  if ((self.plan = plan = hec_merge_plan_new (logs, n_logs, align, &player, error)) == NULL ||
      (self.out = out = hec_rewriter_new (path, logs, n_logs, error)) == NULL)
    return FALSE;

  player.out = out;
  player.user_data = &self;
  for (guint i = 0; i < n_logs; i++)
    if (!copy_capabilities (&self, &g_array_index (plan->parts, HecMergePart, i), &player, error))
      return FALSE;
  return copy_global_streams (plan->parts, &player, error) &&
         hec_rewriter_finish (out, warnings, error);
}
