/* Block markers: reading one, and telling one from bytes that only look like it. */
#pragma once

#include "eventlog/frame.h"

typedef struct
{
  guint32 size;   /* From the marker's first byte. */
  HecTime opened; /* Both are HEC_NONE if they cannot be right. */
  HecTime closed;
  gint capability; /* or HEC_NONE */
} HecBlockMarker;

HecBlockMarker hec_block_marker_read (const HecFrame *frame);

/* Returns: whether a block or a header can be trusted to begin at @offset */
gboolean hec_is_section_start (HecSlider *slider, const HecHeader *header, goffset offset);

/* Returns: whether a block can be trusted to end at @offset */
gboolean hec_is_block_end (HecSlider *slider, const HecHeader *header, goffset offset);

/* Looks through a slider's worth of bytes for a block or a header, and moves @offset to it or past
 * them. It stops short of the end of the source, where one may be half written.
 * Returns: whether there is one at @offset */
gboolean hec_find_section_start (HecSlider *slider, const HecHeader *header, goffset *offset);
