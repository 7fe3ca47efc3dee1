/* A regular expression whose matching can be cancelled, and that says when it gives up.
 * GRegex can do neither, so this uses PCRE2, on which GRegex is built. */

#pragma once

#include "base/basics.h"

typedef enum
{
  HEC_REGEX_NO_MATCH,
  HEC_REGEX_MATCH,
  HEC_REGEX_UNDECIDED, /* The expression backtracks too much on this text, or it was cancelled. */
} HecRegexResult;

/* Any number of threads may share one. */
typedef struct HecRegex HecRegex;

/* @pattern must be UTF-8. */
HecRegex *hec_regex_new (const char *pattern, gboolean ignore_case, GError **error);
void hec_regex_free (HecRegex *self);

/* What one thread needs to match with. */
typedef struct HecMatcher HecMatcher;

/* Borrows @regex, and @cancellable, which may be %NULL. */
HecMatcher *hec_matcher_new (HecRegex *regex, GCancellable *cancellable);
void hec_matcher_free (HecMatcher *self);

/* @text must be UTF-8. */
HecRegexResult hec_matcher_run (HecMatcher *self, const GString *text);
