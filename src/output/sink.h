/* Text on its way to a file, a buffer at a time.
 *
 * Append to @text, and call hec_sink_drain() after each row. The first failure is kept until
 * hec_sink_finish(), so only a long loop needs to look for one. */
#pragma once

#include "output/output-file.h"

typedef struct
{
  GString *text;
  gboolean is_terminal; /* Control characters must be escaped, whatever the format. */

  /*< private >*/
  HecOutputFile *file;
  GError *error;
} HecSink;

/* The arguments are those of hec_output_file_open(). */
HecSink *hec_sink_open (const char *path, const char *const *inputs, GError **error);

/* Returns: (transfer full): a sink that keeps everything in its @text */
HecSink *hec_sink_new_in_memory (void);

/* Writes @text out: the first when there is enough of it, the second now.
 * Returns: %FALSE once a write has failed */
gboolean hec_sink_drain (HecSink *self);
gboolean hec_sink_flush (HecSink *self);

/* As appending @text, but a large one is not copied. */
void hec_sink_write (HecSink *self, const GString *text);

/* Writes the rest and commits the file. */
gboolean hec_sink_finish (HecSink *self, GError **error);
void hec_sink_free (HecSink *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSink, hec_sink_free)
