/* What a runtime records beyond threads and collections, in terms that are no runtime's own.
 *
 * The result never changes, and any thread may read its fields. All its text is translated, fit to
 * print, and lasts as long as it does. */
#pragma once

#include "analysis/runtimes/links.h"
#include "model/log.h"

#define HEC_MAX_PHASES 4
#define HEC_MAX_BAR_ROWS 5

/* A named state, or a kind of mark. */
typedef struct
{
  const char *name;
  const char *meaning;
  guint color; /* A number by which to pick one. */
  gboolean is_used;
} HecTerm;

typedef struct
{
  HecTime time;
  const HecTerm *term;
} HecMark;

typedef struct
{
  const HecTerm *term;
  HecRangeSet *ranges;
} HecPhase;

/* One capability's marks, and its phases, of which at most one holds at a time. */
typedef struct
{
  gint capability; /* or HEC_NONE */
  GArray *marks;   /* HecMark, by time */
  HecPhase phases[HEC_MAX_PHASES];
  guint n_phases;

  /*< private >*/
  const HecTerm *current;
  HecTime since;
} HecStrip;

typedef struct
{
  gint capability; /* or HEC_NONE */
  HecSeries *total;
} HecCounterPart;

/* A running total, split by capability; or a gauge, whose one part is a level that can fall. */
typedef struct
{
  const char *name;
  GArray *parts; /* HecCounterPart */
  gboolean is_gauge;
} HecCounter;

typedef struct
{
  HecRange range;
  const char *label; /* That of the first. */
  guint count;       /* More than 1 where the rows ran out. */
} HecBar;

/* Named stretches of time, packed into rows. */
typedef struct
{
  const char *name;
  guint process;
  GArray *rows[HEC_MAX_BAR_ROWS]; /* HecBar, ascending and apart */
  guint n_rows;
} HecBarGroup;

typedef struct
{
  HecLog *log;
  GPtrArray *strips;     /* HecStrip: that of no capability, then one for each by id */
  GPtrArray *terms;      /* HecTerm */
  GPtrArray *counters;   /* HecCounter */
  GPtrArray *bar_groups; /* HecBarGroup */
  HecLinks *links;

  /*< private >*/
  HecRange range; /* The log's, which may since have grown. */
  GStringChunk *texts;
  GPtrArray *losses;
  GArray *readers;
} HecAnnotations;

/* Returns: whether @log has any. It reads nothing. */
gboolean hec_log_has_annotations (const HecLog *log);

HecAnnotations *hec_annotations_new (HecLog *log, HecMonitor *monitor, GError **error);
HecAnnotations *hec_annotations_ref (HecAnnotations *self);
void hec_annotations_unref (HecAnnotations *self);

/* A @capability that the log lacks is taken as HEC_NONE. */
static inline HecStrip *
hec_annotations_strip (const HecAnnotations *self, gint capability)
{
  guint index = capability + 1;
  return g_ptr_array_index (self->strips, index < self->strips->len ? index : 0);
}

/* Returns: how much of @range was spent in the phase @term */
HecTime hec_strip_time_in (const HecStrip *self, const HecTerm *term, HecRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecAnnotations, hec_annotations_unref)
