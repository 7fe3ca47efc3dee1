/* For app/tabs/runtime-tabs.c alone, until it reads the list in reports/report.h. */
#pragma once

#include "analysis/runtimes/tables.h"

#include <string.h>

typedef struct
{
  const char *name;
  const char *title;
  const HecRuntimeTable *table;
} HecReport;

static inline const HecReport *
hec_report_find (const char *name)
{
  static const HecReport reports[] = {
    { "counters", "Counters", &hec_counters_table },
    { "engines", "Engines", &hec_engines_table },
    { "futures", "Futures", &hec_futures_table },
    { "machines", "Machines", &hec_machines_table },
    { "processes", "Processes", &hec_processes_table },
    { "messages", "Messages", &hec_messages_table },
  };
  const HecReport *report = reports;

  while (strcmp (report->name, name) != 0)
    report++;
  return report;
}

#define hec_report_applies(report, log) hec_runtime_table_applies ((report)->table, log)
#define hec_report_table_new(report, ...) hec_runtime_table_fill ((report)->table, __VA_ARGS__)
