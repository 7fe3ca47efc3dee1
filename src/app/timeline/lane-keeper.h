/* Keeps the lanes of render/lanes/lane-list.h on a document's timeline. It makes them in the
 * background, and again when the log, the selection or the view calls for it. */
#pragma once

#include "app/document/document.h"

typedef struct HecLaneKeeper HecLaneKeeper;

HecLaneKeeper *hec_lane_keeper_new (HecDocument *document);
void hec_lane_keeper_free (HecLaneKeeper *self);
