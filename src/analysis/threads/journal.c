/* Each move is a tag, the time since the move before, and the change from the last thread that was
 * named on its capability. A stop names the thread that ran, so it is mostly two or three bytes.
 *
 * The tag's lowest five bits are a Code. For a move, the next bit says whether the time has one
 * byte or two, and the top two give the thread's size. What seldom changes has a tag of its own
 * before the move. Each page starts afresh, so that reading can begin at any of them. */
#include "config.h"

#include "analysis/threads/journal.h"

/* Capabilities beyond these share a last thread, which only costs bytes. */
#define N_LAST_THREADS 16

#define MAX_MOVE_SIZE ((1 + 2) + (1 + 8) + (1 + 2 + 4) + 4)

/* Those below the first are stops, for that reason. */
typedef enum
{
  CODE_TYPE = HEC_STOP_IO_COMPLETION + 1, /* Plus any other HecMoveType. */
  CODE_LEAP =
      CODE_TYPE + HEC_MOVE_MIGRATE + 1, /* A longer time. The top bits are its size less 1. */
  CODE_LOW_CAPABILITY,                  /* The top bits are the capability. */
  CODE_CAPABILITY,                      /* It follows, in two bytes. */
} Code;

G_STATIC_ASSERT (CODE_CAPABILITY < 32);

typedef struct
{
  HecTime from;  /* The time of its first move. */
  HecTime until; /* Those from here on were played again when the log grew, and do not count. */
  guint8
      *bytes; /* Counted by reference. Numbers are loaded 8 bytes at a time, so some are spare. */
  gsize size;
} Page;

struct HecJournal
{
  GArray *pages;
};

static const guint8 thread_sizes[] = { 0, 1, 2, 4 };

static void
page_clear (gpointer data)
{
  g_atomic_rc_box_release (((Page *) data)->bytes);
}

HecJournal *
hec_journal_new (const HecJournal *earlier, HecTime until)
{
  HecJournal *self = g_new (HecJournal, 1);
  gsize n_pages = earlier != NULL ? HEC_ARRAY_COUNT_BEFORE (earlier->pages, Page, from, until) : 0;

  self->pages = g_array_sized_new (FALSE, FALSE, sizeof (Page), n_pages);
  g_array_set_clear_func (self->pages, page_clear);
  for (gsize i = 0; i < n_pages; i++)
    {
      Page page = g_array_index (earlier->pages, Page, i);

      page.until = MIN (page.until, until);
      page.bytes = g_atomic_rc_box_acquire (page.bytes);
      g_array_append_val (self->pages, page);
    }
  return self;
}

void
hec_journal_free (HecJournal *self)
{
  g_array_unref (self->pages);
  g_free (self);
}

static inline guint8 *
put (guint8 *at, guint64 value, guint size)
{
  hec_store_le64 (at, value);
  return at + size;
}

static inline guint8 *
put_capability (guint8 *at, gint capability)
{
  if ((guint) capability < 8)
    return put (at, CODE_LOW_CAPABILITY | capability << 5, 1);
  return put (at, CODE_CAPABILITY | (guint16) capability << 8, 3);
}

static inline guint8 *
put_move (guint8 *at, const HecMove *move, guint64 delta, guint32 last_thread)
{
  guint32 change = hec_fold_sign (move->thread - last_thread);
  guint size_code = (change > 0) + (change > 0xFF) + (change > 0xFFFF);
  guint code = move->type == HEC_MOVE_STOP ? move->reason : CODE_TYPE + move->type;

  if (G_UNLIKELY (delta > 0xFFFF))
    {
      guint size = (g_bit_storage (delta) + 7) / 8;

      at = put (put (at, CODE_LEAP | (size - 1) << 5, 1), delta, size);
      delta = 0;
    }
  at = put (at, code | (delta > 0xFF) << 5 | size_code << 6 | delta << 8, 2 + (delta > 0xFF));
  return put (at, change, thread_sizes[size_code]);
}

