/* One field of an event as text. */
#pragma once

#include "events/text/forms.h"

/* Appends any bytes as valid UTF-8. With @escape, control characters are escaped too. */
void hec_append_log_text (GString *out, const guint8 *text, gsize length, gboolean escape);

/* Appends field @index of @event. A number that an older log lacks is 0. */
void hec_append_field (
    GString *out, const HecEvent *event, guint index, HecStyle style, gboolean escape);
