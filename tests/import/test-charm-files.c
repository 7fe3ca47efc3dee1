/* Finding the files of a trace, and doing without some. */
#include "config.h"

#include "analysis/summary/summary.h"
#include "import/import.h"
#include "import/support.h"
#include "load/load.h"
#include "output/output-file.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define SMALL_LOG "PROJECTIONS-RECORD\n6 10\n2 0 5 20\n3 0 5 30\n7 40\n"

static HecCapabilitySummary
summarise (const HecLog *log, guint pe)
{
  g_autoptr (HecSummary) summary = hec_summary_new (log, log->range);
  return g_array_index (summary->capabilities, HecCapabilitySummary, pe);
}

static void
test_any_file (gconstpointer name)
{
  g_autofree char *folder = sample_path (name);
  g_autoptr (HecLog) whole = test_load (folder);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const char *const *inputs = hec_log_inputs (whole);

  g_assert_cmpuint (g_strv_length ((char **) inputs), >, 5);
  for (guint i = 1; inputs[i] != NULL; i++)
    {
      g_autoptr (HecLog) log = test_load (inputs[i]);

      g_assert_cmpuint (log->n_events, ==, whole->n_events);
      g_assert_cmpuint (log->problems->len, ==, 0);
      g_assert_cmpint (hec_import_is_new_trace (seen, inputs[i]), ==, i == 1);
    }
}

static void
test_no_output_over_an_input (void)
{
  g_autofree char *sibling = test_temp_path ("ring.2.log");
  g_autoptr (GError) error = NULL;

  copy_sample ("projections-v11-ring");
  g_autoptr (HecLog) log = load_file ("ring.sts");
  g_autoptr (HecOutputFile) file = hec_output_file_open (sibling, hec_log_inputs (log), &error);
  g_assert_null (file);
  g_assert_nonnull (error);
}

static void
test_missing_pe (void)
{
  copy_sample ("projections-v11-ring");
  remove_file ("ring.3.log");

  g_autoptr (HecLog) log = load_file ("ring.0.log");
  assert_problem (log, HEC_PROBLEM_MISSING_FILE, "ring.3.log");
  g_assert_cmpint (summarise (log, 2).running, ==, 29217000);
  g_assert_cmpint (summarise (log, 3).running, ==, HEC_NONE);
  g_assert_cmpint (summarise (log, 3).idle, ==, HEC_NONE);
}

static void
test_missing_sts (void)
{
  copy_sample ("projections-v11-ring");
  remove_file ("ring.sts");

  g_autoptr (HecLog) log = load_file ("");
  assert_problem (log, HEC_PROBLEM_MISSING_FILE, "ring.sts");
  g_assert_cmpint (summarise (log, 3).running, ==, 30390000);
  g_assert_null (hec_log_thread_label (log, 153));
}

static void
test_missing_language (void)
{
  copy_sample ("projector-ring");
  remove_file ("ring.1.machine.log");
  remove_file ("ring.2.charm.log");

  g_autoptr (HecLog) log = load_file ("ring.ptc");
  g_assert_cmpuint (log->problems->len, ==, 2);
  g_assert_cmpint (summarise (log, 1).running, ==, 12916000);
  g_assert_cmpint (summarise (log, 1).idle, ==, HEC_NONE);
  g_assert_cmpint (summarise (log, 2).running, ==, HEC_NONE);
  g_assert_cmpint (summarise (log, 2).idle, ==, 35238000);
  g_assert_cmpint (time_in (log, 1, HEC_STATE_OVERHEAD) + time_in (log, 2, HEC_STATE_OVERHEAD), ==,
                   0);
}

static void
test_left_from_another_run (void)
{
  put_text ("a.sts", "PROCESSORS 1\nEND\n");
  put_text ("a.0.log", SMALL_LOG);
  put_text ("a.1.log", SMALL_LOG);

  g_autoptr (HecLog) log = load_file ("a.0.log");
  assert_problem (log, HEC_PROBLEM_UNMATCHED, "a.1.log");
  g_assert_cmpuint (log->capabilities->len, ==, 1);
}

