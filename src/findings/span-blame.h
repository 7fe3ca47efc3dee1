/* Why some spans were slow, judged from their critical paths. */
#pragma once

#include "findings/rule.h"

typedef struct
{
  HecCause cause;   /* HEC_CAUSE_UNKNOWN if nothing explains enough of their time. */
  double share;     /* Of their time. */
  HecPath *path;    /* That of the span that shows it best... */
  gsize span;       /* ...its index... */
  HecPathStep step; /* ...and its longest step for the culprit. */
} HecSpanBlame;

/* @slow and @typical hold the indices of a few spans with one label, as guint, in time order. Free
 * the result's @path. */
HecSpanBlame
hec_blame_spans (HecCase *about, HecPathFinder *finder, const GArray *slow, const GArray *typical);
