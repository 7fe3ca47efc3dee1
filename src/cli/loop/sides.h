#pragma once

#include "cli/cli.h"
#include "compare/comparison.h"

/* Measures each operand, a log or a folder of logs, over the range that was asked for. */
HecComparison *hec_cli_load_comparison (HecCli *cli, GError **error);
