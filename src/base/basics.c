#include "config.h"

#include "base/basics.h"

#include <errno.h>

GQuark
hec_error_quark (void)
{
  return g_quark_from_static_string ("hec-error-quark");
}

gboolean
hec_set_error_from_errno (GError **error)
{
  int code = errno;

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
  return FALSE;
}

gboolean
hec_monitor_report (HecMonitor *self, gint64 done, gint64 total, GError **error)
{
  if (self == NULL)
    return TRUE;
  if (total > 0)
    g_atomic_int_set (&self->permille,
                      (gint) (1000.0 * (double) CLAMP (done, 0, total) / (double) total));
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error);
}

double
hec_monitor_get_fraction (HecMonitor *self)
{
  return self != NULL ? g_atomic_int_get (&self->permille) / 1000.0 : 0;
}
