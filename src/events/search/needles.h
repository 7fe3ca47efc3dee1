/* What can be told about a search without running it. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): ASCII strings, one of which is in any text that @regex matches. Where
 * nothing is certain, one of them is empty. @regex must be well formed. */
GStrv hec_regex_find_needles (const char *regex);

/* Returns: %TRUE only if changing one digit of a text for another never changes whether the valid
 * @regex matches. That holds for "\d{12}" and "[0-9a-f]+", but not for "[1-9]" or "(\d)\1". */
gboolean hec_regex_treats_digits_alike (const char *regex);

/* Returns: whether text with this @outline (see formatter.h) can hold @needle, starting within the
 * first @n_starts characters of the outline */
gboolean hec_outline_can_hold (const char *outline, gsize n_starts, const char *needle);
