/* A snapshot holds the living threads as they were before some event. That is all the state that a
 * replay has, so another can start there: to play one part again, or to go on once the log has
 * grown. The snapshots of a grown log share all those from before the change.
 *
 * Where a snapshot is taken depends only on the events before it. So a log has the same parts
 * however it was read, and findings, which sample them, come out the same. */
#include "config.h"

#include "analysis/threads/replay-private.h"

#include "analysis/threads/gaps.h"
#include "model/revisions.h"

/* In events. Snapshots are further apart where they are large, so all take a share of the log. */
#define MIN_SPACING 16384
#define SPACING_PER_THREAD 64

typedef struct
{
  HecTime time;
  GArray *threads; /* HecLiveThread */
  gint64 *running; /* Ids, or HEC_NONE. */
  gsize most_threads;
  gint64 spacing; /* Up to the next. */
} Snapshot;

struct HecSnapshots
{
  GPtrArray *states;   /* Snapshot; the one at index i begins part i + 1 */
  GArray *starts;      /* Their times. */
  GArray *long_waits;  /* HecLongWait */
  HecJournal *journal; /* nullable */

  /* As in the replay. */
  GPtrArray *gaps;
  gboolean shares_ids;
  guint n_capabilities;
  HecSelection selection;
  guint revision;
};

static void
snapshot_clear (gpointer data)
{
  Snapshot *snapshot = data;

  g_array_unref (snapshot->threads);
  g_free (snapshot->running);
}

static void
snapshot_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, snapshot_clear);
}

/* Takes @snapshot. */
static void
append (HecSnapshots *self, Snapshot *snapshot)
{
  g_ptr_array_add (self->states, snapshot);
  g_array_append_val (self->starts, snapshot->time);
}

static void
take_over (HecSnapshots *self, const HecSnapshots *earlier, gsize n_parts)
{
  for (gsize i = 0; i < n_parts; i++)
    append (self, g_atomic_rc_box_acquire (g_ptr_array_index (earlier->states, i)));
  for (guint i = 0; i < earlier->long_waits->len; i++)
    if (g_array_index (earlier->long_waits, HecLongWait, i).last_part < n_parts)
      g_array_append_val (self->long_waits, g_array_index (earlier->long_waits, HecLongWait, i));
}

void
hec_replay_keep_journal (HecReplay *self)
{
  /* Where a clock goes back, the order of the moves depends on where a replay starts. */
  for (guint i = 0; i < self->log->reader->streams->len; i++)
    {
      const HecStream *stream = g_ptr_array_index (self->log->reader->streams, i);

      if (stream->goes_back && hec_selection_wants_stream (&self->selection, stream))
        return;
    }
  self->keeps_journal = self->part == 0 || self->earlier->journal != NULL;
}

HecJournal *
hec_snapshots_get_journal (const HecSnapshots *self)
{
  return self->journal;
}

HecSnapshots *
hec_replay_take_snapshots (HecReplay *self)
{
  HecSnapshots *snapshots = g_atomic_rc_box_new (HecSnapshots);

  *snapshots = (HecSnapshots){
    .states = g_ptr_array_new_with_free_func (snapshot_unref),
    .starts = g_array_new (FALSE, FALSE, sizeof (HecTime)),
    .long_waits = g_array_new (FALSE, FALSE, sizeof (HecLongWait)),
    .gaps = self->gaps != NULL ? g_ptr_array_ref (self->gaps) : NULL,
    .shares_ids = self->shares_ids,
    .n_capabilities = self->n_capabilities,
    .revision = hec_log_get_revision (self->log),
  };
  self->until_snapshot = MIN_SPACING;
  if (self->part > 0)
    {
      const Snapshot *last = g_ptr_array_index (self->earlier->states, self->part - 1);

      take_over (snapshots, self->earlier, self->part);
      self->last_snapshot = last->time;
      self->until_snapshot = last->spacing + 1; /* The event that set it off comes again. */
    }
  if (self->keeps_journal)
    snapshots->journal =
        hec_journal_new (self->part > 0 ? self->earlier->journal : NULL, self->last_snapshot);
  return self->snapshots = snapshots;
}

static void
snapshots_clear (gpointer data)
{
  HecSnapshots *self = data;

  g_ptr_array_unref (self->states);
  g_array_unref (self->starts);
  g_array_unref (self->long_waits);
  g_clear_pointer (&self->journal, hec_journal_free);
  g_clear_pointer (&self->gaps, g_ptr_array_unref);
}

