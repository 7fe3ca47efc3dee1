/* What the tests of merge, cut and convert share. A @name is in the folder of test_temp_path(). */
#pragma once

#include "cli/runner.h"
#include "eventlog/event.h"
#include "writer/hecscope-writer.h"

/* Runs a script, which must succeed. It may warn. */
void run_ok (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Returns: (transfer full): what a script, which must succeed, prints */
JsonNode *run_json (const char *format, ...) G_GNUC_PRINTF (1, 2);

HecLog *load_named (const char *name);
void generate_log (const char *name, guint64 seed, guint n_caps);

/* Returns: a stopped writer that adds nothing of its own accord */
HecscopeWriter *bare_writer_new (void);
void start_named (HecscopeWriter *writer, const char *name);

/* Asserts that the log passes all six machines: ours, and those of ghc-events if it is installed.
 */
void assert_valid (const char *name);

/* Returns: (transfer full): the number in @field of each event of @kind in time order, such as "1
 * 2" */
char *list_field (const HecLog *log, HecEventKind kind, const char *field);
void assert_field (const HecLog *log, HecEventKind kind, const char *field, const char *expected);
