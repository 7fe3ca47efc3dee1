#include "config.h"

#include "analysis/spans/conventions.h"

const HecSpanConvention *const *
hec_span_conventions (void)
{
  static const HecSpanConvention *const conventions[] = {
    &hec_start_stop_convention,
    &hec_ghc_phase_convention,
    &hec_opentelemetry_convention,
    &hec_conjunction_convention,
    NULL,
  };

  return conventions;
}

gboolean
hec_span_convention_applies (const HecSpanConvention *self, const HecLog *log)
{
  return self->dialect != HEC_DIALECT_NONE ? (log->dialects & self->dialect) != 0
                                           : log->has_kind[self->kinds[0]];
}