static void
test_renamed_log (void)
{
  put_text ("copy of trace.txt", SMALL_LOG);

  g_autoptr (HecLog) log = load_file ("copy of trace.txt");
  g_assert_cmpint (summarise (log, 0).running, ==, 10 * HEC_US);
}

static void
test_eventlog_named_as_log (void)
{
  g_autofree char *path = test_source_path ("data/gc-heavy.eventlog");
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  put_bytes ("a.0.log", bytes, size);
  put_text ("a.sts", "END\n");

  g_autoptr (HecLog) log = load_file ("a.0.log");
  g_assert_cmpuint (log->collections->len, >, 0);
}

static void
test_fifo_is_not_read (void)
{
  g_autofree char *fifo = test_temp_path ("a.1.log");

  put_text ("a.sts", "PROCESSORS 2\nEND\n");
  put_text ("a.0.log", SMALL_LOG);
  g_assert_cmpint (mkfifo (fifo, 0600), ==, 0);

  g_autoptr (HecLog) log = load_file ("");
  assert_problem (log, HEC_PROBLEM_MISSING_FILE, "a.1.log");
}

static void
test_refusals (void)
{
  put_text ("server.1.log", "Started\n");
  assert_refused ("", HEC_ERROR_NOT_EVENTLOG, "no Charm++ logs");
  assert_refused ("server.1.log", HEC_ERROR_NOT_EVENTLOG, "It is text");

  put_text ("a.sum.sts", "END\n");
  assert_refused ("a.sum.sts", HEC_ERROR_NOT_EVENTLOG, "-tracemode projections");
  put_text ("a.sts", "PROCESSORS 4000000000\nEND\n");
  assert_refused ("a.sts", HEC_ERROR_NOT_EVENTLOG, "a.0.log");
  put_text ("a.0.log", SMALL_LOG);
  assert_refused ("a.sts", HEC_ERROR_LIMIT, "8192");

  put_text ("b.4000000000.log", SMALL_LOG);
  assert_refused ("b.4000000000.log", HEC_ERROR_LIMIT, "8192");
  assert_refused ("", HEC_ERROR_NOT_EVENTLOG, "“a” and “b”");
}

static void
test_cancelled (void)
{
  g_autofree char *path = sample_path ("projector-ring");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (hec_log_load (path, &(HecMonitor){ cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_full_disk (void)
{
  g_autofree char *path = sample_path ("projections-v11-ring");
  g_autoptr (GError) error = NULL;
  struct rlimit usual;
  HecLog *log;

  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 20000, usual.rlim_max });
  log = hec_log_load (path, NULL, &error);
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_null (log);
  g_assert_nonnull (strstr (error->message, "temporary file"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/charm/files/any/plain", "projections-v11-ring", test_any_file);
  g_test_add_data_func ("/charm/files/any/subfolders", "projections-v11-subdirs", test_any_file);
  g_test_add_data_func ("/charm/files/any/projector", "projector-converse", test_any_file);
  g_test_add_func ("/charm/files/no-output-over-an-input", test_no_output_over_an_input);
  g_test_add_func ("/charm/files/missing-pe", test_missing_pe);
  g_test_add_func ("/charm/files/missing-sts", test_missing_sts);
  g_test_add_func ("/charm/files/missing-language", test_missing_language);
  g_test_add_func ("/charm/files/left-from-another-run", test_left_from_another_run);
  g_test_add_func ("/charm/files/renamed-log", test_renamed_log);
  g_test_add_func ("/charm/files/eventlog-named-as-log", test_eventlog_named_as_log);
  g_test_add_func ("/charm/files/fifo-is-not-read", test_fifo_is_not_read);
  g_test_add_func ("/charm/files/refusals", test_refusals);
  g_test_add_func ("/charm/files/cancelled", test_cancelled);
  g_test_add_func ("/charm/files/full-disk", test_full_disk);
  return g_test_run ();
}
