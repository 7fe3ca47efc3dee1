/* Makes the log's list of collections, and each process's set of pauses.
 *
 * No event says that the world has stopped. One capability, the leader, asks for a collection,
 * waits for the others, collects, and writes a stats event. So a collection is known by that event,
 * and its pause runs from the leader's request to the leader's end. For example:
 *
 *   cap 0:  10 request   14 GC start   30 stats   30 GC end
 *   cap 1:               13 GC start              33 GC end
 *
 * is one collection, with a pause from 10 to 30 of which the first 4 are the sync. Capability 1 is
 * only late in waking up.
 *
 * Where there are no stats events, as before GHC 7.6 and in Mercury, the capabilities' own GC
 * intervals stand in, and those that overlap are joined: the example would then pause from 10 to
 * 33. Where the leader's events are lost, the others' intervals still count as a pause, though not
 * as a collection.
 *
 * When the log grows, all from the first change on is withdrawn and made again, starting outside
 * any pause. So the work is in proportion to the tail, and the result is that of a fresh load. */

#include "config.h"

#include "load/pause-builder.h"

#include "containers/sorted.h"
#include "model/runtime.h"
#include "model/track-private.h"

typedef struct
{
  GArray *attended; /* HecCollection: one for each capability's part in each. */
  GArray *blind;    /* HecRange: where some capability's events are lost. */
  GArray *pauses;   /* HecRange */
  gboolean has_stats;
  gboolean has_gaps;
} Work;

static int
compare_collections (gconstpointer a, gconstpointer b)
{
  const HecCollection *x = a, *y = b;

  if (x->request != y->request)
    return x->request < y->request ? -1 : 1;
  return x->leader - y->leader;
}

static int
compare_ranges (gconstpointer a, gconstpointer b)
{
  HecTime x = ((const HecRange *) a)->from, y = ((const HecRange *) b)->from;
  return (x > y) - (x < y);
}

static guint
process_of (const HecLog *log, guint capability)
{
  return capability < log->capabilities->len ? hec_log_capability (log, capability)->process->index
                                             : 0;
}

static void
replace_amended (HecLog *log, const HecCollection *amended)
{
  for (gsize i = hec_log_count_collections_before (log, amended->request + 1); i-- > 0;)
    {
      HecCollection *old = &g_array_index (log->collections, HecCollection, i);

      if (old->leader == amended->leader && old->concurrent_sync == amended->concurrent_sync)
        {
          *old = *amended;
          return;
        }
    }
}

/* After setNumCapabilities, GHC counts threads for collections that it then does alone. Before 9.2
 * a parallel collection, too, may report no bytes copied in parallel, so there it says nothing. */
static void
correct_thread_counts (const HecLog *log, GArray *collections)
{
  const HecProcess *process =
      hec_log_process_of (log, &g_array_index (collections, HecCollection, 0));

  if (hec_process_ghc_version (process) < 902)
    return;

  for (guint i = 0; i < collections->len; i++)
    {
      HecCollection *collection = &g_array_index (collections, HecCollection, i);

      if (collection->copied_alone)
        collection->n_threads = MIN (collection->n_threads, 1);
    }
}

/* Moves them to @fresh. Returns: the earliest time that is affected */
static HecTime
take_collections (HecLog *log, HecStreamBuilder *stream, GArray *fresh)
{
  GArray *own = stream->collections;
  HecTime earliest = HEC_TIME_MAX;
  HecCollection last;

  if (own->len == 0)
    return earliest;

  correct_thread_counts (log, own);
  for (guint i = stream->first_is_taken && !stream->first_is_amended; i < own->len; i++)
    earliest = MIN (earliest, g_array_index (own, HecCollection, i).request);
  if (stream->first_is_amended)
    replace_amended (log, &g_array_index (own, HecCollection, 0));
  g_array_append_vals (fresh, &g_array_index (own, HecCollection, stream->first_is_taken),
                       own->len - stream->first_is_taken);

  /* A new array, to give the memory back. */
  last = g_array_index (own, HecCollection, own->len - 1);
  g_array_unref (own);
  stream->collections = g_array_append_val (g_array_new (FALSE, FALSE, sizeof last), last);
  stream->first_is_taken = TRUE;
  stream->first_is_amended = FALSE;
  return earliest;
}

