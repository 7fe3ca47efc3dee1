/* Streams, read in file order with one event of lookahead, for copying. Where events are missing
 * through damage, a tape yields a HEC_EVENT_LOST, so that a copy can say so too. */
#pragma once

#include "eventlog/cursor.h"
#include "rewrite/rewriter.h"

typedef struct
{
  HecEvent event; /* Unless @ended. */
  gboolean ended;
  gpointer data; /* For its user. */

  /*< private >*/
  HecCursor cursor;
  HecEvent held; /* The event after a gap. */
  gboolean holds;
  HecTime lost_from;
  HecTime known_until;
  HecTime latest;
} HecTape;

/* Starts somewhat before @from. @n_tapes are open at once, and share a budget of memory. */
HecTape *hec_tape_new (const HecLog *log, gint capability, HecTime from, guint n_tapes);
void hec_tape_advance (HecTape *self);
void hec_tape_free (HecTape *self);

/* Call when done with it. Returns: %FALSE if it ended because the file could not be read */
gboolean hec_tape_close (HecTape *self, GError **error);

/* Writes any event that a tape yields. */
void hec_tape_copy (HecRewriter *out, const HecEvent *event);

typedef struct
{
  /* Is given each event. Returns: %FALSE if no more of that tape is wanted */
  gboolean (*take) (HecTape *tape, gpointer user_data);
  gpointer user_data;

  /* Nullable. With it, events come by time plus what it returns; without it, as in the file. */
  HecTime (*get_shift) (const HecTape *tape);

  HecRewriter *out; /* Nullable: it is checked, and made to keep the order of the file. */
  HecMonitor *monitor;
  gint64 done; /* Events so far, out of about @total. */
  gint64 total;
} HecPlayer;

/* Plays @tapes together to their ends, and closes them. */
gboolean hec_player_play (HecPlayer *self, GPtrArray *tapes, GError **error);

/* Returns: (transfer full) (element-type HecTape): one for each capability, after that of none if
 * @with_global */
GPtrArray *hec_tapes_new (const HecLog *log, HecTime from, gboolean with_global);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTape, hec_tape_free)
