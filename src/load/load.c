#include "config.h"

#include "load/load.h"

#include "eventlog/reader.h"
#include "load/builder.h"
#include "model/instants.h"
#include "model/labels.h"
#include "model/revisions.h"

#include <glib/gi18n-lib.h>

static void
clear_log (gpointer data)
{
  HecLog *self = data;

  hec_builder_free (self->builder);
  g_clear_pointer (&self->reader, hec_reader_free);
  g_ptr_array_unref (self->capabilities);
  g_ptr_array_unref (self->processes);
  g_array_unref (self->collections);
  g_array_unref (self->markers);
  g_array_unref (self->problems);
  g_array_unref (self->revisions);
  hec_instants_free (self->instants);
  hec_labels_free (self->labels);
  hec_import_free (self->import);
  g_free (self->name);
  g_free (self->path);
}

static HecLog *
log_new (const char *path)
{
  HecLog *self = g_atomic_rc_box_new0 (HecLog);

  self->clear = clear_log;
  self->path = g_strdup (path);
  self->name = g_str_equal (path, "-") ? g_strdup (_ ("standard input"))
                                       : g_filename_display_basename (path);
  self->problems = hec_problems_new ();
  self->revisions = g_array_new (FALSE, FALSE, sizeof (HecRevision));
  self->collections = g_array_new (FALSE, FALSE, sizeof (HecCollection));
  self->markers = g_array_new (FALSE, FALSE, sizeof (HecMarker));
  self->import = hec_import_new (path, self->name);
  self->instants = hec_instants_new ();
  self->labels = hec_labels_new ();
  self->builder = hec_builder_new (self);
  return self;
}

static void
name_file (const HecLog *self, GError **error)
{
  g_autofree char *name =
      g_str_equal (self->path, "-") ? g_strdup (self->name) : g_filename_display_name (self->path);

  /* Translators: a file's name. The cause follows. */
  g_prefix_error (error, _ ("Cannot read “%s”: "), name);
}

static HecLog *
load (const char *path,
      gboolean follow,
      const HecListening *listening,
      HecMonitor *monitor,
      GError **error)
{
  g_autoptr (HecLog) self = NULL;
  HecSource *source;

  g_return_val_if_fail (path != NULL, NULL);

  self = log_new (path);
  source = hec_import_open (self->import, follow, listening, monitor, error);
  self->is_live = self->import->was_stopped ||
                  (follow && source != NULL && hec_import_can_grow (self->import, source));
  if (source != NULL)
    self->reader = hec_reader_new (source, error);
  if (self->reader != NULL && hec_builder_run (self->builder, monitor, error))
    return g_steal_pointer (&self);
  name_file (self, error);
  return NULL;
}

HecLog *
hec_log_load (const char *path, HecMonitor *monitor, GError **error)
{
  return load (path, FALSE, NULL, monitor, error);
}

HecLog *
hec_log_listen (const char *path,
                const HecListening *listening,
                HecMonitor *monitor,
                GError **error)
{
  return load (path, FALSE, listening, monitor, error);
}

HecLog *
hec_log_follow (const char *path, HecMonitor *monitor, GError **error)
{
  return load (path, TRUE, NULL, monitor, error);
}

const char *const *
hec_log_inputs (const HecLog *self)
{
  return (const char *const *) self->import->inputs->pdata;
}

static HecSource *
get_watched (const HecLog *self)
{
  return hec_import_get_watched (self->import, self->reader->source);
}

goffset
hec_log_get_size (const HecLog *self)
{
  return get_watched (self)->size;
}

HecSourceState
hec_log_check_source (const HecLog *self)
{
  return hec_import_check (self->import, self->reader->source);
}

gboolean
hec_log_wait_for_more (const HecLog *self, HecMonitor *monitor, GError **error)
{
  HecSource *source = get_watched (self);
  HecSourceState state = hec_source_check (source);

  /* A pipe stays open for a restart, but nothing says that a file will have one. */
  if (state == HEC_SOURCE_UNCHANGED && self->reader->complete && !source->is_copy)
    return FALSE;
  if (!hec_source_wait (source, &state, monitor, error))
    return FALSE;
  if (state == HEC_SOURCE_REPLACED || state == HEC_SOURCE_DELETED)
    {
      g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FILE_CHANGED,
                           _ ("The file has changed since it was opened"));
      name_file (self, error);
    }
  return state == HEC_SOURCE_GROWN && hec_log_can_grow (self);
}

gboolean
hec_log_extend (HecLog *self, HecMonitor *monitor, GError **error)
{
  if (hec_import_refresh (self->import, self->reader->source, monitor, error) &&
      hec_builder_run (self->builder, monitor, error))
    return TRUE;
  name_file (self, error);
  return FALSE;
}

goffset
hec_log_extend_by (HecLog *self, goffset max_size, GError **error)
{
  HecSource *source = get_watched (self);
  goffset old_size = source->size;
  gboolean extended;

  source->max_growth = max_size;
  extended = hec_log_extend (self, NULL, error);
  source->max_growth = 0;
  return extended ? source->size - old_size : HEC_NONE;
}

gboolean
hec_log_can_grow (const HecLog *self)
{
  return hec_import_can_grow (self->import, self->reader->source);
}

gboolean
hec_log_has_judged_early (const HecLog *self)
{
  if (self->is_live || self->reader->complete)
    return FALSE;
  for (guint i = 0; i < self->problems->len; i++)
    if (hec_problem_is_damage (&g_array_index (self->problems, HecProblem, i)))
      return TRUE;
  return FALSE;
}

void
hec_log_set_live (HecLog *self, gboolean is_live)
{
  gboolean has_stopped = self->is_live && !is_live;

  self->is_live = is_live;
  if (has_stopped)
    hec_builder_run (self->builder, NULL, NULL);
  hec_builder_list_problems (self->builder, NULL);
}

gboolean
hec_log_can_take_census (const HecLog *self)
{
  return self->reader->source->connection != NULL && hec_log_can_grow (self);
}

gboolean
hec_log_take_census (const HecLog *self, GError **error)
{
  g_return_val_if_fail (self->reader->source->connection != NULL, FALSE);

  return hec_socket_request_census (self->reader->source->connection, error);
}
