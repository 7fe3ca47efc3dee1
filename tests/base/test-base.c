/* The plumbing of base/, on whichever system's paths this build takes. */
#include "config.h"

#include "base/natural-order.h"
#include "base/os.h"
#include "base/parallel.h"

static void
test_natural_order (void)
{
  /* The last number is too long for any integer type. */
  static const char *const ascending[] = {
    "",    "1",    "2",   "10",   "w",    "w-",
    "w-0", "w-09", "w-9", "w-9a", "w-10", "w-99999999999999999999999",
    "wa",  "é",
  };

  for (int i = 0; i < (int) G_N_ELEMENTS (ascending); i++)
    for (int j = 0; j < (int) G_N_ELEMENTS (ascending); j++)
      {
        int order = hec_compare_naturally (ascending[i], ascending[j]);

        g_assert_cmpint (CLAMP (order, -1, 1), ==, CLAMP (i - j, -1, 1));
      }
}

static void
test_program_path (void)
{
  g_autofree char *path = hec_get_program_path ();

  g_assert_true (g_path_is_absolute (path));
  g_assert_true (g_str_has_suffix (path, "/tests/base/test-base"));
}

#define N_JOBS 40

static void
count_job (guint job, gpointer counts)
{
  ((guint *) counts)[job]++;
}

static void
start_more_jobs (guint job, gpointer counts)
{
  hec_parallel_for (N_JOBS, count_job, (guint *) counts + job * N_JOBS);
}

/* A job that waits for jobs of its own must not wait for a free thread. */
static void
test_nested_jobs (void)
{
  guint counts[N_JOBS * N_JOBS] = { 0 };

  hec_parallel_for (0, count_job, NULL);
  hec_parallel_for (N_JOBS, start_more_jobs, counts);
  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    g_assert_cmpuint (counts[i], ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/base/natural-order", test_natural_order);
  g_test_add_func ("/base/program-path", test_program_path);
  g_test_add_func ("/base/nested-jobs", test_nested_jobs);
  return g_test_run ();
}
