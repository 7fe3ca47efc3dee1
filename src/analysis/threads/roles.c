#include "config.h"

#include "analysis/threads/roles.h"

HecRole
hec_role_of_label (const char *label)
{
  if (label == NULL || (label[0] != 'I' && label[0] != 'T' && label[0] != 'w'))
    return HEC_ROLE_PROGRAM;
  if (g_str_has_prefix (label, "IOManager on cap ") ||
      g_str_has_prefix (label, "IOManagerThread") || g_str_equal (label, "IOManager"))
    return HEC_ROLE_IO;
  if (g_str_equal (label, "TimerManager"))
    return HEC_ROLE_TIMER;
  return g_str_equal (label, "weak finalizer thread") ? HEC_ROLE_FINALIZER : HEC_ROLE_PROGRAM;
}

gboolean
hec_thread_is_system (const HecLog *log, guint32 id)
{
  return hec_role_of_label (hec_log_thread_label (log, id)) != HEC_ROLE_PROGRAM;
}
