#include "config.h"

#include "load/topology.h"

#include "base/input-limits.h"
#include "eventlog/frame.h"
#include "eventlog/reader.h"
#include "model/track-private.h"

#include <glib/gi18n-lib.h>

#define CAPSET_OS_PROCESS 2

struct HecTopology
{
  HecLog *log;
  GHashTable *owners;  /* HecProcess, by the id of its own capset or of another with its caps */
  GHashTable *created; /* The ids of capabilities that a CAP_CREATE has named. */
  GArray *problems;
  GArray *strays; /* The problems of blocks that were left out. */
};

static void
free_process (gpointer data)
{
  HecProcess *process = data;

  g_free (process->runtime);
  g_strfreev (process->arguments);
  g_strfreev (process->environment);
  hec_range_set_free (process->pauses);
  hec_range_set_free (process->blind);
  for (guint gauge = 0; gauge < HEC_N_HEAP_GAUGES; gauge++)
    hec_series_free (process->heap[gauge]);
  g_free (process);
}

static HecProcess *
add_process (HecLog *log)
{
  HecProcess *process = g_new (HecProcess, 1);

  *process = (HecProcess){
    .index = log->processes->len,
    .capset = HEC_NONE,
    .pid = HEC_NONE,
    .parent_pid = HEC_NONE,
    .epoch = HEC_NONE,
    .main_thread = HEC_NONE,
    .n_generations = HEC_NONE,
    .nursery_size = HEC_NONE,
    .pauses = hec_range_set_new (),
    .blind = hec_range_set_new (),
  };
  for (guint gauge = 0; gauge < HEC_N_HEAP_GAUGES; gauge++)
    process->heap[gauge] = hec_series_new ();
  g_ptr_array_add (log->processes, process);
  return process;
}

static void
free_capability (gpointer data)
{
  HecCapability *capability = data;

  hec_track_free (capability->track);
  hec_series_free (capability->allocated);
  g_array_unref (capability->woken_calls);
  for (guint counter = 0; counter < HEC_N_SPARK_COUNTERS; counter++)
    hec_series_free (capability->sparks[counter]);
  g_free (capability);
}

static void
add_capability (HecLog *log)
{
  HecCapability *capability = g_new (HecCapability, 1);

  *capability = (HecCapability){ log->capabilities->len, g_ptr_array_index (log->processes, 0),
                                 hec_track_new (), hec_series_new () };
  for (guint counter = 0; counter < HEC_N_SPARK_COUNTERS; counter++)
    capability->sparks[counter] = hec_series_new ();
  capability->woken_calls = g_array_new (FALSE, FALSE, sizeof (HecRange));
  g_ptr_array_add (log->capabilities, capability);
}

HecTopology *
hec_topology_new (HecLog *log)
{
  HecTopology *self = g_new (HecTopology, 1);

  *self = (HecTopology){ log, g_hash_table_new (NULL, NULL), g_hash_table_new (NULL, NULL),
                         hec_problems_new (), hec_problems_new () };
  log->processes = g_ptr_array_new_with_free_func (free_process);
  log->capabilities = g_ptr_array_new_with_free_func (free_capability);
  add_process (log);
  return self;
}

void
hec_topology_free (HecTopology *self)
{
  g_hash_table_unref (self->owners);
  g_hash_table_unref (self->created);
  g_array_unref (self->problems);
  g_array_unref (self->strays);
  g_free (self);
}

HecCapability *
hec_topology_get_capability (HecTopology *self, guint id)
{
  if (id >= HEC_MAX_CAPABILITIES)
    return NULL;
  while (self->log->capabilities->len <= id)
    add_capability (self->log);
  return g_ptr_array_index (self->log->capabilities, id);
}

static HecCapability *
get_named_capability (HecTopology *self, const HecEvent *event, guint id)
{
  if (id >= HEC_MAX_CAPABILITIES)
    hec_problems_add (self->problems, HEC_PROBLEM_LIMIT, event->offset,
                      _ ("The event at byte %lu names a capability past the limit of %d."),
                      (gulong) event->offset, HEC_MAX_CAPABILITIES);
  return hec_topology_get_capability (self, id);
}

static HecProcess *
find_owner (HecTopology *self, const HecEvent *event)
{
  return g_hash_table_lookup (self->owners, GUINT_TO_POINTER (hec_event_capset (event)));
}

/* For an event that begins with a capset. */
static HecProcess *
get_process (HecTopology *self, const HecEvent *event)
{
  HecProcess *owner = find_owner (self, event);
  GPtrArray *processes = self->log->processes;

  return owner != NULL ? owner : g_ptr_array_index (processes, processes->len - 1);
}

