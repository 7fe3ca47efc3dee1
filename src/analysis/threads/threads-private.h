/* How threads are stored. A server can have millions, so what most of them lack is kept apart. */
#pragma once

#include "analysis/threads/running.h"
#include "analysis/threads/threads.h"
#include "containers/packed-array.h"

typedef struct
{
  HecTime start;
  HecTime lifetime;
  HecTime runnable;
  HecTime blocked; /* For any reason. */
  guint64 id;
  guint64 creator; /* Its own id if it has none. */
  guint64 shares;  /* 1 more than the index of its first HecShare, or 0. */

  guint64 reason : 5; /* The first it blocked for, which has all the time that no share has. */
  guint64 wait : 3;   /* As @reason, for what it waited for. */
  guint64 finished : 1;
  guint64 role : 2;
  guint64 part : 53; /* That in which it last changed, if there are marks. */
} HecThreadRow;

/* One of a list of further numbers. Most threads block for one reason only, and need none. */
typedef struct
{
  gint64 value;
  guint64 next; /* As HecThreadRow.shares. */
  guint64 key;  /* A HecStopReason, HEC_WAIT_KEY() of a HecWait, or one of those below. */
} HecShare;

#define HEC_WAIT_KEY(wait) (HEC_N_BLOCK_REASONS + (wait))

enum
{
  HEC_KEY_MIGRATIONS = HEC_WAIT_KEY (HEC_N_WAITS),
  HEC_KEY_HOLE_TIME, /* These two are of its longest wait on a black hole. */
  HEC_KEY_HOLE_OWNER,
};

struct HecThreads
{
  HecLog *log;
  HecRange range; /* For counting. */
  guint revision;
  gboolean has_waits;
  gsize n_system;

  HecPackedArray rows;
  HecPackedArray shares;
  HecIdMap numbers; /* 1 more than the index of each row. */
  HecRunning running;
  GArray *digests; /* See digest.c. */

  HecSnapshots *snapshots; /* %NULL unless it covers the run. */

  /* See marks.c. */
  GArray *marks; /* %NULL unless the log may grow as well. */
  HecPackedArray saved;
  gsize part; /* That of the last mark. */
};

/* Returns: (transfer full): threads with no rows, and with @running not yet set up */
HecThreads *hec_threads_new_empty (HecLog *log, HecRange range);

/* The rows and shares can only be edited before this, and only be read after it. */
void hec_threads_finish (HecThreads *self);

/* This is the last step. @earlier is nullable, and is what @self was restored from. */
void hec_threads_digest (HecThreads *self, const HecThreads *earlier);

void hec_threads_start_marks (HecThreads *self);
void hec_threads_add_mark (gpointer data);

/* @row, at @index, is about to change for the first time since the last mark. */
void hec_threads_save_row (HecThreads *self, gsize index, HecThreadRow *row);

/* Makes @self, which has no rows, what @earlier was at the start of @part. */
void hec_threads_restore (HecThreads *self, const HecThreads *earlier, gsize part);

G_ALWAYS_INLINE static inline HecThreadRow
hec_threads_row (const HecThreads *self, gsize index)
{
  HecThreadRow row;

  hec_packed_array_read (&self->rows, index, &row, sizeof row);
  return row;
}

/* Moves @share on to the next in its list. Returns: %FALSE if there is none */
static inline gboolean
hec_threads_next_share (const HecThreads *self, HecShare *share)
{
  if (share->next == 0)
    return FALSE;
  hec_packed_array_read (&self->shares, share->next - 1, share, sizeof *share);
  return TRUE;
}

static inline HecRange
hec_thread_row_life (HecThreadRow row)
{
  return (HecRange){ row.start, row.start + row.lifetime };
}

/* Fills in the blocked time under each reason and each wait, and the number of migrations. */
void hec_threads_list_shares (const HecThreads *self,
                              gsize index,
                              gint64 shares[HEC_KEY_MIGRATIONS + 1]);
