#include "config.h"

#include "import/import.h"

#include "eventlog/format.h"
#include "eventlog/reader.h"
#include "eventlog/socket.h"
#include "import/charm.h"
#include "import/ghc-2009.h"
#include "import/hp.h"
#include "import/prof.h"

#include <glib/gi18n-lib.h>

#define LISTENING_STEP (10 * G_TIME_SPAN_MILLISECOND)

HecImport *
hec_import_new (const char *path, const char *name)
{
  HecImport *self = g_new (HecImport, 1);

  *self = (HecImport){ g_strdup (name), g_ptr_array_new_null_terminated (1, g_free, TRUE),
                       hec_problems_new () };
  g_ptr_array_add (self->inputs, g_strdup (path));
  return self;
}

void
hec_import_free (HecImport *self)
{
  g_clear_pointer (&self->hp, hec_hp_reader_free);
  g_clear_pointer (&self->original, hec_source_free);
  g_ptr_array_unref (self->inputs);
  g_array_unref (self->problems);
  g_free (self->name);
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

/* Takes in a pipe or a socket until it ends, or until @listening has had enough. */
static gboolean
listen_to (HecImport *self,
           HecSource *source,
           const HecListening *listening,
           HecMonitor *monitor,
           GError **error)
{
  gint64 start = g_get_monotonic_time ();

  while (hec_source_can_grow (source) && !self->was_stopped)
    {
      g_usleep (LISTENING_STEP);
      if (!hec_monitor_report (monitor, 0, 0, error) || !hec_source_refresh (source, NULL, error))
        return FALSE;
      self->was_stopped = !listening->go_on ((g_get_monotonic_time () - start) * HEC_US,
                                             source->size, listening->user_data);
    }

  if (!hec_source_freeze (source, error))
    return FALSE;
  if (source->size > 0 || !self->was_stopped)
    return TRUE;
  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FAILED,
                       source->connection != NULL ? hec_describe_silence ()
                                                  : _ ("Nothing was written to it in that time"));
  return FALSE;
}

/* A pipe can deliver the first line of a profile in pieces. */
static gboolean
guess_format (HecSource *source, HecFormat *format, HecMonitor *monitor, GError **error)
{
  for (HecSourceState state = HEC_SOURCE_GROWN;;)
    {
      guint8 start[HEC_FORMAT_SAMPLE_SIZE];
      gsize size = MIN (source->size, (goffset) sizeof start);

      if (!hec_source_read (source, 0, start, size, error))
        return FALSE;
      *format = hec_format_guess (start, size);
      if (*format != HEC_FORMAT_EVENTLOG || !source->is_copy || state != HEC_SOURCE_GROWN ||
          size == sizeof start || memchr (start, 0, size) != NULL)
        return TRUE;
      if (!hec_source_wait (source, &state, monitor, error) ||
          !hec_source_refresh (source, monitor, error))
        return FALSE;
    }
}

/* Takes @source. */
static HecSource *
open_profile (
    HecImport *self, HecSource *source, HecFormat format, HecMonitor *monitor, GError **error)
{
  self->original = source;
  if (format == HEC_FORMAT_PROF)
    return await_end (source, monitor, error) ? hec_prof_translate (self, monitor, error) : NULL;

  self->hp = hec_hp_reader_new (self, error);
  if (self->hp == NULL || !hec_hp_reader_run (self->hp, monitor, error))
    return NULL;
  return hec_hp_reader_open_translation (self->hp, error);
}

/* Takes @source. Returns: it, or its translation if it is from the prototypes of 2009 */
static HecSource *
open_eventlog (HecImport *self, HecSource *source, HecMonitor *monitor, GError **error)
{
  const char *path = g_ptr_array_index (self->inputs, 0);
  g_autoptr (HecSource) owned = source;
  g_autoptr (HecHeader) header = hec_ghc_2009_read_header (source);
  HecSource *translation;

  if (source->size == 0 && g_str_has_suffix (path, ".prof"))
    {
      g_set_error_literal (error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
                           _ ("The report is empty. GHC writes it at exit, so the run was killed "
                              "or is still going. Ctrl+C, pressed once, lets a program exit"));
      return NULL;
    }
  if (header == NULL)
    return g_steal_pointer (&owned);

  if (!await_end (source, monitor, error))
    return NULL;
  translation = hec_ghc_2009_translate (source, header, self->problems, monitor, error);
  if (translation != NULL && !g_str_equal (path, "-"))
    hec_source_set_origin (translation, path);
  return translation;
}

HecSource *
hec_import_open (HecImport *self,
                 gboolean follow,
                 const HecListening *listening,
                 HecMonitor *monitor,
                 GError **error)
{
  const char *path = g_ptr_array_index (self->inputs, 0);
  gboolean listens = listening != NULL && hec_path_is_stream (path);
  HecFormat format;

  if (!g_str_equal (path, "-") && is_charm (path))
    return open_charm (self, path, monitor, error);

  g_autoptr (HecSource) source = hec_source_open (path, follow || listens, monitor, error);

  if (source == NULL || (listens && !listen_to (self, source, listening, monitor, error)) ||
      (follow && !hec_reader_await_header (source, monitor, error)) ||
      !guess_format (source, &format, monitor, error))
    return NULL;
  if (format != HEC_FORMAT_EVENTLOG)
    return open_profile (self, g_steal_pointer (&source), format, monitor, error);
  return open_eventlog (self, g_steal_pointer (&source), monitor, error);
}

HecSource *
hec_import_get_watched (const HecImport *self, HecSource *opened)
{
  return self->original != NULL ? self->original : opened;
}

gboolean
hec_import_refresh (HecImport *self, HecSource *opened, HecMonitor *monitor, GError **error)
{
  goffset old_size = self->hp != NULL ? self->original->size : 0;

  if (self->hp != NULL &&
      (!hec_source_refresh (self->original, monitor, error) ||
       (self->original->size > old_size && !hec_hp_reader_run (self->hp, monitor, error))))
    return FALSE;
  return hec_source_refresh (opened, monitor, error);
}

HecSourceState
hec_import_check (const HecImport *self, HecSource *opened)
{
  HecSourceState state = hec_source_check (hec_import_get_watched (self, opened));

  return state == HEC_SOURCE_GROWN && !hec_import_can_grow (self, opened) ? HEC_SOURCE_REPLACED
                                                                          : state;
}

gboolean
hec_import_can_grow (const HecImport *self, HecSource *opened)
{
  return hec_source_can_grow (self->hp != NULL ? self->original : opened);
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
  if (self->original != NULL)
    hec_source_list_problems (self->original, problems);
}
