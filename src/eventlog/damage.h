/* The words for bytes that are not what they should be. */
#pragma once

#include "eventlog/frame.h"
#include "eventlog/problems.h"

/* Notes that what lies from @offset to @resumed is @found and no event. */
void hec_damage_report_skip (GArray *problems, HecFrameType found, goffset offset, goffset resumed);

/* Sets @error to say what a file is, going by its first bytes, given that it is no eventlog. It
 * leaves @error alone if the file begins as an eventlog does and is not known to be mangled. */
void hec_damage_explain_file (const guint8 *data, gsize size, GError **error);

/* Returns: whether a log could begin with these bytes, however few they are */
gboolean hec_may_be_eventlog (const guint8 *data, gsize size);
