/* How a log gets into a window: choosing a file, loading it, and reloading it. */
#include "config.h"

#include "app/window/recent.h"
#include "app/window/settings.h"
#include "app/window/window-private.h"
#include "eventlog/socket.h"
#include "import/import.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static void
forget_loader (HecWindow *self)
{
  if (self->loader == NULL)
    return;
  hec_loader_cancel (self->loader);
  g_signal_handlers_disconnect_by_data (self->loader, self);
  g_clear_object (&self->loader);
}

static void
show_first_view (HecWindow *self, const HecLog *log)
{
  HecViewport view = *hec_document_get_view (self->document);
  HecRange range = hec_log_clip (log, self->first_view);

  if (hec_range_length (range) > 0)
    {
      hec_viewport_show (&view, range);
      hec_document_jump (self->document, &view);
    }
  else if (hec_range_length (log->range) > 0)
    {
      g_autofree char *message =
          g_strdup_printf (_ ("The range asked for lies outside the run, which ends at %s."),
                           hec_format_duration (log->range.to).text);
      hec_document_report_failure (self->document, message);
    }
}

static void
on_loaded (HecWindow *self)
{
  g_autoptr (HecLoader) loader = g_object_ref (self->loader);
  HecLog *log = hec_loader_get_log (loader);

  forget_loader (self);
  if (log == NULL)
    hec_document_report_failure (self->document, hec_loader_get_error (loader)->message);
  else
    {
      /* Until the timeline is drawn, analyses would only take processors from it. */
      hec_document_hold_jobs (self->document, TRUE);
      self->holds_jobs = TRUE;
      hec_document_set_log (self->document, log, self->reloading);
      if (!self->reloading)
        {
          hec_settings_restore_lanes (self->settings, self->document);
          show_first_view (self, log);
        }
      hec_recent_add (log->path);
      hec_follower_restart (self->follower);
    }
  hec_window_update_page (self);
}

static void
watch_loader (HecWindow *self, HecLoader *loader)
{
  forget_loader (self);
  self->loader = g_object_ref (loader);
  hec_notices_clear_failure (self->notices);
  if (hec_loader_is_finished (loader))
    {
      on_loaded (self);
      return;
    }
  g_signal_connect_swapped (loader, "finished", G_CALLBACK (on_loaded), self);
  hec_loading_page_watch (self->loading_page, loader);
  hec_window_update_page (self);
}

void
hec_window_open_loader (HecWindow *self, HecLoader *loader, HecRange first_view)
{
  self->first_view = first_view;
  self->reloading = FALSE;
  watch_loader (self, loader);
}

void
hec_window_open (HecWindow *self, const char *path)
{
  g_autoptr (HecLoader) loader = hec_loader_new (path);

  hec_window_open_loader (self, loader, HEC_WHOLE_RUN);
}

void
hec_window_reload (HecWindow *self)
{
  g_autoptr (HecLoader) loader = hec_loader_new_full (hec_document_get_log (self->document)->path,
                                                      hec_follower_is_following (self->follower));

  self->reloading = TRUE;
  watch_loader (self, loader);
}

static void
open_uri (HecWindow *self, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);

  if (hec_path_is_socket (uri) || g_file_peek_path (file) != NULL)
    {
      hec_window_open (self, hec_path_is_socket (uri) ? uri : g_file_peek_path (file));
      return;
    }

  g_autofree char *name = g_file_get_parse_name (file);
  g_autofree char *message =
      g_strdup_printf (_ ("%s is not a local file. Save a copy and open that."), name);
  hec_document_report_failure (self->document, message);
}

void
hec_window_open_uris (HecWindow *self, const char *const *uris)
{
  g_autoptr (GHashTable) traces = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gsize i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);

      if (path != NULL && !hec_import_is_new_trace (traces, path))
        continue;

      HecWindow *window =
          i == 0 ? self
                 : hec_window_new (gtk_window_get_application (GTK_WINDOW (self)), self->settings);

      open_uri (window, uris[i]);
      gtk_window_present (GTK_WINDOW (window));
    }
}

gboolean
hec_window_is_loading (HecWindow *self)
{
  return self->loader != NULL;
}

void
hec_window_cancel_loading (HecWindow *self)
{
  forget_loader (self);
  hec_window_update_page (self);
}

static void
on_chooser_response (HecWindow *self, int response)
{
  g_autoptr (GObject) chooser = G_OBJECT (g_steal_pointer (&self->chooser));

  if (response == GTK_RESPONSE_ACCEPT)
    self->on_chosen (self, GTK_FILE_CHOOSER (chooser));
}

void
hec_window_run_chooser (HecWindow *self, GtkFileChooserNative *chooser, HecChosenFunc accept)
{
  g_clear_object (&self->chooser);
  self->chooser = chooser;
  self->on_chosen = accept;
  g_signal_connect_swapped (chooser, "response", G_CALLBACK (on_chooser_response), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
hec_window_stop_opening (HecWindow *self)
{
  forget_loader (self);
  if (self->chooser != NULL)
    gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (self->chooser));
  g_clear_object (&self->chooser);
}
