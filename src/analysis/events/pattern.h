/* Text or a regular expression, looked for in events' lines with control characters escaped.
 *
 * Most events are settled by their form alone, without being formatted. */
#pragma once

#include "analysis/events/formatter.h"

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
  GRegex *regex;         /* %NULL if the needles are all there is to it. */
  GStrv needles;         /* Any line that matches holds one of these. */
  gboolean fold;         /* They are in lower case, and the line must be made so. */
  gboolean reach_prefix; /* One could begin before the description. */
} HecTextPattern;

/* Fails if @text is not UTF-8, or is a malformed expression. */
HecTextPattern *hec_text_pattern_new (const char *text, HecTextPatternFlags flags, GError **error);
HecTextPattern *hec_text_pattern_ref (HecTextPattern *self);
void hec_text_pattern_unref (HecTextPattern *self);

gboolean
hec_text_pattern_match_line (const HecTextPattern *self, const HecEvent *event, GString *scratch);

/* @scratch is overwritten. */
static inline gboolean
hec_text_pattern_matches (const HecTextPattern *self, const HecEvent *event, GString *scratch)
{
  HecMatchChance chance = self->chances[hec_event_form (event)];

  return chance == HEC_MATCH_ALWAYS ||
         (chance == HEC_MATCH_MAYBE && hec_text_pattern_match_line (self, event, scratch));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTextPattern, hec_text_pattern_unref)
