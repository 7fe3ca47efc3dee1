/* What document.c and document-place.c share. */
#pragma once

#include "app/document/document.h"

struct _HecDocument
{
  GObject parent_instance;

  HecTimeline *timeline;
  HecTheme theme;
  gboolean black_and_white;
  int width;

  HecViewport view;
  HecHistory *history;
  gint64 last_move;

  double pointer;
  HecTime cursor;
  HecRange selection;
  guint n_jobs;
  gboolean holds_jobs;
  guint n_extensions;
};

typedef enum
{
  HEC_DOCUMENT_LOG_LEAVING,
  HEC_DOCUMENT_LOG_CHANGED,
  HEC_DOCUMENT_LANES_CHANGED,
  HEC_DOCUMENT_VIEW_CHANGED,
  HEC_DOCUMENT_CURSOR_CHANGED,
  HEC_DOCUMENT_SELECTION_CHANGED,
  HEC_DOCUMENT_THREAD_CHANGED,
  HEC_DOCUMENT_IDLE,
  HEC_DOCUMENT_JOBS_RELEASED,
  HEC_DOCUMENT_FAILED,
  HEC_DOCUMENT_N_SIGNALS,
} HecDocumentSignal;

void hec_document_emit (HecDocument *self, HecDocumentSignal signal);
