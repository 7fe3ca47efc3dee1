/* Small logs, written event by event. */
#pragma once

#include "support/test-support.h"
#include "table/table.h"
#include "writer/hecscope-writer.h"

#define FIXTURE_NAME "fixture.eventlog"

/* Starts FIXTURE_NAME in the test's folder, at time 0. */
HecscopeWriter *fixture_start (void);

/* Closes @writer. Returns: (transfer full): its log */
HecLog *fixture_finish (HecscopeWriter *writer);

/* Writes a whole census from pairs of label and int size, up to a %NULL. */
void fixture_census (HecscopeWriter *writer, HecTime time, ...) G_GNUC_NULL_TERMINATED;

/* Writes @n time samples, a nanosecond apart. @stack has a digit for each cost centre, innermost
 * first. */
void fixture_samples (HecscopeWriter *writer, HecTime time, const char *stack, guint n);

/* Writes an event that the writer has no function for. In @format, "1", "2", "4" and "8" each take
 * an int and give it that many bytes, and "s" takes a string. */
void fixture_event (
    HecscopeWriter *writer, unsigned cap, HecTime time, unsigned type, const char *format, ...);

/* Returns: (transfer full) (nullable): the lines of a reference file; see test_reference_path() */
GStrv fixture_reference_lines (const char *relative);

/* Returns: the cell @key of the first row that begins with @label, which must exist */
HecCell fixture_cell (const HecTable *table, const char *label, const char *key);
