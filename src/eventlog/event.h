/* One event, as a cursor or a merge yields it. */
#pragma once

#include "base/bytes.h"
#include "eventlog/header.h"
#include "eventlog/payloads.h"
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

static inline guint8
hec_event_u8 (const HecEvent *self, gsize at)
{
  return self->payload[at];
}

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

/* A field is named by its kind and its name in event-types.def, as in
 * HEC_READ (event, GC_STATS, copied_bytes). Each read compiles to one load. */
#define HEC_OFFSET(kind, field) offsetof (struct HecPayload_##kind, field)
#define HEC_MEMBER(kind, field) (((struct HecPayload_##kind *) NULL)->field)
// clang-format off
#define HEC_READ(event, kind, field)                                                               \
  _Generic (&HEC_MEMBER (kind, field),                                                             \
            guint8 (*)[1]: hec_event_u8,                                                           \
            guint8 (*)[2]: hec_event_u16,                                                          \
            guint8 (*)[4]: hec_event_u32,                                                          \
            guint8 (*)[8]: hec_event_u64) (event, HEC_OFFSET (kind, field))
// clang-format on
#define HEC_READ_QUANTITY(event, kind, field) hec_event_quantity (event, HEC_OFFSET (kind, field))
#define HEC_HAS_FIELD(event, kind, field)                                                          \
  ((event)->size >= HEC_OFFSET (kind, field) + sizeof HEC_MEMBER (kind, field))

/* Every event about one thread, or about one set of capabilities, begins with its id. */
static inline guint32
hec_event_thread (const HecEvent *self)
{
  return HEC_READ (self, RUN_THREAD, thread);
}

static inline guint32
hec_event_capset (const HecEvent *self)
{
  return HEC_READ (self, CAPSET_CREATE, capset);
}

/* Returns: where a HEC_EVENT_TASK_CREATE or a HEC_EVENT_TASK_MIGRATE puts its task */
static inline guint16
hec_event_task_capability (const HecEvent *self)
{
  return self->kind == HEC_EVENT_TASK_CREATE ? HEC_READ (self, TASK_CREATE, on_capability)
                                             : HEC_READ (self, TASK_MIGRATE, new_capability);
}

/* Returns: the HecStopReason of a HEC_EVENT_STOP_THREAD, whichever release wrote it */
static inline guint
hec_event_stop_reason (const HecEvent *self)
{
  guint status = HEC_READ (self, STOP_THREAD, status);

  if (G_LIKELY (!self->header->shifted_stop_codes) || status < HEC_STOP_BLACK_HOLE ||
      status > HEC_STOP_THROW_TO + 1)
    return status;
  return status == HEC_STOP_BLACK_HOLE ? HEC_STOP_MVAR_READ : status - 1;
}
