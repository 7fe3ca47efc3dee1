/* Replays the log up to a cut, and writes the least that brings a reader to the same state. */
#include "config.h"

#include "analysis/threads/replay.h"
#include "eventlog/reader.h"
#include "rewrite/cut-private.h"

typedef struct
{
  HecEvent event;
  GByteArray *payload; /* %NULL until there is one. */
} Saved;

/* What a thread did that the replay does not remember. */
typedef struct
{
  guint32 id;
  HecStretch stretch;
  gboolean for_sparks;
  gboolean is_created; /* In the cut, for the start of a span. */
  Saved conversion;
  Saved future; /* The one that it is suspended on. */
} Thread;

typedef struct
{
  guint64 id;
  guint64 kernel_thread;
  guint capability;
} Task;

typedef struct
{
  HecCut *cut;
  HecReplay *replay;
  HecTime time;                  /* Of what is made up. */
  Saved (*latest)[HEC_N_LATEST]; /* By stream. */
  GHashTable *segments;          /* The last Saved census, by stream and size of block. */
  GHashTable *tasks;
  GTree *threads;         /* Thread, by id. */
  gboolean records_waits; /* To ask the log takes time for each capability. */
  gboolean finishing;
} Opening;

static void
save (Saved *self, const HecEvent *event)
{
  if (self->payload == NULL)
    self->payload = g_byte_array_sized_new (event->size + 1);
  g_byte_array_append (g_byte_array_set_size (self->payload, 0), event->payload, event->size);
  self->event = *event;
  self->event.payload = self->payload->data;
}

static void
forget (Saved *self)
{
  g_clear_pointer (&self->payload, g_byte_array_unref);
}

static void
thread_free (gpointer data)
{
  Thread *thread = data;

  forget (&thread->conversion);
  forget (&thread->future);
  g_free (thread);
}

