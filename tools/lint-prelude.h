/* tools/lint has clang-tidy read this before each file. GIO and GTK define thousands of inline
 * functions for g_autoptr(), and clang-tidy would spend most of its time checking them again and
 * again. None of our checks follows a cleanup function, so plain pointers stand in for them. */
#pragma once

#include <glib.h>

#undef G_DEFINE_AUTOPTR_CLEANUP_FUNC
#undef _GLIB_DEFINE_AUTOPTR_CHAINUP
#undef g_autoptr
#undef g_autolist

#define G_DEFINE_AUTOPTR_CLEANUP_FUNC(Type, function)
#define _GLIB_DEFINE_AUTOPTR_CHAINUP(Type, Parent)
#define g_autoptr(Type) Type *
#define g_autolist(Type) GList *
