#include "config.h"

#include "rewrite/merge-logs.h"

#include "load/load.h"
#include "rewrite/merge-plan.h"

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

/* Processes are created up front, and the merged log is no excerpt though a part of it may be. */
static gboolean
is_superseded (const HecEvent *event)
{
  return event->kind == HEC_EVENT_EXCERPT ||
         (event->kind == HEC_EVENT_CAPSET_CREATE &&
          HEC_READ (event, CAPSET_CREATE, type) == CAPSET_OS_PROCESS);
}

static void
copy (Merger *self, const HecMergePart *part, HecEvent event, gint capability)
{
  if (is_superseded (&event))
    return;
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

  copy (self, self->part, tape->event, tape->event.capability);
  return TRUE;
}

static gboolean
take_from_global (HecTape *tape, gpointer user_data)
{
  if (!belongs_to_process (tape->event.kind))
    copy (user_data, tape->data, tape->event, HEC_NONE);
  return TRUE;
}

/* Returns: where the part's events begin in the merged log */
static HecTime
start_of (const HecMergePart *part)
{
  return part->shift + (part->log->is_excerpt ? 0 : part->log->range.from);
}

static void
create_processes_of (Merger *self, const HecMergePart *part, HecTime time)
{
  guint64 offset = part->ids.sorts[HEC_IDS_CAPSET].offset;
  guint64 first = offset + (part->new_capset != HEC_NONE ? part->new_capset
                                                         : hec_log_process (part->log, 0)->capset);

  for (guint i = 0; i < part->log->processes->len; i++)
    HEC_REWRITER_ADD (self->out, HEC_NONE, time, HEC_EVENT_CAPSET_CREATE,
                      i == 0 ? first : offset + hec_log_process (part->log, i)->capset,
                      CAPSET_OS_PROCESS);
  for (guint id = 0; id < part->n_capabilities; id++)
    if (!g_hash_table_contains (part->assigned, GUINT_TO_POINTER (id)))
      HEC_REWRITER_ADD (self->out, HEC_NONE, time, HEC_EVENT_CAPSET_ASSIGN_CAP, first,
                        part->first_capability + id);
}

/* All at once, since readers list processes in the order of their creation. */
static void
create_processes (Merger *self)
{
  GArray *parts = self->plan->parts;
  HecTime time = HEC_TIME_MAX;

  for (guint i = 0; i < parts->len; i++)
    time = MIN (time, start_of (&g_array_index (parts, HecMergePart, i)));
  for (guint i = 0; i < parts->len; i++)
    create_processes_of (self, &g_array_index (parts, HecMergePart, i), time);
  hec_rewriter_flush (self->out);
}

/* What a log leaves unsaid about its start and its end would seem idle beside the others. */
static void
introduce (Merger *self, const HecMergePart *part)
{
  const HecLog *log = part->log;
  gint first = (gint) part->first_capability;
  gboolean creates = hec_reader_count (log->reader, HEC_EVENT_CAP_CREATE) > 0;

  for (guint id = 0; id < part->n_capabilities && !creates; id++)
    HEC_REWRITER_ADD (self->out, first, start_of (part), HEC_EVENT_CAP_CREATE, first + id);
  for (guint id = 0; id < part->n_capabilities && log->is_excerpt; id++)
    hec_rewriter_add (self->out, (gint) (first + id), start_of (part), HEC_EVENT_LOST, NULL, 0);
}

static void
conclude (Merger *self, const HecMergePart *part)
{
  const HecReader *reader = part->log->reader;
  HecTime end = part->log->range.to;
  gint first = (gint) part->first_capability;
  gboolean ends = reader->complete && hec_reader_count (reader, HEC_EVENT_CAP_DELETE) == 0;

  for (guint i = 0; i < reader->streams->len; i++)
    end = MAX (end, hec_reader_stream (reader, (gint) i - 1)->indexed.latest);
  for (guint id = 0; id < part->n_capabilities && ends; id++)
    if (part->log->is_excerpt)
      hec_rewriter_add (self->out, (gint) (first + id), end + part->shift, HEC_EVENT_LOST, NULL, 0);
    else
      HEC_REWRITER_ADD (self->out, first, end + part->shift, HEC_EVENT_CAP_DELETE, first + id);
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
    player.total += 2 * (gint64) logs[i]->n_events;
  if ((self.plan = plan = hec_merge_plan_new (logs, n_logs, align, &player, error)) == NULL ||
      (self.out = out = hec_rewriter_new (path, logs, n_logs, error)) == NULL)
    return FALSE;

  create_processes (&self);
  player.out = out;
  player.user_data = &self;
  for (guint i = 0; i < n_logs; i++)
    if (!copy_capabilities (&self, &g_array_index (plan->parts, HecMergePart, i), &player, error))
      return FALSE;
  return copy_global_streams (plan->parts, &player, error) &&
         hec_rewriter_finish (out, warnings, error);
}

/* Every merge and every cut declares the type for excerpts, but only a cut uses it. */
gboolean
hec_is_recording (const char *path)
{
  g_autoptr (GError) error = NULL;

  if (g_str_equal (path, "-") || !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;

  g_autoptr (HecLog) log = hec_log_load (path, NULL, &error);

  if (log == NULL)
    return !g_error_matches (error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG);

  return log->is_excerpt || hec_header_find_type (log->reader->headers->pdata[0],
                                                  HEC_OWN_ID (HEC_EVENT_EXCERPT)) == NULL;
}
