/* Opening and reloading. */
#include "config.h"

#include "app/window/actions.h"
#include "eventlog/reader.h"
#include "load/load.h"

#include <glib/gi18n-lib.h>

static void
add_filter (GtkFileChooser *chooser, const char *name, const char *patterns)
{
  GtkFileFilter *filter = gtk_file_filter_new ();
  g_auto (GStrv) list = g_strsplit (patterns, " ", -1);

  gtk_file_filter_set_name (filter, name);
  for (char **pattern = list; *pattern != NULL; pattern++)
    gtk_file_filter_add_pattern (filter, *pattern);
  gtk_file_chooser_add_filter (chooser, filter);
}

static void
open_chosen (HecWindow *window, GtkFileChooser *chooser)
{
  g_autoptr (GPtrArray) uris = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (GSList) chosen = gtk_file_chooser_get_uris (chooser);

  for (GSList *l = chosen; l != NULL; l = l->next)
    g_ptr_array_add (uris, l->data);
  hec_window_open_uris (window, (const char *const *) uris->pdata);
}

static void
choose_log (HecWindow *window, HecDocument *document)
{
  GtkFileChooserNative *native = gtk_file_chooser_native_new (
      _ ("Open Eventlog"), GTK_WINDOW (window), GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);

  add_filter (chooser, _ ("Eventlogs, Profiles and Charm++ Traces"),
              "*.eventlog *.eventlog.* *.hp *.prof *.sts *.ptc *.*.log *.gz *.zst");
  add_filter (chooser, _ ("All Files"), "*");
  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  hec_window_run_chooser (window, native, open_chosen);
}

/* In a sandbox, choosing one file of a trace gives no access to the others. */
static void
choose_folder (HecWindow *window, HecDocument *document)
{
  GtkFileChooserNative *native =
      gtk_file_chooser_native_new (_ ("Open Charm++ Trace Folder"), GTK_WINDOW (window),
                                   GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL);

  hec_window_run_chooser (window, native, open_chosen);
}

static void
open_uri (GSimpleAction *action, GVariant *uri, gpointer window)
{
  hec_window_open_uris (window, (const char *[]){ g_variant_get_string (uri, NULL), NULL });
}

/* Logs are read from files, so a bundled one is copied to the cache. A good copy is left alone,
 * since another window may have it open. */
static gboolean
unpack_sample (const char *name, const char *path, GError **error)
{
  g_autofree char *resource = g_strconcat (RESOURCE_PATH "/", name, NULL);
  g_autoptr (GBytes) sample = g_resources_lookup_data (resource, 0, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) present = g_file_load_bytes (file, NULL, NULL, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  if (present != NULL && g_bytes_equal (present, sample))
    return TRUE;
  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents (path, g_bytes_get_data (sample, NULL),
                              (gssize) g_bytes_get_size (sample), error);
}

static void
open_sample (HecWindow *window, const char *name)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "hecscope", name, NULL);
  g_autoptr (GError) error = NULL;

  if (unpack_sample (name, path, &error))
    hec_window_open (window, path);
  else
    hec_document_report_failure (hec_window_get_document (window), error->message);
}

static void
open_gc_sample (HecWindow *window, HecDocument *document)
{
  open_sample (window, "gc-heavy.eventlog");
}

static void
open_requests_sample (HecWindow *window, HecDocument *document)
{
  open_sample (window, "slow-requests.eventlog.zst");
}

static void
open_sparks_sample (HecWindow *window, HecDocument *document)
{
  open_sample (window, "lazy-sparks.eventlog.zst");
}

/* A pipe cannot be read again, though a FIFO or a socket that has closed can bring another run. */
static gboolean
can_reload (HecDocument *document)
{
  const HecLog *log = hec_document_get_log (document);

  return !log->reader->source->is_copy ||
         (!g_str_equal (log->path, "-") && !hec_log_can_grow (log));
}

static void
reload (HecWindow *window, HecDocument *document)
{
  hec_window_reload (window);
}

static void
cancel_loading (HecWindow *window, HecDocument *document)
{
  hec_window_cancel_loading (window);
}

static void
close_window (HecWindow *window, HecDocument *document)
{
  gtk_window_close (GTK_WINDOW (window));
}

void
hec_file_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "open", choose_log, NULL, "<Primary>o" },
    { "open-folder", choose_folder },
    { "open-sample", open_gc_sample },
    { "open-requests-sample", open_requests_sample },
    { "open-sparks-sample", open_sparks_sample },
    { "reload", reload, can_reload, "<Primary>r F5" },
    { "cancel-loading", cancel_loading },
    { "close", close_window, NULL, "<Primary>w" },
  };
  static const GActionEntry with_parameter = { "open-uri", open_uri, "s" };

  g_action_map_add_action_entries (G_ACTION_MAP (window), &with_parameter, 1, window);
  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
