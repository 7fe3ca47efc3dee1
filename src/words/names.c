#include "config.h"

#include "words/names.h"

#include "model/runtime.h"
#include "output/units.h"
#include "words/wordings.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define ALL_CLASSES (2 * HEC_CLASS_LAST - 1)

/* A runtime's words, untranslated. */
typedef struct
{
  const char *runtime; /* How its name begins. */
  const char *capability;
  const char *thread;
  const char *disabled;
  const char *(*capabilities) (gulong n); /* The noun that follows a count. */
  gboolean takes_rts_flags;
  HecEventClass classes;     /* Those that it has any notion of. */
  const HecWording *wording; /* nullable */
} Vocabulary;

static const char *
ghc_capabilities (gulong n)
{
  return g_dngettext (GETTEXT_PACKAGE, "capability", "capabilities", n);
}

static const char *
charm_capabilities (gulong n)
{
  /* Translators: Charm++'s "processing element". */
  return g_dngettext (GETTEXT_PACKAGE, "PE", "PEs", n);
}

static const char *
mercury_capabilities (gulong n)
{
  return g_dngettext (GETTEXT_PACKAGE, "engine", "engines", n);
}

enum
{
  GHC,
  CHARM,
  MERCURY
};

/* The first row also serves a log that does not name its runtime. */
static const Vocabulary vocabularies[] = {
  [GHC] = { "GHC", N_ ("Cap"), N_ ("thread"), N_ ("Disabled"), ghc_capabilities, TRUE,
            ALL_CLASSES },
  [CHARM] = { "Charm++", "PE", N_ ("entry method"), N_ ("Not traced"), charm_capabilities, FALSE,
              HEC_CLASS_SCHEDULER | HEC_CLASS_USER, hec_charm_wording },
  { "mmc", N_ ("Engine"), N_ ("context"), N_ ("Disabled"), mercury_capabilities, FALSE,
    HEC_CLASS_SCHEDULER | HEC_CLASS_GC | HEC_CLASS_SPARK_COUNTERS | HEC_CLASS_SPARKS,
    hec_mercury_wording },
};

static const Vocabulary *
vocabulary_of (const HecLog *log)
{
  const char *runtime = hec_log_process (log, 0)->runtime;

  for (gsize i = 0; runtime != NULL && i < G_N_ELEMENTS (vocabularies); i++)
    if (g_str_has_prefix (runtime, vocabularies[i].runtime))
      return &vocabularies[i];

  /* Mercury's is the only runtime that logs its search for work. */
  return &vocabularies[log->has_kind[HEC_EVENT_WORK_STEALING] ? MERCURY : GHC];
}

const HecWording *
hec_log_wording (const HecLog *log)
{
  /* Eden is a variant of GHC, and goes by its name. */
  if (vocabulary_of (log) == &vocabularies[GHC] && log->has_kind[HEC_EVENT_CREATE_MACHINE])
    return hec_eden_wording;
  return vocabulary_of (log)->wording;
}

const char *
hec_reword (const HecLog *log, const char *text)
{
  return hec_wording_apply (hec_log_wording (log), text);
}

const char *
hec_capability_word (const HecLog *log)
{
  return _ (vocabulary_of (log)->capability);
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

  g_string_printf (text, hec_reword (log, _ ("Process %u")), index + 1);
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
  return g_strdup_printf ("%s %u", _ (vocabulary_of (log)->thread), thread);
}

const char *
hec_state_name (const HecLog *log, HecState state)
{
  static const char *const names[HEC_N_STATES] = {
    [HEC_STATE_RUNNING] = N_ ("Running"),        [HEC_STATE_GC_WORK] = N_ ("GC working"),
    [HEC_STATE_GC_IDLE] = N_ ("GC out of work"), [HEC_STATE_GC_WAIT] = N_ ("GC waiting"),
    [HEC_STATE_OVERHEAD] = N_ ("Overhead"),      [HEC_STATE_IDLE] = N_ ("Idle"),
    [HEC_STATE_UNKNOWN] = N_ ("Not recorded"),
  };

  g_return_val_if_fail (state < HEC_N_STATES, "");
  return _ (state == HEC_STATE_DISABLED ? vocabulary_of (log)->disabled : names[state]);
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
  GString *text = g_string_new (NULL);
  const char *runtime = hec_log_process (log, 0)->runtime;
  guint n = log->capabilities->len;

  if (runtime != NULL && *runtime != '\0')
    {
      append_runtime (text, runtime);
      g_string_append (text, " · ");
    }
  g_string_append_printf (text, "%u %s · %s", n, vocabulary_of (log)->capabilities (n),
                          hec_format_duration (hec_range_length (log->range)).text);
  return g_string_free (text, FALSE);
}

gboolean
hec_log_is_ghc (const HecLog *log)
{
  const char *runtime = hec_log_process (log, 0)->runtime;

  return vocabulary_of (log)->takes_rts_flags &&
         (runtime == NULL || g_str_has_prefix (runtime, "GHC"));
}

gboolean
hec_log_can_record (const HecLog *log, HecEventClass event_class)
{
  return ((vocabulary_of (log)->classes | log->classes) & event_class) != 0;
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
