#include "analysis/profiles/closure-types.h"

/* In the order of their numbers, which have not changed since GHC first logged them. */
// clang-format off
static const char *const names[] = {
  "INVALID_OBJECT",
  "CONSTR", "CONSTR_1_0", "CONSTR_0_1", "CONSTR_2_0", "CONSTR_1_1", "CONSTR_0_2", "CONSTR_NOCAF",
  "FUN", "FUN_1_0", "FUN_0_1", "FUN_2_0", "FUN_1_1", "FUN_0_2", "FUN_STATIC",
  "THUNK", "THUNK_1_0", "THUNK_0_1", "THUNK_2_0", "THUNK_1_1", "THUNK_0_2", "THUNK_STATIC",
  "THUNK_SELECTOR", "BCO", "AP", "PAP", "AP_STACK", "IND", "IND_STATIC",
  "RET_BCO", "RET_SMALL", "RET_BIG", "RET_FUN",
  "UPDATE_FRAME", "CATCH_FRAME", "UNDERFLOW_FRAME", "STOP_FRAME",
  "BLOCKING_QUEUE", "BLACKHOLE", "MVAR_CLEAN", "MVAR_DIRTY", "TVAR", "ARR_WORDS",
  "MUT_ARR_PTRS_CLEAN", "MUT_ARR_PTRS_DIRTY", "MUT_ARR_PTRS_FROZEN_DIRTY",
  "MUT_ARR_PTRS_FROZEN_CLEAN", "MUT_VAR_CLEAN", "MUT_VAR_DIRTY",
  "WEAK", "PRIM", "MUT_PRIM", "TSO", "STACK", "TREC_CHUNK",
  "ATOMICALLY_FRAME", "CATCH_RETRY_FRAME", "CATCH_STM_FRAME", "WHITEHOLE",
  "SMALL_MUT_ARR_PTRS_CLEAN", "SMALL_MUT_ARR_PTRS_DIRTY", "SMALL_MUT_ARR_PTRS_FROZEN_DIRTY",
  "SMALL_MUT_ARR_PTRS_FROZEN_CLEAN", "COMPACT_NFDATA", "CONTINUATION",
};
// clang-format on

const char *
hec_closure_type_from_number (guint64 number)
{
  return number > 0 && number < G_N_ELEMENTS (names) ? names[number] : NULL;
}

const char *
hec_closure_type_from_label (const char *label)
{
  for (gsize i = 0; g_ascii_isupper (*label) && i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (label, names[i]))
      return names[i];
  return NULL;
}

gboolean
hec_closure_type_is_thunk (const char *type)
{
  return type != NULL && (g_str_has_prefix (type, "THUNK") || g_str_equal (type, "AP") ||
                          g_str_equal (type, "AP_STACK"));
}
