#include "config.h"

#include "analysis/causes/mention.h"

#include "words/names.h"

#include <glib/gi18n-lib.h>

#define MAX_QUOTED_CHARACTERS 60

char *
hec_quote (const char *text)
{
  g_autoptr (GString) printable = g_string_new (NULL);

  hec_append_printable (printable, text, -1);
  hec_shorten (printable, 0, MAX_QUOTED_CHARACTERS);
  return g_strdup_printf (_ ("“%s”"), printable->str);
}

char *
hec_mention_thread (const HecLog *log, guint32 thread)
{
  const char *label = hec_log_thread_label (log, thread);

  if (label == NULL || *label == '\0')
    return hec_thread_name (log, thread);

  g_autofree char *quoted = hec_quote (label);
  return g_strdup_printf (_ ("thread %s"), quoted);
}

char *
hec_mention_span (const HecSpan *span)
{
  g_autofree char *quoted = hec_quote (span->label);

  if (span->id == HEC_NONE)
    return g_steal_pointer (&quoted);
  return g_strdup_printf ("%s %" G_GINT64_FORMAT, quoted, span->id);
}
