/* A private temporary folder, which is removed with the files in it. */
#pragma once

#include "base/basics.h"

typedef struct HecScratch HecScratch;

HecScratch *hec_scratch_new (GError **error);
void hec_scratch_free (HecScratch *self);

/* Returns: (transfer full): the path of the file @name in it */
char *hec_scratch_path (const HecScratch *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecScratch, hec_scratch_free)
