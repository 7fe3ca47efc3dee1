/* A cut is the original's own events over a little more than its range, so that no pause is split.
 * Before them, an opening recreates what was under way; after them, a closing adds what was still
 * to be said. A HEC_EVENT_EXCERPT tells readers which part of all that is meant. */
#pragma once

#include "rewrite/cut.h"
#include "rewrite/rewriter.h"

/* Of each of these, only a stream's last event before the cut matters. */
typedef enum
{
  HEC_LATEST_NONE,
  HEC_LATEST_HEAP_SIZE,
  HEC_LATEST_BLOCKS_SIZE,
  HEC_LATEST_REST_STATE,
  HEC_LATEST_RECEIVING,
  HEC_LATEST_ENGINE,
  HEC_LATEST_CONCURRENT_PHASE,
  HEC_LATEST_FIRST_MEASURE, /* Without one of each from here on, a figure would seem unrecorded. */
  HEC_LATEST_HEAP_LIVE = HEC_LATEST_FIRST_MEASURE,
  HEC_LATEST_ALLOCATED,
  HEC_LATEST_SPARK_COUNTERS,
  HEC_LATEST_CONVERSION,
  HEC_LATEST_OTHER_SPARK,
  HEC_N_LATEST,
} HecLatest;

typedef struct
{
  HecTime time; /* Of the last event written. */
  guint8 written[HEC_N_LATEST];
  gint64 running;         /* A thread, or HEC_NONE. */
  gboolean has_converted; /* That thread has run a spark since it started. */
  gboolean in_gc;         /* A collection began in the cut, and no thread has run since. */
  gboolean in_census;     /* The last census to begin is kept. */
  guint n_edges;          /* At how many of the range's two ends its counters have been written. */
  guint overshoot;        /* Events read past the end. */
} HecCutStream;

typedef struct
{
  const HecLog *log;
  HecCutFlags flags;
  HecRange range;        /* What was asked for, as a counting range. */
  HecTime *first_census; /* For each process, from when its heap censuses are kept. */
  HecRange copied;       /* Where the original's own events are used. */
  HecRewriter *out;
  HecCutStream *streams;     /* That of no capability, then one for each. */
  GHashTable *labelled;      /* For a thread that has a label: whether its last one is written. */
  GHashTable *spark_threads; /* Those that may have yet to run a spark. */
  GHashTable *span_starts;   /* The times at which the spans that are under way at the cut began. */
  HecMonitor *monitor;
} HecCut;

static inline HecCutStream *
hec_cut_stream (const HecCut *self, gint capability)
{
  return &self->streams[capability + 1];
}

HecLatest hec_latest_of (HecEventKind kind);

/* Returns: whether @kind describes the program or defines a name, whenever it is written */
gboolean hec_is_definition (HecEventKind kind);

gboolean hec_is_census (HecEventKind kind);
gboolean hec_is_segment_census (HecEventKind kind);

/* Returns: whether an event of @kind can start a span */
gboolean hec_marks_spans (HecEventKind kind);

/* Returns: whether @kind says that a spark is run */
gboolean hec_is_conversion (HecEventKind kind);

/* Writes @event, unless the flags forbid it. */
void hec_cut_write (HecCut *self, const HecEvent *event);

/* Call for each event of a heap census in turn. Returns: whether it belongs in the cut */
gboolean hec_cut_keeps_census (HecCut *self, const HecEvent *event);

/* Returns: whether @event starts a span that is still under way where the range begins */
gboolean hec_cut_starts_open_span (const HecCut *self, const HecEvent *event);

/* Writes the counters of @capability at those ends of the range that are not after @time. */
void hec_cut_write_counters (HecCut *self, gint capability, HecTime time);

gboolean hec_cut_write_opening (HecCut *cut, GError **error);
