#include "config.h"

#include "app/window/recent.h"

#include "output/units.h"

#include <glib/gi18n-lib.h>

#define MAX_ITEMS 10

void
hec_recent_add (const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return;

  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  GtkRecentData data = { .mime_type = (char *) "application/x-ghc-eventlog",
                         .app_name = (char *) APP_ID,
                         .app_exec = (char *) "hecscope %f" };

  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  time_t first = gtk_recent_info_get_modified ((GtkRecentInfo *) a);
  time_t second = gtk_recent_info_get_modified ((GtkRecentInfo *) b);

  return (first < second) - (first > second);
}

/* The folder is shown too, since every run of a program gives its log the same name. */
static void
append_item (GMenu *menu, const char *uri)
{
  g_autoptr (GFile) file = g_file_new_for_uri (uri);
  g_autoptr (GFile) parent = g_file_get_parent (file);
  g_autoptr (GString) label = g_string_new (NULL);

  if (parent == NULL || !g_file_is_native (file))
    return;

  g_autofree char *name = g_filename_display_basename (g_file_peek_path (file));
  g_autofree char *folder = g_filename_display_basename (g_file_peek_path (parent));
  g_string_printf (label, "%s — %s", name, folder);
  g_string_replace (label, "_", "__", 0); /* Not a mnemonic. */

  g_autofree char *text = hec_printable (label->str, -1);
  g_autoptr (GMenuItem) item = g_menu_item_new (text, NULL);
  g_menu_item_set_action_and_target (item, "win.open-uri", "s", uri);
  g_menu_append_item (menu, item);
}

void
hec_recent_fill_menu (GMenu *menu)
{
  GMenuModel *model = G_MENU_MODEL (menu);
  g_autolist (GtkRecentInfo) files = g_list_sort (
      gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_newest_first);

  g_menu_remove_all (menu);
  for (GList *l = files; l != NULL && g_menu_model_get_n_items (model) < MAX_ITEMS; l = l->next)
    if (gtk_recent_info_has_application (l->data, APP_ID) && gtk_recent_info_exists (l->data))
      append_item (menu, gtk_recent_info_get_uri (l->data));

  /* An item whose action does not exist is dimmed. */
  if (g_menu_model_get_n_items (model) == 0)
    g_menu_append (menu, _ ("No Recent Logs"), "win.none");
}
