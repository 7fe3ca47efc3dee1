/* A .hp file made with -hi has only addresses. The eventlog of the same run says what they are. */
#pragma once

#include "import/import.h"
#include "writer/hecscope-writer.h"

/* Looks beside the profile for an eventlog of its name, or of the program's in @command, whose
 * first census has @first_total bytes too. Copies that one's info tables to @writer, and adds it to
 * the inputs of @import. Without one, the bands stay addresses. */
void hec_hp_copy_info_tables (HecImport *import,
                              const char *command,
                              guint64 first_total,
                              HecscopeWriter *writer,
                              HecMonitor *monitor);
