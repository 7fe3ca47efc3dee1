#include "config.h"

#include "findings/lock-parts.h"

/* Enough for the parts that the findings of the whole run and of a selection look at. */
#define MAX_KEPT_PARTS 200

typedef struct
{
  HecSnapshots *snapshots;
  GMutex lock;
  GHashTable *asked;     /* The endings of each part that has been asked for, by its number... */
  GHashTable *inherited; /* ...and of those that were before the log grew. */
} Store;

static void
store_clear (gpointer data)
{
  Store *self = data;

  hec_snapshots_unref (self->snapshots);
  g_hash_table_unref (self->asked);
  g_hash_table_unref (self->inherited);
  g_mutex_clear (&self->lock);
}

static void
store_unref (gpointer data)
{
  g_atomic_rc_box_release_full (data, store_clear);
}

static void
inherit (Store *self, Store *earlier)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&earlier->lock);
  HecTime fork = hec_snapshots_find_fork (earlier->snapshots, self->snapshots);
  gpointer part, endings;
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, earlier->asked);
  while (g_hash_table_iter_next (&iter, &part, &endings))
    if (hec_snapshots_get_part (earlier->snapshots, GPOINTER_TO_SIZE (part)).to <= fork)
      g_hash_table_insert (self->inherited, part, g_array_ref (endings));
}

static gpointer store_new (HecAnswers *answers, HecMonitor *monitor, GError **error);

static const HecAnswerKind store_answer = { store_new, store_unref, g_atomic_rc_box_acquire };

static gpointer
store_new (HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  const HecThreads *threads = hec_answers_get (answers, &hec_threads_answer, monitor, error);

  if (threads == NULL)
    return NULL;

  Store *earlier = hec_answers_get_outdated (answers, &store_answer);
  Store *self = g_atomic_rc_box_new0 (Store);

  self->snapshots = hec_snapshots_ref (hec_threads_get_snapshots (threads));
  self->asked = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  self->inherited = g_hash_table_new_similar (self->asked);
  g_mutex_init (&self->lock);
  if (earlier != NULL)
    inherit (self, earlier);
  return self;
}

/* Returns: (transfer full) (nullable) */
static GArray *
recall (Store *self, gsize part)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  GArray *endings = g_hash_table_lookup (self->asked, GSIZE_TO_POINTER (part));

  if (endings == NULL)
    endings = g_hash_table_lookup (self->inherited, GSIZE_TO_POINTER (part));
  return endings != NULL ? g_array_ref (endings) : NULL;
}

static void
keep (Store *self, gsize part, GArray *endings)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (g_hash_table_size (self->asked) < MAX_KEPT_PARTS)
    g_hash_table_insert (self->asked, GSIZE_TO_POINTER (part), g_array_ref (endings));
}

typedef struct
{
  GArray *endings;
  HecTime until;
} Listing;

static void
on_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  Listing *self = data;

  if ((stretch->state == HEC_THREAD_BLOCKED || stretch->finishes) &&
      stretch->range.to < self->until)
    g_array_append_vals (self->endings, &(HecEnding){ *stretch, thread->id }, 1);
}

static GArray *
replay_part (const HecLog *log, const Store *store, gsize part, HecMonitor *monitor, GError **error)
{
  g_autoptr (GArray) endings = g_array_new (FALSE, FALSE, sizeof (HecEnding));
  HecRange range = hec_snapshots_get_part (store->snapshots, part);
  HecReplayOptions options = { range, on_stretch, &(Listing){ endings, range.to },
                               .resume = store->snapshots };
  g_autoptr (HecReplay) replay = hec_replay_new (log, &options, monitor);

  return hec_replay_finish (replay, error) ? g_steal_pointer (&endings) : NULL;
}

GArray *
hec_list_endings (HecAnswers *answers, gsize part, HecMonitor *monitor, GError **error)
{
  const HecLog *log = hec_answers_get_log (answers);
  Store *store = hec_answers_get (answers, &store_answer, monitor, error);

  if (store == NULL || !hec_monitor_report (monitor, 0, 0, error))
    return NULL;

  GArray *endings = recall (store, part);

  if (endings == NULL)
    endings = replay_part (log, store, part, monitor, error);
  if (endings != NULL && log->is_live)
    keep (store, part, endings);
  return endings;
}
