#include "model/reading.h"

#include "eventlog/merge.h"

gboolean
hec_profile_read (const HecLog *log,
                  const HecEventKind *kinds,
                  gsize n_kinds,
                  HecEventFunc func,
                  gpointer self,
                  HecMonitor *monitor,
                  GError **error)
{
  HecSelection selection;

  hec_selection_init_kinds (&selection, kinds, n_kinds);
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, &selection, monitor);
  for (const HecEvent *event; (event = hec_merge_next (merge)) != NULL;)
    func (self, event);
  return hec_merge_check (merge, error);
}

guint
hec_profile_process_of (const HecLog *log, const HecEvent *event)
{
  if ((guint) event->capability >= log->capabilities->len)
    return 0;
  return hec_log_capability (log, event->capability)->process->index;
}

const char *
hec_profile_keep_text (GStringChunk *texts, const HecField *field)
{
  if (field->size == 0)
    return NULL;

  g_autofree char *text = g_utf8_make_valid ((const char *) field->data, (gssize) field->size);
  return g_string_chunk_insert (texts, text);
}
