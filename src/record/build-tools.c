#include "config.h"

#include "record/build-tools.h"

#include <glib/gi18n-lib.h>

#define RUNNING_VERBS "(v[12]-|new-)?(run|exec|test|bench)"

void
hec_command_append_word (GString *command, const char *word)
{
  gboolean is_plain = g_regex_match_simple ("^[-+=:,./\\w]+$", word, G_REGEX_RAW, 0);
  g_autofree char *quoted = is_plain ? g_strdup (word) : g_shell_quote (word);
  g_autofree char *valid = g_utf8_make_valid (quoted, -1);

  g_string_append_printf (command, " %s", valid);
}

/* @words follow the tool's verb, as "-O2 server -- --port 80" follow "cabal run".
 * Returns: (transfer full): such as `"$(cabal list-bin server)" --port 80` */
static char *
rewrite (const char *tool, const char *const *words)
{
  g_autoptr (GString) target = g_string_new (NULL);
  g_autoptr (GString) arguments = g_string_new (NULL);
  gboolean follows_dashes = FALSE;

  for (; *words != NULL; words++)
    if (!follows_dashes && g_str_equal (*words, "--"))
      follows_dashes = TRUE;
    else if (**words != '-' || (follows_dashes && target->len > 0))
      hec_command_append_word (target->len == 0 ? target : arguments, *words);

  return g_strdup_printf ("\"$(%s%s)\"%s",
                          g_str_equal (tool, "cabal") ? "cabal list-bin" : "stack exec -- which",
                          target->len > 0 ? target->str : " NAME", arguments->str);
}

gboolean
hec_refuse_build_tool (const char *const *argv, GError **error)
{
  g_autofree char *tool = g_path_get_basename (argv[0]);

  if (g_str_has_prefix (tool, "runghc") || g_str_has_prefix (tool, "runhaskell") ||
      g_str_equal (tool, "ghci") || g_str_has_suffix (tool, ".hs"))
    {
      g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FAILED,
                           _ ("Only a compiled program can be recorded. Build it with “ghc -O "
                              "-threaded -rtsopts”, adding -eventlog before GHC 9.4"));
      return FALSE;
    }

  if (!g_str_equal (tool, "cabal") && !g_str_equal (tool, "stack"))
    return TRUE;

  for (const char *const *word = argv + 1; *word != NULL; word++)
    if (g_regex_match_simple ("^" RUNNING_VERBS "$", *word, G_REGEX_RAW, 0))
      {
        g_autofree char *command = rewrite (tool, word + 1);

        g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                     _ ("That would record %s, and not your program. Run “%s build”, and then give "
                        "this as the program: %s"),
                     tool, tool, command);
        return FALSE;
      }

  return TRUE;
}

gboolean
hec_refuse_build_tool_in_script (const char *name, const char *text, gsize size, GError **error)
{
  g_autoptr (GRegex) regex = g_regex_new ("^[^#\n]*\\b(cabal|stack) +" RUNNING_VERBS "\\b|"
                                          "\\A#!.*\\b(cabal|stack|runghc|runhaskell)( |$)",
                                          G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);

  if (!g_regex_match_full (regex, text, (gssize) size, 0, 0, NULL, NULL))
    return TRUE;

  g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
               _ ("“%s” runs a build tool, which would be recorded in place of your program. Give "
                  "the program itself: “cabal list-bin NAME” or “stack exec -- which NAME” prints "
                  "its path"),
               name);
  return FALSE;
}