HecSnapshots *
hec_snapshots_ref (HecSnapshots *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_snapshots_unref (HecSnapshots *self)
{
  g_atomic_rc_box_release_full (self, snapshots_clear);
}

gsize
hec_snapshots_count_parts (const HecSnapshots *self)
{
  return self->states->len + 1;
}

gsize
hec_snapshots_find_part (const HecSnapshots *self, HecTime time)
{
  return hec_count_before (self->starts->data, self->starts->len, sizeof (HecTime), 0, time + 1);
}

HecRange
hec_snapshots_get_part (const HecSnapshots *self, gsize part)
{
  return (HecRange){
    part > 0 ? g_array_index (self->starts, HecTime, part - 1) : 0,
    part < self->starts->len ? g_array_index (self->starts, HecTime, part) : HEC_TIME_MAX,
  };
}

void
hec_replay_add_snapshot (HecReplay *self, HecTime time)
{
  g_autoptr (GPtrArray) threads = hec_replay_list_threads (self);
  Snapshot *snapshot = g_atomic_rc_box_new (Snapshot);

  /* Listing the threads takes as long as when there were most of them. */
  self->most_threads = MAX (self->most_threads, threads->len);
  *snapshot = (Snapshot){
    .time = time,
    .threads = g_array_sized_new (FALSE, FALSE, sizeof (HecLiveThread), threads->len),
    .running = g_new (gint64, self->n_capabilities),
    .most_threads = self->most_threads,
    .spacing = MIN_SPACING + 4 * (gint64) self->most_threads +
               SPACING_PER_THREAD * ((gint64) threads->len + self->n_capabilities),
  };
  for (guint i = 0; i < threads->len; i++)
    g_array_append_vals (snapshot->threads, g_ptr_array_index (threads, i), 1);
  for (guint i = 0; i < self->n_capabilities; i++)
    snapshot->running[i] = self->running[i] != NULL ? (gint64) self->running[i]->id : HEC_NONE;
  append (self->snapshots, snapshot);

  self->part++;
  self->last_snapshot = time;
  self->until_snapshot = snapshot->spacing;
  if (self->listener.on_snapshot != NULL)
    self->listener.on_snapshot (self->listener.user_data);
  if (self->subscriber.on_snapshot != NULL)
    self->subscriber.on_snapshot (self->subscriber.user_data);
}

/* Long waits */

void
hec_snapshots_note_wait (HecSnapshots *self, const HecLiveThread *thread)
{
  HecLongWait wait = { thread->stretch, thread->id, self->states->len, thread->role };

  if (thread->stretch.wait != HEC_WAIT_UNKNOWN)
    g_array_append_val (self->long_waits, wait);
}

static gint
compare_waits (gconstpointer a, gconstpointer b)
{
  const HecLongWait *x = a, *y = b;

  if (x->stretch.range.from != y->stretch.range.from)
    return x->stretch.range.from < y->stretch.range.from ? -1 : 1;
  return (x->thread > y->thread) - (x->thread < y->thread);
}

void
hec_snapshots_finish (HecSnapshots *self, const HecSelection *selection)
{
  self->selection = *selection;
  g_array_sort (self->long_waits, compare_waits);
}

const GArray *
hec_snapshots_get_long_waits (const HecSnapshots *self)
{
  return self->long_waits;
}

void
hec_snapshots_recall_wait (const HecSnapshots *self, HecLiveThread *thread)
{
  HecLongWait key = { thread->stretch, thread->id };
  guint index;

  if (g_array_binary_search (self->long_waits, &key, compare_waits, &index))
    {
      thread->stretch = g_array_index (self->long_waits, HecLongWait, index).stretch;
      thread->stretch.range = key.stretch.range;
      thread->stretch.finishes = FALSE;
    }
}

/* Resuming */

static void
restore (HecReplay *self, const HecSnapshots *snapshots, gsize part, gboolean with_data)
{
  const Snapshot *snapshot = g_ptr_array_index (snapshots->states, part - 1);

  self->part = part;
  self->now = self->selection.range.from = snapshot->time;
  self->most_threads = snapshot->most_threads;
  for (guint i = 0; i < snapshot->threads->len; i++)
    {
      HecLiveThread *thread =
          hec_replay_adopt_thread (self, &g_array_index (snapshot->threads, HecLiveThread, i));

      thread->stopwatch = NULL;
      thread->data = with_data ? thread->data : NULL;
    }
  for (guint i = 0; i < self->n_capabilities; i++)
    if (snapshot->running[i] != HEC_NONE)
      self->running[i] = hec_replay_find_thread (self, (guint32) snapshot->running[i]);
}

void
hec_replay_resume (HecReplay *self, const HecSnapshots *snapshots, HecRange range)
{
  gsize first = hec_snapshots_find_part (snapshots, range.from);
  gsize last = hec_snapshots_find_part (snapshots, MAX (range.to - 1, range.from));

  self->resumed = snapshots;
  self->gaps = snapshots->gaps != NULL ? g_ptr_array_ref (snapshots->gaps) : NULL;
  self->shares_ids = snapshots->shares_ids;
  self->selection.range.to = hec_snapshots_get_part (snapshots, last).to;
  if (first > 0)
    restore (self, snapshots, first, FALSE);
}

gsize
hec_snapshots_find_changed_part (const HecSnapshots *earlier, const HecLog *log)
{
  if (earlier->n_capabilities != log->capabilities->len ||
      earlier->shares_ids == hec_log_records_waits (log))
    return 0;

  g_autoptr (GPtrArray) gaps = hec_gaps_find (log);
  HecTime by_gaps = hec_gaps_find_difference (earlier->gaps, gaps, earlier->n_capabilities);
  HecTime by_events = hec_log_find_change (log, earlier->revision, earlier->selection.kinds);

  return hec_snapshots_find_part (earlier, MIN (by_gaps, by_events));
}

HecReplay *
hec_replay_new_from (const HecLog *log,
                     const HecSnapshots *earlier,
                     gsize part,
                     HecMonitor *monitor)
{
  HecReplay *self = hec_replay_new (log, &(HecReplayOptions){ { 0, HEC_TIME_MAX } }, monitor);

  self->earlier = earlier;
  if (part > 0)
    restore (self, earlier, part, TRUE);
  return self;
}

HecTime
hec_snapshots_find_fork (const HecSnapshots *earlier, const HecSnapshots *later)
{
  guint part = MIN (earlier->states->len, later->states->len);

  while (part > 0 && earlier->states->pdata[part - 1] != later->states->pdata[part - 1])
    part--;
  return hec_snapshots_get_part (later, part).from;
}
