#include "config.h"

#include "import/charm.h"

#include "base/input-limits.h"
#include "eventlog/event-types.h"
#include "import/charm-pe.h"
#include "import/charm-reader.h"

#include <glib/gi18n-lib.h>

#define CAPSET_OS_PROCESS 2

/* What is learnt of the whole run, a PE at a time. */
typedef struct
{
  HecCharmTrace trace;
  guint n_pes;
  HecTime start;
  GArray *silent;  /* guint: the PEs with no records */
  guint n_lacking; /* PEs that lack begin records. */
  guint first_lacking;
} Run;

static void
declare_types (HecscopeWriter *writer)
{
  static const struct
  {
    HecEventKind kind;
    const char *description;
  } types[] = {
    { HEC_EVENT_REST_STATE, "State between runs" },
    { HEC_EVENT_SEND, "Message sent" },
    { HEC_EVENT_UNSIZED_SEND, "Message of unknown size sent" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    hecscope_writer_declare_type (writer, HEC_OWN_ID (types[i].kind), types[i].description,
                                  hec_event_spec_min_size (hec_event_spec (types[i].kind)),
                                  HECSCOPE_NO_BASE);
}

static gboolean
has_log (const HecCharmFiles *files, guint pe, HecCharmLanguage language)
{
  return pe < files->pes->len &&
         g_array_index (files->pes, HecCharmPeFiles, pe).paths[language] != NULL;
}

/* A run does not remove the logs of an earlier one that had more PEs. */
static guint
count_pes (const HecCharmFiles *files, const HecCharmSymbols *symbols, GArray *problems)
{
  guint64 n_processes = MIN (symbols->n_processes, HEC_MAX_CAPABILITIES);
  guint64 n_threads = (MIN (symbols->pes_per_process, HEC_MAX_CAPABILITIES) + 1) * n_processes;
  guint n_pes = symbols->n_pes > 0 ? symbols->n_pes : files->pes->len;

  /* Communication threads may have logs too, but a lone process has none. */
  if (n_processes > 1)
    n_pes = MAX (n_pes, MIN (n_threads, files->pes->len));

  for (guint pe = n_pes; pe < files->pes->len; pe++)
    if (has_log (files, pe, HEC_CHARM_LANGUAGE_CHARM))
      {
        g_autofree char *name = hec_charm_files_name_log (files, pe, HEC_CHARM_LANGUAGE_CHARM);
        hec_problems_add (
            problems, HEC_PROBLEM_UNMATCHED, 0,
            _ ("“%s” was left out: the run had no PE %u, so it must be from another."), name, pe);
      }
  return n_pes;
}

static gboolean
add_pe (Run *self, guint pe, GError **error)
{
  HecCharmTrace *trace = &self->trace;
  HecTextJob quiet = { trace->job.monitor, NULL, trace->job.done, trace->job.total };
  g_autoptr (HecCharmSurvey) survey =
      hec_charm_survey_new (trace->files, pe, trace->symbols, &quiet, error);

  if (survey == NULL)
    return FALSE;
  trace->job.done = quiet.done;

  if (survey->range.from > survey->range.to)
    {
      /* Read only for the reason to be reported. */
      g_autoptr (HecCharmReader) reader = hec_charm_reader_new (trace->files, pe, &trace->job);

      g_array_append_val (self->silent, pe);
      return hec_charm_reader_check (reader, error);
    }

  self->start = MIN (self->start, survey->range.from);
  if (hec_charm_lacks_begins (survey) && has_log (trace->files, pe, HEC_CHARM_LANGUAGE_CHARM) &&
      self->n_lacking++ == 0)
    self->first_lacking = pe;
  return hec_charm_pe_translate (trace, pe, survey, error);
}

static void
report_lack_of_begins (const Run *self)
{
  const HecCharmFiles *files = self->trace.files;
  g_autofree char *name =
      hec_charm_files_name_log (files, self->first_lacking, HEC_CHARM_LANGUAGE_CHARM);
  g_autofree char *what =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                    "The busy time of %u PE is unknown: “%s” lacks the records "
                                    "with which entry methods begin.",
                                    "The busy time of %u PEs is unknown: their logs, such as “%s”, "
                                    "lack the records with which entry methods begin.",
                                    self->n_lacking),
                       self->n_lacking, name);

  if (files->format == HEC_CHARM_PROJECTOR)
    hec_problems_add (self->trace.job.problems, HEC_PROBLEM_NOT_RECORDED, 0,
                      _ ("%s Projector has left them out since Charm++ 6.7; link with “-tracemode "
                         "projections” instead."),
                      what);
  else
    hec_problems_add (self->trace.job.problems, HEC_PROBLEM_NOT_RECORDED, 0, "%s", what);
}

