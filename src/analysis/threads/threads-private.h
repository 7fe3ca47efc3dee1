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
  guint32 id;
  guint32 shares; /* 1 more than the index of its first HecShare, or 0. */
  guint64 migrations : 29;
  guint64 label : 29; /* Its index among the labels. */
  guint64 reason : 5; /* The first it blocked for, which has all the time that no share has. */
  guint64 finished : 1;
} HecThreadRow;

typedef struct
{
  HecTime time;
  guint32 next; /* As HecThreadRow.shares. */
  guint32 reason;
} HecShare;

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
  GArray *snapshots;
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
