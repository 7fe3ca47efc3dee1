/* Runs the real hecscope-cli, as a user would. */
#pragma once

#include "support/test-support.h"

#include <json-glib/json-glib.h>

typedef struct
{
  int status;
  char *out;
  char *err;
} CliResult;

/* Runs @format as a shell script with no display, in the folder of test_temp_path(), where `cli` is
 * the program and $SAMPLE is the bundled log: `cli_run ("cli pauses - < \"$SAMPLE\"")`.
 * A crash, a critical warning or a sanitiser's report fails the test. */
CliResult *cli_run (const char *format, ...) G_GNUC_PRINTF (1, 2);
void cli_result_free (CliResult *self);

/* Copies a reference log into that folder as @name. Returns: %FALSE if the test is now skipped */
gboolean cli_copy_reference (const char *relative, const char *name);

/* Returns: (transfer full): what @script prints, having succeeded with no warning */
char *cli_output (const char *script);
JsonNode *cli_json (const char *script);

/* Asserts that @script prints nothing, exits with @status, and says @message. */
void cli_assert_fails (const char *script, int status, const char *message);
void cli_assert_contains (const char *text, const char *part);

/* Returns: (transfer none): the node at a path such as "gc.generations.1.max_ns", which must exist
 */
JsonNode *cli_json_at (JsonNode *root, const char *path);
gint64 cli_json_int (JsonNode *root, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CliResult, cli_result_free)
