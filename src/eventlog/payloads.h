/* Where each field lies in its event's payload, as a struct of bytes for each kind. Nothing is ever
 * cast to these: they give the macros of event.h an offset and a size at compile time.
 *
 * A field that follows one of varying size has no fixed place. Use hec_event_get_fields() for it.
 */
#pragma once

#include <glib.h>

#define HEC_SIZE_OF_U8 1
#define HEC_SIZE_OF_U16 2
#define HEC_SIZE_OF_U32 4
#define HEC_SIZE_OF_U64 8
#define HEC_SIZE_OF_THREAD 4
#define HEC_SIZE_OF_CAPABILITY 2
#define HEC_SIZE_OF_WIDE_CAPABILITY 4
#define HEC_SIZE_OF_CAPSET 4
#define HEC_SIZE_OF_TASK 8
#define HEC_SIZE_OF_STRING_ID 4
#define HEC_SIZE_OF_COST_CENTRE 4

/* These vary, and only their first byte is declared. */
#define HEC_SIZE_OF_STRING 1
#define HEC_SIZE_OF_TEXT 1
#define HEC_SIZE_OF_STRINGS 1
#define HEC_SIZE_OF_STACK 1
#define HEC_SIZE_OF_BYTES 1

#define FIELD(type, name) guint8 name[HEC_SIZE_OF_##type];
#define OPTIONAL FIELD
#define EVENT(kind, name, class, fields)                                                           \
  struct HecPayload_##kind                                                                         \
  {                                                                                                \
    fields guint8 end;                                                                             \
  };
#include "eventlog/event-types.def"
#undef EVENT
#undef OPTIONAL
#undef FIELD
