/* Divides a log into its streams' blocks, without decoding them unless something is wrong. */
#pragma once

#include "eventlog/reader.h"

/* Reads the first header into @reader, which the scanner goes on to fill. */
HecScanner *hec_scanner_new (HecReader *reader, GError **error);
void hec_scanner_free (HecScanner *self);

/* Goes on from where it stopped to the end of the source, which may be at any byte. */
gboolean hec_scanner_run (HecScanner *self, gboolean may_grow, HecMonitor *monitor, GError **error);

/* Returns: whether the source ends part of the way through a block of @stream */
gboolean hec_scanner_is_inside (const HecScanner *self, const HecStream *stream);

void hec_scanner_list_problems (const HecScanner *self, GArray *problems);
