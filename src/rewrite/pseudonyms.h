/* Replaces words and numbers with made-up ones of the same length. The same word always gets the
 * same pseudonym, and different words get different ones, so labels still pair up and group. */
#pragma once

#include <glib.h>

typedef struct HecPseudonyms HecPseudonyms;

HecPseudonyms *hec_pseudonyms_new (void);
void hec_pseudonyms_free (HecPseudonyms *self);

/* Changes @text in place. Spaces, punctuation and NULs stay where they are. */
void hec_pseudonyms_apply (HecPseudonyms *self, guint8 *text, gsize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecPseudonyms, hec_pseudonyms_free)
