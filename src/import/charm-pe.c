#include "config.h"

#include "import/charm-pe.h"

#include "base/input-limits.h"
#include "eventlog/event-types.h"
#include "import/charm-reader.h"

#define CHECK_INTERVAL 4096 /* records */

/* Spans are matched across capabilities, so the last four digits of an id are the PE. */
#define SPAN_ID_STEP 10000
G_STATIC_ASSERT (HEC_MAX_CAPABILITIES <= SPAN_ID_STEP);

typedef struct
{
  HecCharmTrace *trace;
  const HecCharmSurvey *survey;
  HecCharmReader *reader;
  HecscopeCap *cap;
  guint number;
  guint next_span_end;
  GArray *stack; /* guint32: the entry methods being executed, outermost first */
  gboolean is_idle;
  gboolean is_untraced;
  gboolean has_ended;
  gint rest; /* The HecRestState last written, or HEC_NONE. */
} Pe;

/* Some releases write begins for user-level threads alone. One stray end is usual. */
gboolean
hec_charm_lacks_begins (const HecCharmSurvey *survey)
{
  return survey->n_begins == 0 || survey->n_ends > 2 * survey->n_begins + 1;
}

guint
hec_charm_process_of (const HecCharmSymbols *symbols, guint pe)
{
  guint64 size = CLAMP (symbols->pes_per_process, 1, HEC_MAX_CAPABILITIES);

  /* After the workers comes a communication thread for each process. */
  if (symbols->n_processes > 0 && pe / size >= symbols->n_processes)
    return (pe - size * symbols->n_processes) % symbols->n_processes;
  return pe / size;
}

static void
set_time (Pe *self, HecTime time)
{
  hecscope_writer_set_time (self->trace->translation->writer, time);
}

static void
write_rest (Pe *self, HecRestState rest)
{
  if (self->rest != (gint) rest)
    hecscope_event (self->cap, HEC_OWN_ID (HEC_EVENT_REST_STATE), &(guint8){ rest }, 1);
  self->rest = rest;
}

/* Executions */

static void
mention_entry (Pe *self, guint32 entry)
{
  if (!g_hash_table_contains (self->trace->entries, GUINT_TO_POINTER (entry)) &&
      hec_charm_symbols_lookup (self->trace->symbols, HEC_CHARM_ENTRIES, entry) != NULL)
    g_hash_table_add (self->trace->entries, GUINT_TO_POINTER (entry));
}

static guint32
get_innermost (const Pe *self)
{
  return g_array_index (self->stack, guint32, self->stack->len - 1);
}

static void
end_execution (Pe *self)
{
  if (self->stack->len == 0)
    return;
  hecscope_thread_stop (self->cap, get_innermost (self), HECSCOPE_STOP_FINISHED);
  g_array_set_size (self->stack, self->stack->len - 1);
  if (self->stack->len > 0)
    hecscope_thread_run (self->cap, get_innermost (self));
}

static void
begin_execution (Pe *self, guint32 entry)
{
  if (self->stack->len == HEC_MAX_EXECUTION_DEPTH)
    end_execution (self);
  if (self->stack->len > 0)
    hecscope_thread_stop (self->cap, get_innermost (self), HECSCOPE_STOP_YIELDING);
  g_array_append_val (self->stack, entry);
  hecscope_thread_run (self->cap, entry);
  mention_entry (self, entry);
}

static void
end_executions (Pe *self)
{
  while (self->stack->len > 0)
    end_execution (self);
}

/* Time that is neither busy nor idle is overhead only if both of those are being recorded. */
static void
settle (Pe *self)
{
  gboolean knows_busy = hec_charm_reader_covers (self->reader, HEC_CHARM_LANGUAGE_CHARM);
  gboolean knows_idle = hec_charm_reader_covers (self->reader, HEC_CHARM_LANGUAGE_MACHINE);

  if (!knows_busy)
    end_executions (self);
  self->is_idle &= knows_idle;

  if (self->is_idle)
    write_rest (self, HEC_REST_IDLE);
  else if (knows_busy && knows_idle && !self->is_untraced && !hec_charm_lacks_begins (self->survey))
    write_rest (self, HEC_REST_OVERHEAD);
  else
    write_rest (self, HEC_REST_UNKNOWN);
}

