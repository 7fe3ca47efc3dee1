#include "writer/generator.h"
#include "writer/support.h"

#include <string.h>

/* Generates a log, and checks its totals against the events, and the events with ghc-events. */
static ParsedLog *
generate (GeneratorOptions options)
{
  g_autofree char *path = scratch_path ("generated.eventlog");
  GeneratorTotals totals;
  g_assert_cmpint (generator_write (path, &options, &totals), ==, 0);

  ParsedLog *log = parse_file (path);
  uint64_t running = 0;
  for (unsigned i = 0; i < log->events->len; i++)
    {
      const ParsedEvent *event = &g_array_index (log->events, ParsedEvent, i);
      running += event->type == 2 ? event->time : event->type == 1 ? -event->time : 0;
      g_assert_cmpuint (event->time, <=, totals.end_ns);
    }
  g_assert_cmpuint (totals.running_ns, ==, running);
  g_assert_cmpuint (totals.events, ==, log->events->len);
  g_assert_cmpuint (totals.threads, ==, count_events (log, 0));
  g_assert_cmpuint (totals.collections, ==, count_events (log, 53));
  g_assert_cmpuint (totals.sparks_created, ==, count_events (log, 35));
  g_assert_cmpuint (totals.sparks_converted, ==, count_events (log, 38) + count_events (log, 39));
  if (have_ghc_events ())
    assert_valid (path, totals.events);
  return log;
}

static void
test_size (void)
{
  g_autoptr (ParsedLog) log = generate ((GeneratorOptions){ .size = 400000, .n_caps = 3 });
  g_assert_cmpfloat_with_epsilon (log->bytes->len, 400000, 40000);
  g_assert_cmpuint (count_events (log, 39), >, 0);
}

static void
test_many_caps (void)
{
  g_autoptr (ParsedLog) log = generate ((GeneratorOptions){ .size = 400000, .n_caps = 300 });
  g_assert_cmpuint (count_events (log, 45), ==, 300);
}

static void
test_one_busy (void)
{
  g_autoptr (ParsedLog) log =
      generate ((GeneratorOptions){ .one_busy = true, .n_collections = 500 });
  g_assert_cmpuint (count_events (log, 45), ==, 4);
  g_assert_cmpuint (count_events (log, 53), ==, 500);
  g_assert_cmpuint (nth_event (log, 1, count_events (log, 1) - 1)->cap, ==, 0);
}

static void
test_heap_profile (void)
{
  g_autoptr (ParsedLog) log =
      generate ((GeneratorOptions){ .size = 50000, .n_bands = 30, .n_censuses = 17 });
  g_assert_cmpuint (count_events (log, 162), ==, 17);
  g_assert_cmpuint (count_events (log, 164), ==, 30 * 17);
}

static void
test_seed (void)
{
  g_autoptr (ParsedLog) a = generate ((GeneratorOptions){ .seed = 1, .size = 20000 });
  g_autoptr (ParsedLog) b = generate ((GeneratorOptions){ .seed = 1, .size = 20000 });
  g_autoptr (ParsedLog) c = generate ((GeneratorOptions){ .seed = 2, .size = 20000 });
  g_assert_cmpmem (a->bytes->data, a->bytes->len, b->bytes->data, b->bytes->len);
  g_assert_cmpint (memcmp (a->bytes->data, c->bytes->data, MIN (a->bytes->len, c->bytes->len)), !=,
                   0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/generator/size", test_size);
  g_test_add_func ("/generator/many-caps", test_many_caps);
  g_test_add_func ("/generator/one-busy", test_one_busy);
  g_test_add_func ("/generator/heap-profile", test_heap_profile);
  g_test_add_func ("/generator/seed", test_seed);
  return g_test_run ();
}
