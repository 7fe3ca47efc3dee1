#include "analysis/runtimes/otel-message.h"

/* What is left of a message. Taking more than there is spoils it. */
typedef struct
{
  HecOtelText rest;
  gboolean is_spoiled;
} Input;

static HecOtelText
take_bytes (Input *self, gsize length)
{
  HecOtelText taken = { self->rest.at, MIN (length, self->rest.length) };

  self->is_spoiled |= taken.length < length;
  self->rest = (HecOtelText){ taken.at + taken.length, self->rest.length - taken.length };
  return taken;
}

/* Unlike everything else in a log, these are little-endian. */
static guint64
take_integer (Input *self, gsize size)
{
  HecOtelText bytes = take_bytes (self, size);
  guint64 number = 0;

  while (bytes.length > 0)
    number = number << 8 | (guint8) bytes.at[--bytes.length];
  return number;
}

static void
read_binary (Input *input, HecOtelMessage *message)
{
  message->kind = (HecOtelKind) take_integer (input, 1);
  if (message->kind == HEC_OTEL_METRIC)
    message->number = take_integer (input, 1);
  message->subject = take_integer (input, 8);

  if (message->kind == HEC_OTEL_TAG || message->kind == HEC_OTEL_NOTE)
    {
      gsize key_length = take_integer (input, 4), value_length = take_integer (input, 4);

      message->key = take_bytes (input, key_length);
      message->value = take_bytes (input, value_length);
    }
  else if (message->kind == HEC_OTEL_BEGIN || message->kind == HEC_OTEL_METRIC)
    {
      message->value = input->rest;
    }
  else if (message->kind != HEC_OTEL_END)
    {
      message->number = take_integer (input, 8);
    }
}

static gboolean
skip_prefix (Input *self, const char *prefix)
{
  gsize length = strlen (prefix);
  gboolean found = self->rest.length >= length && memcmp (self->rest.at, prefix, length) == 0;

  take_bytes (self, found ? length : 0);
  return found;
}

static HecOtelText
take_word (Input *self)
{
  const char *space = memchr (self->rest.at, ' ', self->rest.length);
  HecOtelText word =
      take_bytes (self, space != NULL ? (gsize) (space - self->rest.at) : self->rest.length);

  skip_prefix (self, " ");
  return word;
}

static guint64
take_number (Input *self, guint base)
{
  gboolean is_negative = skip_prefix (self, "-");
  HecOtelText word = take_word (self);
  guint64 number = 0;

  self->is_spoiled |= word.length == 0;
  for (gsize i = 0; i < word.length; i++)
    {
      guint digit = g_ascii_xdigit_value (word.at[i]);

      self->is_spoiled |= digit >= base;
      number = number * base + digit;
    }
  return is_negative ? -number : number;
}

static HecMetricType
take_metric_type (Input *self)
{
  static const char *const names[HEC_N_METRIC_TYPES] = {
    NULL,           "Counter ",           "UpDownCounter ", "ValueRecorder ",
    "SumObserver ", "UpDownSumObserver ", "ValueObserver ",
  };
  HecMetricType type = HEC_METRIC_COUNTER;

  while (type < HEC_N_METRIC_TYPES && !skip_prefix (self, names[type]))
    type++;
  return type;
}

static void
read_text (Input *input, HecOtelMessage *message)
{
  static const char *const verbs[] = {
    NULL,          "begin span ",  "end span ",   "set tag ",       "add event ",
    "set parent ", "set traceid ", "set spanid ", "metric create ", "metric capture ",
  };
  HecOtelKind kind = HEC_OTEL_BEGIN;

  while (kind < G_N_ELEMENTS (verbs) && !skip_prefix (input, verbs[kind]))
    kind++;
  message->kind = kind;
  if (kind == HEC_OTEL_METRIC)
    message->number = take_metric_type (input);
  message->subject = take_number (input, kind >= HEC_OTEL_METRIC ? 16 : 10);

  /* Here a parent's trace id comes before its span id. */
  if (kind == HEC_OTEL_PARENT)
    take_word (input);
  if (kind == HEC_OTEL_TAG || kind == HEC_OTEL_NOTE)
    message->key = take_word (input);
  else if (kind >= HEC_OTEL_PARENT && kind != HEC_OTEL_METRIC)
    message->number = take_number (input, kind == HEC_OTEL_MEASUREMENT ? 10 : 16);
  message->value = input->rest;
}

gboolean
hec_otel_message_read (const HecEvent *event, HecOtelMessage *message)
{
  Input input = { { (const char *) event->payload, event->size } };
  gboolean is_binary = event->kind == HEC_EVENT_USER_BINARY_MESSAGE;

  *message = (HecOtelMessage){ 0 };
  if (!skip_prefix (&input, is_binary ? HEC_OTEL_MAGIC : HEC_OTEL_TEXT_PREFIX))
    return FALSE;
  if (is_binary)
    read_binary (&input, message);
  else
    read_text (&input, message);

  if (message->kind == HEC_OTEL_METRIC &&
      (message->number == 0 || message->number >= HEC_N_METRIC_TYPES))
    return FALSE;
  return !input.is_spoiled && message->kind >= HEC_OTEL_BEGIN &&
         message->kind <= HEC_OTEL_MEASUREMENT;
}
