/* Standard input for a program that is run many times. */
#pragma once

#include "base/basics.h"

/* @input is the file that --input names, or %NULL. If it is %NULL and our own standard input is a
 * file, which can be read again, it is set to that. Fails if it names a pipe. */
gboolean hec_choose_repeated_input (const char **input, GError **error);
