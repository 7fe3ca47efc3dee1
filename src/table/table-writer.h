/* Any table as aligned text, JSON or CSV, a row at a time. They stop early if the sink fails. */
#pragma once

#include "output/json-writer.h"
#include "output/sink.h"
#include "table/table.h"

void hec_table_write_text (const HecTable *table, HecSink *sink);

/* Writes an array of objects as the member @key of @json, which must append to @sink's text. */
void hec_table_write_json (const HecTable *table, HecSink *sink, HecJson *json, const char *key);

/* An unknown cell is empty. Text that a spreadsheet would run as a formula gets a leading "'". */
void hec_table_write_csv (const HecTable *table, HecSink *sink);

/* Appends one field of text, as hec_table_write_csv() does. */
void hec_csv_append_text (HecSink *sink, const char *text);

/* Returns: whether a spreadsheet would run @text, unless it follows an apostrophe */
gboolean hec_looks_like_formula (const char *text);
