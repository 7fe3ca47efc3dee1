/* What Hecscope refuses to go past. docs/formats.md states each of these. */
#pragma once

#include <glib.h>

#define HEC_MAX_CAPABILITIES 8192
#define HEC_MAX_HEADER_SIZE (4 << 20)

/* In one file. A restart that repeats a header does not count. */
#define HEC_MAX_HEADERS 64

/* For a log that has to be copied to disk first: one from a pipe, or a compressed one. */
#define HEC_MAX_SPOOL_SIZE ((goffset) 64 << 30)

/* Real logs compress to a fifth or a twentieth. Small ones may expand by any factor. */
#define HEC_MAX_EXPANSION 250
#define HEC_ANY_EXPANSION_SIZE (128 << 20)

/* Unfinished spans with one label and number on one thread. */
#define HEC_MAX_SPAN_NESTING 10000

/* Further counters are in the table, but have no lane. */
#define HEC_MAX_COUNTER_LANES 64

/* For a .prof file, after decompression. */
#define HEC_MAX_REPORT_SIZE ((goffset) 4 << 30)

/* A deeper .prof file is refused. A deeper stack sample keeps its innermost frames. */
#define HEC_MAX_STACK_DEPTH 10000

/* For Charm++ traces, and the first two for profiles too. HEC_MAX_SPOOL_SIZE bounds the text of
 * each log, and their translation. */
#define HEC_MAX_LINE_LENGTH (256 << 10)
#define HEC_MAX_TEXT_LENGTH 4096 /* Longer names and notes are cut to this. */
#define HEC_MAX_SYMBOLS_SIZE (64 << 20)
#define HEC_MAX_LATE_SPANS (8 << 20) /* On one PE. */
#define HEC_MAX_EXECUTION_DEPTH 65536
