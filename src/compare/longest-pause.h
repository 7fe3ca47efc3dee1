/* The longest that a program was kept waiting by its collector. */
#pragma once

#include "model/log.h"

/* A pause that reaches into @range counts whole, since that is what the program felt. The
 * collection at exit does not count, since the program had ended.
 * Returns: the pause, or an empty range if there is none */
HecRange hec_find_longest_pause (const HecLog *log, HecRange range);