/* The whole run */

static void
write_capset_event (
    HecscopeCap *global, HecEventKind kind, guint32 capset, const void *data, gsize size)
{
  g_autoptr (GByteArray) payload = g_byte_array_new ();

  capset = GUINT32_TO_BE (capset);
  g_byte_array_append (payload, (const guint8 *) &capset, sizeof capset);
  g_byte_array_append (payload, data, size);
  hecscope_event (global, kind, payload->data, payload->len);
}

static void
write_process (HecscopeCap *global, const HecCharmSymbols *symbols, guint process)
{
  g_autofree char *runtime = g_strjoin (" ", "Charm++", symbols->version, NULL);
  g_autofree char *arguments = g_strdup (symbols->command_line);

  write_capset_event (global, HEC_EVENT_CAPSET_CREATE, process,
                      &(guint16){ GUINT16_TO_BE (CAPSET_OS_PROCESS) }, sizeof (guint16));
  write_capset_event (global, HEC_EVENT_RTS_IDENTIFIER, process, runtime, strlen (runtime));
  if (arguments != NULL && process == 0)
    write_capset_event (global, HEC_EVENT_PROGRAM_ARGS, process,
                        g_strdelimit (arguments, " ", '\0'), strlen (symbols->command_line) + 1);
}

/* Only memory is measured by process. Without it, hundreds of processes would be mere clutter. */
static void
write_processes (const Run *self, HecscopeCap *global)
{
  const HecCharmSymbols *symbols = self->trace.symbols;
  guint n_processes = 0;

  for (guint pe = 0; pe < self->n_pes; pe++)
    {
      guint process = self->trace.has_memory ? hec_charm_process_of (symbols, pe) : 0;

      if (process == n_processes)
        write_process (global, symbols, n_processes++);
      write_capset_event (global, HEC_EVENT_CAPSET_ASSIGN_CAP, process,
                          &(guint16){ GUINT16_TO_BE (pe) }, sizeof (guint16));
    }
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b)) -
         (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

static void
write_labels (const HecCharmTrace *trace, HecscopeCap *global)
{
  g_autoptr (GList) entries = g_list_sort (g_hash_table_get_keys (trace->entries), compare_ids);

  for (const GList *entry = entries; entry != NULL; entry = entry->next)
    {
      guint32 id = GPOINTER_TO_UINT (entry->data);
      g_autofree char *label = hec_charm_symbols_label_entry (trace->symbols, id);

      hecscope_thread_label (global, id, label);
    }
}

static void
describe_run (const Run *self)
{
  HecscopeWriter *writer = self->trace.translation->writer;
  HecscopeCap *global = hecscope_writer_get_cap (writer, HECSCOPE_GLOBAL);

  hecscope_writer_set_time (writer, self->start != HEC_TIME_MAX ? self->start : 0);
  write_processes (self, global);
  write_labels (&self->trace, global);

  for (guint i = 0; i < self->silent->len; i++)
    {
      guint pe = g_array_index (self->silent, guint, i);
      HecscopeCap *cap = hecscope_writer_get_cap (writer, pe);

      hecscope_event (cap, HEC_EVENT_CAP_CREATE, &(guint16){ GUINT16_TO_BE (pe) },
                      sizeof (guint16));
      hecscope_event (cap, HEC_OWN_ID (HEC_EVENT_REST_STATE), &(guint8){ HEC_REST_UNKNOWN }, 1);
    }
}

HecSource *
hec_charm_translate (const HecCharmFiles *files,
                     GArray *problems,
                     HecMonitor *monitor,
                     GError **error)
{
  HecTextJob job = { monitor, problems, 0, 2 * files->size };
  g_autoptr (HecCharmSymbols) symbols = hec_charm_symbols_read (files, &job, error);
  g_autoptr (GHashTable) entries = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) silent = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (HecTranslation) translation = NULL;
  Run run = { { files, symbols, NULL, job, entries }, .start = HEC_TIME_MAX, .silent = silent };

  if (symbols == NULL)
    return NULL;
  run.n_pes = count_pes (files, symbols, problems);
  run.trace.translation = translation =
      hec_translation_new (HECSCOPE_NO_AUTOMATIC_EVENTS, run.n_pes, error);
  if (translation == NULL)
    return NULL;
  declare_types (translation->writer);
  hec_translation_start (translation);

  for (guint pe = 0; pe < run.n_pes; pe++)
    if (!add_pe (&run, pe, error))
      return NULL;
  if (run.n_lacking > 0)
    report_lack_of_begins (&run);
  describe_run (&run);
  return hec_translation_finish (translation, TRUE, error);
}
