#include "config.h"

#include "analysis/causes/choose-span.h"

#include "analysis/causes/mention.h"

#include <glib/gi18n-lib.h>

/* An unfinished span has no length to compare, so it is chosen only if no finished one fits. */
gboolean
hec_choose_span (const HecSpans *spans,
                 const char *label,
                 gint64 id,
                 HecRange range,
                 HecPlace *place,
                 GError **error)
{
  g_autoptr (GArray) indices = hec_spans_find_overlapping (spans, range);
  HecSpan slowest = { 0 };

  for (guint i = 0; i < indices->len; i++)
    {
      guint index = g_array_index (indices, guint, i);
      HecSpan span = hec_spans_get (spans, index);
      gboolean is_slower = span.finished != slowest.finished
                               ? span.finished
                               : hec_range_length (span.range) > hec_range_length (slowest.range);

      if ((slowest.label == NULL || is_slower) && (id == HEC_NONE || span.id == id) &&
          g_str_equal (span.label, label))
        {
          slowest = span;
          *place = (HecPlace){ span.range, HEC_NONE, span.thread, HEC_PLACE_SPAN, index };
        }
    }
  if (slowest.label != NULL)
    return TRUE;

  g_autofree char *name = hec_mention_span (&(HecSpan){ label, .id = id });
  g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
               _ ("There is no span %s in this range. The spans command lists them."), name);
  return FALSE;
}
