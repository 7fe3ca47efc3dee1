#include "config.h"

#include "model/runtime.h"

#include <glib/gi18n-lib.h>

#define GHC_PREFIX "GHC-"
#define FLUSH_FLAG "--eventlog-flush-interval"

guint
hec_process_ghc_version (const HecProcess *self)
{
  char *rest;

  if (self->runtime == NULL || !g_str_has_prefix (self->runtime, GHC_PREFIX))
    return 0;

  guint64 major = g_ascii_strtoull (self->runtime + strlen (GHC_PREFIX), &rest, 10);
  guint64 minor = *rest == '.' ? g_ascii_strtoull (rest + 1, NULL, 10) : 0;

  return MIN (major, 99) * 100 + MIN (minor, 99);
}

/* Returns: (nullable): such as "rts_thr_l" */
static const char *
get_way (const HecProcess *self)
{
  const char *way = hec_process_ghc_version (self) > 0 ? strstr (self->runtime, " rts") : NULL;

  return way != NULL ? way + 1 : NULL;
}

gboolean
hec_process_has_way (const HecProcess *self, const char *part)
{
  g_auto (GStrv) parts = g_strsplit (get_way (self) != NULL ? get_way (self) : "", "_", -1);

  return g_strv_contains ((const char *const *) parts, part);
}

gboolean
hec_process_is_nonthreaded (const HecProcess *self)
{
  return get_way (self) != NULL && !hec_process_has_way (self, "thr");
}

GPtrArray *
hec_process_list_rts_flags (const HecProcess *self)
{
  GPtrArray *flags = g_ptr_array_new ();
  gboolean is_for_runtime = FALSE;

  for (char **next = self->arguments; next != NULL && *next != NULL; next++)
    if (g_str_equal (*next, "--RTS") || g_str_equal (*next, "--"))
      break;
    else if (g_str_equal (*next, "+RTS") || g_str_equal (*next, "-RTS"))
      is_for_runtime = **next == '+';
    else if (is_for_runtime)
      g_ptr_array_add (flags, *next);

  return flags;
}

const char *
hec_process_find_rts_flag (const HecProcess *self, const char *prefix)
{
  g_autoptr (GPtrArray) flags = hec_process_list_rts_flags (self);

  for (guint i = flags->len; i-- > 0;)
    if (g_str_has_prefix (flags->pdata[i], prefix))
      return (const char *) flags->pdata[i] + strlen (prefix);

  return NULL;
}

gboolean
hec_log_listens_for (const HecLog *log, HecEventClass event_class)
{
  g_autoptr (GPtrArray) flags = hec_process_list_rts_flags (hec_log_process (log, 0));

  /* Flags can be out of sight, and a log with both of the other usual classes most likely had all.
   */
  gboolean listens =
      hec_log_records (log, HEC_CLASS_SCHEDULER) && hec_log_records (log, HEC_CLASS_GC);

  if (event_class != HEC_CLASS_USER || hec_log_records (log, event_class))
    return hec_log_records (log, event_class);

  /* Each -l turns user events on, and then its letters apply in turn, as in -l-au. */
  for (guint i = 0; i < flags->len; i++)
    if (g_str_has_prefix (flags->pdata[i], "-l"))
      {
        listens = TRUE;
        for (const char *letter = (const char *) flags->pdata[i] + 2; *letter != '\0'; letter++)
          if (*letter == 'a' || *letter == 'u')
            listens = letter[-1] != '-';
      }

  return listens;
}

/* Without -threaded, the timer's signal handler flushes in the middle of an event (GHC issue
 * 26222). */
const char *
hec_process_advise_on_flushing (const HecProcess *self)
{
  guint version = hec_process_ghc_version (self);

  if (self->runtime == NULL)
    return _ ("With GHC 9.2 or later and -threaded, +RTS --eventlog-flush-interval=1 writes events "
              "as it goes. Without -threaded, that flag corrupts the log.");
  if (version < 902 || hec_process_find_rts_flag (self, FLUSH_FLAG) != NULL)
    return NULL;
  if (hec_process_has_way (self, "thr"))
    return _ ("+RTS --eventlog-flush-interval=1 writes events as it goes.");

  return _ ("Debug.Trace.flushEventLog writes the events so far.");
}

static gboolean
flushes_unsafely (const HecProcess *process)
{
  return hec_process_is_nonthreaded (process) &&
         hec_process_find_rts_flag (process, FLUSH_FLAG) != NULL;
}

/* The timer's signal handler writes a time sample, even in the middle of another event. */
static gboolean
tears_events (const HecLog *log)
{
  return hec_process_ghc_version (hec_log_process (log, 0)) > 0 &&
         log->has_kind[HEC_EVENT_TIME_SAMPLE];
}

const char *
hec_log_explain_damage (const HecLog *log)
{
  if (flushes_unsafely (hec_log_process (log, 0)))
    return _ ("GHC corrupts its log when --eventlog-flush-interval is used without -threaded.");
  if (tears_events (log))
    return _ ("The likely cause is GHC’s time profiler (+RTS -p), which can write a sample into "
              "the middle of another event.");

  return NULL;
}

char *
hec_log_advise_on_problem (const HecLog *log, const HecProblem *problem)
{
  const HecProcess *process = hec_log_process (log, 0);

  if (problem->kind == HEC_PROBLEM_NOT_RECORDED)
    return g_strdup (_ ("Faults may be hidden, so record again with these events."));
  if (problem->kind == HEC_PROBLEM_DROPPED)
    return g_strdup (_ ("Set TMPDIR to a folder with more room, or record fewer events."));
  if (problem->kind == HEC_PROBLEM_MISSING_FILE)
    return g_strdup (_ ("Copy every file of the trace."));
  if (log->format != HEC_FORMAT_EVENTLOG)
    return g_strdup (problem->kind == HEC_PROBLEM_NO_EVENTS
                         ? _ ("Record a longer run, or take censuses more often.")
                         : _ ("Let the program exit normally, and copy the profile whole."));
  if (flushes_unsafely (process))
    return g_strdup (_ ("Record again without that flag, or build with -threaded."));
  if (problem->kind == HEC_PROBLEM_TRUNCATED || problem->kind == HEC_PROBLEM_NO_EVENTS)
    return g_strjoin (" ", _ ("Let the program exit normally, and copy the log whole."),
                      hec_process_advise_on_flushing (process), NULL);
  if (tears_events (log))
    return g_strdup (
        _ ("For a whole log, record the time profile (-p) and the other events in separate runs."));

  return g_strdup (
      _ ("Copy the log again as a binary file, and check that no two runs wrote to it at once."));
}
