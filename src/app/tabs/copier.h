/* Puts events on the clipboard as lines, reading them in the background. */
#pragma once

#include "app/document/worker.h"
#include "events/search/index.h"

HecWorker *hec_event_copier_new (HecDocument *document);
void hec_event_copier_submit (HecWorker *copier, HecEventIndex *index, guint64 first, guint64 n);
