/* Numbers distinct strings of bytes from 0, so that ids and labels from a log can index arrays. */
#pragma once

#include "base/basics.h"

typedef struct HecInterner HecInterner;

HecInterner *hec_interner_new (void);
void hec_interner_free (HecInterner *self);

/* Returns: the number of @data, which is the count so far if it is new */
guint hec_interner_add (HecInterner *self, gconstpointer data, gsize size);

/* Returns: the number of @data, or HEC_NONE */
gint hec_interner_find (const HecInterner *self, gconstpointer data, gsize size);

/* Returns: (transfer none): the bytes that have @number, at any alignment */
const guint8 *hec_interner_get (const HecInterner *self, guint number, gsize *size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecInterner, hec_interner_free)
