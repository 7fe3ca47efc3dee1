/* Turns one stream's events into its part of the index. Streams are built in parallel, so whatever
 * concerns the log as a whole is only collected here, for the builder to take afterwards. */
#pragma once

#include "eventlog/event.h"
#include "eventlog/reader.h"
#include "model/labels.h"
#include "model/log.h"

typedef struct
{
  HecStream *stream;
  HecCapability *capability; /* %NULL for the stream of no capability. */

  /* For the builder to take. */
  GArray *notes; /* HecEvent with a payload of its own: the rare ones about processes and caps. */
  GArray *markers;
  GArray *heap[HEC_N_HEAP_GAUGES]; /* HecPoint */
  GArray *collections;             /* Those that it led. */

  /* Later events can add to a collection, so the last one taken stays as the first in the array. */
  gboolean first_is_taken;
  gboolean first_is_amended;

  HecDialect dialects;
  gboolean in_step;  /* It has seen a run start or stop since the last gap. */
  gboolean has_gaps; /* Where events are lost. */

  /* The most that two collections in a row agree on, so that damage adds none. */
  gint n_gc_threads;

  /*< private >*/
  guint8 rest;  /* A HecRawState: what it is in when neither running nor collecting. */
  guint8 phase; /* The same, but for running alone. */
  HecTime request;
  HecRange gc;         /* The last one that it took part in. @gc.to is HEC_NONE until that ends. */
  guint64 first_phase; /* The number of the transition that began it, until a phase follows. */
  gboolean leading;
  HecTime sync_start;
  gint last_gc_threads;

  /* The thread that last stopped for a foreign call, until it is woken; or HEC_NONE. */
  gint64 caller;
  HecTime call_start;
} HecStreamBuilder;

HecStreamBuilder *hec_stream_builder_new (HecStream *stream, HecCapability *capability);
void hec_stream_builder_free (HecStreamBuilder *self);

typedef struct
{
  const HecReader *reader;
  HecLabels *labels;
  HecInstants *instants;
  HecMonitor *monitor;
  gssize done;
  gssize total;
} HecIndexing;

/* Indexes about @limit bytes of the events that are new, and adds their number to @done as it goes.
 * Returns: whether there may be more; %FALSE too on an error */
gboolean hec_stream_builder_run (HecStreamBuilder *self,
                                 HecIndexing *indexing,
                                 gssize limit,
                                 GError **error);
