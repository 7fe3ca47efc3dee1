#include "config.h"

#include "analysis/threads/moves.h"

#include "base/os.h"
#include "eventlog/interleaver.h"

/* In moves. A replay's own batch should stay in the nearest cache, whereas those that pass between
 * threads should be so long that waking one costs little. */
#define OWN_BATCH HEC_JOURNAL_PAGE_LENGTH
#define SHARED_BATCH 16384
#define N_SHARED_BATCHES 4

/* The replay of a part or two is over before a thread would pay for itself. */
#define BATCHES_BEFORE_HELP 128

#define PAGES_PER_REPORT 128

/* A batch has this many bytes for payloads, for each move that it could hold. */
#define PAYLOAD_PER_MOVE 16

typedef struct
{
  HecMove *moves;
  guint32 *details;
  guint length;
  guint capacity;
  HecEvent *events;
  guint8 *payloads;
  guint8 *last_payload; /* Nullable: one that did not fit, and so ended the batch. */
} Batch;

struct HecMoves
{
  /* While there is a helper, these are its own. */
  HecInterleaver events;
  guint n_capabilities;
  gboolean skims; /* None of the kinds that it would skim is wanted whole. */
  guint8 whole[HEC_N_EVENT_KINDS];
  HecJournal *journal; /* nullable */

  /* These are in place of the above, if it reads a journal. */
  const HecJournal *source;
  gsize page;
  HecRange range;
  HecMonitor *monitor;
  GError *error;

  Batch *current;
  guint n_batches;
  GThread *helper;    /* nullable */
  GAsyncQueue *spare; /* Batches on their way to the helper. One with no capacity stops it. */
  GAsyncQueue *full;  /* Those on their way back. An empty one is the last. */
};

static Batch *
batch_new (guint capacity)
{
  Batch batch = {
    .moves = g_new (HecMove, capacity),
    .details = g_new (guint32, capacity),
    .capacity = capacity,
    .events = g_new (HecEvent, capacity),
    .payloads = g_malloc ((gsize) capacity * PAYLOAD_PER_MOVE),
  };

  return g_memdup2 (&batch, sizeof batch);
}

static void
batch_free (gpointer data)
{
  Batch *self = data;

  g_free (self->moves);
  g_free (self->details);
  g_free (self->events);
  g_free (self->payloads);
  g_free (self->last_payload);
  g_free (self);
}

/* Returns: whether @reason has a name, and no detail */
static inline gboolean
is_plain_reason (guint reason)
{
  return (reason >= HEC_STOP_HEAP_OVERFLOW && reason <= HEC_STOP_MVAR) || reason == HEC_STOP_STM;
}

static inline HecMoveType
read_wake_type (const HecEvent *event, gint capability)
{
  return HEC_READ (event, THREAD_WAKEUP, other_capability) == capability ? HEC_MOVE_WAKE
                                                                         : HEC_MOVE_SEND_WAKE;
}

static inline guint
read_reason (const HecEvent *event)
{
  guint reason = hec_event_stop_reason (event);

  return is_plain_reason (reason) || hec_stop_reason_name (reason) != NULL ? reason
                                                                           : HEC_STOP_BLOCKED;
}