static gboolean
is_collecting (HecRawState state)
{
  return state == HEC_RAW_GC_WAIT || state == HEC_RAW_GC_WORK || state == HEC_RAW_GC_IDLE;
}

/* Lists what the capability attended, and where it is blind, from @from on. */
static void
read_track (const HecCapability *capability, HecTime from, Work *work)
{
  const HecTrack *track = capability->track;
  HecTime request = HEC_NONE;
  HecWalk walk;

  for (hec_walk_init (&walk, track, MAX (hec_track_find_chunk (track, from - 1), 1) - 1);
       walk.range.from < HEC_TIME_MAX; hec_walk_next (&walk))
    {
      HecRange gc = walk.range;

      if (walk.state == HEC_RAW_UNKNOWN && walk.range.to > from)
        g_array_append_vals (work->blind, &(HecRange){ MAX (walk.range.from, from), walk.range.to },
                             1);
      if (is_collecting (walk.state))
        {
          HecCollection attended;

          while (is_collecting (walk.next_state))
            hec_walk_next (&walk);
          gc.to = MIN (walk.range.to, track->run.to);
          attended =
              hec_collection_make (request != HEC_NONE ? request : gc.from, gc, capability->id);
          if (attended.request >= from)
            g_array_append_val (work->attended, attended);
        }
      request = walk.state == HEC_RAW_REQUEST ? walk.range.from : HEC_NONE;
    }
}

/* Makes one collection of each group whose GC intervals overlap. */
static void
join_attended (GArray *attended)
{
  HecCollection *all = (HecCollection *) attended->data;
  guint n = 0;

  hec_merge_runs (attended, sizeof (HecCollection), compare_collections);
  for (guint i = 0; i < attended->len; i++)
    {
      HecCollection *last = n > 0 ? &all[n - 1] : NULL;

      if (last != NULL && (all[i].start < last->end ||
                           (all[i].start == last->start && all[i].leader != last->leader)))
        {
          last->start = MIN (last->start, all[i].start);
          last->end = MAX (last->end, all[i].end);
        }
      else
        {
          all[n++] = all[i];
        }
    }
  g_array_set_size (attended, n);
}

static void
fill_range_set (HecRangeSet *set, GArray *ranges)
{
  hec_merge_runs (ranges, sizeof (HecRange), compare_ranges);
  for (guint i = 0; i < ranges->len; i++)
    hec_range_set_add (set, g_array_index (ranges, HecRange, i));
}

/* Those whose leader may be among the lost are pauses all the same, though they are not counted. */
static void
add_unled_pauses (const HecRangeSet *blind, Work *work)
{
  for (guint i = 0; i < work->attended->len; i++)
    {
      HecRange pause = hec_collection_pause (&g_array_index (work->attended, HecCollection, i));

      if (hec_range_set_overlap (blind, pause) > 0)
        g_array_append_val (work->pauses, pause);
    }
}

static gboolean
is_derived (const HecCollection *collection)
{
  return collection->copied == HEC_NONE && !collection->concurrent_sync;
}

/* Moves the log's collections from @from on to @fresh, but for those that will be derived anew. */
static void
withdraw_collections (HecLog *log, HecTime from, GArray *fresh)
{
  gsize kept = hec_log_count_collections_before (log, from);
  g_autoptr (GArray) tail = g_array_new (FALSE, FALSE, sizeof (HecCollection));

  for (gsize i = kept; i < log->collections->len; i++)
    if (!is_derived (hec_log_collection (log, i)))
      g_array_append_vals (tail, hec_log_collection (log, i), 1);
  g_array_prepend_vals (fresh, tail->data, tail->len);
  g_array_set_size (log->collections, kept);
}

/* Returns: a time no later than @time, and within no pause */
static HecTime
back_out_of_pauses (const HecLog *log, HecTime time)
{
  HecTime before;

  do
    {
      before = time;
      for (guint i = 0; i < log->processes->len; i++)
        {
          const HecRangeSet *pauses = hec_log_process (log, i)->pauses;
          gsize index = hec_range_set_find (pauses, time - 1, 0);

          if (index < pauses->items->len)
            time = MIN (time, g_array_index (pauses->items, HecRangeSetItem, index).range.from);
        }
    }
  while (time < before);
  return time;
}

