#include "config.h"

#include "analysis/profiles/heap-tables.h"
#include "answers/profiles.h"
#include "reports/report.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

enum
{
  COUNTERS,
  BY,
};

/* In the order of HecGrouping, from its second. */
static const HecReportChoice groupings[] = {
  { "closure-type", N_ ("Closure type") },
  { "module", N_ ("Module") },
  { "location", N_ ("Source location") },
  { NULL },
};

static gboolean
has_bands (const HecLog *log)
{
  return hec_log_records (log, HEC_CLASS_HEAP_PROFILE);
}

static gboolean
may_have_counters (const HecLog *log)
{
  return log->format == HEC_FORMAT_EVENTLOG;
}

static const HecReportOption options[] = {
  [COUNTERS] = { "counters", HEC_REPORT_OPTION_VIEW, N_ ("Counters"),
                 N_ ("List the heap's size, live data and allocation instead"),
                 .applies = may_have_counters },
  [BY] = { "by", HEC_REPORT_OPTION_TEXT, N_ ("Group by"),
           N_ ("Add up the bands by closure-type, module or location"), N_ ("WHAT"), groupings,
           has_bands },
};

static gboolean
applies (const HecLog *log)
{
  for (guint i = 0; i < log->processes->len; i++)
    if (!hec_series_is_empty (hec_log_process (log, i)->heap[HEC_HEAP_SIZE]))
      return TRUE;
  return hec_log_records (log, HEC_CLASS_HEAP_PROFILE);
}

/* The result's data is the HecHeapProfile whose bands are listed. */
static gboolean
list_bands (const HecRequest *request, HecResult *result, GError **error)
{
  HecHeapProfile *whole = hec_request_get_answer (request, &hec_heap_profile_answer, error);
  HecGrouping by = HEC_GROUP_NONE;

  if (whole == NULL)
    return FALSE;

  for (guint i = 0; request->values[BY].given && groupings[i].name != NULL; i++)
    if (g_str_equal (request->values[BY].text, groupings[i].name))
      by = i + 1;

  HecHeapProfile *profile = hec_heap_profile_group (whole, by);
  result->data = profile;
  result->free_data = (GDestroyNotify) hec_heap_profile_unref;
  result->table = hec_heap_bands_table_new (profile, request->range);
  result->caption = hec_heap_profile_describe (profile, request->range);
  hec_result_require (result, hec_request_get_log (request), HEC_CLASS_HEAP_PROFILE);
  if (whole->bands->len > 0 && !hec_heap_profile_can_group (whole, by))
    result->not_recorded = g_strdup (hec_grouping_explain_absence (by));

  /* Scripts get no caption, and it is there that a partial profile is said to be so. */
  if (request->audience == HEC_FOR_SCRIPTS &&
      (profile->n_incomplete > 0 || profile->filter != NULL || profile->has_mutator_times ||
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