static void
create_capset (HecTopology *self, const HecEvent *event)
{
  HecProcess *process = g_ptr_array_index (self->log->processes, 0);

  if (HEC_READ (event, CAPSET_CREATE, type) != CAPSET_OS_PROCESS ||
      find_owner (self, event) != NULL || self->log->processes->len >= HEC_MAX_CAPABILITIES)
    return;
  if (process->capset != HEC_NONE)
    process = add_process (self->log);
  process->capset = HEC_READ (event, CAPSET_CREATE, capset);
  g_hash_table_insert (self->owners, GUINT_TO_POINTER (process->capset), process);
}

static HecTime
assign_capability (HecTopology *self, const HecEvent *event)
{
  HecCapability *capability =
      get_named_capability (self, event, HEC_READ (event, CAPSET_ASSIGN_CAP, member));
  HecProcess *owner = find_owner (self, event);
  guint32 capset = HEC_READ (event, CAPSET_ASSIGN_CAP, capset);

  if (capability == NULL)
    return HEC_TIME_MAX;
  if (owner != NULL && owner->capset == capset && capability->process != owner)
    {
      capability->process = owner;
      return 0;
    }

  /* This is how the wall clock, which has a capset of its own, finds its process. */
  if (owner == NULL || owner->capset != capset)
    g_hash_table_insert (self->owners, GUINT_TO_POINTER (capset), capability->process);
  return HEC_TIME_MAX;
}

static HecTime
switch_capability (HecTopology *self, const HecEvent *event)
{
  HecCapability *capability =
      get_named_capability (self, event, HEC_READ (event, CAP_CREATE, subject));
  HecRangeSet *disabled;
  HecStream *stream;

  if (capability == NULL)
    return HEC_TIME_MAX;
  disabled = capability->track->disabled;
  stream = hec_reader_stream (self->log->reader, (gint) capability->id);

  if (event->kind == HEC_EVENT_CAP_DISABLE || event->kind == HEC_EVENT_CAP_DELETE)
    {
      hec_range_set_add (disabled, (HecRange){ event->time, HEC_TIME_MAX });
      return event->time;
    }

  hec_range_set_truncate (disabled, event->time);
  if (event->kind == HEC_EVENT_CAP_ENABLE ||
      !g_hash_table_add (self->created, GUINT_TO_POINTER (capability->id)) ||
      disabled->items->len > 0)
    return event->time;

  /* A restart announces capabilities again that were at work before. */
  if (stream != NULL && stream->first_time != HEC_NONE)
    hec_range_set_add (disabled, (HecRange){ 0, MIN (event->time, stream->first_time) });
  else
    hec_range_set_add (disabled, (HecRange){ 0, event->time });
  return 0;
}

static void
set_epoch (HecProcess *process, const HecEvent *event)
{
  guint64 seconds = HEC_READ (event, WALL_CLOCK_TIME, seconds);

  if (seconds < G_MAXINT64 / HEC_SECOND - 8)
    process->epoch = MAX ((gint64) seconds * HEC_SECOND +
                              HEC_READ (event, WALL_CLOCK_TIME, nanoseconds) - event->time,
                          HEC_NONE);
}

static void
describe_process (HecProcess *process, const HecEvent *event)
{
  switch (event->kind)
    {
    case HEC_EVENT_RTS_IDENTIFIER:
      g_free (process->runtime);
      process->runtime = hec_event_dup_text (event, HEC_OFFSET (RTS_IDENTIFIER, runtime));
      break;
    case HEC_EVENT_PROGRAM_ARGS:
      g_strfreev (process->arguments);
      process->arguments = hec_event_dup_strings (event, HEC_OFFSET (PROGRAM_ARGS, arguments));
      break;
    case HEC_EVENT_PROGRAM_ENV:
      g_strfreev (process->environment);
      process->environment = hec_event_dup_strings (event, HEC_OFFSET (PROGRAM_ENV, environment));
      break;
    case HEC_EVENT_PROCESS_PID:
      process->pid = HEC_READ (event, PROCESS_PID, pid);
      break;
    case HEC_EVENT_PROCESS_PARENT_PID:
      process->parent_pid = HEC_READ (event, PROCESS_PARENT_PID, parent_pid);
      break;
    case HEC_EVENT_WALL_CLOCK_TIME:
      set_epoch (process, event);
      break;
    case HEC_EVENT_HEAP_INFO:
      process->n_generations =
          MIN (HEC_READ (event, HEAP_INFO, generations), HEC_MAX_GENERATION + 1);
      process->nursery_size = HEC_READ_QUANTITY (event, HEAP_INFO, nursery_bytes);
      break;
    default:
      break;
    }
}

