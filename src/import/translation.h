/* An eventlog being written to a temporary source. */
#pragma once

#include "eventlog/format.h"
#include "eventlog/source.h"
#include "writer/hecscope-writer.h"

typedef struct
{
  HecscopeWriter *writer;
  HecSource *source;
} HecTranslation;

/* The writer is stopped, for types to be declared. @flags are those of hecscope_writer_new(). */
HecTranslation *hec_translation_new (guint flags, guint n_capabilities, GError **error);
void hec_translation_free (HecTranslation *self);
void hec_translation_start (HecTranslation *self);

/* The same two for a profile, which has no capabilities. @command and @date may be %NULL. */
HecTranslation *hec_translation_new_for_profile (GError **error);
void hec_translation_start_profile (HecTranslation *self,
                                    HecFormat format,
                                    gboolean is_estimated,
                                    const char *command,
                                    const char *date);

/* Writes out all so far, for an original that may grow. If that is @complete, so is the log. */
gboolean hec_translation_pause (HecTranslation *self, gboolean complete, GError **error);

/* Returns: %FALSE once the disk is full, or the translation is past its limit */
gboolean hec_translation_check (HecTranslation *self, GError **error);

/* Leaves out the end marker unless the original was @complete.
 * Returns: (transfer full): the eventlog */
HecSource *hec_translation_finish (HecTranslation *self, gboolean complete, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTranslation, hec_translation_free)
