/* The threads that have a lane of their own. Their histories are read in the background. A log that
 * is reloaded, or that grows, keeps its pins. */
#pragma once

#include "app/document/document.h"

/* Each costs a pass over the part of the log in which it lived. */
#define HEC_MAX_PINS_AT_ONCE 32

#define HEC_TYPE_PINS (hec_pins_get_type ())
G_DECLARE_FINAL_TYPE (HecPins, hec_pins, HEC, PINS, GObject)

HecPins *hec_pins_new (HecDocument *document);

/* Pins the guint32 @threads, or unpins them if all are pinned already. */
void hec_pins_toggle (HecPins *self, const GArray *threads);

/* Selects the thread that woke the selected one at the cursor, and goes to when it did. */
void hec_pins_go_to_waker (HecPins *self);
