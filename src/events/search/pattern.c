#include "config.h"

#include "events/search/pattern.h"

#include "events/search/needles.h"
#include "output/append.h"
#include "output/units.h"

#include <glib/gi18n-lib.h>

#define FOLD_STEP 16
#define VERDICT_BITS 12

struct HecVerdict
{
  guint64 shape;
  gboolean matches;
};

/* In whole steps, which the compiler turns into vector instructions. */
static inline void
fold_case (GString *line)
{
  gsize length = line->len;
  guint8 *text;

  memset (hec_reserve (line, FOLD_STEP), 0, FOLD_STEP);
  text = (guint8 *) line->str;
  for (gsize at = 0; at < length; at += FOLD_STEP, text += FOLD_STEP)
    for (guint i = 0; i < FOLD_STEP; i++)
      text[i] += (guint8) (text[i] - 'A') <= 'Z' - 'A' ? 'a' - 'A' : 0;
}

static inline gboolean
holds_needle (const HecTextPattern *self, const char *text)
{
  for (char **needle = self->needles; *needle != NULL; needle++)
    if (strstr (text, *needle) != NULL)
      return TRUE;
  return FALSE;
}

void
hec_text_search_init (HecTextSearch *self, const HecTextPattern *pattern, GCancellable *cancellable)
{
  *self = (HecTextSearch){ .pattern = pattern, .line = g_string_new (NULL) };
  if (pattern != NULL && pattern->regex != NULL)
    self->matcher = hec_matcher_new (pattern->regex, cancellable);
  if (pattern != NULL && pattern->goes_by_shape)
    self->verdicts = g_new0 (struct HecVerdict, 1 << VERDICT_BITS);
}

void
hec_text_search_clear (HecTextSearch *self)
{
  g_clear_pointer (&self->matcher, hec_matcher_free);
  g_string_free (self->line, TRUE);
  g_free (self->verdicts);
}

static gboolean
format_and_match (HecTextSearch *self, const HecEvent *event)
{
  const HecTextPattern *pattern = self->pattern;
  GString *line = self->line;

  line->len = 0;
  if (pattern->reach_prefix)
    hec_formatter_line (pattern->formatter, event, line);
  else
    hec_formatter_describe (pattern->formatter, event, line);

  if (pattern->fold)
    fold_case (line);
  if (!holds_needle (pattern, line->str))
    return FALSE;
  if (self->matcher == NULL)
    return TRUE;

  if (pattern->fold || !pattern->reach_prefix)
    hec_formatter_line (pattern->formatter, event, g_string_truncate (line, 0));

  HecRegexResult result = hec_matcher_run (self->matcher, line);

  self->n_undecided += result == HEC_REGEX_UNDECIDED;
  return result == HEC_REGEX_MATCH;
}

gboolean
hec_text_search_match_line (HecTextSearch *self, const HecEvent *event)
{
  guint64 shape =
      self->verdicts != NULL ? hec_formatter_shape (self->pattern->formatter, event) : 0;

  if (shape == 0)
    return format_and_match (self, event);

  struct HecVerdict *verdict = &self->verdicts[shape * 0x9E3779B97F4A7C15U >> (64 - VERDICT_BITS)];
  if (verdict->shape != shape)
    {
      guint64 n_undecided = self->n_undecided;

      verdict->matches = format_and_match (self, event);
      verdict->shape = self->n_undecided == n_undecided ? shape : 0;
    }
  return verdict->matches;
}

char *
hec_describe_undecided (guint64 n_undecided)
{
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE,
                   "The search is incomplete: the expression backtracks too much on %s event",
                   "The search is incomplete: the expression backtracks too much on %s events",
                   n_undecided),
      hec_format_count ((gint64) n_undecided).text);
}

static HecMatchChance
judge_form (const HecTextPattern *self, guint form)
{
  g_autofree char *description = hec_formatter_outline (self->formatter, form);
  g_autoptr (GString) outline = g_string_append (g_string_new (HEC_OUTLINE_PREFIX), description);

  if (self->fold)
    g_string_ascii_down (outline);
  if (self->regex == NULL && holds_needle (self, outline->str + strlen (HEC_OUTLINE_PREFIX)))
    return HEC_MATCH_ALWAYS;
  for (char **needle = self->needles; *needle != NULL; needle++)
    if (hec_outline_can_hold (outline->str, outline->len, *needle))
      return HEC_MATCH_MAYBE;
  return HEC_MATCH_NEVER;
}

static void
prepare_needles (HecTextPattern *self, gboolean ignore_case)
{
  for (char **needle = self->needles; *needle != NULL; needle++)
    {
      for (char *at = *needle; ignore_case && *at != '\0'; at++)
        {
          self->fold |= g_ascii_isalpha (*at);
          *at = g_ascii_tolower (*at);
        }
      self->reach_prefix |= hec_outline_can_hold (HEC_OUTLINE_PREFIX HEC_OUTLINE_ANYTHING,
                                                  strlen (HEC_OUTLINE_PREFIX), *needle);
    }
}

HecTextPattern *
hec_text_pattern_new (const char *text, HecTextPatternFlags flags, GError **error)
{
  g_autoptr (HecTextPattern) self = g_atomic_rc_box_new0 (HecTextPattern);
  gboolean ignore_case = (flags & HEC_TEXT_IGNORE_CASE) != 0;
  g_autofree char *regex = NULL;

  if (!g_utf8_validate (text, -1, NULL))
    {
      g_set_error_literal (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                           _ ("The text to look for is not UTF-8"));
      return NULL;
    }

  regex = flags & HEC_TEXT_REGEX ? g_strdup (text) : g_regex_escape_string (text, -1);
  self->regex = hec_regex_new (regex, ignore_case, error);
  if (self->regex == NULL)
    return NULL;

  self->needles = hec_regex_find_needles (regex);
  if (g_str_equal (self->needles[0], text))
    g_clear_pointer (&self->regex, hec_regex_free);
  prepare_needles (self, ignore_case);
  self->goes_by_shape = hec_regex_treats_digits_alike (regex);

  self->formatter = hec_formatter_new (TRUE);
  for (guint form = 0; form < HEC_N_FORMS; form++)
    self->chances[form] = judge_form (self, form);
  return g_steal_pointer (&self);
}

HecTextPattern *
hec_text_pattern_ref (HecTextPattern *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HecTextPattern *self = data;

  g_clear_pointer (&self->formatter, hec_formatter_free);
  g_clear_pointer (&self->regex, hec_regex_free);
  g_strfreev (self->needles);
}

void
hec_text_pattern_unref (HecTextPattern *self)
{
  g_atomic_rc_box_release_full (self, clear);
}
