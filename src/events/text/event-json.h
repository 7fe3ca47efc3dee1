/* An event as one line of JSON. */
#pragma once

#include "events/text/formatter.h"
#include "output/json-writer.h"

/* Returns: untranslated, such as "stop-thread"; "custom" for a type known only by its description
 */
const char *hec_event_kind_name (HecEventKind kind);

/* Writes the members that describe @event into the open object of @json. @thread is the one that
 * it belongs to, or HEC_NONE. @scratch is overwritten. */
void hec_event_write_json (const HecEvent *event,
                           gint64 thread,
                           const HecFormatter *formatter,
                           GString *scratch,
                           HecJson *json);
