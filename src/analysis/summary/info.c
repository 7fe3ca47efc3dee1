#include "config.h"

#include "analysis/summary/info.h"

#include "eventlog/reader.h"
#include "model/runtime.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* Takes @value, which is %NULL if it is not recorded. */
static HecFact *
add (GArray *facts, const char *section, const char *name, char *value)
{
  g_autofree char *raw = value;
  HecFact fact = { section, hec_printable (name, -1),
                   hec_printable (raw != NULL ? raw : hec_format_count (HEC_NONE).text, -1) };

  g_array_append_val (facts, fact);
  return &g_array_index (facts, HecFact, facts->len - 1);
}

static const char *
process_section (const HecLog *log, const HecProcess *process, const char *title)
{
  if (log->processes->len == 1)
    return title;

  /* Translators: a heading, and the number of the process that it is about. */
  g_autofree char *numbered = g_strdup_printf (_ ("%s %u"), title, process->index + 1);
  return g_intern_string (numbered);
}

char *
hec_process_start_time (const HecLog *log, const HecProcess *process)
{
  if (process->epoch < 0)
    return NULL;

  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (
      process->epoch / HEC_SECOND +
      (process->epoch % HEC_SECOND + (log->is_forked ? log->range.from : 0)) / HEC_SECOND);
  return time != NULL ? g_date_time_format_iso8601 (time) : NULL;
}

/* Returns: (nullable): a line that a shell would split into @arguments */
static char *
join_arguments (char **arguments)
{
  if (arguments == NULL)
    return NULL;

  GString *line = g_string_new (NULL);
  for (char **argument = arguments; *argument != NULL; argument++)
    {
      gboolean plain =
          **argument != '\0' && strpbrk (*argument, " \t\n\"'\\$`*?[]{}()<>|&;#~!") == NULL;
      g_autofree char *word = plain ? g_strdup (*argument) : g_shell_quote (*argument);

      g_string_append_printf (line, "%s%s", argument == arguments ? "" : " ", word);
    }
  return g_string_free (line, FALSE);
}

static char *
format_id (gint64 id)
{
  return id >= 0 ? g_strdup_printf ("%" G_GINT64_FORMAT, id) : NULL;
}

static void
add_process (GArray *facts, const HecLog *log, const HecProcess *process)
{
  const char *section = process_section (log, process, _ ("Process"));

  add (facts, section, _ ("Runtime"), g_strdup (process->runtime));
  add (facts, section, _ ("Arguments"), join_arguments (process->arguments));
  add (facts, section, _ ("Started"), hec_process_start_time (log, process));
  add (facts, section, _ ("Process ID"), format_id (process->pid));
  add (facts, section, _ ("Parent process ID"), format_id (process->parent_pid));
  if (process->n_generations != HEC_NONE)
    add (facts, section, _ ("Generations"), format_id (process->n_generations))->help =
        _ ("The age groups of the heap. Data that survives a collection moves to an older one.");
  if (process->nursery_size > 0)
    add (facts, section, _ ("Nursery"), g_strdup (hec_format_bytes (process->nursery_size).text))
        ->help = _ ("Where each capability allocates new data. +RTS -A sets its size.");
}

static void
add_classes (GArray *facts, const HecLog *log)
{
  const char *section = _ ("Recorded");

  for (guint bit = 1; bit <= HEC_CLASS_LAST; bit <<= 1)
    {
      const char *title = hec_event_class_title (bit);

      if (!hec_log_can_record (log, bit))
        continue;
      if (hec_log_records (log, bit))
        add (facts, section, title, g_strdup (_ ("yes")));
      else if (hec_log_listens_for (log, bit))
        add (facts, section, title, g_strdup (_ ("yes, but the program wrote none")));
      else if (hec_log_is_ghc (log))
        add (facts, section, title, g_strdup_printf (_ ("no (%s)"), hec_event_class_flags (bit)));
      else
        add (facts, section, title, g_strdup (_ ("no")));
    }
}

