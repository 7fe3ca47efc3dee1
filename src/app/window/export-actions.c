/* Saving and copying pictures. */
#include "config.h"

#include "app/export/export-sheet.h"
#include "app/tabs/tabs.h"
#include "app/window/actions.h"
#include "app/window/window-private.h"

#include <glib/gi18n-lib.h>

/* Asks for a file, and suggests the log's name with @suffix, as a PNG. */
static void
choose_file (HecWindow *window, const char *title, const char *suffix, HecChosenFunc accept)
{
  GtkFileChooserNative *native = gtk_file_chooser_native_new (
      title, GTK_WINDOW (window), GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Export"), NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);
  GtkFileFilter *filter = gtk_file_filter_new ();
  const HecLog *log = hec_document_get_log (hec_window_get_document (window));
  g_autofree char *stem = g_filename_display_basename (log->path);
  char *extension = g_strrstr (stem, ".eventlog");

  if (extension != NULL)
    *extension = '\0';

  g_autofree char *name = g_strconcat (stem, suffix, ".png", NULL);

  gtk_file_filter_set_name (filter, _ ("Pictures (PNG, SVG, PDF)"));
  gtk_file_filter_add_pattern (filter, "*.png");
  gtk_file_filter_add_pattern (filter, "*.svg");
  gtk_file_filter_add_pattern (filter, "*.pdf");
  gtk_file_chooser_add_filter (chooser, filter);
  gtk_file_chooser_set_current_name (chooser, name);
  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);
  hec_window_run_chooser (window, native, accept);
}

static void
save_view (HecWindow *window, GtkFileChooser *chooser)
{
  g_autofree char *path = gtk_file_chooser_get_filename (chooser);

  if (path != NULL)
    hec_export_sheet_save (window->export_sheet, path);
}

static void
on_sheet_response (HecWindow *window, int response)
{
  if (response == GTK_RESPONSE_ACCEPT)
    choose_file (window, _ ("Export View as PNG, SVG or PDF"), "", save_view);
}

/* It is made when it is first needed, which keeps it out of the time that a window takes to open.
 */
static HecExportSheet *
get_sheet (HecWindow *window)
{
  if (window->export_sheet == NULL)
    {
      window->export_sheet = hec_export_sheet_new (GTK_WINDOW (window), window->document);
      g_signal_connect_swapped (window->export_sheet, "response", G_CALLBACK (on_sheet_response),
                                window);
    }
  return window->export_sheet;
}

static HecCostsTab *
find_costs_tab (HecWindow *window)
{
  return hec_tab_panel_find (hec_window_get_tabs (window), hec_costs_tab_get_type ());
}

static void
save_flame (HecWindow *window, GtkFileChooser *chooser)
{
  g_autofree char *path = gtk_file_chooser_get_filename (chooser);
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    return;
  hec_costs_tab_export (find_costs_tab (window), path, &error);
  hec_export_announce (hec_window_get_document (window), path, error);
}

static void
export_flame (HecWindow *window, HecDocument *document)
{
  if (find_costs_tab (window) != NULL)
    choose_file (window, _ ("Export Flame Graph as PNG, SVG or PDF"), "-flame", save_flame);
}

/* The only picture of a profile that has no time axis is its flame graph. */
static void
export_view (HecWindow *window, HecDocument *document)
{
  if (hec_action_needs_timeline (document))
    hec_export_sheet_present (get_sheet (window));
  else
    export_flame (window, document);
}

static void
copy_view (HecWindow *window, HecDocument *document)
{
  hec_export_sheet_copy_view (get_sheet (window));
}

void
hec_export_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "export", export_view, hec_action_needs_log, "<Primary>e" },
    { "export-flame", export_flame, hec_action_needs_log },
    { "copy-picture", copy_view, hec_action_needs_timeline, "<Primary><Shift>c" },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
