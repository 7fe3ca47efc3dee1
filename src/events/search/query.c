#include "config.h"

#include "events/search/query.h"

#include "events/text/event-json.h"

#include <glib/gi18n-lib.h>

/* The running thread of a stream that has had no event yet. */
#define NOT_LOOKED_UP (-2)

void
hec_query_init (HecQuery *self)
{
  *self = (HecQuery){ .thread = HEC_NONE };
  hec_selection_init (&self->selection);
}

void
hec_query_init_copy (HecQuery *self, const HecQuery *other)
{
  *self = *other;
  if (self->pattern != NULL)
    hec_text_pattern_ref (self->pattern);
}

void
hec_query_clear (HecQuery *self)
{
  g_clear_pointer (&self->pattern, hec_text_pattern_unref);
}

gboolean
hec_query_parse_kinds (HecQuery *self, const char *names, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (names, -1);
  g_auto (GStrv) globs = g_strsplit (*valid != '\0' ? valid : ",", ",", -1);

  memset (self->selection.kinds, FALSE, sizeof self->selection.kinds);
  for (char **glob = globs; *glob != NULL; glob++)
    {
      gboolean found = FALSE;

      for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
        if (g_pattern_match_simple (g_strstrip (*glob), hec_event_kind_name (kind)))
          self->selection.kinds[kind] = found = TRUE;
      if (!found)
        {
          g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                       _ ("No kind of event is called “%s”. Kinds are named as in --json, such as "
                          "user-message or gc-*"),
                       *glob);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
text_could_match (const HecTextPattern *pattern, const HecEventType *type)
{
  if (pattern == NULL)
    return TRUE;
  if (type->custom)
    return pattern->chances[HEC_FORM_DESCRIPTION] != HEC_MATCH_NEVER;
  for (guint form = HEC_N_EVENT_KINDS; form < HEC_N_FORMS; form++)
    if (hec_form_layout (form) == type->layout && pattern->chances[form] != HEC_MATCH_NEVER)
      return TRUE;
  return pattern->chances[type->layout] != HEC_MATCH_NEVER;
}

static void
select_types (HecSieve *self, const HecHeader *header)
{
  const guint8 *wanted = self->query->selection.kinds;

  for (guint i = 0; i < header->types->len; i++)
    {
      const HecEventType *type = &g_array_index (header->types, HecEventType, i);
      HecEventKind kind = hec_event_kind_base (type->layout);

      if ((wanted[kind] || wanted[type->layout]) && text_could_match (self->query->pattern, type))
        self->selection.kinds[kind] = TRUE;
    }
}

void
hec_sieve_init (HecSieve *self,
                const HecLog *log,
                const HecQuery *query,
                gboolean follow_threads,
                HecMonitor *monitor)
{
  *self = (HecSieve){
    .selection = query->selection,
    .running = HEC_NONE,
    .thread = HEC_NONE,
    .log = log,
    .query = query,
    .follows_threads = follow_threads || query->thread != HEC_NONE,
    .running_by_stream = g_array_new (FALSE, FALSE, sizeof (gint64)),
  };
  hec_text_search_init (&self->search, query->pattern,
                        monitor != NULL ? monitor->cancellable : NULL);

  memset (self->selection.kinds, FALSE, sizeof self->selection.kinds);
  for (guint i = 0; i < log->reader->headers->len; i++)
    select_types (self, g_ptr_array_index (log->reader->headers, i));
  self->selection.kinds[HEC_EVENT_RUN_THREAD] |= self->follows_threads;
  self->selection.kinds[HEC_EVENT_STOP_THREAD] |= self->follows_threads;

  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    self->names_thread[kind] =
        hec_event_spec (kind) != NULL && hec_event_spec (kind)->fields[0].type == HEC_FIELD_THREAD;
}

void
hec_sieve_clear (HecSieve *self)
{
  g_array_unref (self->running_by_stream);
  hec_text_search_clear (&self->search);
}

void
hec_sieve_seek (HecSieve *self, HecRange range)
{
  self->selection.range = range;
  g_array_set_size (self->running_by_stream, 0);
}

/* Returns: the thread that was running on @capability before the first event of the range */
static gint64
look_up_running (const HecSieve *self, gint capability)
{
  HecInterval interval;

  if ((guint) capability >= self->log->capabilities->len ||
      !hec_track_interval_at (hec_log_capability (self->log, capability)->track,
                              self->selection.range.from - 1, &interval))
    return HEC_NONE;
  return interval.thread;
}

void
hec_sieve_follow (HecSieve *self, const HecEvent *event)
{
  guint stream = event->capability + 1;
  gint64 *running;

  while (G_UNLIKELY (self->running_by_stream->len <= stream))
    g_array_append_vals (self->running_by_stream, &(gint64){ NOT_LOOKED_UP }, 1);
  running = &g_array_index (self->running_by_stream, gint64, stream);

  if (event->kind == HEC_EVENT_RUN_THREAD && event->capability != HEC_NONE)
    *running = hec_event_thread (event);
  else if (event->kind == HEC_EVENT_STOP_THREAD)
    *running = HEC_NONE;
  else if (G_UNLIKELY (*running == NOT_LOOKED_UP))
    *running = look_up_running (self, event->capability);

  self->running = *running;
  self->thread = self->names_thread[event->kind] ? (gint64) hec_event_thread (event) : *running;
}
