#include "config.h"

#include "answers/answers.h"

/* How often, in microseconds, a thread that waits for another's answer sees if it is cancelled. */
#define CANCEL_CHECK_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  const HecAnswerKind *kind;
  gpointer value; /* %NULL while it is being made. */
} Entry;

struct HecAnswers
{
  HecLog *log;
  HecDemand demand;
  GMutex lock;
  GCond changed;
  GHashTable *entries;  /* Entry, by kind */
  GHashTable *outdated; /* The same from before the log grew, until each is made again. */
};

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_clear_pointer (&entry->value, entry->kind->free);
  g_free (entry);
}

HecAnswers *
hec_answers_new (HecLog *log)
{
  HecAnswers *self = g_atomic_rc_box_new0 (HecAnswers);

  self->log = hec_log_ref (log);
  self->entries = g_hash_table_new_full (NULL, NULL, NULL, entry_free);
  self->outdated = g_hash_table_new_full (NULL, NULL, NULL, entry_free);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  return self;
}

static void
inherit (gpointer kind, gpointer data, gpointer outdated)
{
  Entry entry = *(const Entry *) data;

  if (entry.value == NULL || entry.kind->ref == NULL)
    return;
  entry.value = entry.kind->ref (entry.value);
  g_hash_table_insert (outdated, kind, g_memdup2 (&entry, sizeof entry));
}

HecAnswers *
hec_answers_new_after (HecAnswers *earlier)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&earlier->lock);
  HecAnswers *self = hec_answers_new (earlier->log);

  self->demand = earlier->demand;
  g_hash_table_foreach (earlier->outdated, inherit, self->outdated);
  g_hash_table_foreach (earlier->entries, inherit, self->outdated);
  return self;
}

gpointer
hec_answers_get_outdated (HecAnswers *self, const HecAnswerKind *kind)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Entry *entry = g_hash_table_lookup (self->outdated, kind);

  return entry != NULL ? entry->value : NULL;
}

static void
answers_clear (gpointer data)
{
  HecAnswers *self = data;

  g_hash_table_unref (self->entries);
  g_hash_table_unref (self->outdated);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  hec_log_unref (self->log);
}

HecAnswers *
hec_answers_ref (HecAnswers *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_answers_unref (HecAnswers *self)
{
  g_atomic_rc_box_release_full (self, answers_clear);
}

HecLog *
hec_answers_get_log (const HecAnswers *self)
{
  return self->log;
}

void
hec_answers_set_demand (HecAnswers *self, HecDemand demand)
{
  self->demand = demand;
}

HecDemand
hec_answers_get_demand (const HecAnswers *self)
{
  return self->demand;
}

gpointer
hec_answers_peek (HecAnswers *self, const HecAnswerKind *kind)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Entry *entry = g_hash_table_lookup (self->entries, kind);

  return entry != NULL ? entry->value : NULL;
}

/* Returns: the entry for @kind, which the caller must fill if it has no value; %NULL if cancelled
 */
static Entry *
claim (HecAnswers *self, const HecAnswerKind *kind, HecMonitor *monitor, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Entry *entry;

  while ((entry = g_hash_table_lookup (self->entries, kind)) != NULL && entry->value == NULL)
    {
      if (!hec_monitor_report (monitor, 0, 0, error))
        return NULL;
      g_cond_wait_until (&self->changed, &self->lock,
                         g_get_monotonic_time () + CANCEL_CHECK_INTERVAL);
    }
  if (entry == NULL)
    {
      entry = g_memdup2 (&(Entry){ kind }, sizeof (Entry));
      g_hash_table_insert (self->entries, (gpointer) kind, entry);
    }
  return entry;
}

gpointer
hec_answers_get (HecAnswers *self, const HecAnswerKind *kind, HecMonitor *monitor, GError **error)
{
  Entry *entry = claim (self, kind, monitor, error);
  gpointer value;

  if (entry == NULL || entry->value != NULL)
    return entry != NULL ? entry->value : NULL;

  value = kind->compute (self, monitor, error);
  g_mutex_lock (&self->lock);
  if (value != NULL)
    entry->value = value;
  g_hash_table_remove (value != NULL ? self->outdated : self->entries, kind);
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
  return value;
}
