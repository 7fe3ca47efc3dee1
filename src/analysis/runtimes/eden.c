#include "config.h"

#include "analysis/runtimes/eden-private.h"

#include <glib/gi18n-lib.h>

static HecEdenTraffic
traffic_new (void)
{
  return (HecEdenTraffic){ g_array_new (FALSE, FALSE, sizeof (HecTime)),
                           g_array_new (FALSE, FALSE, sizeof (HecTime)) };
}

static void
traffic_clear (HecEdenTraffic *traffic)
{
  g_array_unref (traffic->sent);
  g_array_unref (traffic->received);
}

static void
process_free (gpointer data)
{
  HecEdenProcess *process = data;

  traffic_clear (&process->traffic);
  hec_range_set_free (process->running);
  g_free (process);
}

static void
machine_free (gpointer data)
{
  HecEdenMachine *machine = data;

  traffic_clear (&machine->traffic);
  g_ptr_array_unref (machine->processes);
  g_free (machine);
}

static HecEdenMachine *
machine_of (const HecEden *self, guint capability)
{
  const HecLog *log = self->out->log;

  /* The events of a merged log that are on no capability do not say whose they are. */
  if (capability >= log->capabilities->len)
    return g_ptr_array_index (self->machines, log->processes->len > 1 ? log->processes->len : 0);
  return g_ptr_array_index (self->machines, hec_log_capability (log, capability)->process->index);
}

static gpointer
eden_new (HecAnnotations *out)
{
  HecEden *self = g_new (HecEden, 1);

  *self = (HecEden){
    .out = out,
    .receiving =
        hec_annotations_add_term (out, _ ("Receiving"), _ ("The machine is taking in messages"), 4),
    .sent = hec_annotations_add_term (
        out, _ ("Message sent"), _ ("An arrow leaves from here if the receiver’s log is merged in"),
        0),
    .received = hec_annotations_add_term (
        out, _ ("Message received"), _ ("An arrow ends here if the sender’s log is merged in"), 5),
    .machines = g_ptr_array_new_with_free_func (machine_free),
    .runs = g_new0 (HecEdenRun, out->log->capabilities->len),
    .routes = hec_interner_new (),
    .channels = g_ptr_array_new_with_free_func (hec_eden_channel_free),
  };
  hec_key_map_init (&self->processes);
  hec_key_map_init (&self->owners);
  for (guint i = 0; i <= out->log->processes->len; i++)
    {
      HecEdenMachine machine = { HEC_NONE, HEC_NONE, out->range, traffic_new (),
                                 g_ptr_array_new_with_free_func (process_free) };
      g_ptr_array_add (self->machines, g_memdup2 (&machine, sizeof machine));
    }
  for (guint id = out->log->capabilities->len; id-- > 0;)
    machine_of (self, id)->capability = (gint) id;
  return self;
}

static void
eden_free (gpointer data)
{
  HecEden *self = data;

  g_ptr_array_unref (self->channels);
  hec_interner_free (self->routes);
  g_free (self->runs);
  hec_key_map_clear (&self->owners, NULL);
  hec_key_map_clear (&self->processes, NULL);
  g_ptr_array_unref (self->machines);
  g_free (self);
}

/* A process's first thread can be logged before its creation is. */
static HecEdenProcess *
get_process (HecEden *self, HecEdenMachine *machine, guint32 number, HecTime time)
{
  HecEdenProcess *process = hec_key_map_get (&self->processes, hec_eden_key (machine, number));

  if (process == NULL)
    {
      process = g_new (HecEdenProcess, 1);
      *process = (HecEdenProcess){
        number, HEC_NONE, 0, { time, HEC_TIME_MAX }, hec_range_set_new (), traffic_new ()
      };
      hec_key_map_set (&self->processes, hec_eden_key (machine, number), process);
      g_ptr_array_add (machine->processes, process);
    }
  return process;
}

static void
assign_thread (HecEden *self, HecEdenMachine *machine, const HecEvent *event)
{
  HecEdenProcess *process =
      get_process (self, machine, HEC_READ (event, ASSIGN_THREAD_TO_PROCESS, process), event->time);
  guint32 thread = HEC_READ (event, ASSIGN_THREAD_TO_PROCESS, thread);

  if (hec_key_map_set (&self->owners, hec_eden_key (machine, thread), process) != process &&
      process->n_threads++ == 0)
    process->first_thread = thread;
}

