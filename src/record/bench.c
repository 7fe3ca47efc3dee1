#include "config.h"

#include "record/bench.h"

#include "compare/longest-pause.h"
#include "load/load.h"
#include "output/units.h"
#include "record/recording.h"
#include "record/scratch.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define TICK_INTERVAL (100 * HEC_MS)

/* Every version of the runtime prints this one, in mebibytes. */
#define SIZE_KEY "(\"peak_megabytes_allocated\", \""

struct HecBench
{
  HecBenchOptions options;
  HecScratch *scratch;
  char *log_path;
  char *statistics_path;
};

HecBench *
hec_bench_new (const HecBenchOptions *options, GError **error)
{
  HecScratch *scratch = hec_scratch_new (error);

  if (scratch == NULL)
    return NULL;

  HecBench *self = g_new (HecBench, 1);

  *self = (HecBench){ *options, scratch, hec_scratch_path (scratch, "run.eventlog"),
                      hec_scratch_path (scratch, "run.stats") };
  return self;
}

void
hec_bench_free (HecBench *self)
{
  hec_scratch_free (self->scratch);
  g_free (self->log_path);
  g_free (self->statistics_path);
  g_free (self);
}

static gboolean
explain_failure (const HecChild *child, GError **error)
{
  g_autofree char *end = hec_child_describe_end (child);

  g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED, _ ("it ended with %s"), end);
  return FALSE;
}

static gboolean
await (HecBench *self, HecChild *child, HecTime limit, GError **error)
{
  gint64 start = g_get_monotonic_time ();

  for (HecTime left = limit; !hec_child_wait (child, MIN (left, TICK_INTERVAL));)
    {
      self->options.tick (self->options.user_data);
      if (!hec_monitor_report (self->options.monitor, 0, 1, error))
        return FALSE;

      left = limit - (g_get_monotonic_time () - start) * HEC_US;
      if (left <= 0)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT, _ ("it was stopped after %s"),
                       hec_format_duration (limit).text);
          return FALSE;
        }
    }

  self->options.tick (self->options.user_data);
  return hec_monitor_report (self->options.monitor, 0, 1, error) &&
         (hec_child_get_status (child) == 0 || explain_failure (child, error));
}

static HecChildOptions
get_child_options (const HecBench *self)
{
  return (HecChildOptions){ NULL, self->options.input, HEC_CHILD_OUTPUT_KEEP_ERRORS, TRUE };
}

static HecLog *
run_logged (
    HecBench *self, const char *const *flags, HecTime limit, HecTime *elapsed, GError **error)
{
  const HecRecordOptions options = { .flags = flags, .child = get_child_options (self) };

  g_unlink (self->log_path);

  g_autoptr (HecRecording) recording =
      hec_recording_start (self->options.program, self->log_path, &options, error);

  if (recording == NULL || !await (self, hec_recording_get_child (recording), limit, error) ||
      !hec_recording_finish (recording, error))
    return NULL;

  *elapsed = hec_child_get_elapsed (hec_recording_get_child (recording));
  return hec_log_load (self->log_path, self->options.monitor, error);
}

static GStrv
append_flags (const char *const *flags, const char *const *more)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_addv (builder, (const char **) flags);
  g_strv_builder_addv (builder, (const char **) more);
  return g_strv_builder_end (builder);
}

HecLog *
hec_bench_record (HecBench *self, const char *const *flags, HecTime limit, GError **error)
{
  g_auto (GStrv) all = append_flags (flags, (const char *[]){ "-l", NULL });
  HecTime elapsed;

  return run_logged (self, (const char *const *) all, limit, &elapsed, error);
}

static gint64
read_max_size (const HecBench *self)
{
  g_autofree char *text = NULL;
  const char *found = NULL;

  if (g_file_get_contents (self->statistics_path, &text, NULL, NULL))
    found = strstr (text, SIZE_KEY);
  g_unlink (self->statistics_path);
  if (found == NULL)
    return HEC_NONE;
  return (gint64) MIN (g_ascii_strtoull (found + strlen (SIZE_KEY), NULL, 10), G_MAXUINT32) << 20;
}

static gboolean
measure_pause (
    HecBench *self, const char *const *flags, HecTime limit, HecMeasurement *result, GError **error)
{
  g_auto (GStrv) all = append_flags (flags, (const char *[]){ "-l-ag", NULL });
  g_autoptr (HecLog) log =
      run_logged (self, (const char *const *) all, limit, &result->elapsed, error);

  if (log != NULL)
    result->value = hec_range_length (hec_find_longest_pause (log, log->range));
  return log != NULL;
}

static gboolean
measure_time (
    HecBench *self, const char *const *flags, HecTime limit, HecMeasurement *result, GError **error)
{
  HecChildOptions options = get_child_options (self);
  g_autoptr (HecChild) child = hec_program_start (self->options.program, flags, &options, error);

  if (child == NULL || !await (self, child, limit, error))
    return FALSE;
  result->value = result->elapsed = hec_child_get_elapsed (child);
  return TRUE;
}

gboolean
hec_bench_measure (HecBench *self,
                   const char *const *flags,
                   HecTime limit,
                   gboolean wants_size,
                   HecMeasurement *measurement,
                   GError **error)
{
  HecGoal goal = self->options.goal;
  g_autofree char *to_file = g_strconcat ("-t", self->statistics_path, NULL);
  const char *statistics[] = { wants_size || goal == HEC_GOAL_MEMORY ? to_file : NULL,
                               "--machine-readable", NULL };
  g_auto (GStrv) all = append_flags (flags, statistics);
  gboolean succeeded = (goal == HEC_GOAL_PAUSE ? measure_pause : measure_time) (
      self, (const char *const *) all, limit, measurement, error);

  measurement->max_size = read_max_size (self);
  if (!succeeded || goal != HEC_GOAL_MEMORY)
    return succeeded;

  measurement->value = measurement->max_size;
  if (measurement->value == HEC_NONE)
    g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FAILED,
                         _ ("its runtime did not say how much memory it used"));
  return measurement->value != HEC_NONE;
}
