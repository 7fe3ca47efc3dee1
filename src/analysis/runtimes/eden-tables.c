#include "config.h"

#include "analysis/runtimes/eden-private.h"
#include "model/reading.h"

#include <glib/gi18n-lib.h>

static gboolean
lives_in (HecRange life, HecRange range)
{
  return life.from < range.to && life.to >= range.from;
}

static HecCell
running_cell (const HecEden *self, HecTime time)
{
  return hec_cell_number (hec_log_records (self->out->log, HEC_CLASS_SCHEDULER) ? time : HEC_NONE);
}

static const HecColumn machine_columns[] = {
  { "machine", N_ ("Machine"), HEC_COLUMN_ID,
    .help = N_ ("One copy of the runtime, which writes a log of its own.") },
  { "capability", N_ ("Cap"), HEC_COLUMN_ID,
    .help = N_ ("The number of its lane on the timeline.") },
  { "start_ns", N_ ("Start"), HEC_COLUMN_TIME, .help = N_ ("When it was created.") },
  { "duration_ns", N_ ("Lifetime"), HEC_COLUMN_DURATION, .help = N_ ("How long it lived.") },
  { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION, .help = N_ ("Time in which it computed.") },
  { "receiving_ns", N_ ("Receiving"), HEC_COLUMN_DURATION,
    .help = N_ ("Time that it spent taking in messages.") },
  { "processes", N_ ("Processes"), HEC_COLUMN_COUNT, .help = N_ ("How many processes it held.") },
  { "sent", N_ ("Sent"), HEC_COLUMN_COUNT, .help = N_ ("Messages that it sent.") },
  { "received", N_ ("Received"), HEC_COLUMN_COUNT, .help = N_ ("Messages that it received.") },
};

static void
fill_machines (gconstpointer state, HecRange range, HecRows *rows)
{
  const HecEden *self = state;
  const HecLog *log = self->out->log;
  g_autofree HecTime *running = g_new0 (HecTime, log->processes->len);
  g_autofree HecTime *receiving = g_new0 (HecTime, log->processes->len);

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecCapability *capability = hec_log_capability (log, id);
      HecStateTimes states;

      hec_track_totals (capability->track, hec_log_clip (log, range), &states);
      hec_time_add (&running[capability->process->index], states.time[HEC_STATE_RUNNING]);
      hec_time_add (
          &receiving[capability->process->index],
          hec_strip_time_in (hec_annotations_strip (self->out, (gint) id), self->receiving, range));
    }
  for (guint i = 0; i + 1 < self->machines->len; i++)
    {
      const HecEdenMachine *machine = g_ptr_array_index (self->machines, i);
      gboolean has_all = machine->number != HEC_NONE || log->processes->len == 1;
      gint64 n_processes = 0;

      for (guint p = 0; p < machine->processes->len; p++)
        n_processes += hec_range_holds (
            range, ((HecEdenProcess *) g_ptr_array_index (machine->processes, p))->life.from);

      const HecCell cells[] = {
        hec_cell_number (machine->number),
        hec_cell_number (machine->capability),
        hec_cell_number (has_all ? machine->life.from : HEC_NONE),
        hec_cell_number (has_all ? hec_range_overlap (machine->life, range) : HEC_NONE),
        running_cell (self, running[i]),
        hec_cell_number (receiving[i]),
        hec_cell_number (n_processes),
        hec_cell_number (has_all ? hec_times_count (machine->traffic.sent, range) : HEC_NONE),
        hec_cell_number (has_all ? hec_times_count (machine->traffic.received, range) : HEC_NONE),
      };
      hec_rows_add_at (rows, cells, (HecPlace){ machine->life, machine->capability, HEC_NONE });
    }
}

const HecRuntimeTable hec_machines_table = { &hec_eden_module, machine_columns,
                                             G_N_ELEMENTS (machine_columns), HEC_NONE,
                                             fill_machines };

static const HecColumn process_columns[] = {
  { "machine", N_ ("Machine"), HEC_COLUMN_ID,
    .help = N_ ("One copy of the runtime, which writes a log of its own.") },
  { "process", N_ ("Process"), HEC_COLUMN_ID, .help = N_ ("Its number on its machine.") },
  { "start_ns", N_ ("Start"), HEC_COLUMN_TIME, .help = N_ ("When it was created.") },
  { "duration_ns", N_ ("Lifetime"), HEC_COLUMN_DURATION, .help = N_ ("How long it lived.") },
  { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION, .help = N_ ("Time in which it computed.") },
  { "threads", N_ ("Threads"), HEC_COLUMN_COUNT, .help = N_ ("How many threads it held.") },
  { "sent", N_ ("Sent"), HEC_COLUMN_COUNT, .help = N_ ("Messages that it sent.") },
  { "received", N_ ("Received"), HEC_COLUMN_COUNT, .help = N_ ("Messages that it received.") },
};

