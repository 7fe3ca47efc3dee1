/* --histogram and --percentiles, for commands about things that take time. */
#pragma once

#include "cli/cli.h"
#include "table/distribution.h"

/* Makes the table that was asked for. */
typedef HecTable *(*HecSpreadFunc) (const HecDistribution *distribution);

/* Call in place of hec_cli_parse(). Sets @spread to %NULL if neither option is given. */
gboolean hec_cli_parse_spread (HecCli *self, HecSpreadFunc *spread, GError **error);
