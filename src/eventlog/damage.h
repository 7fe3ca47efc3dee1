/* The words for bytes that are not what they should be. */
#pragma once

#include "eventlog/event.h"
#include "eventlog/frame.h"
#include "eventlog/problems.h"

/* Notes that what lies from @offset to @resumed is @found and no event. */
void hec_damage_report_skip (GArray *problems, HecFrameType found, goffset offset, goffset resumed);

/* A length that is damaged so as to end on a later event leaves the log readable, but takes in the
 * events between. Notes it if @event, which is of variable size, seems to hold others. */
void hec_damage_check_length (GArray *problems, const HecEvent *event);

/* Sets @error to say what a file is, going by its first bytes, given that it is no eventlog. It
 * leaves @error alone if the file begins as an eventlog does and is not known to be mangled. */
void hec_damage_explain_file (const guint8 *data, gsize size, GError **error);
