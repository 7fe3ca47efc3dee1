/* The ways in which a log marks spans. To add one, define a HecSpanConvention and list it in
 * conventions.c. */
#pragma once

#include "analysis/spans/spans.h"

typedef struct
{
  const HecEventKind *kinds; /* It is used only on a log that has the first of these. */
  gsize n_kinds;
  gpointer (*new_state) (const HecLog *log); /* nullable */
  GDestroyNotify free_state;                 /* nullable */

  /* Gets its events in time order, and calls the functions below. */
  void (*read) (gpointer state, HecSpanBuilder *builder, const HecEvent *event);
} HecSpanConvention;

/* Returns: the conventions, up to a %NULL */
const HecSpanConvention *const *hec_span_conventions (void);

/* Returns: the number of the label @text, which may be any bytes */
guint hec_span_builder_intern (HecSpanBuilder *self, const char *text, gsize length);

/* Starts a span at the current event, on the thread that is running there. @id may be HEC_NONE. */
void hec_span_builder_start (HecSpanBuilder *self, guint label, gint64 id);

/* Ends one of this convention's spans with @label and @id: the innermost of the running thread, or
 * else the oldest of any. Returns: whether there was one */
gboolean hec_span_builder_stop (HecSpanBuilder *self, guint label, gint64 id);

/* Notes that the current event should have ended a span, but found none. */
void hec_span_builder_report_unmatched (HecSpanBuilder *self);
