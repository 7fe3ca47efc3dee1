/* How spans are stored. A server can have millions, so what most of them lack is kept apart. */
#pragma once

#include "analysis/spans/spans.h"
#include "containers/interner.h"
#include "containers/packed-array.h"

#define HEC_SPAN_LABEL_BITS 26

/* The numbers are as a HecSpan has them. */
typedef struct
{
  HecTime start;
  HecTime length;
  HecTime running;
  HecTime blocked;
  HecTime gc;
  gint64 id;
  guint64 thread;
  guint64 last_thread; /* 0 unless it was handed off to a thread. */

  guint64 is_handed_off : 1; /* Another thread ended it. */
  guint64 finished : 1;
  guint64 has_thread : 1;
  guint64 is_covered : 1; /* Its thread's state is known throughout. */
  guint64 label : 60;
} HecSpanRow;

/* How far to trust the parent that a span was given when it started. */
typedef enum
{
  HEC_PARENT_IF_WITHIN, /* It was open on the same thread, and must also end later. */
  HEC_PARENT_CURRENT,   /* The same, but the program's library takes it for the parent anyway. */
  HEC_PARENT_STATED,
} HecParentage;

typedef struct
{
  HecTime nested;    /* The time that its children cover. */
  guint32 parent;    /* One more than the index of an earlier span, or 0. */
  guint32 parentage; /* A HecParentage. */
} HecSpanFamily;

/* Every text is nullable, and is one of the spans' @texts. */
typedef struct
{
  gboolean has_allocated;
  gboolean has_error;
  gint64 allocated;
  gint64 nested_allocated;
  const char *phase;
  const char *module;
  const char *tags_json;
  const char *tags_text;
  const char *notes_json;
} HecSpanDetails;

typedef struct
{
  gint64 span;
  HecSpanNote note;
} HecStoredNote;

struct HecSpans
{
  HecLog *log;
  HecPackedArray rows;
  GArray *latest_ends; /* For each page of rows, the HecTime when the last ends. */
  HecInterner *labels;
  HecInterner *texts;
  GArray *problems;
  gboolean has_waits;
  gboolean has_pauses;
  gboolean has_parents;

  /* These two are by span, and stop after the last span that needs one. */
  GArray *families;
  GArray *details;

  /* HecStoredNote, by span */
  GArray *tags;
  GArray *notes;

  /* For going on once the log has grown. */
  GPtrArray *marks; /* %NULL if it cannot grow, or a convention's state cannot be copied. */
  GArray *unlinked; /* The families as they were before they were linked. */
  guint conventions;
};

G_ALWAYS_INLINE static inline HecSpanRow
hec_spans_row (const HecSpans *self, gsize index)
{
  HecSpanRow row;

  hec_packed_array_read (&self->rows, index, &row, sizeof row);
  return row;
}

static inline HecRange
hec_spans_range (const HecSpans *self, gsize index)
{
  HecSpanRow row = hec_spans_row (self, index);

  return (HecRange){ row.start, row.start + row.length };
}

static inline const HecSpanFamily *
hec_spans_family (const HecSpans *self, gsize index)
{
  static const HecSpanFamily none;

  return index < self->families->len ? &g_array_index (self->families, HecSpanFamily, index)
                                     : &none;
}

static inline const HecSpanDetails *
hec_spans_details (const HecSpans *self, gsize index)
{
  static const HecSpanDetails none;

  return index < self->details->len ? &g_array_index (self->details, HecSpanDetails, index) : &none;
}

/* These three are for while the spans are being built, when the rows cannot be read as above. The
 * pointer lasts until the next call. */
static inline HecSpanRow *
hec_spans_edit_row (HecSpans *self, gsize index)
{
  return hec_packed_array_edit (&self->rows, index);
}

HecSpanFamily *hec_spans_edit_family (HecSpans *self, gsize index);
HecSpanDetails *hec_spans_edit_details (HecSpans *self, gsize index);

/* hec_spans_get(), inline so that a caller pays only for the fields it reads. */
G_ALWAYS_INLINE static inline HecSpan
hec_spans_describe_row (const HecSpans *self, gsize index)
{
  HecSpanRow row = hec_spans_row (self, index);
  const HecSpanDetails *details = hec_spans_details (self, index);
  HecTime rest = row.length - row.running - row.blocked - row.gc;
  gint64 thread = row.has_thread ? (gint64) row.thread : HEC_NONE;

  /* A cut says when such a span began, but not what its thread did until the cut. */
  gboolean is_seen_whole = row.start >= self->log->range.from;
  gboolean has_split = row.has_thread && is_seen_whole;

  return (HecSpan){
    .label = hec_interner_get_text (self->labels, row.label),
    .label_number = row.label,
    .id = row.id,
    .thread = thread,
    .range = { row.start, row.start + row.length },
    .finished = row.finished,
    .running = has_split ? row.running : HEC_NONE,
    .gc = self->has_pauses && is_seen_whole ? row.gc : HEC_NONE,
    .blocked = has_split && self->has_waits ? row.blocked : HEC_NONE,
    .runnable = has_split && row.is_covered && self->has_waits ? rest : HEC_NONE,
    .self = row.finished ? row.length - hec_spans_family (self, index)->nested : HEC_NONE,
    .last_thread = row.last_thread != 0 ? (gint64) row.last_thread : thread,
    .parent = (gint64) hec_spans_family (self, index)->parent - 1,
    .allocated = details->has_allocated ? details->allocated : HEC_NONE,
    .has_error = details->has_error,
    .phase = details->phase,
    .module = details->module,
  };
}

HecSpans *hec_spans_new_empty (HecLog *log);

/* These are the last steps in building, once the packed rows are finished. @earlier is nullable.
 * The second settles each span's parent and what follows from that, and the third puts tags and
 * notes in order. */
void hec_spans_index_ends (HecSpans *self, const HecSpans *earlier);
void hec_spans_link_families (HecSpans *self);
void hec_spans_sort_notes (HecSpans *self);

struct HecSpanList
{
  HecSpans *spans;
  gsize first;
  gsize length;
  GArray *indices; /* Of guint; %NULL if the list is the spans from @first on. */
};

static inline gsize
hec_span_list_index (const HecSpanList *self, gsize item)
{
  return self->indices != NULL ? g_array_index (self->indices, guint, item) : self->first + item;
}

/* Returns: (transfer full): the spans that start in @range */
HecSpanList *hec_span_list_new_starting (HecSpans *spans, HecRange range);

void hec_spans_get_place (const HecSpans *self, gsize index, HecPlace *place);
