/* What the files that gather an inspection share. All of it runs on a feed's thread. */
#pragma once

#include "app/document/inspection.h"
#include "app/document/places.h"

/* A list gives only this many, and says how many more there are. */
#define HEC_MAX_LINKS 6

/* One inspection as it is being gathered. */
typedef struct
{
  HecInspection *out;
  HecAnswers *answers;
  HecLog *log;
  HecMonitor *monitor;
  HecPlace place;
  HecRange range;      /* That of the place, or else the whole run. */
  gboolean may_replay; /* It may wait for the whole log to be read. */
} HecInspecting;

/* Takes @name and @detail. */
HecPlaceLink *hec_place_links_add (HecPlaceLinks *list, char *name, char *detail, HecPlace place);

/* Says how many of @n_all are not listed. */
void hec_place_links_note_more (HecPlaceLinks *list, gsize n_all);

void hec_place_links_add_span (HecPlaceLinks *list,
                               const HecSpans *spans,
                               gsize index,
                               const char *detail);

void hec_inspect_set_time (HecInspecting *self, HecRange range);

/* Adds the known cells of the selected thing's row, but for the columns whose keys are in @said.
 * Returns: that row, or HEC_NONE */
gssize hec_inspect_add_row (HecInspecting *self, HecTable *table, const char *const *said);

/* Adds the sentence, the bar and the links of the critical path. */
gboolean hec_inspect_add_path (HecInspecting *self, const char *title, GError **error);

/* Adds the spans that the range, which is a pause, held up. */
gboolean hec_inspect_add_victims (HecInspecting *self, GError **error);

/* Each of these gathers the whole inspection of one kind of thing. */
gboolean hec_inspect_span (HecInspecting *self, GError **error);
gboolean hec_inspect_range (HecInspecting *self, GError **error);
gboolean hec_inspect_phase (HecInspecting *self, GError **error);
