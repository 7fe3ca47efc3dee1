#include "config.h"

#include "analysis/threads/roles.h"

#include "model/runtime.h"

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

/* The threaded runtime's first thread starts an I/O manager for each capability, and then the timer
 * manager. */
HecRole
hec_role_by_number (const HecLog *log, guint32 id)
{
  guint timer = log->capabilities->len + 2;

  if (id < 2 || id > timer ||
      (log->capabilities->len < 2 && !hec_process_has_way (hec_log_process (log, 0), "thr")))
    return HEC_ROLE_PROGRAM;
  return id == timer ? HEC_ROLE_TIMER : HEC_ROLE_IO;
}

gboolean
hec_thread_is_system (const HecLog *log, guint32 id)
{
  return hec_role_of_thread (&(HecRoleCache){ 0 }, log, id) != HEC_ROLE_PROGRAM;
}

gboolean
hec_thread_runs_sparks (const HecLog *log, guint32 id)
{
  const char *label = hec_log_thread_label (log, id);

  return label != NULL && label[0] == 's' && g_str_equal (label, "spark evaluator");
}
