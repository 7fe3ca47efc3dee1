/* What the tests share. */
#pragma once

#include "model/log.h"

/* Returns: (transfer full): the path of a file in the source tree */
char *test_source_path (const char *relative);

/* Finds a file of tests/logs, such as "ghc-9.0/server.eventlog". One that is kept compressed is
 * unpacked for the running test; name it with its ".zst" to get it as it is. Names that begin with
 * "public/" or "charm/" are passed to test_foreign_path(), and only those can give %NULL.
 * Returns: (transfer full) (nullable): its path */
char *test_reference_path (const char *relative);

/* Other people's logs are kept outside the repository, in $HECSCOPE_TEST_LOGS or ../shared/logs.
 * Returns: (transfer full) (nullable): the path of one; or %NULL, having marked the test as skipped
 */
char *test_foreign_path (const char *relative);

/* Returns: (transfer full): the logs in a @folder of tests/logs, in order and with no suffix, such
 * as "ghc-9.0/server" */
GStrv test_list_logs (const char *folder);

/* Returns: (transfer full): the log, which must load */
HecLog *test_load (const char *path);

/* Returns: (transfer full): the bundled gc-heavy log, which is always there */
HecLog *test_load_sample (void);

/* Returns: (transfer full) (nullable): as test_reference_path() */
HecLog *test_load_reference (const char *relative);

/* Call in place of g_test_init(). It gives each test folders of its own. */
void test_init (int *argc, char ***argv);

/* Returns: (transfer full): a path in a folder that is removed when the test ends. Never
 * make it a link to a folder: GLib would follow the link, and empty that too. */
char *test_temp_path (const char *name);
