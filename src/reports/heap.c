#include "config.h"

#include "analysis/profiles/heap-tables.h"
#include "reports/profiles.h"
#include "reports/report.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

enum
{
  COUNTERS,
};

static const HecReportOption options[] = {
  [COUNTERS] = { "counters", HEC_REPORT_OPTION_VIEW, N_ ("Counters"),
                 N_ ("List the heap's size, live data and allocation instead") },
};

static gboolean
applies (const HecLog *log)
{
  for (guint i = 0; i < log->processes->len; i++)
    if (!hec_series_is_empty (hec_log_process (log, i)->heap[HEC_HEAP_SIZE]))
      return TRUE;
  return hec_log_records (log, HEC_CLASS_HEAP_PROFILE);
}

static gboolean
list_bands (const HecRequest *request, HecResult *result, GError **error)
{
  HecHeapProfile *profile = hec_request_get_answer (request, &hec_heap_profile_answer, error);

  if (profile == NULL)
    return FALSE;

  result->table = hec_heap_bands_table_new (profile, request->range);
  result->caption = hec_heap_profile_describe (profile, request->range);
  hec_result_require (result, hec_request_get_log (request), HEC_CLASS_HEAP_PROFILE);

  /* Scripts get no caption, and it is there that a partial profile is said to be so. */
  if (request->audience == HEC_FOR_SCRIPTS &&
      (profile->n_incomplete > 0 || profile->filter != NULL ||
       (profile->n_bare_addresses > 0 && !profile->has_info_tables)))
    g_ptr_array_add (result->warnings, g_strdup (result->caption));
  return TRUE;
}

static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  const HecLog *log = hec_request_get_log (request);

  if (!request->values[COUNTERS].given)
    return list_bands (request, result, error);

  result->table = hec_heap_counters_table_new (log, request->range);
  hec_result_require (result, log, HEC_CLASS_GC);
  if (request->audience == HEC_FOR_WINDOW && !hec_log_records (log, HEC_CLASS_HEAP_PROFILE))
    result->caption = hec_not_recorded_message (log, HEC_CLASS_HEAP_PROFILE);
  return TRUE;
}

const HecReport hec_report_heap = {
  .name = "heap",
  .title = N_ ("Heap"),
  .summary = N_ ("List the bands of the heap profile, largest first"),
  .example = "--top 10 program.eventlog",
  .flags = HEC_REPORT_NO_TAB,
  .options = options,
  .n_options = G_N_ELEMENTS (options),
  .usual_view = N_ ("Bands"),
  .applies = applies,
  .run = run,
};