/* Marks. Their text is data, and so is the same in every locale. */

static void
write_span_end (Pe *self, gboolean is_start, const char *label, guint64 number)
{
  (is_start ? hecscope_span_start : hecscope_span_stop) (self->cap, label,
                                                         number * SPAN_ID_STEP + self->number);
}

/* At one instant a span stops before the records and starts after them, to lie within a run. */
static void
write_late_spans (Pe *self, HecTime until)
{
  const GArray *ends = self->survey->span_ends;

  for (; self->next_span_end < ends->len; self->next_span_end++)
    {
      const HecCharmSpanEnd *end = &g_array_index (ends, HecCharmSpanEnd, self->next_span_end);

      if (end->time + end->is_start > until)
        break;
      set_time (self, end->time);
      write_span_end (self, end->is_start, end->label,
                      (guint64) self->survey->max_nesting + end->span);
    }
}

static void
write_send (Pe *self, const HecCharmRecord *record)
{
  guint32 fields[] = { GUINT32_TO_BE ((guint32) record->id),
                       GUINT32_TO_BE ((guint32) CLAMP (record->count, 1, G_MAXUINT32)),
                       GUINT32_TO_BE ((guint32) CLAMP (record->amount, 0, G_MAXUINT32)) };

  if (record->amount >= 0)
    hecscope_event (self->cap, HEC_OWN_ID (HEC_EVENT_SEND), fields, sizeof fields);
  else
    hecscope_event (self->cap, HEC_OWN_ID (HEC_EVENT_UNSIZED_SEND), fields, 2 * sizeof *fields);
  mention_entry (self, (guint32) record->id);
}

static void
write_memory (Pe *self, gint64 bytes)
{
  guint32 fields[] = { GUINT32_TO_BE (hec_charm_process_of (self->trace->symbols, self->number)),
                       GUINT32_TO_BE ((guint32) (bytes >> 32)), GUINT32_TO_BE ((guint32) bytes) };

  hecscope_event (self->cap, HEC_EVENT_HEAP_SIZE, fields, sizeof fields);
  self->trace->has_memory = TRUE;
}

/* Takes @text. */
static void
write_text (Pe *self, HecEventKind kind, char *text)
{
  hecscope_event (self->cap, kind, text, strlen (text));
  g_free (text);
}

static void
write_mark (Pe *self, const HecCharmRecord *record)
{
  const HecCharmSymbols *symbols = self->trace->symbols;
  HecCharmNumberName buffer;

  switch (record->kind)
    {
    case HEC_CHARM_SEND:
      write_send (self, record);
      break;
    case HEC_CHARM_USER_EVENT:
      hecscope_message (self->cap,
                        hec_charm_symbols_name (symbols, HEC_CHARM_EVENTS, record->id, &buffer));
      break;
    case HEC_CHARM_BEGIN_SPAN:
    case HEC_CHARM_END_SPAN:
      write_span_end (self, record->kind == HEC_CHARM_BEGIN_SPAN,
                      hec_charm_symbols_name (symbols, HEC_CHARM_EVENTS, record->id, &buffer),
                      hec_charm_span_nesting (record));
      break;
    case HEC_CHARM_NOTE:
    case HEC_CHARM_LATE_NOTE:
      if (record->kind == HEC_CHARM_NOTE || !hec_charm_survey_holds (self->survey, record->span))
        hecscope_message (self->cap, record->text);
      break;
    case HEC_CHARM_MEMORY:
      write_memory (self, MAX (record->amount, 0));
      break;
    case HEC_CHARM_STATISTIC:
      write_text (
          self, HEC_EVENT_USER_MESSAGE,
          g_strconcat (hec_charm_symbols_name (symbols, HEC_CHARM_STATISTICS, record->id, &buffer),
                       " = ", record->text, NULL));
      break;
    case HEC_CHARM_VALUE:
      write_text (self, HEC_EVENT_USER_MESSAGE,
                  g_strdup_printf ("user value = %" G_GINT64_FORMAT, record->amount));
      break;
    case HEC_CHARM_END_PHASE:
      write_text (self, HEC_EVENT_USER_MARKER,
                  g_strdup_printf ("end of phase %" G_GINT64_FORMAT, record->id));
      break;
    case HEC_CHARM_HANDLER:
      write_text (self, HEC_EVENT_LOG_MESSAGE,
                  g_strdup_printf ("handler %" G_GINT64_FORMAT " starts", record->id));
      break;
    case HEC_CHARM_BEGIN_FLUSH:
    case HEC_CHARM_END_FLUSH:
      write_text (self, HEC_EVENT_LOG_MESSAGE,
                  g_strdup (record->kind == HEC_CHARM_BEGIN_FLUSH ? "trace flush starts"
                                                                  : "trace flush ends"));
      break;
    default:
      break;
    }
}

