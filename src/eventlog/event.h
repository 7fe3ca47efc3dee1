/* One event, as a cursor or a merge yields it. */
#pragma once

#include "base/bytes.h"
#include "eventlog/header.h"
#include "eventlog/stop-reason.h"

/* The payload lasts until the next event is asked for. It is always long enough for the fields
 * that @kind must have. */
typedef struct
{
  HecTime time;
  goffset offset; /* In the file. Of events at one time, the earlier in the file comes first. */
  const guint8 *payload;
  const HecHeader *header;
  guint32 size;
  gint32 capability; /* or HEC_NONE */
  guint16 id;        /* As in the file. */
  guint8 kind;       /* A HecEventKind. One that extends another has its base's. */
} HecEvent;

typedef struct
{
  const HecFieldSpec *spec;
  guint64 number;     /* Where the field has a fixed size. */
  const guint8 *data; /* Within the payload. Text may be any bytes, and has no NUL after it. */
  gsize size;
} HecField;

/* Returns: how many fields it has */
guint hec_event_get_fields (const HecEvent *self, HecField fields[HEC_MAX_FIELDS]);

/* Returns: how the header declares it */
const HecEventType *hec_event_get_type (const HecEvent *self);

/* Returns: (transfer full): the payload from @at onwards, as valid UTF-8 */
char *hec_event_dup_text (const HecEvent *self, gsize at);

/* Returns: (transfer full): the NUL-separated strings from @at onwards, as valid UTF-8 */
GStrv hec_event_dup_strings (const HecEvent *self, gsize at);

static inline guint16
hec_event_u16 (const HecEvent *self, gsize at)
{
  return hec_read_u16 (self->payload + at);
}

static inline guint32
hec_event_u32 (const HecEvent *self, gsize at)
{
  return hec_read_u32 (self->payload + at);
}

static inline guint64
hec_event_u64 (const HecEvent *self, gsize at)
{
  return hec_read_u64 (self->payload + at);
}

/* No real size or count comes near this, and thousands of them can be added without overflow. */
#define HEC_QUANTITY_MAX ((gint64) 1 << 49)

/* Returns: a 64-bit size or count, at most HEC_QUANTITY_MAX */
static inline gint64
hec_event_quantity (const HecEvent *self, gsize at)
{
  guint64 value = hec_event_u64 (self, at);
  return (gint64) MIN (value, (guint64) HEC_QUANTITY_MAX);
}

/* Returns: the HecStopReason of a HEC_EVENT_STOP_THREAD, whichever release wrote it */
static inline guint
hec_event_stop_reason (const HecEvent *self)
{
  guint status = hec_event_u16 (self, 4);

  if (G_LIKELY (!self->header->shifted_stop_codes) || status < HEC_STOP_BLACK_HOLE ||
      status > HEC_STOP_THROW_TO + 1)
    return status;
  return status == HEC_STOP_BLACK_HOLE ? HEC_STOP_MVAR_READ : status - 1;
}
