/* Keeps a lane of marks on a document's timeline, and sharpens it in the background as the view
 * zooms in. */
#pragma once

#include "app/document/document.h"
#include "render/lanes/marks-lane.h"

#define HEC_TYPE_MARKS (hec_marks_get_type ())
G_DECLARE_FINAL_TYPE (HecMarks, hec_marks, HEC, MARKS, GObject)

/* The lane of messages, which fills itself for each log. */
HecMarks *hec_marks_new_instants (HecDocument *document);

/* The lane of a search, which is there only while it has an index. */
HecMarks *hec_marks_new_matches (HecDocument *document);
void hec_marks_set_index (HecMarks *self, HecEventIndex *index);