static Work *
survey (const HecLog *log, GPtrArray *streams)
{
  Work *works = g_new0 (Work, log->processes->len);

  for (guint i = 0; i < log->processes->len; i++)
    {
      works[i].attended = g_array_new (FALSE, FALSE, sizeof (HecCollection));
      works[i].blind = g_array_new (FALSE, FALSE, sizeof (HecRange));
      works[i].pauses = g_array_new (FALSE, FALSE, sizeof (HecRange));
    }
  for (guint i = 0; i < streams->len; i++)
    {
      const HecStreamBuilder *stream = g_ptr_array_index (streams, i);
      Work *work = &works[process_of (log, MAX (stream->stream->capability, 0))];

      work->has_stats |= stream->stream->counts[HEC_EVENT_GC_STATS] > 0;
      work->has_gaps |= stream->has_gaps;
    }
  return works;
}

/* Returns: the time from which a process's own GC intervals are needed, or HEC_TIME_MAX */
static HecTime
find_tracks_needed (const Work *work, HecTime known_until)
{
  return !work->has_stats || work->has_gaps ? 0 : known_until;
}

static void
read_tracks (const HecLog *log, Work *works, HecTime from)
{
  g_autofree HecTime *known_until = g_new (HecTime, log->processes->len);

  for (guint i = 0; i < log->processes->len; i++)
    known_until[i] = HEC_TIME_MAX;
  for (guint id = 0; id < log->capabilities->len; id++)
    known_until[process_of (log, id)] =
        MIN (known_until[process_of (log, id)], hec_log_capability (log, id)->track->known_until);

  for (guint id = 0; id < log->capabilities->len && hec_log_records (log, HEC_CLASS_GC); id++)
    {
      Work *work = &works[process_of (log, id)];
      HecTime needed = find_tracks_needed (work, known_until[process_of (log, id)]);

      if (needed < HEC_TIME_MAX)
        read_track (hec_log_capability (log, id), MAX (from, needed), work);
    }
}

/* Takes @fresh. The first are not copied, since there can be millions. */
static void
append_collections (HecLog *log, GArray *fresh)
{
  g_autoptr (GArray) spare = log->collections->len > 0 ? fresh : log->collections;

  if (spare == fresh)
    g_array_append_vals (log->collections, fresh->data, fresh->len);
  else
    log->collections = fresh;
}

HecTime
hec_pauses_build (HecLog *log, GPtrArray *streams, HecTime changed)
{
  g_autoptr (GArray) fresh = g_array_new (FALSE, FALSE, sizeof (HecCollection));
  g_autofree Work *works = survey (log, streams);

  for (guint i = 0; i < streams->len; i++)
    {
      HecTime earliest = take_collections (log, g_ptr_array_index (streams, i), fresh);
      changed = MIN (changed, earliest);
    }
  changed = back_out_of_pauses (log, changed);
  withdraw_collections (log, changed, fresh);

  read_tracks (log, works, changed);
  for (guint i = 0; i < log->processes->len; i++)
    {
      HecRangeSet *blind = hec_log_process (log, i)->blind;

      hec_range_set_truncate (blind, changed);
      fill_range_set (blind, works[i].blind);
      join_attended (works[i].attended);
      if (works[i].has_stats)
        add_unled_pauses (blind, &works[i]);
      else
        g_array_append_vals (fresh, works[i].attended->data, works[i].attended->len);
    }

  hec_merge_runs (fresh, sizeof (HecCollection), compare_collections);
  for (guint i = 0; i < fresh->len; i++)
    {
      const HecCollection *collection = &g_array_index (fresh, HecCollection, i);
      HecRange pause = hec_collection_pause (collection);

      g_array_append_val (works[process_of (log, collection->leader)].pauses, pause);
    }
  append_collections (log, g_steal_pointer (&fresh));

  for (guint i = 0; i < log->processes->len; i++)
    {
      hec_range_set_truncate (hec_log_process (log, i)->pauses, changed);
      fill_range_set (hec_log_process (log, i)->pauses, works[i].pauses);
      g_array_unref (works[i].attended);
      g_array_unref (works[i].blind);
      g_array_unref (works[i].pauses);
    }
  return changed;
}
