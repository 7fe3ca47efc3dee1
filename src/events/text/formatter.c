/* Each template is compiled to steps. The common fields lie at a known place in the payload, and
 * are read from there without decoding the others. */
#include "config.h"

#include "events/text/formatter.h"

#include "events/text/field-text.h"
#include "output/append.h"

#include <glib/gi18n-lib.h>

/* Words are copied in one piece of this size, which is quicker than measuring. */
#define WORDS_SIZE 32

#define COUNT_BITS 5

G_STATIC_ASSERT (HEC_N_FORMS <= 1 << (64 - 11 * COUNT_BITS));

typedef enum
{
  ACTION_END,
  ACTION_NOTHING,
  ACTION_U16,
  ACTION_U32,
  ACTION_U64,
  ACTION_TEXT_TO_END,
  ACTION_FIELD,
} Action;

/* Some words, then a field. */
typedef struct
{
  char words[WORDS_SIZE];
  guint8 length;
  guint8 action;
  guint8 offset;
  guint8 field;
  char style;
  guint8 is_decimal;
} Step;

struct HecFormatter
{
  gboolean escape;
  GArray *steps;
  guint first_step[HEC_N_FORMS];
};

static void
choose_action (Step *step, const HecEventSpec *spec)
{
  const HecFieldSpec *field;
  gsize size;

  step->action = ACTION_FIELD;
  if (step->style != HEC_STYLE_PLAIN)
    return;

  field = &spec->fields[step->field];
  size = hec_field_type_size (field->type);
  step->is_decimal = size > 0;
  for (const HecFieldSpec *before = spec->fields; before < field; before++)
    {
      if (hec_field_type_size (before->type) == 0)
        return;
      step->offset += hec_field_type_size (before->type);
    }

  if (field->type == HEC_FIELD_TEXT && field[1].name == NULL)
    step->action = ACTION_TEXT_TO_END;
  else if (!field->optional && size > 1)
    step->action = size == 2 ? ACTION_U16 : size == 4 ? ACTION_U32 : ACTION_U64;
}

static void
compile (HecFormatter *self, guint form)
{
  const char *at = hec_form_template (form);
  Step step;

  self->first_step[form] = self->steps->len;
  do
    {
      gsize length = strcspn (at, "{");

      step = (Step){ .length = MIN (length, WORDS_SIZE) };
      memcpy (step.words, at, step.length);
      at += step.length;
      step.action = *at == '\0' ? ACTION_END : ACTION_NOTHING;
      if (*at == '{')
        {
          step.field = at[1] - '0';
          step.style = at[2];
          choose_action (&step, hec_event_spec (hec_form_layout (form)));
          at = strchr (at, '}') + 1;
        }
      g_array_append_val (self->steps, step);
    }
  while (step.action != ACTION_END);
}

HecFormatter *
hec_formatter_new (gboolean escape)
{
  HecFormatter *self = g_new0 (HecFormatter, 1);

  self->escape = escape;
  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  for (guint form = 0; form < HEC_N_FORMS; form++)
    compile (self, form);
  return self;
}

void
hec_formatter_free (HecFormatter *self)
{
  g_array_unref (self->steps);
  g_free (self);
}

static inline const Step *
first_step (const HecFormatter *self, guint form)
{
  return &g_array_index (self->steps, Step, self->first_step[form]);
}

void
hec_formatter_describe (const HecFormatter *self, const HecEvent *event, GString *out)
{
  for (const Step *step = first_step (self, hec_event_form (event));; step++)
    {
      char *at = hec_reserve (out, WORDS_SIZE + HEC_MAX_DIGITS);

      memcpy (at, step->words, WORDS_SIZE);
      at += step->length;
      if (step->action == ACTION_U32)
        at = hec_put_decimal (at, hec_event_u32 (event, step->offset));
      else if (step->action == ACTION_U16)
        at = hec_put_decimal (at, hec_event_u16 (event, step->offset));
      else if (step->action == ACTION_U64)
        at = hec_put_decimal (at, hec_event_u64 (event, step->offset));
      hec_commit (out, at);

      if (step->action == ACTION_END)
        return;
      if (step->action == ACTION_TEXT_TO_END)
        hec_append_log_text (out, event->payload + step->offset, event->size - step->offset,
                             self->escape);
      else if (step->action == ACTION_FIELD)
        hec_append_field (out, event, step->field, step->style, self->escape);
    }
}

void
hec_formatter_describe_briefly (const HecFormatter *self,
                                const HecEvent *event,
                                guint max_chars,
                                GString *out)
{
  gsize start = out->len;

  if (event->kind == HEC_EVENT_PROGRAM_ENV)
    {
      g_string_append (out, _ ("environment (filter by the kind program-env to see it)"));
      return;
    }
  hec_formatter_describe (self, event, out);
  if (g_utf8_strlen (out->str + start, -1) > max_chars)
    {
      g_string_truncate (out, g_utf8_offset_to_pointer (out->str + start, max_chars) - out->str);
      g_string_append (out, "…");
    }
}

void
hec_formatter_line (const HecFormatter *self, const HecEvent *event, GString *out)
{
  char *at =
      hec_put_decimal (hec_reserve (out, 2 * HEC_MAX_DIGITS + sizeof ": cap : "), event->time);

  if (event->capability != HEC_NONE)
    at = hec_put_decimal (hec_put_text (at, ": cap "), event->capability);
  hec_commit (out, hec_put_text (at, ": "));
  hec_formatter_describe (self, event, out);
}

static inline guint64
count_digits (guint64 number)
{
  static const guint64 powers[] = {
    0,
    10,
    100,
    1000,
    10000,
    100000,
    1000000,
    10000000,
    100000000,
    1000000000,
    10000000000,
    100000000000,
    1000000000000,
    10000000000000,
    100000000000000,
    1000000000000000,
    10000000000000000,
    100000000000000000,
    1000000000000000000,
    10000000000000000000U,
  };

  /* 1233 / 4096 is close enough to the logarithm of 2 for this to be right, or 1 too few. */
  guint guess = (64 - __builtin_clzll (number | 1)) * 1233 >> 12;
  return guess + (number >= powers[guess]);
}

/* A line has at most eleven numbers, whose counts of digits take 55 bits. */
guint64
hec_formatter_shape (const HecFormatter *self, const HecEvent *event)
{
  guint form = hec_event_form (event);
  guint64 counts = count_digits (event->time) << COUNT_BITS |
                   (event->capability != HEC_NONE ? count_digits (event->capability) : 0);

  for (const Step *step = first_step (self, form); step->action != ACTION_END; step++)
    if (step->action == ACTION_U32)
      counts = counts << COUNT_BITS | count_digits (hec_event_u32 (event, step->offset));
    else if (step->action == ACTION_U16)
      counts = counts << COUNT_BITS | count_digits (hec_event_u16 (event, step->offset));
    else if (step->action == ACTION_U64)
      counts = counts << COUNT_BITS | count_digits (hec_event_u64 (event, step->offset));
    else if (step->action != ACTION_NOTHING)
      return 0;

  return counts * HEC_N_FORMS + form;
}

char *
hec_formatter_outline (const HecFormatter *self, guint form)
{
  GString *outline = g_string_new (NULL);

  for (const Step *step = first_step (self, form);; step++)
    {
      g_string_append_len (outline, step->words, step->length);
      if (step->action == ACTION_END)
        return g_string_free (outline, FALSE);
      if (step->action != ACTION_NOTHING)
        g_string_append (outline, step->is_decimal ? HEC_OUTLINE_DIGITS : HEC_OUTLINE_ANYTHING);
    }
}
