/* How threads are stored. A server can have millions, so what most of them lack is kept apart. */
#pragma once

#include "analysis/threads/running.h"
#include "analysis/threads/threads.h"

#define HEC_THREAD_TIME_BITS 30

typedef struct
{
  HecTime lifetime;
  HecTime runnable;
  HecTime blocked; /* For any reason. */
} HecThreadTimes;

/* The times fit unless a thread lives for a second. Then the row is wide, and its @lifetime is the
 * index of its HecThreadTimes. */
typedef struct
{
  guint64 start : 59;
  guint64 reason : 5; /* The first it blocked for, which has all the time that no share has. */
  guint32 id;
  guint32 creator; /* Its own id if it has none. */
  guint32 lifetime;
  guint32 runnable : HEC_THREAD_TIME_BITS;
  guint32 role : 2;
  guint32 blocked : HEC_THREAD_TIME_BITS;
  guint32 is_wide : 1;
  guint32 finished : 1;
  guint32 shares : 28; /* 1 more than the index of its first HecShare, or 0. */
  guint32 wait : 3;    /* As @reason, for what it waited for. */
  guint32
      is_marked : 1; /* It is as it was at the last mark, and must be saved before it changes. */
} HecThreadRow;

/* One of a list of further numbers. Most threads block for one reason only, and need none. */
typedef struct
{
  gint64 value;
  guint32 next; /* As HecThreadRow.shares. */
  guint32 key;  /* A HecStopReason, HEC_WAIT_KEY() of a HecWait, or one of those below. */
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
  gboolean has_waits;
  gsize n_system;

  GArray *rows;
  GArray *wide;     /* HecThreadTimes */
  GArray *shares;   /* HecShare */
  HecIdMap numbers; /* 1 more than the index of each row. */
  HecRunning running;

  HecSnapshots *snapshots; /* %NULL unless it covers the run. */

  /* These two are %NULL unless the log may grow as well. See marks.c. */
  GArray *marks;
  GArray *saved;
};

/* Returns: (transfer full): threads with no rows, and with @running not yet set up */
HecThreads *hec_threads_new_empty (HecLog *log, HecRange range);

void hec_threads_start_marks (HecThreads *self);
void hec_threads_add_mark (gpointer data);
void hec_threads_save_row (HecThreads *self, HecThreadRow *row);

/* Makes @self, which has no rows, what @earlier was at the start of @part. */
void hec_threads_restore (HecThreads *self, const HecThreads *earlier, gsize part);

static inline HecThreadRow *
hec_threads_row (const HecThreads *self, gsize index)
{
  return &g_array_index (self->rows, HecThreadRow, index);
}

static inline HecShare *
hec_threads_share (const HecThreads *self, guint32 number)
{
  return number != 0 ? &g_array_index (self->shares, HecShare, number - 1) : NULL;
}

static inline HecThreadTimes
hec_threads_row_times (const HecThreads *self, const HecThreadRow *row)
{
  if (G_UNLIKELY (row->is_wide))
    return g_array_index (self->wide, HecThreadTimes, row->lifetime);
  return (HecThreadTimes){ row->lifetime, row->runnable, row->blocked };
}

static inline HecRange
hec_threads_row_life (const HecThreads *self, const HecThreadRow *row)
{
  return (HecRange){ row->start, row->start + hec_threads_row_times (self, row).lifetime };
}

/* Returns: (nullable) */
static inline HecShare *
hec_threads_row_find_share (const HecThreads *self, const HecThreadRow *row, guint key)
{
  HecShare *share = hec_threads_share (self, row->shares);

  while (share != NULL && share->key != key)
    share = hec_threads_share (self, share->next);
  return share;
}

static inline gint64
hec_threads_row_migrations (const HecThreads *self, const HecThreadRow *row)
{
  const HecShare *share = hec_threads_row_find_share (self, row, HEC_KEY_MIGRATIONS);

  return share != NULL ? share->value : 0;
}

/* Returns: the blocked time under @key, which is a reason or a wait */
static inline HecTime
hec_threads_row_blocked_by (const HecThreads *self, const HecThreadRow *row, guint key)
{
  gboolean is_wait = key >= HEC_WAIT_KEY (0);
  HecTime rest = hec_threads_row_times (self, row).blocked;

  for (const HecShare *share = hec_threads_share (self, row->shares); share != NULL;
       share = hec_threads_share (self, share->next))
    if (share->key == key)
      return share->value;
    else if (share->key < HEC_KEY_MIGRATIONS && (share->key >= HEC_WAIT_KEY (0)) == is_wait)
      rest -= share->value;
  return key == (guint) (is_wait ? HEC_WAIT_KEY (row->wait) : row->reason) ? rest : 0;
}
