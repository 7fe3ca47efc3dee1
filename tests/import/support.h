/* What the tests of translated traces share. Files are in the test's own folder. */
#pragma once

#include "eventlog/event-types.h"
#include "support/test-support.h"

/* Returns: (transfer full): the path of a sample, or of a file in one */
char *sample_path (const char *relative);

/* Copies the files of a sample that has no subfolders. */
void copy_sample (const char *name);

void put_bytes (const char *name, const void *data, gsize size);
void put_text (const char *name, const char *text);
char *get_text (const char *name);
void remove_file (const char *name);

/* Appends @text to @bytes as one gzip member. */
void append_gzip (GByteArray *bytes, const char *text, gsize size);

HecLog *load_file (const char *name);

/* Asserts that @name is refused with @code and a message that holds @text. */
void assert_refused (const char *name, HecError code, const char *text);

/* Asserts that the log has just one problem, of @kind, whose message holds @text. */
void assert_problem (const HecLog *log, HecProblemKind kind, const char *text);

HecTime time_in (const HecLog *log, guint capability, HecState state);

/* Returns: (transfer full): a line for each event of @kind: its capability, its time in
 * microseconds, and its fields */
char *list_events (const HecLog *log, HecEventKind kind);
