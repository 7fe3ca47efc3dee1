#include "config.h"

#include "events/validate/traces.h"

#include "events/text/formatter.h"
#include "output/append.h"
#include "output/units.h"

typedef struct
{
  HecTraceKind kind;
  HecRange range;
  const HecMachine *machine;
  const HecFormatter *formatter;
  HecSink *sink;
} Trace;

static const char *const profile_names[HEC_N_SUBJECT_STATES] = {
  [HEC_SUBJECT_QUEUED] = "ThreadQueued",         [HEC_SUBJECT_RUNNING] = "ThreadRunning",
  [HEC_SUBJECT_STOPPED] = "ThreadStopped",       [HEC_SUBJECT_STARTED] = "SparkThreadCreated",
  [HEC_SUBJECT_WORKING] = "SparkThreadRunning ", [HEC_SUBJECT_PAUSED] = "SparkThreadPaused ",
};

/* Appends such as "thread 4 running". */
static void
append_state (GString *out, const HecMachine *machine, guint64 id, HecSubjectState state)
{
  g_string_append_c (g_string_append (out, machine->subject), ' ');
  hec_append_decimal (out, id);
  g_string_append (g_string_append_c (out, ' '), hec_subject_state_name (state));
}

static void
append_number (GString *out, gint64 number, const char *after)
{
  hec_append_integer (out, number);
  g_string_append (out, after);
}

static void
append_transition (const Trace *self, const HecTransition *transition, GString *out)
{
  hec_formatter_line (self->formatter, transition->event, out);
  g_string_append (out, "\t");
  append_state (out, self->machine, transition->subject->id, transition->subject->state);
  g_string_append (out, " -> ");
  g_string_append (out, hec_subject_state_name (transition->to));
  g_string_append_c (out, '\n');
}

static void
append_stay (const HecSubject *subject, HecTime end, GString *out)
{
  g_string_append_c (out, '(');
  append_number (out, (gint64) subject->id, ",(");
  g_string_append (out, profile_names[subject->state]);
  if (subject->n_sparks > 0)
    hec_append_decimal (out, subject->n_sparks - 1);
  g_string_append_c (out, ',');
  append_number (out, subject->since, ",");
  append_number (out, end - subject->since, "))\n");
}

static void
append_spark (const HecSubject *subject, HecTime end, GString *out)
{
  append_number (out, subject->spark_start, ",");
  append_number (out, end, ",");
  append_number (out, subject->spark_paused, ",");
  append_number (out, end - subject->spark_start - subject->spark_paused, "\n");
}

static gboolean
covers (const Trace *self, HecTime time)
{
  return time >= self->range.from && time < self->range.to;
}

static gboolean
write_transition (const HecTransition *transition, gpointer user_data)
{
  const Trace *self = user_data;
  const HecSubject *subject = transition->subject;
  HecTime now = transition->event->time;

  if (self->kind == HEC_TRACE_TRANSITIONS && covers (self, now))
    append_transition (self, transition, self->sink->text);
  else if (self->kind == HEC_TRACE_PROFILE && profile_names[subject->state] != NULL &&
           covers (self, subject->since))
    append_stay (subject, now, self->sink->text);
  else if (self->kind == HEC_TRACE_SPARKS_CSV && subject->state == HEC_SUBJECT_WORKING &&
           transition->to != HEC_SUBJECT_PAUSED && covers (self, subject->spark_start))
    append_spark (subject, now, self->sink->text);
  return hec_sink_drain (self->sink);
}

static void
append_violation (const HecVerdict *self, GString *out)
{
  g_string_append_printf (out, "%s\nState: ", self->message);
  append_state (out, self->machine, self->subject, self->state);
  g_string_append_printf (out, "\nInput: %s\nOffset: %" G_GOFFSET_FORMAT "\n", self->line,
                          self->offset);
}

gboolean
hec_trace_write (const HecLog *log,
                 HecTraceKind kind,
                 HecRange range,
                 HecVerdict *verdict,
                 HecSink *sink,
                 HecMonitor *monitor,
                 GError **error)
{
  g_autoptr (HecFormatter) formatter = hec_formatter_new (TRUE);
  Trace trace = { kind, range, verdict->machine, formatter, sink };

  g_string_append (sink->text,
                   kind == HEC_TRACE_SPARKS_CSV ? "started,finished,idle,duration\n" : "Trace:\n");
  if (!hec_simulate (log, verdict, 1, write_transition, &trace, monitor, error))
    return FALSE;

  if (kind != HEC_TRACE_SPARKS_CSV)
    {
      g_string_append (sink->text, verdict->message == NULL ? "\nValid.\n" : "\nInvalid:\n");
      if (verdict->message != NULL)
        append_violation (verdict, sink->text);
    }
  return TRUE;
}

void
hec_verdict_write_text (const HecVerdict *self, GString *out)
{
  g_string_append_printf (out, "%s event log: %s\n", self->message == NULL ? "Valid" : "Invalid",
                          self->machine->name);
  if (self->message != NULL)
    append_violation (self, out);
}

void
hec_verdict_write_json (const HecVerdict *self, HecJson *json)
{
  hec_json_begin_object (json, NULL);
  hec_json_string (json, "machine", self->machine->name);
  hec_json_boolean (json, "valid", self->message == NULL);
  hec_json_integer (json, "transitions", (gint64) self->n_transitions);
  if (self->message == NULL)
    {
      hec_json_null (json, "violation");
    }
  else
    {
      hec_json_begin_object (json, "violation");
      hec_json_integer (json, "time_ns", self->time);
      hec_json_integer (json, "offset", self->offset);
      hec_json_begin_value (json, "subject");
      hec_append_decimal (json->out, self->subject);
      hec_json_string (json, "state", hec_subject_state_name (self->state));
      hec_json_string (json, "event", self->line);
      hec_json_string (json, "message", self->message);
      hec_json_end_object (json);
    }
  hec_json_end_object (json);
}
