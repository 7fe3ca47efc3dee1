/* Keeps the ids of one log apart from those of others, by adding an offset to each sort of id. */
#pragma once

#include "eventlog/event.h"

typedef enum
{
  HEC_IDS_NONE,
  HEC_IDS_THREAD,
  HEC_IDS_CAPABILITY,
  HEC_IDS_CAPSET,
  HEC_IDS_STRING,
  HEC_IDS_COST_CENTRE,
  HEC_IDS_SPARK,
  HEC_IDS_PERF_COUNTER,
  HEC_IDS_FIRST_WIDE, /* Those from here on have 64 bits. */
  HEC_IDS_TASK = HEC_IDS_FIRST_WIDE,
  HEC_IDS_KERNEL_THREAD,
  HEC_IDS_CONJUNCTION,
  HEC_IDS_FUTURE,
  HEC_IDS_TICKY_COUNTER,
  HEC_N_ID_SORTS,
} HecIdSort;

/* Starts zeroed. */
typedef struct
{
  struct
  {
    gboolean seen;
    guint64 least;
    guint64 greatest;
    guint64 offset;
  } sorts[HEC_N_ID_SORTS];
  gboolean one_capset; /* Every capset becomes the least. */
} HecIds;

/* The HecIdSort of each field of each kind of event. */
typedef struct
{
  guint8 fields[HEC_N_EVENT_KINDS][HEC_MAX_FIELDS];
  guint8 has_ids[HEC_N_EVENT_KINDS];
} HecIdTable;

void hec_id_table_init (HecIdTable *self);

void hec_ids_note (HecIds *self, HecIdSort sort, guint64 id);
void hec_ids_note_event (HecIds *self, const HecIdTable *table, const HecEvent *event);

/* Chooses offsets that avoid the ids in @taken, and adds the results to it. The offset of
 * capabilities is left to the caller. Returns: %FALSE if there is no room */
gboolean hec_ids_place (HecIds *self, HecIds *taken);

/* Renumbers @event, whose payload is then a copy in @buffer if it has any ids. */
void
hec_ids_apply (const HecIds *self, const HecIdTable *table, HecEvent *event, GByteArray *buffer);

/* Makes @event's payload a copy in @buffer. Returns: that copy, to be changed */
guint8 *hec_event_edit (HecEvent *event, GByteArray *buffer);
