/* The tables that only some runtimes' logs have. */
#pragma once

#include "analysis/runtimes/annotations.h"
#include "table/table.h"

typedef struct HecRuntimeModule HecRuntimeModule;
typedef struct HecReportRows HecReportRows;

/* The strings are untranslated. */
typedef struct
{
  const char *name; /* That of its command. */
  const char *title;
  const char *absence; /* What to say of a log to which it does not apply. */

  /*< private >*/
  const HecRuntimeModule *module;
  const HecColumn *columns;
  guint n_columns;
  gint worst_column;
  void (*fill) (gconstpointer state, HecRange range, HecReportRows *rows);
} HecReport;

/* Returns: the reports, up to a %NULL */
const HecReport *const *hec_reports (void);

/* Returns: (nullable) */
const HecReport *hec_report_find (const char *name);
gboolean hec_report_applies (const HecReport *self, const HecLog *log);

/* Times are clipped to @range, and things are counted where they start.
 * Returns: (transfer full): a table, with no rows if the report does not apply */
HecTable *hec_report_table_new (const HecReport *self, HecAnnotations *annotations, HecRange range);
