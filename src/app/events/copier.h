/* Puts events on the clipboard as lines, reading them in the background. */
#pragma once

#include "analysis/events/index.h"
#include "app/document/worker.h"

HecWorker *hec_event_copier_new (HecDocument *document);
void hec_event_copier_submit (HecWorker *copier, HecEventIndex *index, guint64 first, guint64 n);
