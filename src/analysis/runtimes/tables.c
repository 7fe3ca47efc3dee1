#include "config.h"

#include "analysis/runtimes/module.h"

gboolean
hec_runtime_table_applies (const HecRuntimeTable *self, const HecLog *log)
{
  return hec_runtime_module_applies (self->module, log) ||
         (self->more != NULL && hec_runtime_table_applies (self->more, log));
}

HecTable *
hec_runtime_table_fill (const HecRuntimeTable *self, HecAnnotations *annotations, HecRange range)
{
  HecRows *rows = hec_rows_new (self->columns, self->n_columns, hec_annotations_ref (annotations),
                                (GDestroyNotify) hec_annotations_unref);

  for (const HecRuntimeTable *part = self; part != NULL; part = part->more)
    {
      gconstpointer state = hec_annotations_get_state (annotations, part->module);

      if (state != NULL)
        part->fill (state, hec_log_counting_range (annotations->log, range), rows);
    }
  return hec_rows_to_table (rows, self->worst_column);
}
