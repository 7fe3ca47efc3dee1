/* The demos, run as a user would and judged by ghc-events. */
#include "writer/support.h"

#include <string.h>

#define DEMO(status, ...)                                                                          \
  run_program ((const char *[]){ g_getenv ("HECSCOPE_DEMO"), __VA_ARGS__, NULL }, status)

static void
check_sparks (const ParsedLog *log)
{
  static const char answer[] = "14 queens: 365596 solutions";
  const ParsedEvent *last = nth_event (log, 19, count_events (log, 19) - 1);

  g_assert_cmpmem (last->payload, last->size, answer, strlen (answer));
  g_assert_cmpuint (count_events (log, 39), >, 0);
}

static void
check_collector (const ParsedLog *log)
{
  g_assert_cmpuint (count_events (log, 53), >, 100);
  g_assert_cmpuint (count_events (log, 12), ==, count_events (log, 53));
  g_assert_cmpuint (count_events (log, 9), ==, count_events (log, 53) * count_events (log, 45));
  g_assert_cmpuint (count_events (log, 10), ==, count_events (log, 9));
}

static void
check_server (const ParsedLog *log)
{
  g_assert_cmpuint (count_events (log, 44), ==, count_events (log, 0));
  g_assert_cmpuint (count_events (log, 19), ==, 7 * count_events (log, 4));
}

typedef struct
{
  const char *name;
  void (*check) (const ParsedLog *log);
} Demo;

static const Demo demos[] = { { "sparks", check_sparks },
                              { "collector", check_collector },
                              { "server", check_server } };

static void
test_demo (const void *data)
{
  const Demo *demo = data;
  g_autofree char *path = scratch_path ("demo.eventlog");
  g_autofree char *report = DEMO (0, demo->name, "-o", path, "--workers", "3");
  g_autoptr (ParsedLog) log = parse_file (path);

  g_assert_true (log->complete);
  g_assert_cmpuint (g_ascii_strtoull (report, NULL, 10), ==, log->events->len);
  demo->check (log);
  if (have_ghc_events ())
    assert_valid (path, log->events->len);
}

static void
test_command_line (void)
{
  g_autofree char *list = DEMO (0, "--list");
  g_auto (GStrv) lines = g_strsplit (g_strchomp (list), "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, G_N_ELEMENTS (demos));
  for (size_t i = 0; i < G_N_ELEMENTS (demos); i++)
    g_assert_true (g_str_has_prefix (lines[i], demos[i].name));

  g_free (DEMO (2, "nonesuch", "-o", "/dev/null"));
  g_free (DEMO (2, "server"));
  g_free (DEMO (2, "server", "-o", "/dev/null", "--workers", "0"));
  g_free (DEMO (1, "server", "-o", "/dev/full"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (demos); i++)
    {
      g_autofree char *name = g_strconcat ("/demos/", demos[i].name, NULL);
      g_test_add_data_func (name, &demos[i], test_demo);
    }
  g_test_add_func ("/demos/command-line", test_command_line);
  return g_test_run ();
}
