/* This program is linked without the library, so it builds only if every call is compiled out. */
#define HECSCOPE_DISABLE
#include "writer/every-event.h"

#include <glib.h>

static void
test_disabled (void)
{
  HecscopeWriter *log = hecscope_writer_open ("/dev/null");

  g_assert_null (log);
  record_every_event (log);
  g_assert_cmpint (hecscope_writer_close (log), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/writer/disabled", test_disabled);
  return g_test_run ();
}
