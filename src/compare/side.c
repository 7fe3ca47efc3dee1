#include "config.h"

#include "compare/side.h"

#include "base/natural-order.h"
#include "load/load.h"

#include <glib/gi18n-lib.h>

static gint
compare_paths (gconstpointer a, gconstpointer b)
{
  return hec_compare_naturally (*(const char *const *) a, *(const char *const *) b);
}

/* Returns: (transfer full): the visible files in @folder whose names match @pattern */
static GPtrArray *
list_matching (const char *path, GDir *folder, const char *pattern)
{
  GPtrArray *paths = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  g_dir_rewind (folder);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (*name != '.' && g_regex_match_simple (pattern, name, G_REGEX_RAW | G_REGEX_CASELESS, 0))
      g_ptr_array_add (paths, g_build_filename (path, name, NULL));

  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

GStrv
hec_side_list_logs (const char *path, GError **error)
{
  /* A .hp or a .prof beside a log is of the same run, so only one kind of file is taken. */
  static const char *const patterns[] = {
    "\\.eventlog(\\.zst|\\.gz)?$",
    "\\.hp(\\.zst|\\.gz)?$",
    "\\.prof(\\.zst|\\.gz)?$",
  };

  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    return g_strdupv ((char *[]){ (char *) path, NULL });

  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  if (folder == NULL)
    return NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (GPtrArray) paths = list_matching (path, folder, patterns[i]);

      if (paths->len > 0)
        return g_strdupv ((char **) paths->pdata);
    }

  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
               _ ("The folder “%s” has no file whose name ends in .eventlog"), name);
  return NULL;
}

HecSide *
hec_side_new (const char *path)
{
  HecSide *self = g_atomic_rc_box_new0 (HecSide);

  self->name = g_filename_display_name (path);
  self->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_run_free);
  return self;
}

HecSide *
hec_side_ref (HecSide *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_side (gpointer data)
{
  HecSide *self = data;

  g_free (self->name);
  g_ptr_array_unref (self->runs);
  g_clear_pointer (&self->answers, hec_answers_unref);
}

void
hec_side_unref (HecSide *self)
{
  g_atomic_rc_box_release_full (self, clear_side);
}

gboolean
hec_side_add (
    HecSide *self, HecAnswers *answers, HecRange range, HecMonitor *monitor, GError **error)
{
  HecRun *run = hec_run_new (answers, range, monitor, error);

  if (run == NULL)
    return FALSE;

  g_ptr_array_add (self->runs, run);
  g_clear_pointer (&self->answers, hec_answers_unref);
  if (self->runs->len == 1)
    self->answers = hec_answers_ref (answers);
  return TRUE;
}

GPtrArray *
hec_side_list_runs (const HecSide *self)
{
  GPtrArray *runs = g_ptr_array_new ();

  for (guint i = 0; i < self->runs->len; i++)
    if (((const HecRun *) self->runs->pdata[i])->is_whole)
      g_ptr_array_add (runs, self->runs->pdata[i]);

  if (runs->len == 0)
    g_ptr_array_extend (runs, self->runs, NULL, NULL);
  return runs;
}

static gint
compare_elapsed (gconstpointer a, gconstpointer b)
{
  HecTime one = hec_run_get (*(const HecRun *const *) a, HEC_METRIC_ELAPSED);
  HecTime other = hec_run_get (*(const HecRun *const *) b, HEC_METRIC_ELAPSED);

  return (one > other) - (one < other);
}

const HecRun *
hec_side_get_typical (const HecSide *self)
{
  g_autoptr (GPtrArray) runs = hec_side_list_runs (self);

  g_ptr_array_sort (runs, compare_elapsed);
  return runs->pdata[(runs->len - 1) / 2];
}

static HecAnswers *
open_log (const char *path, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecLog) log = hec_log_load (path, monitor, error);

  return log != NULL ? hec_answers_new (log) : NULL;
}

gboolean
hec_side_open_typical (HecSide *self, HecMonitor *monitor, GError **error)
{
  const HecRun *typical = hec_side_get_typical (self);
  g_autoptr (GError) failure = NULL;

  if (self->answers == NULL)
    self->answers = open_log (typical->path, monitor, error);
  if (self->answers == NULL)
    return FALSE;

  HecAccounts *accounts = hec_answers_get (self->answers, &hec_accounts_answer, monitor, &failure);

  if (accounts != NULL &&
      hec_accounts_measure (accounts, typical->range, &self->losses, monitor, &failure))
    return TRUE;

  self->losses = (HecLosses){ 0 };
  if (g_error_matches (failure, HEC_ERROR, HEC_ERROR_FILE_CHANGED))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

HecSide *
hec_side_load (const char *path, HecMonitor *monitor, GError **error)
{
  g_auto (GStrv) paths = hec_side_list_logs (path, error);
  g_autoptr (HecSide) self = hec_side_new (path);

  if (paths == NULL)
    return NULL;

  for (char **next = paths; *next != NULL; next++)
    {
      g_autoptr (HecAnswers) answers = open_log (*next, monitor, error);

      if (answers == NULL ||
          !hec_side_add (self, answers, (HecRange){ 0, HEC_TIME_MAX }, monitor, error))
        return NULL;
    }
  return hec_side_open_typical (self, monitor, error) ? g_steal_pointer (&self) : NULL;
}