static inline HecMove
read_move (const HecMoves *self, const HecEvent *event, guint32 **detail)
{
  gboolean has_capability = (guint) event->capability < self->n_capabilities;
  HecMoveType type = HEC_MOVE_NONE;
  guint reason = 0;

  if (event->kind == HEC_EVENT_RUN_THREAD && has_capability)
    {
      type = HEC_MOVE_RUN;
    }
  else if (event->kind == HEC_EVENT_STOP_THREAD && has_capability)
    {
      type = HEC_MOVE_STOP;
      reason = read_reason (event);
      if (G_UNLIKELY (reason == HEC_STOP_BLACK_HOLE))
        *(*detail)++ =
            HEC_HAS_FIELD (event, STOP_THREAD, info) ? HEC_READ (event, STOP_THREAD, info) : 0;
    }
  else if (event->kind == HEC_EVENT_THREAD_WAKEUP)
    {
      type = read_wake_type (event, event->capability);
    }
  else if (event->kind == HEC_EVENT_THREAD_RUNNABLE)
    {
      type = HEC_MOVE_WAKE;
    }
  else if (event->kind == HEC_EVENT_CREATE_THREAD || event->kind == HEC_EVENT_CREATE_SPARK_THREAD)
    {
      type = HEC_MOVE_CREATE;
    }
  else if (event->kind == HEC_EVENT_MIGRATE_THREAD)
    {
      type = HEC_MOVE_MIGRATE;
      *(*detail)++ = HEC_READ (event, MIGRATE_THREAD, new_capability);
    }

  return (HecMove){ event->time,
                    type != HEC_MOVE_NONE ? hec_event_thread (event) : 0,
                    (gint16) event->capability,
                    type,
                    reason,
                    self->whole[event->kind] };
}

static HecMoveBatch
get_moves (const Batch *batch)
{
  return (HecMoveBatch){ batch->moves, batch->moves + batch->length, batch->events,
                         batch->details };
}

/* Most events only start, stop, wake or create a thread, and follow another of their capability.
 * This adds a run of those as read_move() would. Returns: the end of the moves */
static inline HecMove *
skim (HecMoves *self, gint16 capability, HecMove *move, const HecMove *end)
{
  HecSkimmer skimmer;
  HecEvent event;
  HecTime until;

  if (!self->skims || (guint) capability >= self->n_capabilities ||
      !hec_interleaver_begin_skim (&self->events, &skimmer, &until))
    return move;

  for (; move < end && hec_skimmer_peek (&skimmer, &event) && event.time < until; move++)
    {
      HecMove next = { event.time, hec_event_thread (&event), capability, HEC_MOVE_RUN };

      if (event.id == HEC_EVENT_RUN_THREAD)
        {
          hec_skimmer_pass (&skimmer, &event, HEC_EVENT_RUN_THREAD, NULL);
        }
      else if (event.id == HEC_EVENT_STOP_THREAD &&
               is_plain_reason (HEC_READ (&event, STOP_THREAD, status)))
        {
          next.type = HEC_MOVE_STOP;
          next.reason = HEC_READ (&event, STOP_THREAD, status);
          hec_skimmer_pass (&skimmer, &event, HEC_EVENT_STOP_THREAD, NULL);
        }
      else if (event.id == HEC_EVENT_THREAD_WAKEUP)
        {
          next.type = read_wake_type (&event, capability);
          hec_skimmer_pass (&skimmer, &event, HEC_EVENT_THREAD_WAKEUP, NULL);
        }
      else if (event.id == HEC_EVENT_CREATE_THREAD)
        {
          next.type = HEC_MOVE_CREATE;
          hec_skimmer_pass (&skimmer, &event, HEC_EVENT_CREATE_THREAD, NULL);
        }
      else
        {
          break;
        }
      *move = next;
    }
  hec_interleaver_end_skim (&self->events, &skimmer);
  return move;
}

static void
fill (HecMoves *self, Batch *batch)
{
  HecMove *move = batch->moves, *end = move + batch->capacity;
  guint32 *detail = batch->details;
  HecEvent *copy = batch->events;
  gsize used = 0, room = (gsize) batch->capacity * PAYLOAD_PER_MOVE;
  const HecEvent *event;

  while (move < end && (event = hec_interleaver_next (&self->events)) != NULL)
    {
      if ((*move++ = read_move (self, event, &detail)).has_event)
        {
          *copy = *event;
          if (G_UNLIKELY (event->size > room - used))
            {
              g_free (batch->last_payload);
              copy->payload = batch->last_payload = g_memdup2 (event->payload, event->size);
              break;
            }
          (copy++)->payload = memcpy (batch->payloads + used, event->payload, event->size);
          used += event->size;
        }
      move = skim (self, (gint16) event->capability, move, end);
    }
  batch->length = move - batch->moves;
  if (self->journal != NULL)
    hec_journal_add (self->journal, get_moves (batch));
}