/* Takes a page's worth from the front of @batch. */
static void
add_page (HecJournal *self, HecMoveBatch *batch)
{
  guint8 bytes[HEC_JOURNAL_PAGE_LENGTH * MAX_MOVE_SIZE + sizeof (guint64)], *at = bytes;
  const HecMove *end = batch->move + MIN (batch->end - batch->move, HEC_JOURNAL_PAGE_LENGTH);
  guint32 last_threads[N_LAST_THREADS] = { 0 };
  HecTime from = batch->move->time, time = from;
  gint capability = 0;

  for (const HecMove *move = batch->move; move < end; move++)
    {
      guint32 *last_thread = &last_threads[(guint) move->capability % N_LAST_THREADS];

      if (move->type == HEC_MOVE_NONE)
        continue;
      if (move->capability != capability)
        at = put_capability (at, move->capability);
      at = put_move (at, move, move->time - time, *last_thread);
      if (G_UNLIKELY (hec_move_has_detail (move)))
        at = put (at, *batch->detail++, sizeof (guint32));
      capability = move->capability;
      time = move->time;
      *last_thread = move->thread;
    }
  batch->move = end;

  Page page = { from, HEC_TIME_MAX, .size = at - bytes };

  page.bytes = g_atomic_rc_box_dup (put (at, 0, sizeof (guint64)) - bytes, &bytes[0]);
  g_array_append_val (self->pages, page);
}

void
hec_journal_add (HecJournal *self, HecMoveBatch batch)
{
  while (batch.move < batch.end)
    if (batch.move->type == HEC_MOVE_NONE)
      batch.move++;
    else
      add_page (self, &batch);
}

gsize
hec_journal_find_page (const HecJournal *self, HecTime time)
{
  gsize n_begun = HEC_ARRAY_COUNT_BEFORE (self->pages, Page, from, time);

  return MAX (n_begun, 1) - 1;
}

static inline guint64
take (const guint8 **at, guint size)
{
  *at += size;
  return hec_load_le (*at - size, size);
}

gboolean
hec_journal_read (const HecJournal *self,
                  gsize number,
                  HecRange range,
                  HecMove *moves,
                  guint32 *details,
                  HecMoveBatch *batch)
{
  if (number >= self->pages->len || g_array_index (self->pages, Page, number).from >= range.to)
    return FALSE;

  Page page = g_array_index (self->pages, Page, number);
  HecTime time = page.from, until = MIN (page.until, range.to);
  guint32 last_threads[N_LAST_THREADS] = { 0 };
  gint16 capability = 0;

  *batch = (HecMoveBatch){ moves, .detail = details };
  for (const guint8 *at = page.bytes; at < page.bytes + page.size;)
    {
      guint tag = *at++, code = tag & 31;

      if (code == CODE_LEAP)
        time += (HecTime) take (&at, (tag >> 5) + 1);
      else if (code > CODE_LEAP)
        capability = (gint16) (code == CODE_CAPABILITY ? take (&at, 2) : tag >> 5);
      if (code >= CODE_LEAP)
        continue;

      guint32 *thread = &last_threads[(guint) capability % N_LAST_THREADS];

      time += (HecTime) take (&at, 1 + (tag >> 5 & 1));
      *thread += hec_unfold_sign (take (&at, thread_sizes[tag >> 6]));
      if (time >= until)
        break;

      HecMove move = { time, *thread, capability,
                       code < CODE_TYPE ? HEC_MOVE_STOP : code - CODE_TYPE,
                       code < CODE_TYPE ? code : 0 };

      if (G_UNLIKELY (hec_move_has_detail (&move)))
        {
          *details = take (&at, sizeof *details);
          details += time >= range.from;
        }
      *moves = move;
      moves += time >= range.from;
    }
  batch->end = moves;
  return TRUE;
}