gboolean
hec_topology_wants (HecEventKind kind)
{
  return kind == HEC_EVENT_STARTUP || kind == HEC_EVENT_CAPSET_CREATE ||
         kind == HEC_EVENT_CAPSET_ASSIGN_CAP || kind == HEC_EVENT_WALL_CLOCK_TIME ||
         kind == HEC_EVENT_HEAP_INFO ||
         (kind >= HEC_EVENT_RTS_IDENTIFIER && kind <= HEC_EVENT_PROCESS_PARENT_PID) ||
         (kind >= HEC_EVENT_CAP_CREATE && kind <= HEC_EVENT_CAP_ENABLE);
}

HecTime
hec_topology_add (HecTopology *self, const HecEvent *event)
{
  switch (event->kind)
    {
    case HEC_EVENT_STARTUP:
      if (HEC_READ (event, STARTUP, capabilities) > 0)
        get_named_capability (self, event, HEC_READ (event, STARTUP, capabilities) - 1);
      break;
    case HEC_EVENT_CAPSET_CREATE:
      create_capset (self, event);
      break;
    case HEC_EVENT_CAPSET_ASSIGN_CAP:
      return assign_capability (self, event);
    case HEC_EVENT_CAP_CREATE:
    case HEC_EVENT_CAP_DELETE:
    case HEC_EVENT_CAP_DISABLE:
    case HEC_EVENT_CAP_ENABLE:
      return switch_capability (self, event);
    default:
      describe_process (get_process (self, event), event);
    }
  return HEC_TIME_MAX;
}

static gboolean
is_announced (const HecTopology *self, guint id)
{
  return g_hash_table_contains (self->created, GUINT_TO_POINTER (id));
}

gboolean
hec_topology_disable_unused (HecTopology *self)
{
  const HecLog *log = self->log;
  gboolean any = FALSE;

  if (!log->reader->complete || log->processes->len > 1 || g_hash_table_size (self->created) == 0)
    return FALSE;
  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecStream *stream = hec_reader_stream (log->reader, (gint) id);
      HecRangeSet *disabled = hec_log_capability (log, id)->track->disabled;

      if (!is_announced (self, id) && (stream == NULL || stream->blocks->len == 0) &&
          disabled->items->len == 0)
        {
          hec_range_set_add (disabled, (HecRange){ 0, HEC_TIME_MAX });
          any = TRUE;
        }
    }
  return any;
}

/* Capabilities are numbered without gaps, so one far past those announced is a damaged number. */
static gboolean
has_blocks (const HecTopology *self, guint id)
{
  const HecStream *stream = hec_reader_stream (self->log->reader, (gint) id);

  return stream != NULL && stream->blocks->len > 0;
}

/* Capabilities are numbered without gaps, so one far past those announced is a damaged number.
 * A run that was killed may have lost both the announcement and the neighbour's blocks. */
static gboolean
is_stray (const HecTopology *self, guint id)
{
  const HecReader *reader = self->log->reader;

  return id > 0 && has_blocks (self, id) && is_announced (self, 0) && !is_announced (self, id) &&
         !is_announced (self, id - 1) && !has_blocks (self, id - 1) &&
         (reader->complete ||
          (reader->n_breaks > 0 && hec_reader_stream (reader, (gint) id)->blocks->len == 1));
}

guint
hec_topology_drop_strays (HecTopology *self, guint n_known)
{
  guint n_kept = self->log->capabilities->len;
  gboolean any = FALSE;

  for (; n_kept > n_known; n_kept--)
    {
      guint id = n_kept - 1;

      if (is_stray (self, id))
        {
          const HecBlock *block =
              hec_stream_block (hec_reader_stream (self->log->reader, (gint) id), 0);
          goffset offset = block->start - HEC_BLOCK_MARKER_SIZE;

          hec_problems_add_loss (self->strays, HEC_PROBLEM_GARBAGE, offset, block->end - offset,
                                 _ ("The block at byte %lu names capability %u, which was never "
                                    "created, and was left out."),
                                 (gulong) offset, id);
          any = TRUE;
        }
      else if (!any || has_blocks (self, id) || is_announced (self, id))
        break;
    }

  g_ptr_array_set_size (self->log->capabilities, (gint) n_kept);
  return n_kept;
}

gboolean
hec_topology_check (const HecTopology *self, GArray *problems, GError **error)
{
  hec_problems_add_all (problems, self->problems);
  hec_problems_add_all (problems, self->strays);
  if (self->problems->len == 0 || g_hash_table_size (self->created) < HEC_MAX_CAPABILITIES)
    return TRUE;
  g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
               _ ("It has more capabilities than the limit of %d"), HEC_MAX_CAPABILITIES);
  return FALSE;
}