static void
fill_processes (gconstpointer state, HecRange range, HecRows *rows)
{
  const HecEden *self = state;

  for (guint i = 0; i + 1 < self->machines->len; i++)
    {
      const HecEdenMachine *machine = g_ptr_array_index (self->machines, i);
      gboolean has_all = machine->number != HEC_NONE || self->out->log->processes->len == 1;

      for (guint p = 0; p < machine->processes->len; p++)
        {
          const HecEdenProcess *process = g_ptr_array_index (machine->processes, p);
          const HecCell cells[] = {
            hec_cell_number (machine->number),
            hec_cell_number (process->number),
            hec_cell_number (process->life.from),
            hec_cell_number (has_all ? hec_range_overlap (process->life, range) : HEC_NONE),
            running_cell (self, hec_range_set_overlap (process->running, range)),
            hec_cell_number (process->n_threads),
            hec_cell_number (has_all ? hec_times_count (process->traffic.sent, range) : HEC_NONE),
            hec_cell_number (has_all ? hec_times_count (process->traffic.received, range)
                                     : HEC_NONE),
          };

          if (lives_in (process->life, range))
            hec_rows_add_at (
                rows, cells,
                (HecPlace){ process->life, machine->capability, process->first_thread });
        }
    }
}

const HecRuntimeTable hec_processes_table = { &hec_eden_module, process_columns,
                                              G_N_ELEMENTS (process_columns), 4, fill_processes };

static const HecColumn message_columns[] = {
  { "from.machine", N_ ("From machine"), HEC_COLUMN_ID,
    .help = N_ ("The machine that sent them.") },
  { "from.process", N_ ("Process"), HEC_COLUMN_ID, .help = N_ ("The process that sent them.") },
  { "to.machine", N_ ("To machine"), HEC_COLUMN_ID,
    .help = N_ ("The machine that they were sent to.") },
  { "to.process", N_ ("Process"), HEC_COLUMN_ID,
    .help = N_ ("The process that they were sent to.") },
  { "to.port", N_ ("Port"), HEC_COLUMN_ID, .help = N_ ("The inport at which they arrived.") },
  { "tag", N_ ("Tag"), HEC_COLUMN_TEXT, .help = N_ ("The kind of message.") },
  { "local", N_ ("Local"), HEC_COLUMN_BOOLEAN,
    .help = N_ ("Whether they stayed within one machine.") },
  { "messages", N_ ("Messages"), HEC_COLUMN_COUNT, .help = N_ ("How many there were.") },
  { "size", N_ ("Size"), HEC_COLUMN_COUNT,
    .help = N_ ("Their total size, in the runtime’s own unit. Only the receiver records it.") },
  { "mean_transit_ns", N_ ("Mean transit"), HEC_COLUMN_DURATION,
    .help = N_ ("The mean time from sending to receiving.") },
  { "max_transit_ns", N_ ("Longest"), HEC_COLUMN_DURATION,
    .help = N_ ("The longest time from sending to receiving.") },
};

/* A transit that is negative shows only that the clocks disagree, and is left out. */
static void
add_channel (const HecEdenChannel *channel, HecRange range, HecRows *rows)
{
  const HecEdenRoute *route = &channel->route;
  gint64 n = 0, n_timed = 0, size = HEC_NONE;
  HecTime total = 0, longest = HEC_NONE;
  HecPlace place = { 0 };

  for (guint i = 0; i < channel->messages->len; i++)
    {
      const HecEdenMessage *message = &g_array_index (channel->messages, HecEdenMessage, i);
      gboolean is_sent = message->sent != HEC_NONE;
      HecTime start = is_sent ? message->sent : message->received;
      HecTime transit = is_sent && !route->is_local ? message->received - message->sent : HEC_NONE;

      if (!hec_range_holds (range, start))
        continue;
      if (n++ == 0 || transit > longest)
        place = (HecPlace){ { start, start + MAX (transit, 0) },
                            is_sent ? message->from_capability : message->to_capability,
                            HEC_NONE };
      if (message->size != HEC_NONE)
        size = hec_profile_add (MAX (size, 0), message->size);
      longest = MAX (longest, transit);
      n_timed += transit >= 0;
      hec_time_add (&total, MAX (transit, 0));
    }

  const HecCell cells[] = {
    hec_cell_number (route->from_machine),
    hec_cell_number (route->from_process),
    hec_cell_number (route->to_machine),
    hec_cell_number (route->to_process),
    hec_cell_number (route->port),
    hec_cell_text (channel->tag),
    hec_cell_number (route->is_local),
    hec_cell_number (n),
    hec_cell_number (size),
    hec_cell_number (n_timed > 0 ? total / n_timed : HEC_NONE),
    hec_cell_number (longest),
  };
  if (n > 0)
    hec_rows_add_at (rows, cells, place);
}

static void
fill_messages (gconstpointer state, HecRange range, HecRows *rows)
{
  const HecEden *self = state;

  for (guint i = 0; i < self->channels->len; i++)
    add_channel (g_ptr_array_index (self->channels, i), range, rows);
}

const HecRuntimeTable hec_messages_table = { &hec_eden_module, message_columns,
                                             G_N_ELEMENTS (message_columns), 7, fill_messages };
