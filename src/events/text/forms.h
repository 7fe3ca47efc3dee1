/* The wording of each event, as a template. It is that of ghc-events, since scripts parse it, and
 * so is never translated.
 *
 * "{2}" stands for the event's third field, and a letter after the digit is a HecStyle. */
#pragma once

#include "eventlog/event.h"

typedef enum
{
  HEC_STYLE_PLAIN = '}',
  HEC_STYLE_HEX = 'x',
  HEC_STYLE_PLUS_ONE = '+',
  HEC_STYLE_POWER_OF_TWO = '^',
  HEC_STYLE_CAPSET_TYPE = 'c',
  HEC_STYLE_MESSAGE_TAG = 't',
  HEC_STYLE_BREAKDOWN = 'b', /* With the filters in the fields that follow. */
  HEC_STYLE_CAF = 'f',
  HEC_STYLE_DESCRIPTION = 'd', /* Of the event's type, in place of a field. */
} HecStyle;

/* A form is a HecEventKind, or one of these. */
enum
{
  HEC_FORM_DESCRIPTION = HEC_EVENT_UNKNOWN,
  HEC_FORM_SHORT_GC_STATS,
  HEC_FORM_FIRST_STOP, /* Plus the HecStopReason. */
  HEC_N_FORMS = HEC_FORM_FIRST_STOP + HEC_STOP_IO_COMPLETION + 1,
};

const char *hec_form_template (guint form);

/* Returns: the kind whose fields the template of @form refers to */
HecEventKind hec_form_layout (guint form);

/* Returns: the kind whose fields @event has, which can be finer than the one it counts as */
static inline HecEventKind
hec_event_layout (const HecEvent *event)
{
  return G_LIKELY (event->kind == event->id) ? event->kind : hec_event_get_type (event)->layout;
}

static inline guint
hec_event_form (const HecEvent *event)
{
  const gsize full_gc_stats = 58;

  if (G_UNLIKELY (event->kind != event->id))
    {
      const HecEventType *type = hec_event_get_type (event);
      return type->custom || event->kind == HEC_EVENT_UNKNOWN ? HEC_FORM_DESCRIPTION : type->layout;
    }
  if (event->kind == HEC_EVENT_STOP_THREAD)
    {
      guint form = HEC_FORM_FIRST_STOP + hec_event_stop_reason (event);
      return form < HEC_N_FORMS ? form : HEC_EVENT_STOP_THREAD;
    }
  if (event->kind == HEC_EVENT_GC_STATS && event->size < full_gc_stats)
    return HEC_FORM_SHORT_GC_STATS;
  return event->kind;
}
