/* What the parts of the canvas share. */
#pragma once

#include "render/canvas/canvas.h"

/* In logical pixels. */
#define HEC_PATTERN_PERIOD 6

HecTextCache *hec_text_cache_new (void);
void hec_text_cache_free (HecTextCache *self);

/* Returns: the colour of @fill at a device pixel, of which @zoom make a logical one */
static inline HecColor
hec_fill_pixel (HecFill fill, HecColor background, int x, int y, int zoom)
{
  int period = HEC_PATTERN_PERIOD * zoom;

  if (fill.pattern == HEC_PATTERN_HATCHED)
    return (x + y) % period < zoom ? fill.color : background;
  if (fill.pattern == HEC_PATTERN_DOTTED)
    return x % (period / 2) < zoom && y % (period / 2) < zoom ? fill.color : background;
  if (fill.pattern == HEC_PATTERN_STRIPED && (x + y) % period < 2 * zoom)
    return (fill.color >> 1 & 0x7f7f7f) + (background >> 1 & 0x7f7f7f);
  return fill.color;
}
