#include "config.h"

#include "load/beginning.h"

#include "eventlog/merge.h"
#include "model/labels.h"
#include "model/runtime.h"

#define FIRST_THREAD_EVENTS 200

/* A forked child's first thread is new. A log that was joined begins with threads from before it.
 */
static gboolean
first_threads_are_new (const HecLog *log)
{
  static const HecEventKind kinds[] = { HEC_EVENT_CREATE_THREAD, HEC_EVENT_RUN_THREAD };
  guint32 least_created = G_MAXUINT32;
  HecSelection selection;
  const HecEvent *event;

  hec_selection_init_kinds (&selection, kinds, G_N_ELEMENTS (kinds));

  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, &selection, NULL);

  for (guint n = 0; n < FIRST_THREAD_EVENTS && (event = hec_merge_next (merge)) != NULL; n++)
    if (event->kind == HEC_EVENT_CREATE_THREAD)
      least_created = MIN (least_created, hec_event_thread (event));
    else if (hec_event_thread (event) < least_created)
      return FALSE;

  return least_created != G_MAXUINT32;
}

static gboolean
starts_io_managers (const HecLog *log)
{
  const char *next = hec_labels_lookup (log->labels, 2);

  return hec_process_has_way (hec_log_process (log, 0), "thr") ||
         (next != NULL &&
          (g_str_has_prefix (next, "IOManager") || g_str_has_prefix (next, "TimerManager")));
}

/* The runtime enters Haskell from C, while no thread runs on that capability: first, if it is
 * threaded, to start its I/O managers, and then to run main. */
static gint64
find_main_thread (const HecLog *log)
{
  static const HecEventKind kinds[] = { HEC_EVENT_CREATE_THREAD, HEC_EVENT_RUN_THREAD,
                                        HEC_EVENT_STOP_THREAD };
  guint n_capabilities = log->capabilities->len, n_created = 0;
  guint n_to_skip = starts_io_managers (log);
  g_autofree guint8 *is_busy = g_new0 (guint8, n_capabilities + 1);
  HecSelection selection;
  const HecEvent *event;

  if (n_to_skip == 0 && hec_process_ghc_version (hec_log_process (log, 0)) == 0)
    return HEC_NONE;

  hec_selection_init_kinds (&selection, kinds, G_N_ELEMENTS (kinds));
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, &selection, NULL);

  for (guint n = 0;
       n < FIRST_THREAD_EVENTS * n_capabilities && (event = hec_merge_next (merge)) != NULL; n++)
    if (event->kind != HEC_EVENT_CREATE_THREAD)
      is_busy[event->capability + 1] = event->kind == HEC_EVENT_RUN_THREAD;
    else if (hec_event_thread (event) != ++n_created)
      break; /* The creation of some thread is not in the log. */
    else if (!is_busy[event->capability + 1] && n_to_skip-- == 0)
      return n_created;

  return HEC_NONE;
}

/* GHC announces its capabilities at start-up, and not again when it restarts its log. */
void
hec_log_examine_beginning (HecLog *log)
{
  HecProcess *process = g_ptr_array_index (log->processes, 0);
  gboolean is_late = log->range.from > 0 && !log->is_excerpt && log->processes->len == 1;
  gboolean is_restarted = hec_process_ghc_version (process) >= 902 &&
                          !log->has_kind[HEC_EVENT_CAP_CREATE] && !log->is_excerpt &&
                          hec_log_records (log, HEC_CLASS_SCHEDULER | HEC_CLASS_GC);
  gboolean may_be_ghc = process->runtime == NULL || hec_process_ghc_version (process) > 0;
  gboolean is_mid_run =
      is_restarted || (is_late && may_be_ghc && !log->has_kind[HEC_EVENT_CAP_CREATE] &&
                       (log->reader->complete || process->runtime != NULL));

  log->is_forked = is_mid_run && is_late && first_threads_are_new (log);
  log->is_joined_late = is_mid_run && !log->is_forked;
  if (log->processes->len > 1 || log->is_excerpt || !may_be_ghc)
    process->main_thread = HEC_NONE;
  else if (process->main_thread == HEC_NONE)
    process->main_thread = find_main_thread (log);
}
