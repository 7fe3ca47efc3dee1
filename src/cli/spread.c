#include "config.h"

#include "cli/spread.h"

#include <glib/gi18n-lib.h>

gboolean
hec_cli_parse_spread (HecCli *self, HecSpreadFunc *spread, GError **error)
{
  gboolean histogram = FALSE;
  gboolean percentiles = FALSE;
  const GOptionEntry entries[] = { { "histogram", 0, 0, G_OPTION_ARG_NONE, &histogram,
                                     N_ ("Count them by how long they take") },
                                   { "percentiles", 0, 0, G_OPTION_ARG_NONE, &percentiles,
                                     N_ ("Give percentiles of their times") },
                                   G_OPTION_ENTRY_NULL };

  *spread = NULL;
  if (!hec_cli_parse (self, entries, error))
    return FALSE;
  if (histogram && percentiles)
    return hec_cli_usage_error (error, _ ("Choose one of --histogram and --percentiles"));
  if (histogram || percentiles)
    *spread = histogram ? hec_distribution_histogram : hec_distribution_percentiles;
  return TRUE;
}
