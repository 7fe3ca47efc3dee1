#include "config.h"

#include "model/log.h"

#include "model/labels.h"

#include <glib/gi18n-lib.h>
#include <string.h>

HecLog *
hec_log_ref (HecLog *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_log_unref (HecLog *self)
{
  g_atomic_rc_box_release_full (self, self->clear);
}

const char *
hec_log_describe_format (const HecLog *self)
{
  if (self->format == HEC_FORMAT_HP)
    return _ ("This is a heap profile alone. Its times are mutator time: the program’s CPU time "
              "without GC, not the time on the clock.");
  if (self->format == HEC_FORMAT_PROF)
    return _ ("This is a time and allocation report. It has totals for the whole run, and no "
              "times.");
  return NULL;
}

gsize
hec_log_count_collections_before (const HecLog *self, HecTime time)
{
  return HEC_ARRAY_COUNT_BEFORE (self->collections, HecCollection, request, time);
}

gsize
hec_log_count_markers_before (const HecLog *self, HecTime time)
{
  return HEC_ARRAY_COUNT_BEFORE (self->markers, HecMarker, time, time);
}

gssize
hec_log_find_marker (const HecLog *self, const char *label, gsize first)
{
  gssize partial = HEC_NONE;

  for (gsize i = first; i < self->markers->len; i++)
    {
      const char *text = g_array_index (self->markers, HecMarker, i).label;

      if (g_str_equal (text, label))
        return (gssize) i;
      if (partial == HEC_NONE && strstr (text, label) != NULL)
        partial = (gssize) i;
    }

  return partial;
}

const char *
hec_log_thread_label (const HecLog *self, guint32 thread)
{
  const char *label = hec_labels_lookup (self->labels, thread);

  return label == NULL && thread == hec_log_process (self, 0)->main_thread ? "main" : label;
}

HecRange
hec_log_clip (const HecLog *self, HecRange range)
{
  HecTime from = CLAMP (range.from, self->range.from, self->range.to);
  return (HecRange){ from, CLAMP (range.to, from, self->range.to) };
}

HecRange
hec_log_counting_range (const HecLog *self, HecRange range)
{
  HecRange clipped = hec_log_clip (self, range);
  gboolean holds_end = range.to >= self->range.to &&
                       (range.from < self->range.to ||
                        (range.from == self->range.to && self->range.from == self->range.to));

  clipped.to += holds_end && !self->open_ended;
  return clipped;
}
