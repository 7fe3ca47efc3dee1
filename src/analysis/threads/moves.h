/* The scheduler's events in time order, boiled down to what a replay needs and handed over in
 * batches. Once a replay has proved long, another core reads ahead while it plays. */
#pragma once

#include "eventlog/merge.h"
#include "model/log.h"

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
  gint16 capability; /* One of the log's for a run or a stop, and otherwise maybe HEC_NONE. */
  guint8 type;       /* A HecMoveType. */
  guint8 reason : 7; /* For a stop: a HecStopReason that has a name. */

  /* Its event is the next in the batch. That is so for the kinds that are wanted whole, for a
   * migration, and for a stop on a black hole. */
  guint8 has_event : 1;
} HecMove;

/* What is left of a batch. */
typedef struct
{
  const HecMove *move;
  const HecMove *end;
  const HecEvent *event;
} HecMoveBatch;

typedef struct HecMoves HecMoves;

/* @selection has the scheduler's kinds and those of @whole, which is a boolean for each kind. */
HecMoves *hec_moves_new (const HecLog *log,
                         const HecSelection *selection,
                         const guint8 *whole,
                         HecMonitor *monitor);
void hec_moves_free (HecMoves *self);

/* Returns: the next moves, which last until the next call; none at the end or on failure */
HecMoveBatch hec_moves_read (HecMoves *self);

/* Call after the last move. Returns: %FALSE if it was cancelled, or the file could not be read */
gboolean hec_moves_check (HecMoves *self, GError **error);
