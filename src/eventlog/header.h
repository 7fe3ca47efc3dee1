/* The declarations at the head of a log, and what Hecscope makes of each. */
#pragma once

#include "eventlog/event-types.h"

#define HEC_HEADER_MAGIC "hdrb"
#define HEC_VARIABLE_SIZE 0xFFFF

typedef enum
{
  HEC_FRAMING_UNDECLARED,
  HEC_FRAMING_MARKER,
  HEC_FRAMING_INFO_TABLE, /* Variable, but its length cannot be trusted. */
  HEC_FRAMING_FIXED,
  HEC_FRAMING_VARIABLE,
} HecFraming;

/* All that is needed to step over an event. */
typedef struct
{
  guint16 size;   /* Of the payload if that is fixed; else the least that @kind needs. */
  guint8 kind;    /* A HecEventKind: the one it counts as. */
  guint8 framing; /* A HecFraming. */
} HecEventRule;

typedef struct
{
  guint16 id;
  guint16 size;        /* As really written, or HEC_VARIABLE_SIZE. */
  char *description;   /* Valid UTF-8. */
  gint base_id;        /* The type that it says it extends, or HEC_NONE. */
  HecEventKind layout; /* Whose fields it has. Finer than its rule's kind for Mercury's types. */
  gboolean custom;     /* Known by its description alone, though it may extend a known type. */
} HecEventType;

typedef struct
{
  GBytes *bytes;
  GArray *types;               /* HecEventType, by id */
  HecEventRule *rules;         /* For every 16-bit id. */
  gboolean shifted_stop_codes; /* As GHC 7.8.1 and 7.8.2 numbered them. */
  gboolean usual_sizes; /* A create, a run, a stop and a wake-up are of 4, 4, 10 and 6 bytes. */
} HecHeader;

/* Reads the header at the start of @data. Fails with %G_IO_ERROR_PARTIAL_INPUT if it goes on past
 * @size. */
HecHeader *hec_header_parse (const guint8 *data, gsize size, GError **error);
void hec_header_free (HecHeader *self);

/* Returns: (nullable) */
const HecEventType *hec_header_find_type (const HecHeader *self, guint id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecHeader, hec_header_free)
