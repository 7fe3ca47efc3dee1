/* Any table as aligned text, Markdown, JSON or CSV, a row at a time. Each writer stops early if
 * the sink fails. */
#pragma once

#include "output/json-writer.h"
#include "output/sink.h"
#include "table/table.h"

void hec_table_write_text (const HecTable *table, HecSink *sink);

/* Writes what people see of @table, as a table in GitHub's Markdown. */
void hec_table_write_markdown (const HecTable *table, HecSink *sink);

/* Appends @text, which is on one line, so that Markdown shows it as it is. */
void hec_markdown_append_text (GString *out, const char *text);

/* Writes an array of objects as the member @key of @json, which must append to @sink's text. */
void hec_table_write_json (const HecTable *table, HecSink *sink, HecJson *json, const char *key);

/* An unknown cell is empty. Text that a spreadsheet would run as a formula gets a leading "'". */
void hec_table_write_csv (const HecTable *table, HecSink *sink);

/* Appends one field of text, as hec_table_write_csv() does. */
void hec_csv_append_text (HecSink *sink, const char *text);

/* Returns: whether a spreadsheet would run @text, unless it follows an apostrophe */
gboolean hec_looks_like_formula (const char *text);
