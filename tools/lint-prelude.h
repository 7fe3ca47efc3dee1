/* tools/lint has clang-tidy read this before each file. GIO and GTK define thousands of inline
 * functions for g_autoptr(), and checking them again for each file took a third of its time. None
 * of our checks follows a cleanup function, so plain pointers stand in for them. */
#pragma once

#if __has_include(<glib.h>)
#include <glib.h>

#undef G_DEFINE_AUTOPTR_CLEANUP_FUNC
#undef _GLIB_DEFINE_AUTOPTR_CHAINUP
#undef g_autoptr
#undef g_autolist

#define G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, function)
#define _GLIB_DEFINE_AUTOPTR_CHAINUP(Type, Parent)
#define g_autoptr(Type) __typeof__ (Type *)
#define g_autolist(Type) __typeof__ (GList *)
#endif
