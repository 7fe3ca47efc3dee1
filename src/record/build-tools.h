/* Cabal and Stack are Haskell programs too, so RTS flags meant for what they run would reach them.
 */
#pragma once

#include "base/basics.h"

/* Appends a space and @word, as UTF-8, and in quotes if a shell would need them. */
void hec_command_append_word (GString *command, const char *word);

/* Fails if @argv has a build tool run a program, with an error that gives the command to use. */
gboolean hec_refuse_build_tool (const char *const *argv, GError **error);

/* The same for the @size bytes of the script called @name. */
gboolean
hec_refuse_build_tool_in_script (const char *name, const char *text, gsize size, GError **error);
