/* A log and its index. The fields are for reading, by any number of threads at once.
 *
 * Text that came from the log is valid UTF-8, but may hold control characters and markup. */
#pragma once

#include "containers/range-set.h"
#include "containers/series.h"
#include "eventlog/dialect.h"
#include "eventlog/event-class.h"
#include "eventlog/event-types.h"
#include "eventlog/format.h"
#include "eventlog/problems.h"
#include "eventlog/source.h"
#include "model/collection.h"
#include "model/track.h"

/* In the order of the log's spark counters. All but the last are running totals. */
typedef enum
{
  HEC_SPARKS_CREATED,
  HEC_SPARKS_DUD,
  HEC_SPARKS_OVERFLOWED,
  HEC_SPARKS_CONVERTED,
  HEC_SPARKS_GCD,
  HEC_SPARKS_FIZZLED,
  HEC_SPARKS_REMAINING,
  HEC_N_SPARK_COUNTERS,
} HecSparkCounter;

/* Gauges, in bytes. */
typedef enum
{
  HEC_HEAP_SIZE,
  HEC_HEAP_LIVE,
  HEC_HEAP_BLOCKS,
  HEC_HEAP_RETURNED, /* Given back to the system by one major collection. */
  HEC_N_HEAP_GAUGES,
} HecHeapGauge;

/* An OS process. A log has one, unless it was merged from several. */
typedef struct
{
  guint index;
  gint64 capset;         /* or HEC_NONE */
  char *runtime;         /* As it names itself, such as "GHC-9.0.2 rts_thr_l"; nullable */
  GStrv arguments;       /* nullable */
  GStrv environment;     /* nullable; can hold secrets */
  gint64 pid;            /* or HEC_NONE */
  gint64 parent_pid;     /* or HEC_NONE */
  gint64 epoch;          /* Time 0 in nanoseconds since 1970, or HEC_NONE */
  gint64 main_thread;    /* or HEC_NONE, unless the log shows the start of a GHC program */
  gint n_generations;    /* or HEC_NONE */
  gint64 nursery_size;   /* or HEC_NONE */
  HecEventClass classes; /* Those on its own capabilities, if the log has several processes. */

  HecRangeSet *pauses; /* When its world was stopped. */
  HecRangeSet *blind;  /* When a capability's events are lost, and with them any GC that it led. */
  HecSeries *heap[HEC_N_HEAP_GAUGES];
} HecProcess;

typedef struct
{
  guint id;
  HecProcess *process;
  HecTrack *track;
  HecSeries *allocated; /* A running total of bytes. */
  HecSeries *sparks[HEC_N_SPARK_COUNTERS];
  gboolean has_spark_counters; /* Otherwise @sparks count single events, at their exact times. */

  /* HecRange: from a stop for a foreign call to a wake-up of that thread. GHC writes such a stop,
   * too, for a thread that was woken just as it blocked. */
  GArray *woken_calls;
} HecCapability;

typedef struct
{
  HecTime time;
  const char *label;
  gint capability; /* or HEC_NONE */
} HecMarker;

typedef struct HecReader HecReader;
typedef struct HecImport HecImport;
typedef struct HecInstants HecInstants;
typedef struct HecLabels HecLabels;
typedef struct HecBuilder HecBuilder;

typedef struct
{
  char *path;            /* As it was given, in the file system's encoding. */
  char *name;            /* For display. */
  HecRange range;        /* The whole run. @range.to is the time of the last event. */
  guint64 n_events;      /* Without block markers. */
  HecEventClass classes; /* Those with any event in the log. */
  GArray *problems;      /* HecProblem */
  gboolean is_live;      /* See hec_log_set_live(). */

  HecFormat format;      /* What it was translated from. */
  gboolean is_estimated; /* Its costs were worked out from the percentages of a .prof file. */
  HecDialect dialects;   /* What libraries have put in its messages. */

  /* Unlike hec_reader_count(), this does not ask every capability. */
  guint8 has_kind[HEC_N_EVENT_KINDS];

  /* It was cut from a longer log, whose @range and @classes it states. Events outside that range
   * are only there to show what was under way. */
  gboolean is_excerpt;
  gboolean open_ended; /* Those at @range.to are outside it too. */

  /* It begins in mid-run, as from a socket, so its running totals do not start at zero. */
  gboolean is_joined_late;

  /* It is that of a forked child, whose clock counts from the machine's boot. */
  gboolean is_forked;

  GPtrArray *processes;    /* HecProcess; at least one */
  GPtrArray *capabilities; /* HecCapability, by id */
  GArray *collections;     /* HecCollection, by request time */
  GArray *markers;         /* HecMarker, by time */
  HecInstants *instants;

  HecReader *reader; /* The way to the raw events, which stay on disk. */

  /*< private >*/
  HecImport *import;
  HecLabels *labels;
  HecBuilder *builder;
  GArray *revisions;    /* HecRevision */
  GDestroyNotify clear; /* Whoever built the log knows how to take it apart. */
} HecLog;

HecLog *hec_log_ref (HecLog *self);
void hec_log_unref (HecLog *self);

static inline const HecCapability *
hec_log_capability (const HecLog *self, guint id)
{
  return g_ptr_array_index (self->capabilities, id);
}

static inline const HecProcess *
hec_log_process (const HecLog *self, guint index)
{
  return g_ptr_array_index (self->processes, index);
}

static inline const HecCollection *
hec_log_collection (const HecLog *self, gsize index)
{
  return &g_array_index (self->collections, HecCollection, index);
}

static inline const HecProcess *
hec_log_process_of (const HecLog *self, const HecCollection *collection)
{
  return collection->leader < self->capabilities->len
             ? hec_log_capability (self, collection->leader)->process
             : hec_log_process (self, 0);
}

/* Returns: whether any of @classes is recorded */
static inline gboolean
hec_log_records (const HecLog *self, HecEventClass classes)
{
  return (self->classes & classes) != 0;
}

/* A .prof file has only totals, so there is no timeline to draw and no range to choose. */
static inline gboolean
hec_log_has_time_axis (const HecLog *self)
{
  return self->format != HEC_FORMAT_PROF;
}

/* Returns: (nullable): a sentence on what the log is, if it is only a profile */
const char *hec_log_describe_format (const HecLog *self);

/* Returns: the number of pauses that begin before @time, which is also the index of the next */
gsize hec_log_count_collections_before (const HecLog *self, HecTime time);
gsize hec_log_count_markers_before (const HecLog *self, HecTime time);

/* Finds the first marker from index @first on whose label is @label, or failing that contains it.
 * Returns: its index, or HEC_NONE */
gssize hec_log_find_marker (const HecLog *self, const char *label, gsize first);

/* Returns: (nullable): the last label that @thread was given, or "main" for the main thread */
const char *hec_log_thread_label (const HecLog *self, guint32 thread);

/* Returns: the part of @range within the run. A thing is counted in the range in which it starts,
 * so a range that reaches the end of the run is made to hold the last event too. */
HecRange hec_log_counting_range (const HecLog *self, HecRange range);

/* Returns: the part of @range within the run; empty if there is none */
HecRange hec_log_clip (const HecLog *self, HecRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecLog, hec_log_unref)
