#pragma once

#include "analysis/threads/gaps.h"

#define hec_losses_find hec_gaps_find
