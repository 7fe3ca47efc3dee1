/* Sums up each page of rows, so that the rules need not go through millions of threads. When a log
 * grows, only the pages that have changed are summed up again. */
#include "config.h"

#include "analysis/threads/threads-private.h"

#include "base/parallel.h"
#include "model/revisions.h"

#define PAGE_LENGTH HEC_PACKED_PAGE_LENGTH
#define PAGES_PER_JOB 64

typedef struct
{
  HecThreadTotals totals;
  HecTime most_running; /* That of the busiest. */
  HecTime latest_end;   /* HEC_TIME_MAX if a thread has not finished. */
  guint32 keys;         /* A bit for each reason and wait that a thread may have. */
  gboolean is_current;
} Digest;

G_STATIC_ASSERT (HEC_KEY_HOLE_OWNER < 32);

static const Digest empty = { { HEC_NONE, .first_spark_thread = HEC_TIME_MAX },
                              .is_current = TRUE };

static inline Digest *
get_digest (const HecThreads *self, gsize page)
{
  return &g_array_index (self->digests, Digest, page);
}

static void
add_row (Digest *digest, const HecThreads *self, gsize index)
{
  HecThreadRow row = hec_threads_row (self, index);
  HecTime running = hec_running_get (&self->running, row.id);

  digest->latest_end =
      MAX (digest->latest_end, row.finished ? hec_thread_row_life (row).to : HEC_TIME_MAX);
  digest->keys |= 1U << row.reason | 1U << HEC_WAIT_KEY (row.wait);
  for (HecShare share = { .next = row.shares }; hec_threads_next_share (self, &share);)
    digest->keys |= 1U << share.key;

  if (hec_thread_runs_sparks (self->log, row.id))
    {
      digest->totals.first_spark_thread = MIN (digest->totals.first_spark_thread, row.start);
      digest->totals.in_sparks += (double) running;
    }

  if (row.role != HEC_ROLE_PROGRAM)
    return;
  digest->totals.running += (double) running;
  digest->totals.runnable += (double) row.runnable;
  if (running > digest->most_running)
    {
      digest->most_running = running;
      digest->totals.busiest = (gssize) index;
    }
}

static void
digest_pages (guint job, gpointer data)
{
  const HecThreads *self = data;
  gsize first = (gsize) job * PAGES_PER_JOB;

  for (gsize page = first; page < MIN (first + PAGES_PER_JOB, self->digests->len); page++)
    if (!get_digest (self, page)->is_current)
      {
        Digest digest = empty;

        for (gsize i = page * PAGE_LENGTH; i < MIN ((page + 1) * PAGE_LENGTH, self->rows.length);
             i++)
          add_row (&digest, self, i);
        *get_digest (self, page) = digest;
      }
}

static void
outdate (HecThreads *self, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    {
      gssize index = hec_threads_find (self, g_array_index (ids, guint32, i));

      if (index != HEC_NONE)
        get_digest (self, index / PAGE_LENGTH)->is_current = FALSE;
    }
}

static void
take_over (HecThreads *self, const HecThreads *earlier)
{
  g_autoptr (GArray) relabelled = hec_log_list_relabelled (self->log, earlier->revision);

  for (gsize page = 0; page < self->digests->len; page++)
    if (hec_packed_array_shares_page (&self->rows, &earlier->rows, page))
      *get_digest (self, page) = *get_digest (earlier, page);
  outdate (self, self->running.changed);
  outdate (self, relabelled);
}

void
hec_threads_digest (HecThreads *self, const HecThreads *earlier)
{
  self->digests = g_array_new (FALSE, TRUE, sizeof (Digest));
  g_array_set_size (self->digests, (self->rows.length + PAGE_LENGTH - 1) / PAGE_LENGTH);
  if (earlier != NULL)
    take_over (self, earlier);
  hec_parallel_for (self->digests->len / PAGES_PER_JOB + 1, digest_pages, self);
}

HecThreadTotals
hec_threads_get_totals (const HecThreads *self)
{
  Digest all = empty;

  for (gsize page = 0; page < self->digests->len; page++)
    {
      const Digest *digest = get_digest (self, page);

      if (digest->most_running > all.most_running)
        {
          all.most_running = digest->most_running;
          all.totals.busiest = digest->totals.busiest;
        }
      all.totals.running += digest->totals.running;
      all.totals.runnable += self->has_waits ? digest->totals.runnable : 0;
      all.totals.in_sparks += digest->totals.in_sparks;
      all.totals.first_spark_thread =
          MIN (all.totals.first_spark_thread, digest->totals.first_spark_thread);
    }
  return all.totals;
}

/* Moves @index past the pages with no thread that has one of @keys and is alive at or after @time.
 */
static gboolean
skip (const HecThreads *self, guint32 keys, HecTime time, gsize *index)
{
  for (; *index < self->rows.length; *index += PAGE_LENGTH - *index % PAGE_LENGTH)
    {
      const Digest *digest = get_digest (self, *index / PAGE_LENGTH);

      if ((digest->keys & keys) != 0 && digest->latest_end >= time)
        return TRUE;
    }
  return FALSE;
}

gboolean
hec_threads_skip_to_alive (const HecThreads *self, HecTime time, gsize *index)
{
  return skip (self, G_MAXUINT32, time, index);
}

gboolean
hec_threads_skip_to_reason (const HecThreads *self, guint reason, gsize *index)
{
  return skip (self, 1U << reason, 0, index);
}

gboolean
hec_threads_skip_to_wait (const HecThreads *self, HecWait wait, gsize *index)
{
  return skip (self, 1U << HEC_WAIT_KEY (wait), 0, index);
}
