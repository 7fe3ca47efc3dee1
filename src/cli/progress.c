#include "config.h"

#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#define FIRST_DELAY (400 * G_TIME_SPAN_MILLISECOND)
#define INTERVAL (100 * G_TIME_SPAN_MILLISECOND)
#define WIPE_LINE "\r\033[K"

struct HecProgress
{
  HecMonitor monitor;
  const char *activity;
  GThread *thread;   /* nullable */
  GAsyncQueue *stop; /* Anything pushed here ends the thread. */
};

static gpointer
show_progress (gpointer data)
{
  HecProgress *self = data;

  if (g_async_queue_timeout_pop (self->stop, FIRST_DELAY) != NULL)
    return NULL;

  do
    fprintf (stderr, WIPE_LINE "%s %.0f%%", self->activity,
             100 * hec_monitor_get_fraction (&self->monitor));
  while (g_async_queue_timeout_pop (self->stop, INTERVAL) == NULL);
  fputs (WIPE_LINE, stderr);
  return NULL;
}

HecProgress *
hec_progress_start (const char *activity)
{
  HecProgress *self = g_new0 (HecProgress, 1);

  self->activity = activity;
  self->stop = g_async_queue_new ();
  if (isatty (STDERR_FILENO) && g_strcmp0 (g_getenv ("TERM"), "dumb") != 0)
    self->thread = g_thread_new ("progress", show_progress, self);
  return self;
}

HecMonitor *
hec_progress_get_monitor (HecProgress *self)
{
  return &self->monitor;
}

void
hec_progress_stop (HecProgress *self)
{
  g_async_queue_push (self->stop, self);
  if (self->thread != NULL)
    g_thread_join (self->thread);
  g_async_queue_unref (self->stop);
  g_free (self);
}
