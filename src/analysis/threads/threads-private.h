#pragma once

#include "analysis/threads/threads.h"
#include "containers/key-map.h"

/* Kept small: a server can have millions. Most threads block for one reason only. */
typedef struct
{
  HecRange life;
  HecTime running;
  HecTime runnable;
  HecTime blocked; /* For any reason. */
  gint64 creator;
  guint32 id;
  guint32 shares; /* 1 more than the index of its first HecShare, or 0. */
  guint64 migrations : 26;
  guint64 label : 29; /* Its index among the labels. */
  guint64 reason : 5; /* The first it blocked for, which has all the time that no share has. */
  guint64 wait : 3;   /* The same for what it waited for. */
  guint64 finished : 1;
} HecThreadRow;

typedef struct
{
  HecTime time;
  guint32 next; /* As HecThreadRow.shares. */
  guint32 key;  /* A HecStopReason, or HEC_WAIT_KEY() of a HecWait. */
} HecShare;

#define HEC_WAIT_KEY(wait) (HEC_N_BLOCK_REASONS + (wait))

typedef struct
{
  const char *text; /* nullable */
  gboolean is_system;
} HecThreadLabel;

struct HecThreads
{
  HecLog *log;
  HecRange range; /* For counting. */
  gboolean has_waits;
  gsize n_system;

  GArray *rows;
  GArray *shares;
  GArray *labels;        /* HecThreadLabel */
  HecKeyMap pages;       /* Of rows' numbers, by id. */
  HecKeyMap black_holes; /* Each thread's longest wait on one, by id. */

  /* These two are %NULL unless it covers the run. */
  HecSnapshots *snapshots;
  GPtrArray *foreign; /* A HecRangeSet for each capability. */
};

static inline HecThreadRow *
hec_threads_row (const HecThreads *self, gsize index)
{
  return &g_array_index (self->rows, HecThreadRow, index);
}

static inline const HecThreadLabel *
hec_threads_row_label (const HecThreads *self, const HecThreadRow *row)
{
  return &g_array_index (self->labels, HecThreadLabel, row->label);
}

/* Returns: the blocked time under @key, which is as in a HecShare */
static inline HecTime
hec_threads_row_blocked_by (const HecThreads *self, const HecThreadRow *row, guint key)
{
  gboolean is_wait = key >= HEC_WAIT_KEY (0);
  HecTime rest = row->blocked;

  for (guint32 next = row->shares; next != 0;)
    {
      const HecShare *share = &g_array_index (self->shares, HecShare, next - 1);

      if (share->key == key)
        return share->time;
      if ((share->key >= HEC_WAIT_KEY (0)) == is_wait)
        rest -= share->time;
      next = share->next;
    }
  return key == (guint) (is_wait ? HEC_WAIT_KEY (row->wait) : row->reason) ? rest : 0;
}
