/* The ways in which a log marks spans. To add one, define a HecSpanConvention and list it here and
 * in conventions.c. */
#pragma once

#include "analysis/spans/spans-private.h"

typedef struct
{
  /* It is used on a log that has @dialect, or if that is none, the first of @kinds. */
  const HecEventKind *kinds;
  gsize n_kinds;
  HecDialect dialect;

  gpointer (*new_state) (const HecLog *log); /* nullable */
  GDestroyNotify free_state;                 /* nullable */

  /* Gets its events in time order, and calls the functions below. */
  void (*read) (gpointer state, HecSpanBuilder *builder, const HecEvent *event);

  /* Nullable. It is called after the last event, while the unfinished spans are still open. */
  void (*finish) (gpointer state, HecSpanBuilder *builder);

  /* Nullable. With it, only the new part of a growing log is read. It is for a convention that adds
   * no details, tags or parents, and whose state is no larger than its open spans. */
  gpointer (*copy_state) (gpointer state);
} HecSpanConvention;

extern const HecSpanConvention hec_start_stop_convention;
extern const HecSpanConvention hec_ghc_phase_convention;
extern const HecSpanConvention hec_opentelemetry_convention;
extern const HecSpanConvention hec_conjunction_convention;

/* Returns: the conventions, up to a %NULL */
const HecSpanConvention *const *hec_span_conventions (void);
gboolean hec_span_convention_applies (const HecSpanConvention *self, const HecLog *log);

/* Returns: (transfer none): the spans so far, to add details to */
HecSpans *hec_span_builder_get_spans (const HecSpanBuilder *self);

/* Returns: a number for the thread of the current event, or for its capability if it has none */
guint32 hec_span_builder_get_owner (const HecSpanBuilder *self);

/* Returns: the number of the label @text, which may be any bytes */
guint hec_span_builder_intern (HecSpanBuilder *self, const char *text, gsize length);

/* Starts a span at the current event, on the thread that is running there. @id may be HEC_NONE.
 * Returns: its index, or HEC_NONE if it is past a limit */
gint hec_span_builder_start (HecSpanBuilder *self, guint label, gint64 id);

/* Ends one of this convention's spans with @label and @id: the innermost of the running thread, or
 * else the oldest of any. Returns: its index, or HEC_NONE if there is none */
gint hec_span_builder_stop (HecSpanBuilder *self, guint label, gint64 id);

/* Returns: whether there is such a span to end */
gboolean hec_span_builder_is_open (const HecSpanBuilder *self, guint label, gint64 id);

/* Notes that the current event should have ended a span, but found none. */
void hec_span_builder_report_unmatched (HecSpanBuilder *self);
