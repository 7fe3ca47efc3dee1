/* What an event costs beside a bare clock_gettime(), and how two threads scale. Not a test. */
#include "writer/hecscope-writer.h"

#include <fcntl.h>
#include <glib.h>
#include <time.h>
#ifdef HAVE_SYSPROF
#include <sysprof-capture.h>
#endif

#define N_EVENTS 2000000
#define N_ROUNDS 21

static uint64_t
now_ns (void)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return (uint64_t) now.tv_sec * 1000000000 + (uint64_t) now.tv_nsec;
}

static void *
read_clocks (void *data)
{
  struct timespec now;
  for (unsigned i = 0; i < N_EVENTS; i++)
    clock_gettime (CLOCK_MONOTONIC, &now);
  return NULL;
}

static void *
write_events (void *writer)
{
  HecscopeCap *cap = hecscope_writer_add_cap (writer);
  for (uint32_t i = 0; i < N_EVENTS / 2; i++)
    {
      hecscope_thread_run (cap, i);
      hecscope_thread_stop (cap, i, HECSCOPE_STOP_YIELDING);
    }
  return NULL;
}

static void *
write_messages (void *writer)
{
  HecscopeCap *cap = hecscope_writer_add_cap (writer);
  for (uint32_t i = 0; i < N_EVENTS; i++)
    hecscope_message (cap, "cache miss");
  return NULL;
}

#ifdef HAVE_SYSPROF
static void *
write_sysprof_marks (void *data)
{
  SysprofCaptureWriter *writer =
      sysprof_capture_writer_new_from_fd (open ("/dev/null", O_WRONLY | O_CLOEXEC), 0x80000);
  for (unsigned i = 0; i < N_EVENTS; i++)
    sysprof_capture_writer_add_mark (writer, (int64_t) now_ns (), 0, 1, 0, "", "", "cache miss");
  sysprof_capture_writer_unref (writer);
  return NULL;
}
#endif

/* Each is compared with the row numbered `baseline`. Two threads that only read the clock show
 * how well the machine itself scales. */
static const struct
{
  const char *name;
  GThreadFunc func;
  unsigned n_threads;
  unsigned baseline;
} cases[] = {
  { "clock_gettime", read_clocks, 1, 0 },
  { "thread event", write_events, 1, 0 },
  { "message", write_messages, 1, 0 },
#ifdef HAVE_SYSPROF
  { "libsysprof-capture mark", write_sysprof_marks, 1, 0 },
#endif
  { "clock_gettime, two threads", read_clocks, 2, 0 },
  { "thread event, two threads", write_events, 2, 1 },
};

/* Returns nanoseconds an event. */
static double
measure (GThreadFunc func, unsigned n_threads)
{
  HecscopeWriter *writer = hecscope_writer_open ("/dev/null");
  GThread *threads[2];

  uint64_t start = now_ns ();
  for (unsigned i = 0; i < n_threads; i++)
    threads[i] = g_thread_new ("bench", func, writer);
  for (unsigned i = 0; i < n_threads; i++)
    g_thread_join (threads[i]);
  uint64_t elapsed = now_ns () - start;

  g_assert (writer != NULL);
  hecscope_writer_close (writer);
  return (double) elapsed / N_EVENTS / n_threads;
}

int
main (void)
{
  /* Other work on the machine only ever adds time, so the best of many short rounds is kept. */
  double best[G_N_ELEMENTS (cases)];
  for (unsigned round = 0; round < N_ROUNDS; round++)
    for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
      {
        double cost = measure (cases[i].func, cases[i].n_threads);
        best[i] = round == 0 ? cost : MIN (best[i], cost);
      }

  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      double ratio = best[i] / best[cases[i].baseline];
      if (cases[i].n_threads == 1)
        g_print ("%-28s %6.1f ns  %.2f times clock_gettime\n", cases[i].name, best[i], ratio);
      else
        g_print ("%-28s %6.1f ns  %.2f times as many as one\n", cases[i].name, best[i], 1 / ratio);
    }
  return 0;
}
