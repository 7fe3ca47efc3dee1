#include "config.h"

#include "import/import.h"

#include "eventlog/reader.h"
#include "import/charm.h"
#include "import/ghc-2009.h"

HecImport *
hec_import_new (const char *path)
{
  HecImport *self = g_new (HecImport, 1);

  *self = (HecImport){ g_ptr_array_new_null_terminated (1, g_free, TRUE), hec_problems_new () };
  g_ptr_array_add (self->inputs, g_strdup (path));
  return self;
}

void
hec_import_free (HecImport *self)
{
  g_ptr_array_unref (self->inputs);
  g_array_unref (self->problems);
  g_free (self);
}

static gboolean
is_charm (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_DIR) || hec_charm_is_trace_file (path);
}

static HecSource *
open_charm (HecImport *self, const char *path, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecCharmFiles) files = hec_charm_files_find (path, self->inputs, error);
  HecSource *source =
      files != NULL ? hec_charm_translate (files, self->problems, monitor, error) : NULL;

  /* Every run writes the .sts again. */
  if (source != NULL)
    hec_source_set_origin (source, files->sts != NULL ? files->sts : path);
  return source;
}

static gboolean
await_end (HecSource *source, HecMonitor *monitor, GError **error)
{
  for (HecSourceState state = HEC_SOURCE_GROWN; source->is_copy && state == HEC_SOURCE_GROWN;)
    if (!hec_source_refresh (source, monitor, error) ||
        !hec_source_wait (source, &state, monitor, error))
      return FALSE;
  return TRUE;
}

HecSource *
hec_import_open (HecImport *self, gboolean follow, HecMonitor *monitor, GError **error)
{
  const char *path = g_ptr_array_index (self->inputs, 0);
  gboolean is_named = !g_str_equal (path, "-");
  g_autoptr (HecSource) source = NULL;
  g_autoptr (HecHeader) header = NULL;
  HecSource *translation;

  if (is_named && is_charm (path))
    return open_charm (self, path, monitor, error);

  source = hec_source_open (path, follow, monitor, error);
  if (source == NULL || (follow && !hec_reader_await_header (source, monitor, error)))
    return NULL;
  header = hec_ghc_2009_read_header (source);
  if (header == NULL)
    return g_steal_pointer (&source);

  if (!await_end (source, monitor, error))
    return NULL;
  translation = hec_ghc_2009_translate (source, header, self->problems, monitor, error);
  if (translation != NULL && is_named)
    hec_source_set_origin (translation, path);
  return translation;
}

gboolean
hec_import_is_new_trace (GHashTable *seen, const char *path)
{
  g_autofree char *trace = hec_charm_identify_trace (path);

  if (trace == NULL || !is_charm (path))
    return TRUE;
  return g_hash_table_add (seen, g_steal_pointer (&trace));
}

void
hec_import_list_problems (const HecImport *self, GArray *problems)
{
  /* A translation is left unfinished where its original is, but at another offset. */
  if (self->problems->len > 0)
    hec_problems_remove_unfinished (problems);
  hec_problems_add_all (problems, self->problems);
}
