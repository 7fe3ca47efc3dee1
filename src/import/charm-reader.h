/* The records of one PE in order, from its one Projections log or its several Projector ones. */
#pragma once

#include "import/charm-files.h"
#include "import/lines.h"

typedef struct HecCharmReader HecCharmReader;

/* Files that are missing or cannot be read are reported, and give no records. */
HecCharmReader *hec_charm_reader_new (const HecCharmFiles *files, guint pe, HecTextJob *job);
void hec_charm_reader_free (HecCharmReader *self);

/* Times never go back: a late record bears that of the one before it, or HEC_NONE.
 * Returns: (nullable): the next record, valid until the next call */
const HecCharmRecord *hec_charm_reader_next (HecCharmReader *self);

/* Returns: %FALSE if the file that tells of @language is missing, or by now has broken off */
gboolean hec_charm_reader_covers (const HecCharmReader *self, HecCharmLanguage language);

/* Call after the last record. Returns: %FALSE if it was cancelled or went past a limit */
gboolean hec_charm_reader_check (HecCharmReader *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecCharmReader, hec_charm_reader_free)
