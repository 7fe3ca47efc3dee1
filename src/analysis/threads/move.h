/* A scheduler's event, boiled down to what a replay needs. */
#pragma once

#include "eventlog/event.h"

typedef enum
{
  HEC_MOVE_NONE, /* It only carries an event. */
  HEC_MOVE_RUN,
  HEC_MOVE_STOP,
  HEC_MOVE_WAKE,
  HEC_MOVE_SEND_WAKE, /* A wake-up from another capability is only on its way. */
  HEC_MOVE_CREATE,
  HEC_MOVE_MIGRATE,
} HecMoveType;

typedef struct
{
  HecTime time;
  guint32 thread;
  gint16 capability;    /* One of the log's for a run or a stop, and otherwise maybe HEC_NONE. */
  guint8 type;          /* A HecMoveType. */
  guint8 reason : 7;    /* For a stop: a HecStopReason that has a name. Otherwise 0. */
  guint8 has_event : 1; /* Its kind is wanted whole, and its event is the next in the batch. */
} HecMove;

/* What is left of a batch. */
typedef struct
{
  const HecMove *move;
  const HecMove *end;
  const HecEvent *event;
  const guint32 *detail;
} HecMoveBatch;

/* A detail is the capability that a thread migrates to, or the owner of a black hole, or else 0.
 * Returns: whether @self has the next detail in its batch */
static inline gboolean
hec_move_has_detail (const HecMove *self)
{
  return self->type == HEC_MOVE_MIGRATE || self->reason == HEC_STOP_BLACK_HOLE;
}
