#include "config.h"

#include "events/search/needles.h"

#include "events/text/formatter.h"

/* Options, quoting, verbs, named classes and escapes with an argument change what the characters
 * after them mean. Returns: whether @regex has none of these */
static gboolean
is_simple (const char *regex)
{
  for (const char *at = regex; *at != '\0'; at++)
    {
      if (*at == '\\' && g_ascii_isalnum (*++at) && strchr ("dDwWsSbB", *at) == NULL)
        return FALSE;
      if (*at == '(' && (at[1] == '*' || (at[1] == '?' && at[2] != ':')))
        return FALSE;
      if (*at == '[' && at[1] != '\0' && strchr (":.=", at[1]) != NULL)
        return FALSE;
    }
  return TRUE;
}

/* Returns: what follows the character, escape, class, count or group at @at */
static const char *
skip_item (const char *at)
{
  const char *next = at + 1;

  switch (*at)
    {
    case '\\':
      return at + 2;
    case '{':
      return next + strspn (next, "0123456789, }");
    case '[':
      next += *next == '^';
      do
        next += *next == '\\' ? 2 : 1;
      while (*next != ']');
      return next + 1;
    case '(':
      while (*next != ')')
        next = skip_item (next);
      return next + 1;
    default:
      return next;
    }
}

/* Returns: the character that the item at @at stands for, or NUL if it is anything more */
static char
get_literal (const char *at)
{
  if (*at == '\\')
    return g_ascii_ispunct (at[1]) ? at[1] : '\0';
  return g_ascii_isprint (*at) && strchr ("^$.[(){}*+?", *at) == NULL ? *at : '\0';
}

/* Moves @at to the end of its alternative. Returns: the longest run of literals in that */
static char *
take_longest_run (const char **at)
{
  g_autoptr (GString) run = g_string_new (NULL);
  GString *longest = g_string_new (NULL);

  while (**at != '\0' && **at != '|')
    {
      char literal = get_literal (*at);

      *at = skip_item (*at);
      if (literal == '\0' || **at == '*' || **at == '?' || **at == '{')
        g_string_truncate (run, 0);
      else if (g_string_append_c (run, literal)->len > longest->len)
        g_string_assign (longest, run->str);
    }
  return g_string_free (longest, FALSE);
}

GStrv
hec_regex_find_needles (const char *regex)
{
  GPtrArray *needles = g_ptr_array_new ();
  const char *at = is_simple (regex) ? regex : "";

  do
    g_ptr_array_add (needles, take_longest_run (&at));
  while (*at++ == '|');
  g_ptr_array_add (needles, NULL);
  return (GStrv) g_ptr_array_free (needles, FALSE);
}

gboolean
hec_regex_treats_digits_alike (const char *regex)
{
  /* Digits may stand only in a count, or as the whole range in a class. */
  static const char whole[] = "^(?:\\\\\\D"
                              "|\\[\\^?+\\]?+(?:\\\\\\D|(?<!-)0-9|[^\\]\\\\\\d])*+\\]"
                              "|\\{\\d+(?:,\\d*)?\\}"
                              "|[^\\[\\\\\\d])*+$";

  return is_simple (regex) && g_regex_match_simple (whole, regex, G_REGEX_RAW, 0);
}

/* Returns: whether text that starts somewhere in the first character of @outline can be @needle.
 * Digits are never next to other digits in an outline, so there is no need to go back. */
static gboolean
can_start (const char *outline, const char *needle)
{
  for (; *needle != '\0' && *outline != *HEC_OUTLINE_ANYTHING; outline++)
    {
      gsize taken =
          *outline == *HEC_OUTLINE_DIGITS ? strspn (needle, "0123456789") : *outline == *needle;

      if (taken == 0)
        return FALSE;
      needle += taken;
    }
  return TRUE;
}

gboolean
hec_outline_can_hold (const char *outline, gsize n_starts, const char *needle)
{
  for (gsize i = 0; i < n_starts; i++)
    if (can_start (outline + i, needle))
      return TRUE;
  return FALSE;
}
