/* Keeps the lane of a search's matches on a document's timeline, and sharpens it in the background
 * as the view zooms in. */
#pragma once

#include "app/document/document.h"
#include "render/lanes/marks-lane.h"

#define HEC_TYPE_MATCHES (hec_matches_get_type ())
G_DECLARE_FINAL_TYPE (HecMatches, hec_matches, HEC, MATCHES, GObject)

HecMatches *hec_matches_new (HecDocument *document);

/* The lane is there only while it has an @index, which may be %NULL. */
void hec_matches_set_index (HecMatches *self, HecEventIndex *index);
