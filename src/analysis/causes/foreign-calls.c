/* A call begins where a run stops for it, and ends where its thread next runs, which can be on any
 * capability. So one walk along each track finds the beginnings, and once all are known, a second
 * lets each run end its thread's latest call. */
#include "config.h"

#include "analysis/causes/foreign-calls.h"

#include "analysis/threads/gaps.h"
#include "analysis/threads/roles.h"
#include "base/parallel.h"
#include "containers/id-map.h"
#include "model/revisions.h"

#include <stdatomic.h>

typedef struct
{
  HecTime from;
  _Atomic HecTime to; /* HEC_TIME_MAX if it has not ended. */
  guint32 thread;
} Call;

typedef struct
{
  HecTime from; /* That of @call, by which these are searched. */
  Call *call;
} OpenCall;

/* Each array has an item for each capability. */
struct HecForeignCalls
{
  GPtrArray *calls; /* GArray of Call. The runtime's own are kept, since a label can come late. */
  GPtrArray *sets;
  guint revision;
};

typedef struct
{
  const HecLog *log;
  GPtrArray *calls;
  HecRange range;  /* That which is walked. */
  GArray *open;    /* OpenCall: those that may end in it, by thread and then by time. */
  HecIdMap firsts; /* By thread: where its calls begin among those, and how many there are. */
  HecIdMap counts;
} Search;

static gboolean
note_beginning (const HecInterval *run, gpointer data)
{
  GArray *calls = data;
  const Call *last = calls->len > 0 ? &g_array_index (calls, Call, calls->len - 1) : NULL;

  /* Most calls are back at once, and are not worth remembering. */
  if (last != NULL && last->thread == run->thread && run->range.from >= last->from &&
      run->range.from - last->from < HEC_LEAST_FOREIGN_CALL)
    g_array_set_size (calls, calls->len - 1);
  if (run->stop_reason == HEC_STOP_FOREIGN_CALL)
    g_array_append_vals (calls, &(Call){ run->range.to, HEC_TIME_MAX, (guint32) run->thread }, 1);
  return TRUE;
}

static void
find_beginnings (guint capability, gpointer data)
{
  const Search *self = data;

  hec_track_foreach_run (hec_log_capability (self->log, capability)->track, self->range,
                         note_beginning, g_ptr_array_index (self->calls, capability));
}

static gint
compare_calls (gconstpointer a, gconstpointer b)
{
  const Call *x = ((const OpenCall *) a)->call, *y = ((const OpenCall *) b)->call;

  if (x->thread != y->thread)
    return x->thread < y->thread ? -1 : 1;
  return (x->from > y->from) - (x->from < y->from);
}

static void
list_open_calls (Search *self)
{
  for (guint id = 0; id < self->calls->len; id++)
    {
      GArray *calls = g_ptr_array_index (self->calls, id);

      for (guint i = 0; i < calls->len; i++)
        {
          Call *call = &g_array_index (calls, Call, i);

          if (call->to >= self->range.from)
            {
              call->to = HEC_TIME_MAX;
              g_array_append_vals (self->open, &(OpenCall){ call->from, call }, 1);
            }
        }
    }

  g_array_sort (self->open, compare_calls);
  for (guint i = 0; i < self->open->len; i++)
    {
      const Call *call = g_array_index (self->open, OpenCall, i).call;

      if ((*hec_id_map_edit (&self->counts, call->thread))++ == 0)
        *hec_id_map_edit (&self->firsts, call->thread) = i;
    }
}

static gboolean
end_latest_call (const HecInterval *run, gpointer data)
{
  const Search *self = data;
  guint count = hec_id_map_get (&self->counts, (guint32) run->thread);

  if (count == 0)
    return TRUE;

  /* A run that takes no time must not end the call that it makes. */
  HecTime latest = run->range.from - (run->stop_reason == HEC_STOP_FOREIGN_CALL &&
                                      hec_range_length (run->range) == 0);
  const OpenCall *own =
      &g_array_index (self->open, OpenCall, hec_id_map_get (&self->firsts, (guint32) run->thread));
  gsize n_begun = hec_count_before (own, count, sizeof *own, offsetof (OpenCall, from), latest + 1);

  if (n_begun == 0)
    return TRUE;

  /* Other capabilities are being walked meanwhile, and the earliest run counts. */
  Call *call = own[n_begun - 1].call;
  for (HecTime to = call->to; run->range.from < to;)
    if (atomic_compare_exchange_weak (&call->to, &to, run->range.from))
      break;
  return TRUE;
}

