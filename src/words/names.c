#include "config.h"

#include "words/names.h"

#include "model/runtime.h"
#include "output/units.h"

#include <glib/gi18n-lib.h>
#include <string.h>

const char *
hec_word (const HecLog *log, const char *key)
{
  return hec_wording_get (hec_log_wording (log), key);
}

const char *
hec_capability_word (const HecLog *log)
{
  return hec_word (log, N_ ("Cap"));
}

char *
hec_capability_name (const HecLog *log, guint capability)
{
  return g_strdup_printf ("%s %u", hec_capability_word (log), capability);
}

char *
hec_process_name (const HecLog *log, guint index)
{
  const HecProcess *process = hec_log_process (log, index);
  GString *text = g_string_new (NULL);

  g_string_printf (text, hec_word (log, N_ ("Process %u")), index + 1);
  if (process->arguments != NULL && process->arguments[0] != NULL)
    {
      g_autofree char *program = g_path_get_basename (process->arguments[0]);
      g_autofree char *printable = hec_printable_brief (program);

      g_string_append_printf (text, " · %s", printable);
    }
  if (process->pid != HEC_NONE)
    g_string_append_printf (text, " · PID %" G_GINT64_FORMAT, process->pid);
  return g_string_free (text, FALSE);
}

char *
hec_thread_name (const HecLog *log, guint32 thread)
{
  const char *label = hec_log_thread_label (log, thread);

  if (label != NULL && *label != '\0')
    return hec_printable_brief (label);
  return g_strdup_printf ("%s %u", hec_word (log, N_ ("thread")), thread);
}

const char *
hec_state_name (const HecLog *log, HecState state)
{
  static const char *const names[HEC_N_STATES] = {
    [HEC_STATE_RUNNING] = N_ ("Running"),        [HEC_STATE_GC_WORK] = N_ ("GC working"),
    [HEC_STATE_GC_IDLE] = N_ ("GC out of work"), [HEC_STATE_GC_WAIT] = N_ ("GC waiting"),
    [HEC_STATE_OVERHEAD] = N_ ("Overhead"),      [HEC_STATE_IDLE] = N_ ("Idle"),
    [HEC_STATE_UNKNOWN] = N_ ("Not recorded"),   [HEC_STATE_DISABLED] = N_ ("Disabled"),
  };

  g_return_val_if_fail (state < HEC_N_STATES, "");
  return hec_word (log, names[state]);
}

char *
hec_collection_describe (const HecCollection *collection)
{
  GString *text = g_string_new (NULL);
  HecTime pause = hec_range_length (hec_collection_pause (collection));

  if (collection->concurrent_sync)
    g_string_append (text, _ ("non-moving sync"));
  else if (collection->generation != HEC_NONE)
    g_string_append_printf (text, _ ("gen %d"), collection->generation);
  else
    g_string_append (text, _ ("GC"));

  g_string_append_printf (text, " · %s", hec_format_duration (pause).text);
  if (collection->copied != HEC_NONE)
    {
      g_string_append (text, " · ");
      g_string_append_printf (text, _ ("%s copied"), hec_format_bytes (collection->copied).text);
    }
  return g_string_free (text, FALSE);
}

/* "GHC-9.0.2 rts_thr_l" is "GHC 9.0.2". */
static void
append_runtime (GString *text, const char *runtime)
{
  if (g_str_has_prefix (runtime, "GHC-"))
    {
      const char *version = runtime + strlen ("GHC-");

      g_string_append (text, "GHC ");
      hec_append_printable (text, version, (gssize) strcspn (version, " "));
    }
  else if (g_str_has_prefix (runtime, "mmc-"))
    {
      g_string_append (text, "Mercury ");
      hec_append_printable (text, runtime + strlen ("mmc-"), -1);
    }
  else
    hec_append_printable (text, runtime, -1);
}

char *
hec_range_describe (HecRange range)
{
  HecTime resolution = MAX (hec_range_length (range) / 100, 1);

  /* Translators: two points in time. */
  return g_strdup_printf (_ ("%s to %s"), hec_format_time (range.from, resolution).text,
                          hec_format_time (range.to, resolution).text);
}

char *
hec_log_describe (const HecLog *log)
{
  if (log->format == HEC_FORMAT_PROF)
    return g_strdup (_ ("time and allocation report"));
  if (log->format == HEC_FORMAT_HP)
    return g_strdup_printf (_ ("heap profile · %s of mutator time"),
                            hec_format_duration (hec_range_length (log->range)).text);

  GString *text = g_string_new (NULL);
  const char *runtime = hec_log_process (log, 0)->runtime;
  guint n = log->capabilities->len;

  if (runtime != NULL && *runtime != '\0')
    {
      append_runtime (text, runtime);
      g_string_append (text, " · ");
    }
  g_string_append_printf (text, "%u %s · %s", n, hec_log_wording (log)->capabilities (n),
                          hec_format_duration (hec_range_length (log->range)).text);
  return g_string_free (text, FALSE);
}

gboolean
hec_log_is_ghc (const HecLog *log)
{
  const char *runtime = hec_log_process (log, 0)->runtime;

  return hec_log_wording (log)->takes_rts_flags &&
         (runtime == NULL || g_str_has_prefix (runtime, "GHC"));
}

gboolean
hec_log_can_record (const HecLog *log, HecEventClass event_class)
{
  return ((hec_log_wording (log)->classes | log->classes) & event_class) != 0;
}

char *
hec_not_recorded_message (const HecLog *log, HecEventClass event_class)
{
  const char *title = hec_event_class_title (event_class);

  if (!hec_log_is_ghc (log))
    return g_strdup_printf (_ ("%s were not recorded"), title);

  guint version = hec_process_ghc_version (hec_log_process (log, 0)),
        since = hec_event_class_since (event_class);

  if (version > 0 && version < since)
    return g_strdup_printf (_ ("%s were not recorded (they need GHC %u.%u)"), title, since / 100,
                            since % 100);

  g_autofree char *flags =
      g_strconcat ((event_class & (HEC_CLASS_SPARK_COUNTERS | HEC_CLASS_SPARKS)) &&
                           hec_process_is_nonthreaded (hec_log_process (log, 0))
                       ? "-threaded, "
                       : "",
                   hec_event_class_flags (event_class), NULL);
  return g_strdup_printf (_ ("%s were not recorded (%s)"), title, flags);
}