static void
add_record (Pe *self, const HecCharmRecord *record)
{
  switch (record->kind)
    {
    case HEC_CHARM_BEGIN:
      begin_execution (self, (guint32) record->id);
      self->is_idle = self->is_untraced = FALSE;
      break;
    case HEC_CHARM_END:
      end_execution (self);
      break;
    case HEC_CHARM_BEGIN_IDLE:
      end_executions (self);
      self->is_idle = TRUE;
      break;
    case HEC_CHARM_END_IDLE:
      self->is_idle = FALSE;
      break;
    case HEC_CHARM_TRACING_ON:
      self->is_untraced = FALSE;
      break;
    case HEC_CHARM_TRACING_OFF:
    case HEC_CHARM_END_COMPUTATION:
      end_executions (self);
      self->is_idle = FALSE;
      self->is_untraced |= record->kind == HEC_CHARM_TRACING_OFF;
      self->has_ended |= record->kind == HEC_CHARM_END_COMPUTATION;
      break;
    default:
      write_mark (self, record);
    }
}

static void
write_capability_event (Pe *self, HecEventKind kind)
{
  hecscope_event (self->cap, kind, &(guint16){ GUINT16_TO_BE (self->number) }, sizeof (guint16));
}

gboolean
hec_charm_pe_translate (HecCharmTrace *trace,
                        guint pe,
                        const HecCharmSurvey *survey,
                        GError **error)
{
  g_autoptr (HecCharmReader) reader = hec_charm_reader_new (trace->files, pe, &trace->job);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint32));
  Pe self = { trace,
              survey,
              reader,
              hecscope_writer_get_cap (trace->translation->writer, pe),
              pe,
              .stack = stack,
              .rest = HEC_NONE };
  const HecCharmRecord *record;

  set_time (&self, survey->range.from);
  write_capability_event (&self, HEC_EVENT_CAP_CREATE);
  settle (&self);
  for (guint n = 1; (record = hec_charm_reader_next (reader)) != NULL; n++)
    {
      /* Only a file that changes between the two readings leaves the range. */
      if (record->time != HEC_NONE)
        {
          write_late_spans (&self, record->time);
          set_time (&self, CLAMP (record->time, survey->range.from, survey->range.to));
        }
      add_record (&self, record);
      settle (&self);
      if (n % CHECK_INTERVAL == 0 && !hec_translation_check (trace->translation, error))
        return FALSE;
    }

  write_late_spans (&self, HEC_TIME_MAX);
  set_time (&self, survey->range.to);
  end_executions (&self);
  if (self.has_ended)
    write_capability_event (&self, HEC_EVENT_CAP_DELETE);
  else
    write_rest (&self, HEC_REST_UNKNOWN);
  return hec_charm_reader_check (reader, error) &&
         hec_translation_check (trace->translation, error);
}
