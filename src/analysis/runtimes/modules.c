#include "config.h"

#include "analysis/runtimes/counters.h"
#include "analysis/runtimes/eden.h"
#include "analysis/runtimes/mercury.h"
#include "eventlog/reader.h"

const HecRuntimeModule *const *
hec_runtime_modules (void)
{
  static const HecRuntimeModule *const modules[] = {
    &hec_engines_module, &hec_futures_module, &hec_eden_module,
    &hec_perf_module,    &hec_metrics_module, NULL,
  };

  return modules;
}

gboolean
hec_runtime_module_applies (const HecRuntimeModule *self, const HecLog *log)
{
  for (gsize i = 0; i < self->n_telling; i++)
    if (hec_reader_count (log->reader, self->kinds[i]) > 0)
      return TRUE;
  return (log->dialects & self->dialect) != 0;
}

gboolean
hec_log_has_annotations (const HecLog *log)
{
  for (const HecRuntimeModule *const *next = hec_runtime_modules (); *next != NULL; next++)
    if (hec_runtime_module_applies (*next, log))
      return TRUE;
  return FALSE;
}
