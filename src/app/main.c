#include "config.h"

#include "app/application.h"
#include "app/runs/compare-window.h"
#include "app/window/settings.h"
#include "app/window/window.h"
#include "base/locations.h"
#include "base/os.h"
#include "import/import.h"

#include <glib/gi18n-lib.h>
#include <signal.h>

#define EXIT_USAGE 2

typedef struct
{
  gboolean version;
  gboolean follow;
  gboolean record;
  gboolean compare;
  GStrv arguments; /* nullable */
  HecRange range;
  GPtrArray *loaders; /* HecLoader */
} Launch;

static void
launch_clear (Launch *self)
{
  g_strfreev (self->arguments);
  g_ptr_array_unref (self->loaders);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Launch, launch_clear)

static gboolean
parse_range (const char *from, const char *to, HecRange *range, GError **error)
{
  if ((from != NULL && !hec_parse_time (from, &range->from, error)) ||
      (to != NULL && !hec_parse_time (to, &range->to, error)))
    return FALSE;
  if (range->from < range->to)
    return TRUE;
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("--to must be later than --from"));
  return FALSE;
}

static gboolean
check_mode (const Launch *launch, GError **error)
{
  if (launch->record && launch->compare)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("--record and --compare cannot go together"));
  else if (launch->record && launch->arguments == NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("--record needs a program: hecscope --record -- PROGRAM ARG…"));
  else
    return TRUE;
  return FALSE;
}

/* Loading starts here, so that it overlaps the start of GTK. */
static gboolean
parse_arguments (int *argc, char ***argv, Launch *launch, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  const GOptionEntry entries[] = {
    { "from", 0, 0, G_OPTION_ARG_STRING, &from,
      N_ ("Start the view at this time, such as 1.5s or 250ms"), N_ ("TIME") },
    { "to", 0, 0, G_OPTION_ARG_STRING, &to, N_ ("End the view at this time"), N_ ("TIME") },
    { "follow", 0, 0, G_OPTION_ARG_NONE, &launch->follow,
      N_ ("Show more of the log as it is written") },
    { "record", 0, 0, G_OPTION_ARG_NONE, &launch->record,
      N_ ("Run the program that follows --, and show its log") },
    { "compare", 0, 0, G_OPTION_ARG_NONE, &launch->compare,
      N_ ("Compare the logs, or folders of repeated runs, with the first") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &launch->version, N_ ("Print the version") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &launch->arguments, NULL,
      N_ ("[LOG…]") },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_set_summary (context, _ ("Opens a window on each eventlog. A FIFO, a socket or "
                                            "- for standard input is shown as it comes."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_add_group (context, gtk_get_option_group (FALSE));
  if (!g_option_context_parse (context, argc, argv, error) ||
      !parse_range (from, to, &launch->range, error))
    return FALSE;

  if (launch->record || launch->compare)
    return check_mode (launch, error);

  g_autoptr (GHashTable) traces = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (char **path = launch->arguments; path != NULL && *path != NULL; path++)
    if (hec_import_is_new_trace (traces, *path))
      g_ptr_array_add (launch->loaders, hec_loader_new_full (*path, launch->follow));
  return TRUE;
}

static void
open_recording (GtkApplication *application, char **argv)
{
  HecWindow *window = hec_application_new_window (HEC_APPLICATION (application));

  gtk_window_present (GTK_WINDOW (window));
  hec_record_button_start (hec_window_get_record_button (window), (const char *const *) argv);
}

static void
open_comparison (GtkApplication *application, char **paths)
{
  HecCompareWindow *window = hec_compare_window_new (application);

  for (char **path = paths; path != NULL && *path != NULL; path++)
    hec_compare_window_add_path (window, *path);
  gtk_window_present (GTK_WINDOW (window));
}

static void
open_windows (GtkApplication *application, Launch *launch)
{
  g_autoptr (GSettings) settings = hec_settings_new ();

  hec_application_use_settings (HEC_APPLICATION (application), settings);
  if (launch->record)
    open_recording (application, launch->arguments);
  else if (launch->compare)
    open_comparison (application, launch->arguments);
  else if (launch->loaders->len == 0)
    g_action_group_activate_action (G_ACTION_GROUP (application), "new-window", NULL);

  for (guint i = 0; i < launch->loaders->len; i++)
    {
      HecWindow *window = hec_application_new_window (HEC_APPLICATION (application));

      hec_window_open_loader (window, g_ptr_array_index (launch->loaders, i), launch->range);
      gtk_window_present (GTK_WINDOW (window));
    }
  g_ptr_array_set_size (launch->loaders, 0);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_auto (Launch) launch = { .range = HEC_WHOLE_RUN,
                             .loaders = g_ptr_array_new_with_free_func (g_object_unref) };

  hec_keep_memory_compact ();
  hec_init_translations ();
  g_set_application_name ("Hecscope");

  if (!parse_arguments (&argc, &argv, &launch, &error))
    {
      g_printerr ("hecscope: %s\n", error->message);
      return EXIT_USAGE;
    }
  if (launch.version)
    {
      g_print ("hecscope %s\n", PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }

  /* As an error from write(), a full quota leaves a followed program running. */
  signal (SIGXFSZ, SIG_IGN);

  /* Wayland finds the desktop file, and so the icon, by this name. */
  g_set_prgname (APP_ID);
  if (!gtk_init_check (NULL, NULL))
    {
      g_printerr ("hecscope: %s\n", _ ("There is no display. Without one, “hecscope-cli export -o "
                                       "FILE LOG” draws the timeline."));
      return EXIT_FAILURE;
    }

  g_autoptr (GtkApplication) application = hec_application_new ();
  g_signal_connect (application, "activate", G_CALLBACK (open_windows), &launch);
  return g_application_run (G_APPLICATION (application), 1, argv);
}
