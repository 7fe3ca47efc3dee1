/* What a .hp file divides the heap by, which it does not state. */
#pragma once

#include "base/basics.h"
#include "writer/hecscope-writer.h"

/* Begins the heap profile in @writer, with the breakdown and the filters that @command asks for.
 * Only a profiling build names its flags there, so the first census's @labels decide otherwise.
 * @command may be %NULL. Returns: the HecscopeBreakdown, or 0 if it cannot be told */
guint hec_hp_write_breakdown (HecscopeWriter *writer, const char *command, const GPtrArray *labels);
