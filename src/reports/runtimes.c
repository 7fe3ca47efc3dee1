/* The tables that only some runtimes' logs have. */
#include "config.h"

#include "analysis/runtimes/tables.h"
#include "answers/profiles.h"
#include "reports/report.h"

#include <glib/gi18n-lib.h>

static gboolean
run (const HecRuntimeTable *table, const HecRequest *request, HecResult *result, GError **error)
{
  HecAnnotations *annotations = hec_request_get_answer (request, &hec_annotations_answer, error);

  if (annotations == NULL)
    return FALSE;

  result->table = hec_runtime_table_fill (table, annotations, request->range);
  return TRUE;
}

/* Defines the report that shows the HecRuntimeTable hec_ID_table. */
#define DEFINE_REPORT(id, ...)                                                                     \
  static gboolean id##_applies (const HecLog *log)                                                 \
  {                                                                                                \
    return hec_runtime_table_applies (&hec_##id##_table, log);                                     \
  }                                                                                                \
  static gboolean id##_run (const HecRequest *request, HecResult *result, GError **error)          \
  {                                                                                                \
    return run (&hec_##id##_table, request, result, error);                                        \
  }                                                                                                \
  const HecReport hec_report_##id = { .name = #id,                                                 \
                                      .example = "--json program.eventlog",                        \
                                      .activity = N_ ("Reading the runtime’s events"),             \
                                      .applies = id##_applies,                                     \
                                      .run = id##_run,                                             \
                                      __VA_ARGS__ }

DEFINE_REPORT (counters,
               .title = N_ ("Counters"),
               .summary = N_ ("Total the perf counters and tracepoints on each capability"),
               .absence = N_ ("The log has no perf counters or tracepoints"));

DEFINE_REPORT (engines,
               .title = N_ ("Engines"),
               .summary = N_ ("Mercury: say how each engine spent its time, and count its sparks"),
               .absence = N_ ("The log has no Mercury engines"));

DEFINE_REPORT (futures,
               .title = N_ ("Futures"),
               .summary = N_ ("Mercury: list the futures by name, longest waited for first"),
               .absence = N_ ("The log has no Mercury futures"));

DEFINE_REPORT (machines,
               .title = N_ ("Machines"),
               .summary = N_ ("Eden: list the machines, and the time each spent receiving"),
               .absence = N_ ("The log has no Eden machines"));

DEFINE_REPORT (processes,
               .title = N_ ("Processes"),
               .summary = N_ ("Eden: list the processes, busiest first"),
               .absence = N_ ("The log has no Eden processes"));

DEFINE_REPORT (messages,
               .title = N_ ("Messages"),
               .summary = N_ ("Eden: count the messages on each route, and time their transit"),
               .absence = N_ ("The log has no Eden messages"));
