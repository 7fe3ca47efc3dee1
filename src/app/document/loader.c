#include "config.h"

#include "app/document/loader.h"

#include "load/load.h"

struct _HecLoader
{
  GObject parent_instance;

  char *path;
  gboolean follow;
  HecMonitor monitor;
  HecLog *log;
  GError *error;
};

G_DEFINE_FINAL_TYPE (HecLoader, hec_loader, G_TYPE_OBJECT)

static guint finished_signal;

static void
load_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  HecLoader *self = source;
  GError *error = NULL;
  HecLog *log = (self->follow ? hec_log_follow : hec_log_load) (self->path, &self->monitor, &error);

  if (log != NULL)
    g_task_return_pointer (task, log, (GDestroyNotify) hec_log_unref);
  else
    g_task_return_error (task, error);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  HecLoader *self = HEC_LOADER (source);

  self->log = g_task_propagate_pointer (G_TASK (result), &self->error);
  if (!g_cancellable_is_cancelled (self->monitor.cancellable))
    g_signal_emit (self, finished_signal, 0);
}

HecLoader *
hec_loader_new (const char *path)
{
  return hec_loader_new_full (path, FALSE);
}

HecLoader *
hec_loader_new_full (const char *path, gboolean follow)
{
  HecLoader *self = g_object_new (HEC_TYPE_LOADER, NULL);
  g_autoptr (GTask) task = g_task_new (self, self->monitor.cancellable, on_loaded, NULL);

  self->path = g_strdup (path);
  self->follow = follow || hec_path_is_stream (path);
  g_task_run_in_thread (task, load_in_thread);
  return self;
}

void
hec_loader_cancel (HecLoader *self)
{
  g_cancellable_cancel (self->monitor.cancellable);
}

const char *
hec_loader_get_path (HecLoader *self)
{
  return self->path;
}

double
hec_loader_get_fraction (HecLoader *self)
{
  return hec_monitor_get_fraction (&self->monitor);
}

gboolean
hec_loader_is_finished (HecLoader *self)
{
  return self->log != NULL || self->error != NULL;
}

gboolean
hec_loader_follows (HecLoader *self)
{
  return self->follow;
}

HecLog *
hec_loader_get_log (HecLoader *self)
{
  return self->log;
}

const GError *
hec_loader_get_error (HecLoader *self)
{
  return self->error;
}

static void
hec_loader_finalize (GObject *object)
{
  HecLoader *self = HEC_LOADER (object);

  g_free (self->path);
  g_object_unref (self->monitor.cancellable);
  g_clear_pointer (&self->log, hec_log_unref);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (hec_loader_parent_class)->finalize (object);
}

static void
hec_loader_class_init (HecLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_loader_finalize;

  finished_signal = g_signal_new ("finished", HEC_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
hec_loader_init (HecLoader *self)
{
  self->monitor.cancellable = g_cancellable_new ();
}
