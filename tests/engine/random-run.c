#include "config.h"

#include "engine/random-run.h"

#define GLOBAL RANDOM_RUN_MAX_CAPABILITIES
#define LONGEST_ROUND 1500

typedef struct
{
  RandomRun *run;
  gboolean stats;
  GByteArray *buffers[GLOBAL + 1];
  HecTime now[GLOBAL + 1];
  gboolean disabled[GLOBAL];
} Maker;

static HecTime
between (HecTime low, HecTime high)
{
  return g_test_rand_int_range ((gint32) low, (gint32) high + 1);
}

static void
flush (Maker *self, guint stream, HecTime time)
{
  GByteArray *buffer = self->buffers[stream];

  if (buffer->len > 0)
    {
      raw_block_end (buffer, 0, time);
      g_byte_array_append (self->run->bytes, buffer->data, buffer->len);
    }
  g_byte_array_set_size (buffer, 0);
  raw_block_begin (buffer, stream == GLOBAL ? RAW_GLOBAL : (int) stream, time);
}

/* Returns: where to write the stream's next event, which is at @time */
static GByteArray *
at (Maker *self, guint stream, HecTime time)
{
  if (between (0, 150) == 0)
    flush (self, stream, self->now[stream]);
  self->now[stream] = MAX (self->now[stream], time);
  return self->buffers[stream];
}

/* Changes what would otherwise be idle, or waiting in a pause. */
static void
paint (Maker *self, guint id, HecTime from, HecTime to, HecState state)
{
  for (guint8 *cell = self->run->states[id] + from; from < to; from++, cell++)
    if (*cell == HEC_STATE_IDLE || *cell == HEC_STATE_GC_WAIT)
      *cell = state;
}

static void
mutate (Maker *self, guint id, HecTime until)
{
  HecTime longest = between (0, 3) == 0 ? 400 : 6;

  while (between (0, 200) > 0)
    {
      HecTime from = self->now[id] + between (0, longest), to = from + between (0, longest);
      guint32 thread = between (0, 9) == 0 ? (guint32) g_test_rand_int () : between (1, 300);

      if (to > until)
        break;
      raw_run (at (self, id, to), (int) thread, from, to);
      paint (self, id, from, to, HEC_STATE_RUNNING);
      while (from < to)
        self->run->threads[id][from++] = thread;
    }
}

static void
attend (Maker *self, guint id, HecRange gc, gboolean leads)
{
  static const HecState states[] = { HEC_STATE_GC_IDLE, HEC_STATE_GC_WORK, HEC_STATE_GC_WAIT };
  HecTime time = between (gc.from, gc.to);

  raw_event (at (self, id, gc.from), HEC_EVENT_GC_START, gc.from, "");
  for (HecTime phases = between (1, 5); phases > 0; phases--)
    {
      HecTime phase = between (0, 2), next = phases == 1 ? gc.to : between (time, gc.to);

      raw_event (at (self, id, time), HEC_EVENT_GC_IDLE + (int) phase, time, "");
      paint (self, id, time, next, states[phase]);
      time = next;
    }
  if (!self->stats)
    {
      raw_event (at (self, id, gc.to), HEC_EVENT_GC_END, gc.to, "");
      return;
    }

  /* The leader's end is stamped early, and the others' come late. */
  time = gc.to + between (0, 20);
  if (leads)
    raw_gc_stats (at (self, id, time), time, 0, 100);
  raw_event (at (self, id, time), HEC_EVENT_GC_END, leads ? gc.to : time, "");
}

/* Returns: the time at which every capability is free again */
static HecTime
add_round (Maker *self, HecTime from)
{
  guint leader = between (0, self->run->n_capabilities - 1);
  HecTime request = from + between (1, LONGEST_ROUND - 300);
  HecRange gc = { request + between (0, 50) };

  gc.to = gc.from + between (1, 200);
  for (guint id = 0; id < self->run->n_capabilities; id++)
    {
      gboolean disable = id != leader && between (0, 4) == 0;

      if (disable != self->disabled[id])
        raw_event (at (self, GLOBAL, from), disable ? HEC_EVENT_CAP_DISABLE : HEC_EVENT_CAP_ENABLE,
                   from, "2", id);
      self->disabled[id] = disable;
      self->now[id] = from;
      if (disable)
        paint (self, id, from, gc.to + 20, HEC_STATE_DISABLED);
      else
        mutate (self, id, id == leader ? request : gc.from);

      paint (self, id, request, gc.to, HEC_STATE_GC_WAIT);
      if (id == leader)
        raw_event (at (self, id, request), HEC_EVENT_REQUEST_PAR_GC, request, "");
      if (id == leader || between (0, 2) > 0)
        attend (self, id, gc, id == leader);
    }
  self->run->n_collections++;
  return gc.to + 20;
}

RandomRun *
random_run_new (gboolean stats)
{
  RandomRun *run = g_new0 (RandomRun, 1);
  Maker maker = { run, stats };
  HecTime time = 1;

  run->bytes = raw_log_new ();
  run->n_capabilities = between (1, RANDOM_RUN_MAX_CAPABILITIES);
  memset (run->states, HEC_STATE_IDLE, sizeof run->states);
  for (guint stream = 0; stream <= GLOBAL; stream++)
    {
      maker.buffers[stream] = g_byte_array_new ();
      flush (&maker, stream, 0);
    }

  raw_run (maker.buffers[0], 1, time, time);
  while (time + LONGEST_ROUND < RANDOM_RUN_LENGTH)
    time = add_round (&maker, time);
  for (guint id = 0; id < run->n_capabilities; id++)
    if (maker.disabled[id])
      paint (&maker, id, time, RANDOM_RUN_LENGTH, HEC_STATE_DISABLED);
  raw_event (maker.buffers[0], HEC_EVENT_USER_MESSAGE, RANDOM_RUN_LENGTH, "s", "end");

  for (guint stream = 0; stream <= GLOBAL; stream++)
    {
      if (stream < run->n_capabilities || stream == GLOBAL)
        flush (&maker, stream, RANDOM_RUN_LENGTH);
      g_byte_array_unref (maker.buffers[stream]);
    }
  raw_log_end (run->bytes);
  return run;
}

void
random_run_free (RandomRun *self)
{
  g_byte_array_unref (self->bytes);
  g_free (self);
}
