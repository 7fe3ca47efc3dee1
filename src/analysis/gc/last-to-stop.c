#include "config.h"

#include "analysis/gc/last-to-stop.h"

#include <stdatomic.h>

/* Collections are grouped, and the groups in turn, this many at a time. */
#define GROUP_BITS 5
#define MAX_LEVELS (GLIB_SIZEOF_SIZE_T * 8 / GROUP_BITS + 1)

/* One word, so that any thread can fill it in without a lock. */
typedef struct
{
  _Alignas(8) guint32 thread;
  gint16 capability;
  guint16 searched;
} Answer;

struct HecStragglers
{
  const HecLog *log;
  gsize first;
  gsize count;
  _Atomic Answer *answers; /* By item. */

  /* For each group, once it is needed: the capabilities that stopped a run during it. */
  GArray **suspects[MAX_LEVELS];
  guint n_levels;
};

/* Returns: when the world was last set going before @time */
static HecTime
end_of_pause_before (const HecProcess *process, HecTime time)
{
  gsize index = hec_range_set_find (process->pauses, time, 0);

  return index > 0 ? g_array_index (process->pauses->items, HecRangeSetItem, index - 1).range.to
                   : 0;
}

/* Returns: when the world is next going, at or after @time */
static HecTime
end_of_pause_at (const HecProcess *process, HecTime time)
{
  gsize index = hec_range_set_find (process->pauses, time, 0);
  const GArray *items = process->pauses->items;

  return index < items->len && g_array_index (items, HecRangeSetItem, index).range.from <= time
             ? g_array_index (items, HecRangeSetItem, index).range.to
             : time;
}

/* In these two, %NULL stands for every capability. */
static guint
count_suspects (const HecLog *log, const GArray *suspects)
{
  return suspects != NULL ? suspects->len : log->capabilities->len;
}

static const HecCapability *
get_suspect (const HecLog *log, const GArray *suspects, guint index)
{
  return hec_log_capability (log,
                             suspects != NULL ? g_array_index (suspects, guint16, index) : index);
}

static gint
find_among (const HecLog *log,
            const GArray *suspects,
            const HecCollection *collection,
            HecInterval *run)
{
  const HecProcess *process = hec_log_process_of (log, collection);
  HecRange window = { end_of_pause_before (process, collection->request), collection->start };
  gint last = HEC_NONE;

  for (guint i = 0; i < count_suspects (log, suspects); i++)
    {
      const HecCapability *capability = get_suspect (log, suspects, i);
      HecInterval candidate;

      if (capability->process == process &&
          hec_track_last_run (capability->track, window, &candidate))
        {
          *run = candidate;
          last = (gint) capability->id;
          window.from = candidate.range.to;
        }
    }
  return last;
}

gint
hec_find_last_to_stop (const HecLog *log, const HecCollection *collection, HecInterval *run)
{
  return find_among (log, NULL, collection, run);
}

/* Returns: (transfer full): those of @suspects that may have held up items @from to @to - 1 */
static GArray *
narrow (const HecStragglers *self, const GArray *suspects, gsize from, gsize to)
{
  HecTime first = hec_log_collection (self->log, self->first + from)->request;
  HecTime last = hec_log_collection (self->log, self->first + to - 1)->request;
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (guint16));

  for (guint i = 0; i < count_suspects (self->log, suspects); i++)
    {
      const HecCapability *capability = get_suspect (self->log, suspects, i);
      HecRange window = { end_of_pause_before (capability->process, first),
                          end_of_pause_at (capability->process, last) };
      guint16 id = (guint16) capability->id;
      HecInterval run;

      if (hec_track_last_run (capability->track, window, &run))
        g_array_append_val (kept, id);
    }
  return kept;
}

static const GArray *
find_suspects (HecStragglers *self, gsize item)
{
  const GArray *suspects = NULL;

  for (guint level = self->n_levels; level-- > 0;)
    {
      guint shift = GROUP_BITS * (level + 1);
      gsize group = item >> shift;
      GArray **slot = &self->suspects[level][group];

      if (g_once_init_enter (slot))
        g_once_init_leave (
            slot, narrow (self, suspects, group << shift, MIN ((group + 1) << shift, self->count)));
      suspects = *slot;
    }
  return suspects;
}

static gsize
count_groups (const HecStragglers *self, guint level)
{
  return (self->count >> (GROUP_BITS * (level + 1))) + 1;
}

HecStragglers *
hec_stragglers_new (const HecLog *log, gsize first, gsize count)
{
  HecStragglers *self = g_new (HecStragglers, 1);

  *self = (HecStragglers){ log, first, count, g_malloc0_n (count, sizeof *self->answers) };
  for (gsize rest = count >> GROUP_BITS; rest > 0; rest >>= GROUP_BITS, self->n_levels++)
    self->suspects[self->n_levels] = g_new0 (GArray *, count_groups (self, self->n_levels));
  return self;
}

void
hec_stragglers_free (HecStragglers *self)
{
  for (guint level = 0; level < self->n_levels; level++)
    {
      for (gsize group = 0; group < count_groups (self, level); group++)
        g_clear_pointer (&self->suspects[level][group], g_array_unref);
      g_free ((gpointer) self->suspects[level]);
    }
  g_free ((gpointer) self->answers);
  g_free (self);
}

gint
hec_stragglers_find (HecStragglers *self, gsize item, HecInterval *run)
{
  return find_among (self->log, find_suspects (self, item),
                     hec_log_collection (self->log, self->first + item), run);
}

gint
hec_stragglers_get (HecStragglers *self, gsize item, guint32 *thread)
{
  Answer answer = atomic_load_explicit (&self->answers[item], memory_order_relaxed);

  if (!answer.searched)
    {
      HecInterval run = { 0 };
      gint capability = hec_stragglers_find (self, item, &run);

      answer = (Answer){ (guint32) run.thread, (gint16) capability, TRUE };
      atomic_store_explicit (&self->answers[item], answer, memory_order_relaxed);
    }
  *thread = answer.thread;
  return answer.capability;
}
