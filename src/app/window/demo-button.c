#include "config.h"

#include "app/window/demo-button.h"

#include "app/window/window.h"
#include "base/os.h"

#include <glib/gi18n-lib.h>

#define PROGRAM "hecscope-demo"

struct _HecDemoButton
{
  GtkButton parent_instance;

  GtkWidget *popover;
  GCancellable *cancellable;
  char *log_path; /* Of the demo that is running; %NULL while they are being listed. */
};

G_DEFINE_FINAL_TYPE (HecDemoButton, hec_demo_button, GTK_TYPE_BUTTON)

static HecWindow *
get_window (HecDemoButton *self)
{
  return HEC_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (self)));
}

/* Returns: (transfer full): the one beside this program, installed or in a build folder; or else a
 * name to look for on the PATH */
static char *
find_program (void)
{
  static const char *const folders[] = { ".", "../demos" };
  g_autofree char *own_path = hec_get_program_path ();
  g_autofree char *own_folder = own_path != NULL ? g_path_get_dirname (own_path) : NULL;

  for (gsize i = 0; own_folder != NULL && i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *path = g_build_filename (own_folder, folders[i], PROGRAM, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer (&path);
    }
  return g_strdup (PROGRAM);
}

static void
set_busy (HecDemoButton *self, gboolean busy)
{
  gtk_widget_set_sensitive (GTK_WIDGET (self), !busy);
  gtk_button_set_label (GTK_BUTTON (self), busy ? _ ("Running…") : _ ("Run a _Demo…"));
}

static void
report (HecDemoButton *self, const char *cause)
{
  g_autofree char *message = g_strdup_printf (_ ("Cannot run a demo: %s"), cause);

  hec_document_report_failure (hec_window_get_document (get_window (self)), message);
}

/* Each line of @list is a name, spaces and a description. */
static void
show_list (HecDemoButton *self, const char *list)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_auto (GStrv) lines = g_strsplit (list, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) parts = g_strsplit (*line, " ", 2);

      if (g_strv_length (parts) < 2)
        continue;

      g_autoptr (GMenuItem) item = g_menu_item_new (g_strstrip (parts[1]), NULL);
      g_menu_item_set_action_and_target (item, "demo.run", "s", parts[0]);
      g_menu_append_item (menu, item);
    }
  gtk_popover_bind_model (GTK_POPOVER (self->popover), G_MENU_MODEL (menu), NULL);
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

static void
on_finished (GObject *process, GAsyncResult *result, gpointer data)
{
  g_autoptr (HecDemoButton) self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *log_path = g_steal_pointer (&self->log_path);
  g_autofree char *out = NULL;
  g_autofree char *complaint = NULL;

  g_subprocess_communicate_utf8_finish (G_SUBPROCESS (process), result, &out, &complaint, &error);
  if (g_cancellable_is_cancelled (self->cancellable))
    return;

  set_busy (self, FALSE);
  if (error != NULL ||
      !g_spawn_check_wait_status (g_subprocess_get_status (G_SUBPROCESS (process)), &error))
    report (self,
            complaint != NULL && *complaint != '\0' ? g_strchomp (complaint) : error->message);
  else if (log_path != NULL)
    hec_window_open (get_window (self), log_path);
  else
    show_list (self, out);
}

/* Runs the demo @name, or lists them all if it is %NULL. */
static void
spawn (HecDemoButton *self, const char *name, const char *log_path)
{
  g_autofree char *program = find_program ();
  g_autoptr (GError) error = NULL;
  const char *run[] = { program, name, "-o", log_path, NULL };
  const char *list[] = { program, "--list", NULL };
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (name != NULL ? run : list,
                         G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error);

  if (process == NULL)
    {
      report (self, error->message);
      return;
    }
  self->log_path = g_strdup (log_path);
  set_busy (self, TRUE);
  g_subprocess_communicate_utf8_async (process, NULL, self->cancellable, on_finished,
                                       g_object_ref (self));
}

static void
on_run (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *name = g_variant_get_string (parameter, NULL);
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "hecscope", NULL);
  g_autofree char *path = g_strconcat (folder, "/demo-", name, ".eventlog", NULL);

  /* If this fails, the demo says that it cannot write its log. */
  g_mkdir_with_parents (folder, 0700);
  spawn (self, name, path);
}

static void
hec_demo_button_clicked (GtkButton *button)
{
  spawn (HEC_DEMO_BUTTON (button), NULL, NULL);
}

static void
hec_demo_button_dispose (GObject *object)
{
  g_cancellable_cancel (HEC_DEMO_BUTTON (object)->cancellable);

  G_OBJECT_CLASS (hec_demo_button_parent_class)->dispose (object);
}

static void
hec_demo_button_finalize (GObject *object)
{
  g_object_unref (HEC_DEMO_BUTTON (object)->cancellable);

  G_OBJECT_CLASS (hec_demo_button_parent_class)->finalize (object);
}

static void
hec_demo_button_class_init (HecDemoButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_demo_button_dispose;
  G_OBJECT_CLASS (klass)->finalize = hec_demo_button_finalize;
  GTK_BUTTON_CLASS (klass)->clicked = hec_demo_button_clicked;
}

static void
hec_demo_button_init (HecDemoButton *self)
{
  static const GActionEntry entries[] = { { "run", on_run, "s" } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "demo", G_ACTION_GROUP (actions));
  self->cancellable = g_cancellable_new ();
  self->popover = gtk_popover_new (GTK_WIDGET (self));
  gtk_popover_set_position (GTK_POPOVER (self->popover), GTK_POS_BOTTOM);
}
