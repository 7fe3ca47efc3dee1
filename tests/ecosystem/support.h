/* What the tests of other tools' formats share. */
#pragma once

#include "load/load.h"
#include "profiles/fixture.h"

/* Returns: (transfer full): a file of tests/logs/ecosystem, as a log or as it is */
HecLog *sample_load (const char *name);
GString *sample_read (const char *name);

/* Saves @size bytes of @text, or all of it for -1. Returns: (transfer full): its path */
char *text_save (const char *name, const char *text, gssize size);

/* Returns: (transfer full): @text as a log, which must load */
HecLog *text_load (const char *text);

/* Asserts that @text, saved as @name, is refused with a message that has @cause in it. */
void assert_refused (const char *name, const char *text, const char *cause);

/* Asserts that one of the log's problems has @part in it. */
void assert_problem (const HecLog *log, const char *part);

/* Runs the report @name on the whole of @log. @option is nullable, and is "NAME" or "NAME=TEXT".
 * Returns: (transfer full): its table */
HecTable *report_table (HecLog *log, const char *name, const char *option);

/* A cell that is unknown gives HEC_NONE or %NULL. */
gint64 number_at (const HecTable *table, gsize row, const char *key);
const char *text_at (const HecTable *table, gsize row, const char *key);
gint64 column_sum (const HecTable *table, const char *key);
