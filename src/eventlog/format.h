/* What kind of file a log was read from, and how to tell from its first bytes. */
#pragma once

#include "base/basics.h"

/* HEC_EVENT_ORIGIN stores these, so only append. */
typedef enum
{
  HEC_FORMAT_EVENTLOG, /* Or a trace that says as much as one does. */
  HEC_FORMAT_HP,       /* A heap profile alone, whose times are mutator time. */
  HEC_FORMAT_PROF,     /* The totals of a time profile, with no times at all. */
  HEC_N_FORMATS,
} HecFormat;

/* So many bytes are enough to tell a format. */
#define HEC_FORMAT_SAMPLE_SIZE 1024

/* Returns: the profile that begins with @data, or else %HEC_FORMAT_EVENTLOG */
HecFormat hec_format_guess (const guint8 *data, gsize size);

/* Returns: whether anything that Hecscope opens could begin with these bytes, however few */
gboolean hec_format_may_be_known (const guint8 *data, gsize size);

/* Returns: the first byte of @data after any byte order mark and white space */
const char *hec_skip_to_text (const guint8 *data, gsize size);

/* Returns: the untranslated name that JSON uses */
