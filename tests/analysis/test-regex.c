/* Regular expressions on messages so long that PCRE needs patience. */
#include "config.h"

#include "events/search/regex.h"
#include "support/test-support.h"

static HecRegexResult
match_long_message (const char *pattern, GCancellable *cancellable)
{
  g_autoptr (GString) text = g_string_new ("id=");
  HecRegex *regex = hec_regex_new (pattern, FALSE, NULL);
  HecMatcher *matcher = hec_matcher_new (regex, cancellable);

  while (text->len < 60000)
    g_string_append (text, "word ");

  HecRegexResult result = hec_matcher_run (matcher, g_string_append (text, "END"));

  hec_matcher_free (matcher);
  hec_regex_free (regex);
  return result;
}

static void
test_long_message (void)
{
  g_assert_cmpint (match_long_message ("id=(\\w|\\s)+END", NULL), ==, HEC_REGEX_MATCH);
  g_assert_cmpint (match_long_message ("id=(\\w|\\s)+START", NULL), ==, HEC_REGEX_NO_MATCH);
}

/* Esc cancels a search, which must then stop even within one message. */
static void
test_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_cancellable_cancel (cancellable);
  g_assert_cmpint (match_long_message ("id=(\\w|\\s)+END", cancellable), ==, HEC_REGEX_UNDECIDED);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/regex/long-message", test_long_message);
  g_test_add_func ("/regex/cancelled", test_cancelled);
  return g_test_run ();
}
