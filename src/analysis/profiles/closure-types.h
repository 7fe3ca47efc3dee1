/* The kinds of object in GHC's heap, by the runtime's own names. */
#pragma once

#include "base/basics.h"

/* Returns: (nullable): the static name of the type that an info table gives as @number */
const char *hec_closure_type_from_number (guint64 number);

/* Returns: (nullable): the static name that equals @label, as -hT labels a band */
const char *hec_closure_type_from_label (const char *label);

/* Returns: whether the closure @type, which may be %NULL, is work that has not been evaluated */
gboolean hec_closure_type_is_thunk (const char *type);
