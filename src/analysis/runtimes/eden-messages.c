/* A message has no id: the nth sent on a route is the nth received on it. That holds even where
 * the machines' clocks disagree, and it seems to arrive before it leaves. */
#include "config.h"

#include "analysis/runtimes/eden-private.h"

#include <glib/gi18n-lib.h>

#define FIRST_TAG 0x50

static const char *
name_tag (HecEden *self, guint tag)
{
  static const char *const names[] = {
    "Ready",   "NewPE", "PETIDS", "Finish", "FailPE",    "RFork",  "Connect",
    "DataMes", "Head",  "Constr", "Part",   "Terminate", "Packet",
  };

  if (tag - FIRST_TAG < G_N_ELEMENTS (names))
    return names[tag - FIRST_TAG];
  return hec_annotations_keep (self->out, g_strdup_printf ("0x%02X", tag));
}

void
hec_eden_channel_free (gpointer channel)
{
  g_array_unref (((HecEdenChannel *) channel)->messages);
  g_free (channel);
}

static HecEdenRoute
read_route (const HecEvent *event, gint here)
{
  if (event->kind == HEC_EVENT_SEND_MESSAGE)
    return (HecEdenRoute){ here,
                           HEC_READ (event, SEND_MESSAGE, sender_process),
                           HEC_READ (event, SEND_MESSAGE, receiver_machine),
                           HEC_READ (event, SEND_MESSAGE, receiver_process),
                           HEC_READ (event, SEND_MESSAGE, receiver_port),
                           HEC_READ (event, SEND_MESSAGE, tag) };
  if (event->kind == HEC_EVENT_RECEIVE_MESSAGE)
    return (HecEdenRoute){ HEC_READ (event, RECEIVE_MESSAGE, sender_machine),
                           HEC_READ (event, RECEIVE_MESSAGE, sender_process),
                           here,
                           HEC_READ (event, RECEIVE_MESSAGE, receiver_process),
                           HEC_READ (event, RECEIVE_MESSAGE, receiver_port),
                           HEC_READ (event, RECEIVE_MESSAGE, tag) };
  return (HecEdenRoute){ here,
                         HEC_READ (event, LOCAL_MESSAGE, sender_process),
                         here,
                         HEC_READ (event, LOCAL_MESSAGE, receiver_process),
                         HEC_READ (event, LOCAL_MESSAGE, receiver_port),
                         HEC_READ (event, LOCAL_MESSAGE, tag),
                         TRUE };
}

static HecEdenChannel *
get_channel (HecEden *self, HecEdenRoute route)
{
  guint number = hec_interner_add (self->routes, &route, sizeof route);

  if (number == self->channels->len)
    {
      HecEdenChannel channel = { route, name_tag (self, route.tag),
                                 g_array_new (FALSE, FALSE, sizeof (HecEdenMessage)) };
      g_ptr_array_add (self->channels, g_memdup2 (&channel, sizeof channel));
    }
  return g_ptr_array_index (self->channels, number);
}

static HecEdenMessage *
get_message (HecEdenChannel *channel, guint index)
{
  static const HecEdenMessage unknown = { HEC_NONE, HEC_NONE, HEC_NONE, HEC_NONE, HEC_NONE };

  if (index == channel->messages->len)
    g_array_append_val (channel->messages, unknown);
  return &g_array_index (channel->messages, HecEdenMessage, index);
}

static void
count (HecEden *self, HecEdenMachine *machine, guint32 number, gboolean is_sent, HecTime time)
{
  HecEdenProcess *process = hec_key_map_get (&self->processes, hec_eden_key (machine, number));

  g_array_append_val (is_sent ? machine->traffic.sent : machine->traffic.received, time);
  if (process != NULL)
    g_array_append_val (is_sent ? process->traffic.sent : process->traffic.received, time);
}

void
hec_eden_read_message (HecEden *self, HecEdenMachine *machine, const HecEvent *event)
{
  HecEdenChannel *channel = get_channel (self, read_route (event, machine->number));
  gint capability =
      hec_annotations_strip (self->out, event->capability != HEC_NONE ? event->capability
                                                                      : machine->capability)
          ->capability;

  if (event->kind != HEC_EVENT_RECEIVE_MESSAGE)
    {
      HecEdenMessage *message = get_message (channel, channel->n_sent++);

      message->sent = event->time;
      message->from_capability = capability;
      count (self, machine, channel->route.from_process, TRUE, event->time);
    }
  if (event->kind != HEC_EVENT_SEND_MESSAGE)
    {
      HecEdenMessage *message = get_message (channel, channel->n_received++);

      message->received = event->time;
      message->to_capability = capability;
      if (event->kind == HEC_EVENT_RECEIVE_MESSAGE)
        message->size = HEC_READ (event, RECEIVE_MESSAGE, size);
      count (self, machine, channel->route.to_process, FALSE, event->time);
    }
  if (!channel->route.is_local)
    hec_annotations_mark (self->out, capability, event->time,
                          event->kind == HEC_EVENT_SEND_MESSAGE ? self->sent : self->received);
}

static void
link_channel (HecEden *self, const HecEdenChannel *channel)
{
  const HecEdenRoute *route = &channel->route;
  const char *label = hec_annotations_keep (
      self->out,
      g_strdup_printf (
          _ ("%s message from machine %d, process %u to machine %d, process %u, port %u"),
          channel->tag, route->from_machine, route->from_process, route->to_machine,
          route->to_process, route->port));

  for (guint i = 0; i < channel->messages->len; i++)
    {
      const HecEdenMessage *message = &g_array_index (channel->messages, HecEdenMessage, i);
      HecLink link = { message->sent,         message->received, label,
                       message->size,         HEC_NONE,          message->from_capability,
                       message->to_capability };

      if (message->from_capability != HEC_NONE && message->to_capability != HEC_NONE)
        hec_links_add (self->out->links, &link);
    }
}

void
hec_eden_link_messages (HecEden *self)
{
  for (guint i = 0; i < self->channels->len; i++)
    {
      const HecEdenChannel *channel = g_ptr_array_index (self->channels, i);

      if (!channel->route.is_local && channel->n_sent > 0 && channel->n_received > 0)
        link_channel (self, channel);
    }
}
