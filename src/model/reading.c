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
hec_profile_keep_text (HecInterner *texts, const HecField *field)
{
  return field->size > 0 ? hec_interner_keep (texts, field->data, (gssize) field->size) : NULL;
}