static gpointer
read_ahead (gpointer data)
{
  HecMoves *self = data;

  for (gboolean goes_on = TRUE; goes_on;)
    {
      Batch *batch = g_async_queue_pop (self->spare);

      fill (self, batch);
      goes_on = batch->length > 0;
      g_async_queue_push (self->full, batch);
    }
  return NULL;
}

/* If no thread can be started, the replay goes on reading for itself. */
static void
start_helper (HecMoves *self)
{
  self->spare = g_async_queue_new_full (batch_free);
  self->full = g_async_queue_new_full (batch_free);
  for (guint i = 1; i < N_SHARED_BATCHES; i++)
    g_async_queue_push (self->spare, batch_new (SHARED_BATCH));
  batch_free (self->current);
  self->current = batch_new (SHARED_BATCH);
  self->helper = g_thread_try_new ("read-ahead", read_ahead, self, NULL);
}

HecMoves *
hec_moves_new (const HecLog *log,
               const HecSelection *selection,
               const guint8 *whole,
               HecJournal *journal,
               HecMonitor *monitor)
{
  HecMoves *self = g_new0 (HecMoves, 1);

  hec_interleaver_init (&self->events, log->reader, selection, hec_log_clip (log, selection->range),
                        monitor);
  self->n_capabilities = log->capabilities->len;
  self->skims = !whole[HEC_EVENT_RUN_THREAD] && !whole[HEC_EVENT_STOP_THREAD] &&
                !whole[HEC_EVENT_THREAD_WAKEUP] && !whole[HEC_EVENT_CREATE_THREAD];
  memcpy (self->whole, whole, sizeof self->whole);
  self->journal = journal;
  self->current = batch_new (OWN_BATCH);
  return self;
}

HecMoves *
hec_moves_new_from_journal (const HecJournal *journal, HecRange range, HecMonitor *monitor)
{
  HecMoves *self = g_new0 (HecMoves, 1);

  self->source = journal;
  self->page = hec_journal_find_page (journal, range.from);
  self->range = range;
  self->monitor = monitor;
  self->current = batch_new (OWN_BATCH);
  return self;
}

static HecMoveBatch
read_journal (HecMoves *self)
{
  HecMoveBatch batch;

  while (self->error == NULL &&
         hec_journal_read (self->source, self->page++, self->range, self->current->moves,
                           self->current->details, &batch))
    if (batch.move != batch.end &&
        (self->page % PAGES_PER_REPORT != 0 ||
         hec_monitor_report (self->monitor, batch.move->time - self->range.from,
                             hec_range_length (self->range), &self->error)))
      return batch;
  return (HecMoveBatch){ 0 };
}

HecMoveBatch
hec_moves_read (HecMoves *self)
{
  if (self->source != NULL)
    return read_journal (self);
  if (++self->n_batches == BATCHES_BEFORE_HELP && hec_count_processors () > 1)
    start_helper (self);

  if (self->helper == NULL)
    {
      fill (self, self->current);
    }
  else
    {
      g_async_queue_push (self->spare, self->current);
      self->current = g_async_queue_pop (self->full);
      if (self->current->length == 0)
        g_thread_join (g_steal_pointer (&self->helper));
    }
  return get_moves (self->current);
}

gboolean
hec_moves_check (HecMoves *self, GError **error)
{
  if (self->error == NULL)
    return hec_interleaver_check (&self->events, error);
  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

void
hec_moves_free (HecMoves *self)
{
  if (self->helper != NULL)
    {
      g_async_queue_push (self->spare, batch_new (0));
      g_thread_join (self->helper);
    }
  g_clear_pointer (&self->spare, g_async_queue_unref);
  g_clear_pointer (&self->full, g_async_queue_unref);
  batch_free (self->current);
  hec_interleaver_clear (&self->events);
  g_clear_error (&self->error);
  g_free (self);
}