static int
compare_ids (gconstpointer a, gconstpointer b, gpointer user_data)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) -
         (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

static Thread *
get_thread (Opening *self, guint32 id)
{
  Thread *thread = g_tree_lookup (self->threads, GUINT_TO_POINTER (id));

  if (thread == NULL)
    {
      thread = g_new (Thread, 1);
      *thread = (Thread){ id, { .state = HEC_THREAD_UNKNOWN } };
      g_tree_insert (self->threads, GUINT_TO_POINTER (id), thread);
    }
  return thread;
}

static void
write_brief_run (Opening *self,
                 guint32 id,
                 gint capability,
                 HecTime time,
                 const HecEvent *event,
                 HecStopReason reason)
{
  HecCutStream *stream = hec_cut_stream (self->cut, capability);

  stream->time = MAX (stream->time, time);
  HEC_REWRITER_ADD (self->cut->out, capability, time, HEC_EVENT_RUN_THREAD, id);
  if (event != NULL)
    hec_cut_write (self->cut, event);
  HEC_REWRITER_ADD (self->cut->out, capability, time, HEC_EVENT_STOP_THREAD, id, reason);
}

static void
finish_thread (Opening *self, guint32 id, const HecStretch *last)
{
  const Thread *thread = g_tree_lookup (self->threads, GUINT_TO_POINTER (id));

  if (thread != NULL && thread->is_created && last->capability != HEC_NONE)
    write_brief_run (self, id, last->capability, last->range.to, NULL, HEC_STOP_FINISHED);

  g_tree_remove (self->threads, GUINT_TO_POINTER (id));
}

static void
on_stretch (HecLiveThread *live, const HecStretch *stretch, gpointer data)
{
  Opening *self = data;

  if (self->finishing)
    get_thread (self, live->id)->stretch = *stretch;
  else if (stretch->finishes)
    finish_thread (self, live->id, stretch);
  else if (live->data != NULL && stretch->state != HEC_THREAD_RUNNING && !stretch->migrated)
    forget (&((Thread *) g_steal_pointer (&live->data))->future);
}

/* Reading */

static void
follow_task (Opening *self, const HecEvent *event)
{
  guint64 id = HEC_READ (event, TASK_CREATE, task);
  Task *task = g_hash_table_lookup (self->tasks, &id);

  if (event->kind == HEC_EVENT_TASK_CREATE)
    g_hash_table_add (self->tasks,
                      g_memdup2 (&(Task){ id, HEC_READ (event, TASK_CREATE, kernel_thread),
                                          HEC_READ (event, TASK_CREATE, on_capability) },
                                 sizeof (Task)));
  else if (event->kind == HEC_EVENT_TASK_DELETE)
    g_hash_table_remove (self->tasks, &id);
  else if (task != NULL)
    task->capability = HEC_READ (event, TASK_MIGRATE, new_capability);
}

static void
follow_thread (Opening *self, const HecEvent *event)
{
  HecLiveThread *live = hec_replay_get_running (self->replay, event->capability);

  if (event->kind == HEC_EVENT_CREATE_SPARK_THREAD)
    {
      get_thread (self, hec_event_thread (event))->for_sparks = TRUE;
    }
  else if (live != NULL && hec_is_conversion (event->kind))
    {
      save (&get_thread (self, live->id)->conversion, event);
    }
  else if (live != NULL && event->kind == HEC_EVENT_FUTURE_WAIT_SUSPENDED)
    {
      live->data = get_thread (self, live->id);
      save (&((Thread *) live->data)->future, event);
    }
}

/* The span keeps its true start. Its thread runs then for no time, so that the span is that
 * thread's. */
static void
write_span_start (Opening *self, const HecEvent *event)
{
  const HecLiveThread *live = hec_replay_get_running (self->replay, event->capability);

  if (live == NULL)
    {
      hec_cut_write (self->cut, event);
      return;
    }

  Thread *thread = get_thread (self, live->id);

  if (!thread->is_created && self->records_waits)
    HEC_REWRITER_ADD (self->cut->out, event->capability, event->time, HEC_EVENT_CREATE_THREAD,
                      live->id);
  if (hec_log_thread_label (self->cut->log, live->id) != NULL)
    g_hash_table_insert (self->cut->labelled, GUINT_TO_POINTER (live->id), GINT_TO_POINTER (FALSE));

  thread->is_created = TRUE;
  write_brief_run (self, live->id, event->capability, event->time, event, HEC_STOP_YIELD);
}

static void
saved_free (gpointer data)
{
  forget (data);
  g_free (data);
}

static void
follow_segments (Opening *self, const HecEvent *event)
{
  guint size = event->kind == HEC_EVENT_NONMOVING_CENSUS
                   ? HEC_READ (event, NONMOVING_CENSUS, block_bytes)
                   : HEC_READ (event, NONMOVING_CENSUS_LOG2, log2_block_bytes);
  Saved *census = g_new0 (Saved, 1);

  save (census, event);
  g_hash_table_insert (self->segments,
                       GUINT_TO_POINTER ((guint) (event->capability + 1) << 16 | size), census);
}

static gboolean
is_task_event (HecEventKind kind)
{
  return kind >= HEC_EVENT_TASK_CREATE && kind <= HEC_EVENT_TASK_DELETE;
}

/* These are few, and each builds on those before it. */
static gboolean
is_kept (HecEventKind kind)
{
  return hec_is_definition (kind) || kind == HEC_EVENT_CAPSET_DELETE ||
         kind == HEC_EVENT_CAPSET_REMOVE_CAP ||
         (kind >= HEC_EVENT_CAP_DELETE && kind <= HEC_EVENT_CAP_ENABLE) ||
         (kind >= HEC_EVENT_CREATE_PROCESS && kind <= HEC_EVENT_KILL_MACHINE);
}

static void
follow (Opening *self, const HecEvent *event)
{
  HecLatest latest = hec_latest_of (event->kind);

  if (is_kept (event->kind) ||
      (hec_is_census (event->kind) && hec_cut_keeps_census (self->cut, event)))
    hec_cut_write (self->cut, event);
  else if (hec_cut_starts_open_span (self->cut, event))
    write_span_start (self, event);
  else if (hec_is_segment_census (event->kind))
    follow_segments (self, event);
  else if (is_task_event (event->kind))
    follow_task (self, event);
  else
    follow_thread (self, event);

  if (latest != HEC_LATEST_NONE)
    save (&self->latest[event->capability + 1][latest], event);
}

/* Writing */

static void
write_saved (Opening *self, const Saved *saved, gint capability, HecTime time)
{
  HecEvent event = saved->event;

  if (saved->payload == NULL)
    return;
  event.capability = capability;
  event.time = time;
  hec_cut_write (self->cut, &event);
}

static int
compare_saved (const void *a, const void *b)
{
  const HecEvent *x = &((const Saved *) a)->event, *y = &((const Saved *) b)->event;
  return x->time != y->time ? (x->time > y->time) - (x->time < y->time)
                            : (x->offset > y->offset) - (x->offset < y->offset);
}

static void
write_latest (Opening *self, gint capability)
{
  Saved *latest = self->latest[capability + 1];

  qsort (latest, HEC_N_LATEST, sizeof *latest, compare_saved);
  for (guint i = 0; i < HEC_N_LATEST; i++)
    write_saved (self, &latest[i], capability,
                 MAX (latest[i].event.time, hec_cut_stream (self->cut, capability)->time));
}

/* In the order of the log, so that each keeps its own time. */
static void
write_segments (Opening *self)
{
  g_autoptr (GList) censuses =
      g_list_sort (g_hash_table_get_values (self->segments), compare_saved);

  for (const GList *link = censuses; link != NULL; link = link->next)
    {
      const Saved *census = link->data;
      gint capability = census->event.capability;

      write_saved (self, census, capability,
                   MAX (census->event.time, hec_cut_stream (self->cut, capability)->time));
    }
}

static gint
capability_of (const Thread *thread)
{
  return MAX (thread->stretch.capability, 0);
}

static void
start_run (Opening *self, const Thread *thread, gint capability)
{
  HEC_REWRITER_ADD (self->cut->out, capability, self->time, HEC_EVENT_RUN_THREAD, thread->id);
  if (thread->for_sparks)
    write_saved (self, &thread->conversion, capability, self->time);
  write_saved (self, &thread->future, capability, self->time);
}

/* A thread can only come to be blocked by running, which here takes no time. */
static gboolean
write_thread (gpointer key, gpointer value, gpointer user_data)
{
  Opening *self = user_data;
  const Thread *thread = value;
  const HecStretch *stretch = &thread->stretch;
  const char *label = hec_log_thread_label (self->cut->log, thread->id);
  HecRewriter *out = self->cut->out;
  gint capability = capability_of (thread);

  /* Spark threads are announced even where the scheduler's events are left out. */
  if (stretch->state == HEC_THREAD_UNKNOWN ||
      !hec_log_records (self->cut->log, HEC_CLASS_SCHEDULER))
    return FALSE;
  if (self->records_waits && !thread->is_created)
    HEC_REWRITER_ADD (out, capability, self->time, HEC_EVENT_CREATE_THREAD, thread->id);
  if (thread->for_sparks)
    HEC_REWRITER_ADD (out, capability, self->time, HEC_EVENT_CREATE_SPARK_THREAD, thread->id);
  if (thread->for_sparks && thread->conversion.payload == NULL)
    g_hash_table_add (self->cut->spark_threads, key);
  if (label != NULL)
    {
      hec_rewriter_add_label (out, capability, self->time, thread->id, label);
      g_hash_table_insert (self->cut->labelled, key, GINT_TO_POINTER (TRUE));
    }

  if (stretch->state != HEC_THREAD_RUNNING && stretch->reason != 0)
    {
      gboolean blocked = stretch->state == HEC_THREAD_BLOCKED;

      start_run (self, thread, capability);
      HEC_REWRITER_ADD (out, capability, self->time, HEC_EVENT_STOP_THREAD, thread->id,
                        blocked ? stretch->reason : HEC_STOP_YIELD,
                        blocked ? MAX (stretch->cause, 0) : 0);
    }
  return FALSE;
}

static gboolean
is_lost (const HecLog *log, guint capability, HecTime time)
{
  HecInterval interval;

  return (log->problems->len > 0 || log->reader->n_breaks > 0 || log->has_kind[HEC_EVENT_LOST]) &&
         hec_track_interval_at (hec_log_capability (log, capability)->track, time, &interval) &&
         interval.state == HEC_STATE_UNKNOWN;
}

static void
write_running (Opening *self, gint capability)
{
  const HecLiveThread *live = hec_replay_get_running (self->replay, capability);
  HecCutStream *stream = hec_cut_stream (self->cut, capability);

  if (live != NULL)
    {
      start_run (self, get_thread (self, live->id), capability);
      stream->running = live->id;
    }
  else if (is_lost (self->cut->log, capability, self->time))
    {
      hec_rewriter_add (self->cut->out, capability, self->time, HEC_EVENT_LOST, NULL, 0);
    }
}

static void
write_state (Opening *self)
{
  gint n_capabilities = (gint) self->cut->log->capabilities->len;
  GHashTableIter iter;
  const Task *task;

  write_segments (self);
  for (gint capability = HEC_NONE; capability < n_capabilities; capability++)
    write_latest (self, capability);

  g_hash_table_iter_init (&iter, self->tasks);
  while (g_hash_table_iter_next (&iter, (gpointer *) &task, NULL))
    HEC_REWRITER_ADD (self->cut->out, HEC_NONE, self->time, HEC_EVENT_TASK_CREATE, task->id,
                      task->capability, task->kernel_thread);

  /* One id may be created on one capability and run on another, at this same time. */
  if (n_capabilities > 0)
    g_tree_foreach (self->threads, write_thread, self);
  hec_rewriter_flush (self->cut->out);
  for (gint capability = 0; capability < n_capabilities; capability++)
    write_running (self, capability);
}

static gboolean
read_and_write (Opening *self, GError **error)
{
  const HecEvent *event;

  while ((event = hec_replay_next (self->replay)) != NULL)
    follow (self, event);
  self->finishing = TRUE;
  if (!hec_replay_finish (self->replay, error))
    return FALSE;
  write_state (self);
  return TRUE;
}

gboolean
hec_cut_write_opening (HecCut *cut, GError **error)
{
  guint n_streams = cut->log->capabilities->len + 1;
  Opening self = { .cut = cut,
                   .time = cut->copied.from - 1,
                   .records_waits = hec_log_records_waits (cut->log) };
  guint8 kinds[HEC_N_EVENT_KINDS];
  gboolean ok;

  if (cut->copied.from == 0)
    return TRUE;
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    kinds[kind] = is_kept (kind) || is_task_event (kind) || hec_is_census (kind) ||
                  hec_is_segment_census (kind) || hec_marks_spans (kind) ||
                  hec_latest_of (kind) != HEC_LATEST_NONE ||
                  kind == HEC_EVENT_CREATE_SPARK_THREAD || kind == HEC_EVENT_FUTURE_WAIT_SUSPENDED;

  self.latest = g_malloc0_n (n_streams, sizeof *self.latest);
  self.segments = g_hash_table_new_full (NULL, NULL, NULL, saved_free);
  self.tasks = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self.threads = g_tree_new_full (compare_ids, NULL, NULL, thread_free);
  self.replay = hec_replay_new (
      cut->log, &(HecReplayOptions){ { 0, cut->copied.from }, on_stretch, &self, kinds },
      cut->monitor);
  ok = read_and_write (&self, error);

  hec_replay_free (self.replay);
  g_tree_unref (self.threads);
  g_hash_table_unref (self.tasks);
  g_hash_table_unref (self.segments);
  for (guint stream = 0; stream < n_streams; stream++)
    for (guint i = 0; i < HEC_N_LATEST; i++)
      forget (&self.latest[stream][i]);
  g_free (self.latest);
  return ok;
}
