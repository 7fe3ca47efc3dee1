#include "config.h"

#include "eventlog/format.h"

#include "eventlog/header.h"

#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

const char *
hec_skip_to_text (const guint8 *data, gsize size)
{
  gsize at = strlen (BYTE_ORDER_MARK);

  if (size < at || memcmp (data, BYTE_ORDER_MARK, at) != 0)
    at = 0;
  while (at < size && g_ascii_isspace (data[at]))
    at++;
  return (const char *) data + at;
}

HecFormat
hec_format_guess (const guint8 *data, gsize size)
{
  if (size == 0)
    return HEC_FORMAT_EVENTLOG;

  g_autofree char *sample = g_strndup ((const char *) data, MIN (size, HEC_FORMAT_SAMPLE_SIZE));
  const char *text = hec_skip_to_text ((guint8 *) sample, strlen (sample));

  if (g_str_has_prefix (text, "JOB") && text[3 + strspn (text + 3, " \t")] == '"')
    return HEC_FORMAT_HP;
  if (*text == '{' && (strstr (text, "\"program\"") || strstr (text, "\"cost_centres\"")))
    return HEC_FORMAT_PROF;
  if (strstr (text, "Time and Allocation Profiling Report") != NULL ||
      g_str_has_prefix (text, "Retainer Profiling:"))
    return HEC_FORMAT_PROF;
  return HEC_FORMAT_EVENTLOG;
}

gboolean
hec_format_may_be_known (const guint8 *data, gsize size)
{
  static const guint8 stray_marker[] = { 0, HEC_EVENT_BLOCK_MARKER };

  return memcmp (data, HEC_HEADER_MAGIC, MIN (size, strlen (HEC_HEADER_MAGIC))) == 0 ||
         memcmp (data, stray_marker, MIN (size, sizeof stray_marker)) == 0 ||
         (size < HEC_FORMAT_SAMPLE_SIZE && memchr (data, 0, size) == NULL) ||
         hec_format_guess (data, size) != HEC_FORMAT_EVENTLOG;
}
