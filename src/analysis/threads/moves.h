/* The scheduler's events in time order, as moves in batches. Once a replay has proved long, another
 * core reads ahead while it plays. */
#pragma once

#include "analysis/threads/journal.h"
#include "eventlog/merge.h"
#include "model/log.h"

typedef struct HecMoves HecMoves;

/* @selection has the scheduler's kinds and those of @whole, which is a boolean for each kind.
 * The moves are added to @journal too, unless that is %NULL. */
HecMoves *hec_moves_new (const HecLog *log,
                         const HecSelection *selection,
                         const guint8 *whole,
                         HecJournal *journal,
                         HecMonitor *monitor);

/* The same from @journal, with no events. */
HecMoves *
hec_moves_new_from_journal (const HecJournal *journal, HecRange range, HecMonitor *monitor);

void hec_moves_free (HecMoves *self);

/* Returns: the next moves, which last until the next call; none at the end or on failure */
HecMoveBatch hec_moves_read (HecMoves *self);

/* Call after the last move. Returns: %FALSE if it was cancelled, or the file could not be read */
gboolean hec_moves_check (HecMoves *self, GError **error);
