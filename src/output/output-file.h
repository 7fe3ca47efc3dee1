/* A file that is written whole or not at all, and never over an input. */
#pragma once

#include "base/basics.h"

typedef struct HecOutputFile HecOutputFile;

/* Opens a temporary file beside @path. A device or a pipe is written directly, as is "-" for
 * standard output. Fails if @path is, by any name, one of the %NULL-terminated @inputs. */
HecOutputFile *hec_output_file_open (const char *path, const char *const *inputs, GError **error);
gboolean hec_output_file_write (HecOutputFile *self, const void *data, gsize size, GError **error);

/* Moves the finished file into place. */
gboolean hec_output_file_commit (HecOutputFile *self, GError **error);

/* Removes all trace of a file that was not committed. */
void hec_output_file_free (HecOutputFile *self);

/* Returns: (transfer full): a template for g_mkstemp() or g_mkdtemp(), where large files fit */
char *hec_temporary_template (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecOutputFile, hec_output_file_free)