static void
find_ends (guint capability, gpointer data)
{
  const Search *self = data;

  hec_track_foreach_run (hec_log_capability (self->log, capability)->track, self->range,
                         end_latest_call, data);
}

static HecRangeSet *
make_set (const HecLog *log, guint capability, const GArray *calls, const GPtrArray *gaps)
{
  const GArray *woken = hec_log_capability (log, capability)->woken_calls;
  HecRangeSet *set = hec_range_set_new ();
  HecRoleCache roles = { 0 };

  for (guint i = 0; i < calls->len; i++)
    {
      const Call *call = &g_array_index (calls, Call, i);
      HecRange range = { call->from, MIN (call->to, log->range.to) };
      gsize wake = HEC_ARRAY_COUNT_BEFORE (woken, HecRange, from, range.from);

      if (wake < woken->len && g_array_index (woken, HecRange, wake).from == range.from)
        range.to = MIN (range.to, g_array_index (woken, HecRange, wake).to);
      range.to = MIN (range.to, hec_gaps_find_next (gaps, capability, range.from));
      if (range.to - range.from >= HEC_LEAST_FOREIGN_CALL &&
          hec_role_of_thread (&roles, log, call->thread) == HEC_ROLE_PROGRAM)
        hec_range_set_add (set, range);
    }
  return set;
}

HecForeignCalls *
hec_foreign_calls_new (const HecLog *log, const HecForeignCalls *earlier)
{
  static const guint8 no_kinds[HEC_N_EVENT_KINDS];
  HecForeignCalls *self = g_atomic_rc_box_new (HecForeignCalls);
  HecTime change = earlier != NULL ? hec_log_find_change (log, earlier->revision, no_kinds) : 0;
  guint n_capabilities = log->capabilities->len;
  g_autoptr (GPtrArray) gaps = hec_gaps_find (log);
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (OpenCall));

  *self = (HecForeignCalls){ g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                             g_ptr_array_new_with_free_func ((GDestroyNotify) hec_range_set_free),
                             hec_log_get_revision (log) };

  /* The walk takes in every run that ends at the change or after it. */
  Search search = { log, self->calls, { MAX (change - 1, 0), HEC_TIME_MAX }, open };

  for (guint id = 0; id < n_capabilities; id++)
    {
      GArray *calls = g_array_new (FALSE, FALSE, sizeof (Call));

      if (earlier != NULL && id < earlier->calls->len)
        {
          const GArray *known = g_ptr_array_index (earlier->calls, id);

          g_array_append_vals (calls, known->data,
                               HEC_ARRAY_COUNT_BEFORE (known, Call, from, change));
        }
      g_ptr_array_add (self->calls, calls);
    }

  hec_id_map_init (&search.firsts);
  hec_id_map_init (&search.counts);
  hec_parallel_for (n_capabilities, find_beginnings, &search);
  list_open_calls (&search);
  if (open->len > 0)
    hec_parallel_for (n_capabilities, find_ends, &search);
  hec_id_map_clear (&search.firsts);
  hec_id_map_clear (&search.counts);

  for (guint id = 0; id < n_capabilities; id++)
    g_ptr_array_add (self->sets, make_set (log, id, g_ptr_array_index (self->calls, id), gaps));
  return self;
}

static void
calls_clear (gpointer data)
{
  HecForeignCalls *self = data;

  g_ptr_array_unref (self->calls);
  g_ptr_array_unref (self->sets);
}

HecForeignCalls *
hec_foreign_calls_ref (HecForeignCalls *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_foreign_calls_unref (HecForeignCalls *self)
{
  g_atomic_rc_box_release_full (self, calls_clear);
}

const HecRangeSet *
hec_foreign_calls_get (const HecForeignCalls *self, guint capability)
{
  return g_ptr_array_index (self->sets, capability);
}
