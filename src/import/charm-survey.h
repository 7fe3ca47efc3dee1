/* A first reading of one PE's records, for what must be known before any is translated. */
#pragma once

#include "import/charm-symbols.h"

/* One end of a span. Charm++ writes some spans only when they are over. */
typedef struct
{
  HecTime time;
  const char *label;
  guint32 span; /* Numbered from 1 within the PE. */
  gboolean is_start;
} HecCharmSpanEnd;

typedef struct
{
  HecRange range; /* From the first record to the last; @from is the later if there are none. */
  guint64 n_begins;
  guint64 n_ends;
  guint32 max_nesting; /* The highest number that tells open spans apart. */
  GArray *span_ends;   /* HecCharmSpanEnd, by time */

  /*< private >*/
  GStringChunk *labels;
} HecCharmSurvey;

HecCharmSurvey *hec_charm_survey_new (const HecCharmFiles *files,
                                      guint pe,
                                      const HecCharmSymbols *symbols,
                                      HecTextJob *job,
                                      GError **error);
void hec_charm_survey_free (HecCharmSurvey *self);

/* Returns: whether the span of a late note is on the clock of the other records */
gboolean hec_charm_survey_holds (const HecCharmSurvey *self, HecRange span);

/* Returns: the number that tells the open span in @record from others of its name */
static inline guint32
hec_charm_span_nesting (const HecCharmRecord *record)
{
  return (guint32) CLAMP (record->count, 0, G_MAXINT32);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecCharmSurvey, hec_charm_survey_free)
