#include "config.h"

#include "app/runs/side-loader.h"

#include "load/load.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  char *path;
  HecAnswers *answers; /* %NULL to read @path */
} Request;

struct _HecSideLoader
{
  GObject parent_instance;

  GPtrArray *sides;
  GQueue requests; /* The first is under way. */
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (HecSideLoader, hec_side_loader, G_TYPE_OBJECT)

static guint changed_signal, failed_signal;

static void start_next (HecSideLoader *self);

static void
request_free (gpointer data)
{
  Request *self = data;

  g_free (self->path);
  g_clear_pointer (&self->answers, hec_answers_unref);
  g_free (self);
}

static HecSide *
measure_open_log (const Request *request, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecSide) side = hec_side_new (request->path);

  if (!hec_side_add (side, request->answers, (HecRange){ 0, HEC_TIME_MAX }, monitor, error) ||
      !hec_side_open_typical (side, monitor, error))
    return NULL;
  return g_steal_pointer (&side);
}

static void
load (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  HecMonitor monitor = { cancellable };
  GError *error = NULL;
  HecSide *side = request->answers != NULL ? measure_open_log (request, &monitor, &error)
                                           : hec_side_load (request->path, &monitor, &error);

  if (side != NULL)
    g_task_return_pointer (task, side, (GDestroyNotify) hec_side_unref);
  else
    g_task_return_error (task, error);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  HecSideLoader *self = HEC_SIDE_LOADER (source);
  g_autoptr (GError) error = NULL;
  HecSide *side = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  request_free (g_queue_pop_head (&self->requests));
  if (side != NULL)
    g_ptr_array_add (self->sides, side);
  else
    g_signal_emit (self, failed_signal, 0, error->message);
  start_next (self);
}

static void
start_next (HecSideLoader *self)
{
  if (hec_side_loader_is_busy (self))
    {
      g_autoptr (GTask) task = g_task_new (self, self->cancellable, on_loaded, NULL);

      g_task_set_task_data (task, g_queue_peek_head (&self->requests), NULL);
      g_task_run_in_thread (task, load);
    }
  g_signal_emit (self, changed_signal, 0);
}

static void
enqueue (HecSideLoader *self, const char *path, HecAnswers *answers)
{
  Request request = { g_strdup (path), answers != NULL ? hec_answers_ref (answers) : NULL };

  g_queue_push_tail (&self->requests, g_memdup2 (&request, sizeof request));
  if (self->requests.length == 1)
    start_next (self);
}

void
hec_side_loader_add_path (HecSideLoader *self, const char *path)
{
  enqueue (self, path, NULL);
}

/* A log that its own window may yet extend cannot be shared, so its file is read again. */
void
hec_side_loader_add_open_log (HecSideLoader *self, HecAnswers *answers)
{
  const HecLog *log = hec_answers_get_log (answers);
  HecSourceState state = hec_log_check_source (log);

  if (state == HEC_SOURCE_REPLACED || state == HEC_SOURCE_DELETED || !hec_log_can_grow (log))
    enqueue (self, log->path, answers);
  else if (g_file_test (log->path, G_FILE_TEST_IS_REGULAR))
    enqueue (self, log->path, NULL);
  else
    g_signal_emit (self, failed_signal, 0,
                   _ ("A log from a pipe or a socket can be compared once it has ended."));
}

HecSideLoader *
hec_side_loader_new (void)
{
  return g_object_new (HEC_TYPE_SIDE_LOADER, NULL);
}

void
hec_side_loader_cancel (HecSideLoader *self)
{
  g_cancellable_cancel (self->cancellable);
}

gboolean
hec_side_loader_is_busy (HecSideLoader *self)
{
  return self->requests.length > 0;
}

GPtrArray *
hec_side_loader_get_sides (HecSideLoader *self)
{
  return self->sides;
}

static void
hec_side_loader_finalize (GObject *object)
{
  HecSideLoader *self = HEC_SIDE_LOADER (object);

  g_queue_clear_full (&self->requests, request_free);
  g_ptr_array_unref (self->sides);
  g_object_unref (self->cancellable);

  G_OBJECT_CLASS (hec_side_loader_parent_class)->finalize (object);
}

static void
hec_side_loader_class_init (HecSideLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_side_loader_finalize;
  changed_signal = g_signal_new ("changed", HEC_TYPE_SIDE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", HEC_TYPE_SIDE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
hec_side_loader_init (HecSideLoader *self)
{
  self->sides = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_side_unref);
  self->cancellable = g_cancellable_new ();
}
