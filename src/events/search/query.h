/* Which events are wanted, and a sieve that picks them out. */
#pragma once

#include "eventlog/merge.h"
#include "events/search/pattern.h"
#include "model/log.h"

typedef struct
{
  HecSelection selection;  /* Its kinds may also be the finer ones of hec_event_layout(). */
  gint64 thread;           /* or HEC_NONE for any */
  HecTextPattern *pattern; /* Owned; %NULL for any text. */
} HecQuery;

/* Wants every event. */
void hec_query_init (HecQuery *self);
void hec_query_init_copy (HecQuery *self, const HecQuery *other);
void hec_query_clear (HecQuery *self);

/* Wants only the kinds in @names, which is such as "user-message,gc-*". */
gboolean hec_query_parse_kinds (HecQuery *self, const char *names, GError **error);

/* Follows events, each capability's in order, to know which thread each belongs to. */
typedef struct
{
  /* The events to give it: those that could be wanted, and those that it needs to see. */
  HecSelection selection;

  /* Of the last event: the thread running on its capability, and the one it belongs to, which is
   * the one it names if there is one. Either may be HEC_NONE. */
  gint64 running;
  gint64 thread;

  HecTextSearch search;

  /*< private >*/
  const HecLog *log;
  const HecQuery *query;
  gboolean follows_threads;
  GArray *running_by_stream;
  guint8 names_thread[HEC_N_EVENT_KINDS];
} HecSieve;

/* Borrows @log and @query. @thread and @running are only kept up if @follow_threads is set, or the
 * query asks for a thread. */
void hec_sieve_init (HecSieve *self,
                     const HecLog *log,
                     const HecQuery *query,
                     gboolean follow_threads,
                     HecMonitor *monitor);
void hec_sieve_clear (HecSieve *self);

/* Starts again on another part of the query's range. */
void hec_sieve_seek (HecSieve *self, HecRange range);

void hec_sieve_follow (HecSieve *self, const HecEvent *event);

/* @event must be in the range and stream of the sieve's selection. Returns: whether it is wanted */
static inline gboolean
hec_sieve_accepts (HecSieve *self, const HecEvent *event)
{
  const HecQuery *query = self->query;

  if (self->follows_threads)
    hec_sieve_follow (self, event);
  return (query->selection.kinds[event->kind] ||
          query->selection.kinds[hec_event_layout (event)]) &&
         (query->thread == HEC_NONE || query->thread == self->thread) &&
         hec_text_search_matches (&self->search, event);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecQuery, hec_query_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecSieve, hec_sieve_clear)
