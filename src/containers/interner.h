/* Numbers distinct strings of bytes from 0, so that ids and labels from a log can index arrays,
 * and equal texts are one pointer. */
#pragma once

#include "base/basics.h"

typedef struct HecInterner HecInterner;

HecInterner *hec_interner_new (void);
void hec_interner_free (HecInterner *self);

/* Returns: the number of @data, which is the count so far if it is new */
guint hec_interner_add (HecInterner *self, gconstpointer data, gsize size);

/* Returns: the number of @data, or HEC_NONE */
gint hec_interner_find (const HecInterner *self, gconstpointer data, gsize size);

/* Returns: (transfer none): the bytes that have @number, at any alignment and with a NUL after
 * them. They never move. @size may be %NULL. */
const guint8 *hec_interner_get (const HecInterner *self, guint number, gsize *size);
guint hec_interner_count (const HecInterner *self);

/* The same for text from a log, which may be any bytes and is made valid UTF-8. */
guint hec_interner_add_text (HecInterner *self, gconstpointer text, gsize length);
const char *hec_interner_get_text (const HecInterner *self, guint number);

/* Does both. @length may be -1 for a string. Returns: (transfer none): %NULL only if @text is */
const char *hec_interner_keep (HecInterner *self, gconstpointer text, gssize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecInterner, hec_interner_free)
