/* Quantities as people read and type them. */
#pragma once

#include "base/basics.h"
#include "output/append.h"

/* Short text returned by value, so that it needs no freeing: `hec_format_time (t).text` lasts to
 * the end of the expression. */
typedef struct
{
  char text[48];
} HecText;

/* These follow the locale, and give a dash for HEC_NONE or any other negative number. */
HecText hec_format_duration (HecTime duration); /* "50.1 ms": three significant digits */
HecText hec_format_bytes (gint64 bytes);        /* "39.6 MB" */
HecText hec_format_count (gint64 count);        /* "48,969" */
HecText hec_format_percent (double percent);    /* "58.7%" */

/* A point in time, with the digits needed to tell it from one @resolution away: "334.69 ms". */
HecText hec_format_time (HecTime time, HecTime resolution);

/* Reads "1.5s", "250ms", "30us", "30µs" or "1200ns", in any locale. A bare number is refused. */
gboolean hec_parse_time (const char *text, HecTime *time, GError **error);

/* Returns: (transfer full): @text as valid UTF-8 on one line, with control characters escaped.
 * @length may be -1. */
char *hec_printable (const char *text, gssize length);

/* As hec_printable(), appending to @out. */
void hec_append_printable (GString *out, const char *text, gssize length);

/* Laying out a label of 60 kB takes seconds, and nobody reads that much of it. */
#define HEC_BRIEF_CHARACTERS 120

/* Cuts the UTF-8 in @text from byte @from on to @max_characters, with an ellipsis if there were
 * more. */
void hec_shorten (GString *text, gsize from, gsize max_characters);

/* Returns: (transfer full): as hec_printable(), cut to HEC_BRIEF_CHARACTERS */
char *hec_printable_brief (const char *text);

/* Returns: the cells that the UTF-8 @text takes on a terminal */
gsize hec_text_width (const char *text);
