#pragma once

#include "analysis/key-map.h"
#include "analysis/threads/threads.h"

/* Kept small: a server can have millions. Most threads block for one reason only. */
typedef struct
{
  HecRange life;
  HecTime running;
  HecTime runnable;
  HecTime blocked; /* For any reason. */
  guint32 id;
  guint32 migrations;
  guint32 shares; /* 1 more than the index of its first HecShare, or 0. */
  guint8 reason;  /* The first it blocked for, which has all the time that no share has. */
  guint8 finished;
  guint8 system;
} HecThreadRow;

typedef struct
{
  HecTime time;
  guint32 next; /* As HecThreadRow.shares. */
  guint32 reason;
} HecShare;

struct HecThreads
{
  HecLog *log;
  HecRange range; /* For counting. */
  gboolean has_waits;
  gsize n_system;

  GArray *rows;
  GArray *shares;
  HecKeyMap pages;       /* Of rows' numbers, by id. */
  HecKeyMap black_holes; /* Each thread's longest wait on one, by id. */
  GArray *snapshots;
};

static inline HecThreadRow *
hec_threads_row (const HecThreads *self, gsize index)
{
  return &g_array_index (self->rows, HecThreadRow, index);
}

static inline HecTime
hec_threads_row_blocked_by (const HecThreads *self, const HecThreadRow *row, guint reason)
{
  HecTime rest = row->blocked;

  for (guint32 next = row->shares; next != 0;)
    {
      const HecShare *share = &g_array_index (self->shares, HecShare, next - 1);

      if (share->reason == reason)
        return share->time;
      rest -= share->time;
      next = share->next;
    }
  return reason == row->reason ? rest : 0;
}