static void
switch_process (HecEden *self, guint capability, HecTime time, HecEdenProcess *process)
{
  if (capability >= self->out->log->capabilities->len)
    return;

  HecEdenRun *run = &self->runs[capability];
  if (run->process != NULL)
    hec_range_set_add (run->process->running,
                       (HecRange){ run->since, hec_annotations_known_until (self->out, capability,
                                                                            run->since, time) });
  *run = (HecEdenRun){ process, time };
}

static void
eden_read (gpointer state, const HecEvent *event)
{
  HecEden *self = state;
  HecEdenMachine *machine = machine_of (self, event->capability);
  gint capability = event->capability != HEC_NONE ? event->capability : machine->capability;

  switch (event->kind)
    {
    case HEC_EVENT_RUN_THREAD:
      switch_process (
          self, event->capability, event->time,
          hec_key_map_get (&self->owners, hec_eden_key (machine, hec_event_thread (event))));
      break;
    case HEC_EVENT_STOP_THREAD:
      switch_process (self, event->capability, event->time, NULL);
      break;
    case HEC_EVENT_EDEN_START_RECEIVE:
      hec_annotations_enter (self->out, capability, event->time, self->receiving);
      break;
    case HEC_EVENT_EDEN_END_RECEIVE:
      hec_annotations_enter (self->out, capability, event->time, NULL);
      break;
    case HEC_EVENT_CREATE_MACHINE:
      machine->number = machine->capability != HEC_NONE || self->out->log->processes->len == 1
                            ? HEC_READ (event, CREATE_MACHINE, machine)
                            : HEC_NONE;
      machine->life = (HecRange){ event->time, self->out->range.to };
      break;
    case HEC_EVENT_KILL_MACHINE:
      machine->life.to = event->time;
      hec_annotations_enter (self->out, capability, event->time, NULL);
      break;
    case HEC_EVENT_CREATE_PROCESS:
      get_process (self, machine, HEC_READ (event, CREATE_PROCESS, process), event->time);
      break;
    case HEC_EVENT_KILL_PROCESS:
      get_process (self, machine, HEC_READ (event, KILL_PROCESS, process), event->time)->life.to =
          event->time;
      break;
    case HEC_EVENT_ASSIGN_THREAD_TO_PROCESS:
      assign_thread (self, machine, event);
      break;
    default:
      hec_eden_read_message (self, machine, event);
      break;
    }
}

static void
add_bars (HecEden *self, const HecEdenMachine *machine, guint index)
{
  char *name = machine->number != HEC_NONE ? g_strdup_printf (_ ("Machine %d"), machine->number)
                                           : g_strdup (_ ("Processes"));
  HecBarGroup *group =
      hec_annotations_add_bar_group (self->out, hec_annotations_keep (self->out, name), index);

  for (guint i = 0; i < machine->processes->len; i++)
    {
      const HecEdenProcess *process = g_ptr_array_index (machine->processes, i);
      hec_bar_group_add (
          group, process->life,
          hec_annotations_keep (self->out, g_strdup_printf (_ ("process %u"), process->number)));
    }
}

static void
eden_finish (gpointer state)
{
  HecEden *self = state;

  for (guint id = 0; id < self->out->log->capabilities->len; id++)
    switch_process (self, id, self->out->range.to, NULL);
  for (guint i = 0; i < self->machines->len; i++)
    {
      const HecEdenMachine *machine = g_ptr_array_index (self->machines, i);

      for (guint p = 0; p < machine->processes->len; p++)
        {
          HecEdenProcess *process = g_ptr_array_index (machine->processes, p);

          if (process->life.to == HEC_TIME_MAX)
            process->life.to = MAX (machine->life.to, process->life.from);
        }
      if (i < self->out->log->processes->len)
        add_bars (self, machine, i);
    }
  hec_eden_link_messages (self);
}

static const HecEventKind kinds[] = {
  HEC_EVENT_CREATE_MACHINE,
  HEC_EVENT_KILL_MACHINE,
  HEC_EVENT_CREATE_PROCESS,
  HEC_EVENT_KILL_PROCESS,
  HEC_EVENT_ASSIGN_THREAD_TO_PROCESS,
  HEC_EVENT_EDEN_START_RECEIVE,
  HEC_EVENT_EDEN_END_RECEIVE,
  HEC_EVENT_SEND_MESSAGE,
  HEC_EVENT_RECEIVE_MESSAGE,
  HEC_EVENT_LOCAL_MESSAGE,
  HEC_EVENT_RUN_THREAD,
  HEC_EVENT_STOP_THREAD,
};

const HecRuntimeModule hec_eden_module = {
  kinds,
  G_N_ELEMENTS (kinds),
  .n_telling = G_N_ELEMENTS (kinds) - 2,
  eden_new,
  eden_read,
  eden_finish,
  eden_free,
};
