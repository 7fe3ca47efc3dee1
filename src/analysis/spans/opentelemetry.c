/* The spans of the opentelemetry library. A serial number pairs a beginning with its end, on any
 * thread. A log that is cut or joined late has messages about spans that it never began, and those
 * are passed over. */

#include "config.h"

#include "analysis/runtimes/otel-message.h"
#include "analysis/spans/conventions.h"
#include "containers/key-map.h"
#include "model/reading.h"

typedef struct
{
  guint span;
  HecKey parent_id;
} Adoption;

/* Every key has the process as its second half. A span is stored as one more than its index. */
typedef struct
{
  const HecLog *log;
  HecKeyMap open;       /* By serial. */
  HecKeyMap early_ends; /* The serials of those that have ended and not begun. */
  HecKeyMap by_span_id;
  GArray *adoptions; /* Those whose parent had no span id yet. */
} Tracer;

static gpointer
tracer_new (const HecLog *log)
{
  Tracer *self = g_new (Tracer, 1);

  *self = (Tracer){ log, .adoptions = g_array_new (FALSE, FALSE, sizeof (Adoption)) };
  hec_key_map_init (&self->open);
  hec_key_map_init (&self->early_ends);
  hec_key_map_init (&self->by_span_id);
  return self;
}

static void
tracer_free (gpointer data)
{
  Tracer *self = data;

  hec_key_map_clear (&self->open, NULL);
  hec_key_map_clear (&self->early_ends, NULL);
  hec_key_map_clear (&self->by_span_id, NULL);
  g_array_unref (self->adoptions);
  g_free (self);
}

static void
begin (Tracer *self, HecSpanBuilder *builder, HecKey serial, HecOtelText name)
{
  guint label = hec_span_builder_intern (builder, name.at, name.length);
  gint span = hec_span_builder_start (builder, label, (gint64) serial.a);
  HecSpans *spans = hec_span_builder_get_spans (builder);

  if (span == HEC_NONE)
    return;
  if (hec_spans_family (spans, span)->parent > 0)
    hec_spans_edit_family (spans, span)->parentage = HEC_PARENT_CURRENT;

  /* On another capability, an end can be stamped with the time of its beginning. */
  if (hec_key_map_set (&self->early_ends, serial, NULL) != NULL)
    hec_span_builder_stop (builder, label, (gint64) serial.a);
  else
    hec_key_map_set (&self->open, serial, GINT_TO_POINTER (span + 1));
}

static void
end (Tracer *self, HecSpanBuilder *builder, HecKey serial)
{
  gint span = GPOINTER_TO_INT (hec_key_map_set (&self->open, serial, NULL)) - 1;

  if (span != HEC_NONE)
    hec_span_builder_stop (builder,
                           hec_spans_edit_row (hec_span_builder_get_spans (builder), span)->label,
                           (gint64) serial.a);
  else
    hec_key_map_set (&self->early_ends, serial, self);
}

/* A parent that the log does not have is in another process. Returns: whether it was found */
static gboolean
adopt (Tracer *self, HecSpans *spans, Adoption adoption)
{
  guint parent = GPOINTER_TO_UINT (hec_key_map_get (&self->by_span_id, adoption.parent_id));

  *hec_spans_edit_family (spans, adoption.span) =
      (HecSpanFamily){ .parent = parent <= adoption.span ? parent : 0,
                       .parentage = HEC_PARENT_STATED };
  return parent > 0;
}

static void
add_note (HecSpans *spans, guint span, const HecOtelMessage *message, HecTime time)
{
  gboolean is_tag = message->kind == HEC_OTEL_TAG;
  HecStoredNote stored = {
    span,
    { hec_interner_keep (spans->texts, message->key.at, (gssize) message->key.length),
      hec_interner_keep (spans->texts, message->value.at, (gssize) message->value.length), time },
  };

  g_array_append_val (is_tag ? spans->tags : spans->notes, stored);
}

static void
tracer_read (gpointer state, HecSpanBuilder *builder, const HecEvent *event)
{
  Tracer *self = state;
  HecOtelMessage message;

  if (!hec_otel_message_read (event, &message) || message.kind >= HEC_OTEL_METRIC)
    return;

  HecSpans *spans = hec_span_builder_get_spans (builder);
  HecKey serial = { message.subject, hec_profile_process_of (self->log, event) };
  HecKey span_id = { message.number, serial.b };
  gint span = GPOINTER_TO_INT (hec_key_map_get (&self->open, serial)) - 1;

  if (message.kind == HEC_OTEL_BEGIN)
    begin (self, builder, serial, message.value);
  else if (message.kind == HEC_OTEL_END)
    end (self, builder, serial);
  else if (span == HEC_NONE)
    return;
  else if (message.kind == HEC_OTEL_TAG || message.kind == HEC_OTEL_NOTE)
    add_note (spans, span, &message, event->time);
  else if (message.kind == HEC_OTEL_SPAN_ID)
    hec_key_map_set (&self->by_span_id, span_id, GINT_TO_POINTER (span + 1));
  else if (message.kind == HEC_OTEL_PARENT && !adopt (self, spans, (Adoption){ span, span_id }))
    g_array_append_vals (self->adoptions, &(Adoption){ span, span_id }, 1);
}

static void
tracer_finish (gpointer state, HecSpanBuilder *builder)
{
  Tracer *self = state;

  for (guint i = 0; i < self->adoptions->len; i++)
    adopt (self, hec_span_builder_get_spans (builder),
           g_array_index (self->adoptions, Adoption, i));
}

static const HecEventKind kinds[] = { HEC_EVENT_USER_BINARY_MESSAGE, HEC_EVENT_USER_MESSAGE };

const HecSpanConvention hec_opentelemetry_convention = {
  .kinds = kinds,
  .n_kinds = G_N_ELEMENTS (kinds),
  .dialect = HEC_DIALECT_OTEL_SPANS,
  .new_state = tracer_new,
  .free_state = tracer_free,
  .read = tracer_read,
  .finish = tracer_finish,
};
