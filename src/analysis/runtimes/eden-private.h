#pragma once

#include "analysis/runtimes/eden.h"
#include "containers/interner.h"
#include "containers/key-map.h"

/* Arrays of HecTime. Local messages count as both. */
typedef struct
{
  GArray *sent;
  GArray *received;
} HecEdenTraffic;

typedef struct
{
  gint number;     /* or HEC_NONE */
  gint capability; /* Its first, or HEC_NONE */
  HecRange life;
  HecEdenTraffic traffic;
  GPtrArray *processes; /* HecEdenProcess, by start */
} HecEdenMachine;

typedef struct
{
  guint32 number;
  gint64 first_thread; /* or HEC_NONE */
  guint n_threads;
  HecRange life;
  HecRangeSet *running;
  HecEdenTraffic traffic;
} HecEdenProcess;

/* Messages on one route arrive in the order in which they were sent. It has no padding, so that
 * its bytes can be compared. */
typedef struct
{
  gint32 from_machine; /* or HEC_NONE */
  guint32 from_process;
  gint32 to_machine; /* or HEC_NONE */
  guint32 to_process;
  guint32 port;
  guint16 tag;
  guint16 is_local;
} HecEdenRoute;

/* What the log does not hold of it is HEC_NONE. */
typedef struct
{
  HecTime sent;
  HecTime received;
  gint64 size;
  gint from_capability;
  gint to_capability;
} HecEdenMessage;

typedef struct
{
  HecEdenRoute route;
  const char *tag;
  GArray *messages; /* HecEdenMessage */
  guint n_sent;
  guint n_received;
} HecEdenChannel;

typedef struct
{
  HecEdenProcess *process; /* nullable */
  HecTime since;
} HecEdenRun;

typedef struct
{
  HecAnnotations *out;
  HecTerm *receiving;
  HecTerm *sent;
  HecTerm *received;
  GPtrArray *machines; /* One for each HecProcess, then one for events that could be any's. */
  HecKeyMap processes; /* By machine and number. */
  HecKeyMap owners;    /* HecEdenProcess, by machine and thread */
  HecEdenRun *runs;    /* By capability. */
  HecInterner *routes;
  GPtrArray *channels; /* HecEdenChannel, by the number of its route */
} HecEden;

static inline HecKey
hec_eden_key (const HecEdenMachine *machine, guint32 number)
{
  return (HecKey){ GPOINTER_TO_SIZE (machine), number };
}

void hec_eden_channel_free (gpointer channel);
void hec_eden_read_message (HecEden *self, HecEdenMachine *machine, const HecEvent *event);

/* Makes a link of each message whose two ends are in the log. */
void hec_eden_link_messages (HecEden *self);
