#include "config.h"

#include "threads/busy-run.h"

#include "eventlog/stop-reason.h"

#define N_CAPABILITIES 4
#define QUIET (N_CAPABILITIES - 1)
#define N_THREADS 24

/* The first few threads live for the whole run, and are left waiting for long. */
#define N_LASTING 4

typedef struct
{
  int id; /* 0 once it has finished. */
  int capability;
  enum
  {
    RUNNABLE,
    RUNNING,
    BLOCKED
  } state;
} Thread;

typedef struct
{
  BusyRunFlags flags;
  GByteArray *bytes;
  GByteArray *buffers[N_CAPABILITIES];
  Thread *running[N_CAPABILITIES];
  Thread threads[N_THREADS];
  int last_id;
  HecTime now;
  guint n_events;
} Run;

static int
below (int limit)
{
  return g_test_rand_int_range (0, limit);
}

static void
flush (Run *self, int capability)
{
  GByteArray *buffer = self->buffers[capability];

  if (buffer->len > 0)
    {
      raw_block_end (buffer, 0, self->now);
      g_byte_array_append (self->bytes, buffer->data, buffer->len);
    }
  g_byte_array_set_size (buffer, 0);
  raw_block_begin (buffer, capability, self->now);
}

static gboolean
is_quiet (const Run *self, int capability)
{
  return capability == QUIET && (self->flags & BUSY_RUN_QUIET_CAPABILITY);
}

/* Returns: where to write the capability's next event */
static GByteArray *
on (Run *self, int capability)
{
  if (below (600) == 0 && !is_quiet (self, capability))
    flush (self, capability);
  self->n_events++;
  return self->buffers[capability];
}

static void
create (Run *self, Thread *thread, int capability)
{
  int id = self->flags & BUSY_RUN_REUSED_IDS
               ? (int) (thread - self->threads) + 1 + N_THREADS * below (40)
               : ++self->last_id;

  *thread = (Thread){ id, capability, RUNNABLE };
  raw_event (on (self, capability), HEC_EVENT_CREATE_THREAD, self->now, "4", id);
}

static void
stop (Run *self, int capability, HecStopReason reason)
{
  Thread *thread = g_steal_pointer (&self->running[capability]);

  raw_event (on (self, capability), HEC_EVENT_STOP_THREAD, self->now, "424", thread->id, reason,
             reason == HEC_STOP_BLACK_HOLE ? self->threads[0].id : 0);
  thread->state = reason <= HEC_STOP_YIELD ? RUNNABLE : BLOCKED;
  thread->id = reason == HEC_STOP_FINISHED ? 0 : thread->id;
}

static void
say (Run *self, int capability)
{
  static const char *const words[] = { "START", "START", "STOP", "STOP", "STOP", "STOP", "done" };
  g_autofree char *text = g_strdup_printf ("%s %d job-%d", words[below (G_N_ELEMENTS (words))],
                                           below (3), below (1 + (int) self->n_events / 20000));

  raw_event (on (self, capability), HEC_EVENT_USER_MESSAGE, self->now, "s", text);
}

static void
collect (Run *self, int leader)
{
  for (int capability = 0; capability < N_CAPABILITIES; capability++)
    if (self->running[capability] != NULL)
      stop (self, capability, HEC_STOP_HEAP_OVERFLOW);
  raw_event (on (self, leader), HEC_EVENT_REQUEST_SEQ_GC, self->now, "");
  self->now += below (HEC_MS);
  raw_event (on (self, leader), HEC_EVENT_GC_START, self->now, "");
  self->now += below (40 * HEC_MS);
  raw_gc_stats (on (self, leader), self->now, 0, 100);
  raw_event (on (self, leader), HEC_EVENT_GC_END, self->now, "");
}

/* The thread that runs on @capability does something, perhaps to @other. */
static void
act (Run *self, int capability, Thread *other)
{
  static const HecStopReason reasons[] = {
    HEC_STOP_FINISHED,   HEC_STOP_YIELD, HEC_STOP_MVAR,         HEC_STOP_MVAR,
    HEC_STOP_BLACK_HOLE, HEC_STOP_STM,   HEC_STOP_FOREIGN_CALL,
  };
  gboolean lasts = self->running[capability] < self->threads + N_LASTING;

  if (other->id == 0)
    {
      create (self, other, capability);
    }
  else if (other->state == BLOCKED && (other >= self->threads + N_LASTING || below (400) == 0))
    {
      raw_event (on (self, capability), HEC_EVENT_THREAD_WAKEUP, self->now, "42", other->id,
                 capability);
      *other = (Thread){ other->id, capability, RUNNABLE };
    }
  else if (below (3) == 0)
    {
      say (self, capability);
    }
  else if (below (self->flags & BUSY_RUN_LATE_LABELS ? 1500 : 50) == 0)
    {
      raw_event (on (self, capability), HEC_EVENT_THREAD_LABEL, self->now, "4s", other->id,
                 self->flags & BUSY_RUN_LATE_LABELS && below (2) == 0 ? "TimerManager" : "worker");
    }
  else
    {
      /* Somebody must be left to wake the others. */
      stop (self, capability,
            self->running[capability] == self->threads
                ? HEC_STOP_YIELD
                : reasons[lasts + below ((int) G_N_ELEMENTS (reasons) - lasts)]);
    }
}

static void
schedule (Run *self, int capability, Thread *thread)
{
  if (thread->id == 0 || thread->state != RUNNABLE)
    return;
  if (thread->capability != capability)
    raw_event (on (self, thread->capability), HEC_EVENT_MIGRATE_THREAD, self->now, "42", thread->id,
               capability);
  self->now++;
  raw_event (on (self, capability), HEC_EVENT_RUN_THREAD, self->now, "4", thread->id);
  *thread = (Thread){ thread->id, capability, RUNNING };
  self->running[capability] = thread;
}

GByteArray *
busy_run_new (BusyRunFlags flags, guint n_events)
{
  Run self = { flags, g_byte_array_new (), .now = 1 };

  raw_header_begin (self.bytes);
  raw_declare_usual (self.bytes);
  raw_declare (self.bytes, HEC_EVENT_MIGRATE_THREAD, 6, HEC_NONE);
  raw_declare (self.bytes, HEC_EVENT_THREAD_WAKEUP, 6, HEC_NONE);
  raw_declare (self.bytes, HEC_EVENT_REQUEST_SEQ_GC, 0, HEC_NONE);
  raw_header_end (self.bytes);
  for (int capability = 0; capability < N_CAPABILITIES; capability++)
    {
      self.buffers[capability] = g_byte_array_new ();
      flush (&self, capability);
      flush (&self, capability);
    }
  create (&self, self.threads, 0);

  while (self.n_events < n_events)
    {
      int capability = below (N_CAPABILITIES);
      Thread *thread = &self.threads[below (N_THREADS)];

      self.now += below (4) == 0 ? 0 : below (20 * HEC_US);
      if (below (3000) == 0)
        collect (&self, below (QUIET));
      else if (self.running[capability] != NULL)
        act (&self, capability, thread);
      else if (!is_quiet (&self, capability) || below (200) == 0)
        schedule (&self, capability, thread);
    }

  for (int capability = 0; capability < N_CAPABILITIES; capability++)
    {
      flush (&self, capability);
      g_byte_array_unref (self.buffers[capability]);
    }
  raw_log_end (self.bytes);
  return self.bytes;
}
