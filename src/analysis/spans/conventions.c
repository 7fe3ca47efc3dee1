#include "config.h"

#include "analysis/spans/conventions.h"

#include "analysis/spans/mercury-conjunctions.h"
#include "analysis/spans/messages.h"

const HecSpanConvention *const *
hec_span_conventions (void)
{
  static const HecSpanConvention *const conventions[] = {
    &hec_start_stop_convention,
    &hec_ghc_phase_convention,
    &hec_conjunction_convention,
    NULL,
  };

  return conventions;
}
