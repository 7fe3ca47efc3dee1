#include "config.h"

#include "reports/spread.h"

#include <glib/gi18n-lib.h>

const HecReportOption hec_spread_options[] = { HEC_SPREAD_OPTIONS };

gboolean
hec_request_wants_spread (const HecRequest *self)
{
  return self->values[HEC_SPREAD_HISTOGRAM].given || self->values[HEC_SPREAD_PERCENTILES].given;
}

void
hec_result_set_spread (HecResult *self,
                       const HecRequest *request,
                       const HecDistribution *distribution)
{
  self->table = request->values[HEC_SPREAD_HISTOGRAM].given
                    ? hec_distribution_histogram (distribution)
                    : hec_distribution_percentiles (distribution);
  self->is_series = TRUE;
  self->data = g_memdup2 (distribution, sizeof *distribution);
  self->free_data = g_free;
}
