/* The tables that only some runtimes' logs have. */
#pragma once

#include "analysis/runtimes/annotations.h"
#include "table/rows.h"

typedef struct HecRuntimeModule HecRuntimeModule;

typedef struct HecRuntimeTable
{
  const HecRuntimeModule *module;
  const HecColumn *columns;
  guint n_columns;
  gint worst_column;

  /* @state is the module's. The cells' text must last as long as the annotations. */
  void (*fill) (gconstpointer state, HecRange range, HecRows *rows);

  const struct HecRuntimeTable *more; /* Nullable: another module's rows for the same columns. */
} HecRuntimeTable;

extern const HecRuntimeTable hec_counters_table;
extern const HecRuntimeTable hec_engines_table;
extern const HecRuntimeTable hec_futures_table;
extern const HecRuntimeTable hec_machines_table;
extern const HecRuntimeTable hec_processes_table;
extern const HecRuntimeTable hec_messages_table;

gboolean hec_runtime_table_applies (const HecRuntimeTable *self, const HecLog *log);

/* Times are clipped to @range, and things are counted where they start.
 * Returns: (transfer full): a table, with no rows if @self does not apply */
HecTable *
hec_runtime_table_fill (const HecRuntimeTable *self, HecAnnotations *annotations, HecRange range);
