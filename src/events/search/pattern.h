/* Text or a regular expression, looked for in events' lines with control characters escaped.
 *
 * Most events are settled without being formatted: by their form alone if there is fixed text to
 * look for, and otherwise by the last line that had as many digits in each of its numbers. */
#pragma once

#include "events/search/regex.h"
#include "events/text/formatter.h"

typedef enum
{
  HEC_TEXT_REGEX = 1 << 0,
  HEC_TEXT_IGNORE_CASE = 1 << 1,
} HecTextPatternFlags;

typedef enum
{
  HEC_MATCH_NEVER,
  HEC_MATCH_MAYBE,
  HEC_MATCH_ALWAYS,
} HecMatchChance;

/* It never changes, so any number of threads may share one. */
typedef struct
{
  guint8 chances[HEC_N_FORMS]; /* A HecMatchChance for each form. */

  /*< private >*/
  HecFormatter *formatter;
  HecRegex *regex;        /* %NULL if the needles are all there is to it. */
  GStrv needles;          /* Any line that matches holds one of these. */
  gboolean fold;          /* They are in lower case, and the line must be made so. */
  gboolean reach_prefix;  /* One could begin before the description. */
  gboolean goes_by_shape; /* Lines that differ only in the values of digits match alike. */
} HecTextPattern;

/* Fails if @text is not UTF-8, or is a malformed expression. */
HecTextPattern *hec_text_pattern_new (const char *text, HecTextPatternFlags flags, GError **error);
HecTextPattern *hec_text_pattern_ref (HecTextPattern *self);
void hec_text_pattern_unref (HecTextPattern *self);

/* What one thread needs to look for a pattern. */
typedef struct
{
  guint64 n_undecided; /* Events on which the expression gave up, and that count as no match. */

  /*< private >*/
  const HecTextPattern *pattern;
  HecMatcher *matcher;
  GString *line;
  struct HecVerdict *verdicts; /* On recent shapes; nullable. */
} HecTextSearch;

/* Borrows @pattern and @cancellable. Either may be %NULL; with no pattern, everything matches. */
void hec_text_search_init (HecTextSearch *self,
                           const HecTextPattern *pattern,
                           GCancellable *cancellable);
void hec_text_search_clear (HecTextSearch *self);

/* The slow half of hec_text_search_matches(). */
gboolean hec_text_search_match_line (HecTextSearch *self, const HecEvent *event);

static inline gboolean
hec_text_search_matches (HecTextSearch *self, const HecEvent *event)
{
  HecMatchChance chance =
      self->pattern != NULL ? self->pattern->chances[hec_event_form (event)] : HEC_MATCH_ALWAYS;

  return chance == HEC_MATCH_ALWAYS ||
         (chance == HEC_MATCH_MAYBE && hec_text_search_match_line (self, event));
}

/* Returns: (transfer full): a sentence that says that a search is incomplete */
char *hec_describe_undecided (guint64 n_undecided);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTextPattern, hec_text_pattern_unref)
