/* JSON appended to a string as it is produced, since a tree of millions of rows would not fit.
 *
 * Every @key is %NULL within an array and at the top. The string may be emptied between calls.
 * The output is the same in every locale, and holds no raw control character. */
#pragma once

#include "base/basics.h"

/* Starts as `HecJson json = { out, line_depth };`. */
typedef struct
{
  GString *out;
  guint line_depth; /* Members nested no deeper than this get an indented line each. */

  /*< private >*/
  guint depth;
  gboolean has_members;
  gboolean has_key;
} HecJson;

/* A newline follows each value at the top, so a @line_depth of 0 gives JSON Lines. */
void hec_json_begin_object (HecJson *self, const char *key);
void hec_json_end_object (HecJson *self);
void hec_json_begin_array (HecJson *self, const char *key);
void hec_json_end_array (HecJson *self);

void hec_json_null (HecJson *self, const char *key);
void hec_json_boolean (HecJson *self, const char *key, gboolean value);
void hec_json_integer (HecJson *self, const char *key, gint64 value);
void hec_json_real (HecJson *self, const char *key, double value);

/* These write null for HEC_NONE, or any other negative number. */
void hec_json_number (HecJson *self, const char *key, gint64 value);
void hec_json_percent (HecJson *self, const char *key, double value);

/* Writes null for %NULL. Bytes that are not UTF-8 become U+FFFD. @length may be -1. */
void hec_json_string (HecJson *self, const char *key, const char *text);
void hec_json_string_len (HecJson *self, const char *key, const char *text, gssize length);

/* Starts a member whose value the caller appends to @out. */
void hec_json_begin_value (HecJson *self, const char *key);

/* For a key that is written many times: quote it once, and give its value a %NULL key. */
GString *hec_json_quote_key (const char *key);
void hec_json_quoted_key (HecJson *self, const GString *quoted);

/* Returns: a writer to @out, for a part of the container that @self is in, which @follows others */
HecJson hec_json_branch (const HecJson *self, GString *out, gboolean follows);

/* Appends a finite number as JSON and CSV hold it. */
void hec_append_real (GString *out, double value);