static void
add_file (GArray *facts, const HecLog *log)
{
  const char *section = _ ("Log");

  add (facts, section, _ ("File"), g_filename_display_name (log->path));
  add (facts, section, _ ("Events"), g_strdup (hec_format_count ((gint64) log->n_events).text));
  add (facts, section, _ ("Length"),
       g_strdup (hec_format_duration (hec_range_length (log->range)).text));
  if (log->problems->len == 0)
    add (facts, section, _ ("Problems"), g_strdup (_ ("none")));
  for (guint i = 0; i < log->problems->len; i++)
    add (facts, section, _ ("Problem"),
         hec_problem_describe (&g_array_index (log->problems, HecProblem, i)));
}

GArray *
hec_info_facts (const HecLog *log)
{
  GArray *facts = hec_facts_new ();

  for (guint i = 0; i < log->processes->len; i++)
    add_process (facts, log, hec_log_process (log, i));
  add_classes (facts, log);
  add_file (facts, log);
  return facts;
}

GArray *
hec_environment_facts (const HecLog *log)
{
  GArray *facts = hec_facts_new ();

  for (guint i = 0; i < log->processes->len; i++)
    {
      const HecProcess *process = hec_log_process (log, i);
      const char *section = process_section (log, process, _ ("Environment"));

      for (char **entry = process->environment; entry != NULL && *entry != NULL; entry++)
        {
          gsize length = strcspn (*entry, "=");
          g_autofree char *name = g_strndup (*entry, length);

          add (facts, section, name, g_strdup (*entry + length + ((*entry)[length] == '=')));
        }
    }
  return facts;
}

static HecCell
get_fact_cell (gconstpointer data, gsize item, guint column)
{
  const HecFact *fact = &g_array_index ((const GArray *) data, HecFact, item);
  const char *cells[] = { fact->section, fact->name, fact->value };

  return hec_cell_text (cells[column]);
}

HecTable *
hec_facts_table_new (GArray *facts)
{
  static const HecColumn columns[] = {
    { "section", NULL, HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
    { "name", N_ ("Name"), HEC_COLUMN_TEXT, .help = N_ ("The variable’s name.") },
    { "value", N_ ("Value"), HEC_COLUMN_TEXT, .help = N_ ("Its value when the program started.") },
  };
  static const HecTableSource source = { columns, G_N_ELEMENTS (columns),         get_fact_cell,
                                         NULL,    (GDestroyNotify) g_array_unref, HEC_NONE };

  return hec_table_new (&source, g_array_ref (facts), facts->len);
}

const char *
hec_event_class_key (HecEventClass event_class)
{
  static const char *const keys[] = { "scheduler", "gc",    "spark_counters", "sparks",      "user",
                                      "census",    "ticky", "heap_profile",   "time_profile" };
  G_STATIC_ASSERT (HEC_CLASS_LAST == 1 << (G_N_ELEMENTS (keys) - 1));

  g_return_val_if_fail (event_class != HEC_CLASS_NONE, NULL);
  return keys[g_bit_nth_lsf (event_class, -1)];
}

static gboolean
is_known_until (const HecLog *log, HecTime time)
{
  for (gint id = HEC_NONE; id < (gint) log->capabilities->len; id++)
    if (hec_reader_known_until (log->reader, hec_reader_stream (log->reader, id)) < time)
      return FALSE;
  return time < log->range.to;
}

/* A copy of a log that was cut short marks that at its very end. */
static gboolean
touches_unrecorded (const HecLog *log, HecRange range)
{
  if (log->has_kind[HEC_EVENT_LOST] && range.to >= log->range.to)
    return TRUE;
  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecStateTimes states;

      hec_track_totals (hec_log_capability (log, id)->track, hec_log_clip (log, range), &states);
      if (states.time[HEC_STATE_UNKNOWN] > 0)
        return TRUE;
    }
  return FALSE;
}

const HecProblem *
hec_log_find_loss (const HecLog *log, HecRange range)
{
  const HecProblem *unrecorded = NULL, *worst = NULL;

  for (guint i = 0; i < log->problems->len; i++)
    {
      const HecProblem *problem = &g_array_index (log->problems, HecProblem, i);

      if (problem->kind == HEC_PROBLEM_NOT_RECORDED)
        unrecorded = unrecorded != NULL ? unrecorded : problem;
      else if ((problem->kind != HEC_PROBLEM_TRUNCATED || !is_known_until (log, range.to)) &&
               (worst == NULL || problem->lost > worst->lost))
        worst = problem;
    }

  return worst == NULL && unrecorded != NULL && touches_unrecorded (log, range) ? unrecorded
                                                                                : worst;
}
