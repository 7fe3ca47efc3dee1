/* Tells ThreadSanitizer how GLib orders threads. Only -Db_sanitize=thread links this file.
 *
 * GLib's locks use futexes directly, and the system's GLib is not instrumented, so the sanitizer
 * would take all that they guard for a race. Each function here hides GLib's own, calls it, and
 * declares the order that it guarantees: what a thread did before it released an address comes
 * before what another does after it acquires that address. */
#include <dlfcn.h>
#include <gio/gio.h>

void __tsan_acquire (void *address);
void __tsan_release (void *address);

/* GLib's own function. This file is not instrumented, and racing threads find the same one. */
#define REAL(name)                                                                                 \
  ({                                                                                               \
    static __typeof__ (name) *real;                                                                \
    real != NULL ? real : (real = dlsym (RTLD_NEXT, #name));                                       \
  })

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

gboolean
g_mutex_trylock (GMutex *mutex)
{
  gboolean locked = REAL (g_mutex_trylock) (mutex);

  if (locked)
    __tsan_acquire (mutex);
  return locked;
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  __tsan_release (mutex);
  gboolean signalled = REAL (g_cond_wait_until) (cond, mutex, end_time);
  __tsan_acquire (mutex);
  return signalled;
}

static gpointer
acquired (gpointer item)
{
  if (item != NULL)
    __tsan_acquire (item);
  return item;
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer item)
{
  __tsan_release (item);
  REAL (g_async_queue_push) (queue, item);
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  return acquired (REAL (g_async_queue_pop) (queue));
}

gpointer
g_async_queue_try_pop (GAsyncQueue *queue)
{
  return acquired (REAL (g_async_queue_try_pop) (queue));
}

gpointer
g_async_queue_timeout_pop (GAsyncQueue *queue, guint64 timeout)
{
  return acquired (REAL (g_async_queue_timeout_pop) (queue, timeout));
}

/* GLib's macros load the location with an atomic of their own, which the sanitizer sees. */
#undef g_once_init_enter
#undef g_once_init_leave

gboolean
g_once_init_enter (volatile void *location)
{
  gboolean is_first = REAL (g_once_init_enter) (location);

  __tsan_acquire ((void *) location);
  return is_first;
}

void
g_once_init_leave (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  REAL (g_once_init_leave) (location, result);
}

/* Whoever drops the last reference comes after all who dropped one. */
static _Thread_local GDestroyNotify pending_clear;

static void
acquire_and_clear (gpointer box)
{
  __tsan_acquire (box);
  pending_clear (box);
}

void
g_atomic_rc_box_release_full (gpointer box, GDestroyNotify clear)
{
  pending_clear = clear;
  __tsan_release (box);
  REAL (g_atomic_rc_box_release_full) (box, clear != NULL ? acquire_and_clear : NULL);
}

/* A callback and its data, kept while a function of this file stands in for them. */
typedef struct
{
  GCallback func;
  gpointer data;
} Closure;

static Closure *
closure_new (GCallback func, gpointer data)
{
  return g_memdup2 (&(Closure){ func, data }, sizeof (Closure));
}

static void
run_pooled (gpointer item, gpointer data)
{
  const Closure *closure = data;

  ((GFunc) closure->func) (acquired (item), closure->data);
}

/* The pools last as long as the program, and so do their closures. GTask's is among them. */
GThreadPool *
g_thread_pool_new (GFunc func, gpointer data, gint max_threads, gboolean exclusive, GError **error)
{
  return REAL (g_thread_pool_new) (run_pooled, closure_new (G_CALLBACK (func), data), max_threads,
                                   exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer item, GError **error)
{
  __tsan_release (item);
  return REAL (g_thread_pool_push) (pool, item, error);
}

/* A task's callback comes after its thread's function has returned. */
static void
run_task (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  ((GTaskThreadFunc) g_object_get_data (G_OBJECT (task), "tsan-func")) (task, source, data,
                                                                        cancellable);
  __tsan_release (task);
}

void
g_task_run_in_thread (GTask *task, GTaskThreadFunc func)
{
  g_object_set_data (G_OBJECT (task), "tsan-func", func);
  REAL (g_task_run_in_thread) (task, run_task);
}

static void
finish_task (GObject *source, GAsyncResult *task, gpointer data)
{
  g_autofree Closure *closure = data;

  ((GAsyncReadyCallback) closure->func) (source, acquired (task), closure->data);
}

GTask *
g_task_new (gpointer source, GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  if (callback == NULL)
    return REAL (g_task_new) (source, cancellable, NULL, NULL);
  return REAL (g_task_new) (source, cancellable, finish_task,
                            closure_new (G_CALLBACK (callback), data));
}
