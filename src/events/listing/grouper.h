/* Sorts any amount of text by a key, stably and in little memory. What does not fit waits in a
 * nameless file. */
#pragma once

#include "base/basics.h"

typedef struct HecGrouper HecGrouper;

/* It holds about twice @batch_size bytes at a time. */
HecGrouper *hec_grouper_new (gsize batch_size);
void hec_grouper_free (HecGrouper *self);

gboolean hec_grouper_add (HecGrouper *self, gint64 key, const GString *text, GError **error);

/* Returns: %FALSE to stop */
typedef gboolean (*HecGroupFunc) (gint64 key, const char *text, gsize length, gpointer user_data);

/* Gives all the text to @func, by ascending key. A key's may come in several pieces. */
gboolean
hec_grouper_finish (HecGrouper *self, HecGroupFunc func, gpointer user_data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecGrouper, hec_grouper_free)
