/* The figures of one run that are worth comparing. They keep nothing of the log. */
#pragma once

#include "answers/answers.h"
#include "compare/metric.h"

/* A figure is matched between runs by its metric, label and module, never by an id or address. */
typedef struct
{
  HecMetric metric;
  char *label;  /* Of a span, band or cost centre, or a finding's cause; otherwise %NULL. */
  char *module; /* nullable */
  char *title;  /* Of a finding, in words; otherwise %NULL. */
  gint64 value;
} HecFigure;

typedef struct
{
  char *path;
  HecRange range;
  GStrv flags; /* Its RTS flags, without those that only say where and when to write the log. */
  guint n_capabilities;
  gboolean is_whole; /* It was not cut short, and has lost no more than a few events. */
  guint recorded;    /* Has the bit 1 << metric set for each metric that the log can tell. */
  guint64 blind_to;  /* Has the bit 1 << cause set for each HecCause that the log could not show. */
  HecTime tick;      /* Between the samples of its time profile, or HEC_NONE */
  GHashTable *figures; /* A set of HecFigure. */
} HecRun;

/* Blocks while it reads the log. If the file has been replaced since it was opened, the run has the
 * figures of the index, and of the answers that were there already. */
HecRun *hec_run_new (HecAnswers *answers, HecRange range, HecMonitor *monitor, GError **error);
void hec_run_free (HecRun *self);

/* Returns: the value of the figure that matches @like, or HEC_NONE */
gint64 hec_run_look_up (const HecRun *self, const HecFigure *like);

/* Returns: the value of a metric that has no label, or HEC_NONE */
gint64 hec_run_get (const HecRun *self, HecMetric metric);

/* Returns: (transfer full): an empty set of HecFigure, which frees them with @free_figure */
GHashTable *hec_figure_set_new (GDestroyNotify free_figure);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecRun, hec_run_free)
