/* What the files of the document share. */
#pragma once

#include "app/document/document.h"

struct _HecDocument
{
  GObject parent_instance;

  HecAnswers *answers;
  HecTimeline *timeline;
  HecTheme theme;
  gboolean black_and_white;
  int width;

  HecViewport view;
  HecHistory *history;
  gint64 last_move;

  double pointer;
  HecTime cursor;
  HecPlace selected;
  gpointer selection_source;
  const char *highlight;
  gint cause; /* That of the finding whose evidence is shown, or HEC_NONE. */

  guint n_jobs;
  gboolean holds_jobs;
};

typedef enum
{
  HEC_DOCUMENT_LANES_CHANGED,
  HEC_DOCUMENT_VIEW_CHANGED,
  HEC_DOCUMENT_CURSOR_CHANGED,
  HEC_DOCUMENT_SELECTION_CHANGED,
  HEC_DOCUMENT_IDLE,
  HEC_DOCUMENT_JOBS_RELEASED,
  HEC_DOCUMENT_LOG_CHANGED,
  HEC_DOCUMENT_FINDING_CHANGED,
  HEC_DOCUMENT_FAILED,
  HEC_DOCUMENT_DONE,
  HEC_DOCUMENT_N_SIGNALS,
} HecDocumentSignal;

void hec_document_emit (HecDocument *self, HecDocumentSignal signal);

void hec_document_emit_finding (HecDocument *self, const HecFinding *finding);

/* Selects @place with its own range, even if it is a thread or a band. */
void hec_document_select_from (HecDocument *self, HecPlace place, gpointer source);

/* Fits the selection to the log as it now is, and emits nothing. */
void hec_document_carry_selection (HecDocument *self, HecLogChange change);
