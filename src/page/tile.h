/* A tile is what the lanes draw over one range, packed for the page's script. */
#pragma once

#include "page/html.h"
#include "render/timeline/lane-samples.h"

/* The same samples in each theme, as hec_timeline_sample() gives them. */
typedef struct
{
  GArray *light;
  GArray *dark;
} HecThemedSamples;

/* Adds the first @n_lanes of @samples, which cover @range in @n_columns. Its times count from
 * @origin. */
void hec_html_add_tile (HecHtml *html,
                        const HecThemedSamples *samples,
                        guint n_lanes,
                        HecRange range,
                        guint n_columns,
                        HecTime origin);
