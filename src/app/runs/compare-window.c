#include "config.h"

#include "app/runs/compare-window.h"

#include "app/runs/comparison-area.h"
#include "app/runs/side-loader.h"
#include "app/widgets/desktop-theme.h"
#include "app/widgets/labels.h"
#include "app/widgets/table-view.h"
#include "render/comparison/comparison-picture.h"

#include <glib/gi18n-lib.h>

struct _HecCompareWindow
{
  GtkApplicationWindow parent_instance;

  GtkHeaderBar *header;
  GtkInfoBar *message_bar;
  GtkLabel *message;
  GtkStack *pages;
  GtkLabel *invitation;
  GtkSpinner *spinner;
  GtkContainer *picture_holder;
  GtkLabel *summary;
  GtkBox *table_holder;

  HecComparisonArea *area;
  HecTableView *table;
  HecDocument *document; /* It has no log, and is there for the table's background jobs. */
  HecSideLoader *loader;
  HecComparison *comparison;     /* nullable */
  GtkFileChooserNative *chooser; /* nullable */
};

G_DEFINE_FINAL_TYPE (HecCompareWindow, hec_compare_window, GTK_TYPE_APPLICATION_WINDOW)

static void
show_message (HecCompareWindow *self, GtkMessageType type, const char *message)
{
  g_autofree char *text = g_utf8_make_valid (message, -1);

  gtk_label_set_text (self->message, text);
  gtk_info_bar_set_message_type (self->message_bar, type);
  gtk_widget_show (GTK_WIDGET (self->message_bar));
}

static void
show_failure (HecCompareWindow *self, const char *message)
{
  show_message (self, GTK_MESSAGE_ERROR, message);
}

static void
enable (HecCompareWindow *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), action)), enabled);
}

static void
show_comparison (HecCompareWindow *self)
{
  g_autoptr (HecTable) table = hec_comparison_table_new (self->comparison, HEC_ROWS_MEASURED);
  g_auto (GStrv) sentences = hec_comparison_explain (self->comparison);
  g_autofree char *summary = g_strjoinv ("\n\n", sentences);
  g_autofree char *titles = g_strjoinv (" · ", self->comparison->titles);

  hec_table_view_set_table (self->table, table);
  gtk_label_set_text (self->summary, summary);
  hec_label_keep_options_whole (self->summary);
  gtk_header_bar_set_subtitle (self->header, titles);
  gtk_stack_set_visible_child_name (self->pages, "comparison");
}

static void
show_invitation (HecCompareWindow *self, const HecSide *before)
{
  g_autofree char *text =
      before == NULL
          ? g_strdup (_ ("Add the run from before your change, and then one from after."))
          : g_strdup_printf (_ ("Add a run to compare with “%s”."), before->name);

  gtk_label_set_text (self->invitation, text);
  gtk_header_bar_set_subtitle (self->header, NULL);
  gtk_stack_set_visible_child_name (self->pages, "empty");
}

static void
update (HecCompareWindow *self)
{
  GPtrArray *sides = hec_side_loader_get_sides (self->loader);
  gboolean is_busy = hec_side_loader_is_busy (self->loader);

  g_clear_pointer (&self->comparison, hec_comparison_unref);
  if (!is_busy && sides->len > 1)
    {
      g_autoptr (GPtrArray) copy = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_side_unref);

      for (guint i = 0; i < sides->len; i++)
        g_ptr_array_add (copy, hec_side_ref (sides->pdata[i]));
      self->comparison = hec_comparison_new (copy);
    }

  hec_comparison_area_set_comparison (self->area, self->comparison);
  g_object_set (self->spinner, "active", is_busy, NULL);
  enable (self, "rotate", self->comparison != NULL);
  enable (self, "export-comparison", self->comparison != NULL);
  enable (self, "remove-last", !is_busy && sides->len > 0);
  if (is_busy)
    gtk_stack_set_visible_child_name (self->pages, "loading");
  else if (self->comparison != NULL)
    show_comparison (self);
  else
    show_invitation (self, sides->len > 0 ? sides->pdata[0] : NULL);
}

static void
on_sides_chosen (HecCompareWindow *self, int response)
{
  g_autoptr (GSList) paths = gtk_file_chooser_get_filenames (GTK_FILE_CHOOSER (self->chooser));

  for (GSList *item = paths; item != NULL; item = item->next)
    {
      if (response == GTK_RESPONSE_ACCEPT)
        hec_compare_window_add_path (self, item->data);
      g_free (item->data);
    }
}

static void
on_export_chosen (HecCompareWindow *self, int response)
{
  g_autofree char *path = gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (self->chooser));
  g_autoptr (GError) error = NULL;
  HecTheme theme;

  if (response != GTK_RESPONSE_ACCEPT || path == NULL || self->comparison == NULL)
    return;

  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *done = g_strdup_printf (_ ("Saved “%s”"), name);
  HecExportOptions options = { .range = hec_comparison_area_get_range (self->area),
                               .theme = &theme };

  hec_desktop_theme_init (&theme, GTK_WIDGET (self));
  if (hec_export_comparison (self->comparison, path, &options, &error))
    show_message (self, GTK_MESSAGE_INFO, done);
  else
    show_failure (self, error->message);
}

static GtkFileChooser *
make_chooser (HecCompareWindow *self,
              const char *title,
              GtkFileChooserAction action,
              void (*respond) (HecCompareWindow *, int))
{
  gtk_widget_hide (GTK_WIDGET (self->message_bar));
  g_clear_object (&self->chooser);
  self->chooser = gtk_file_chooser_native_new (title, GTK_WINDOW (self), action, NULL, NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (respond), self);
  return GTK_FILE_CHOOSER (self->chooser);
}

static void
choose_sides (HecCompareWindow *self, const char *title, GtkFileChooserAction action)
{
  GtkFileChooser *chooser = make_chooser (self, title, action, on_sides_chosen);
  GPtrArray *sides = hec_side_loader_get_sides (self->loader);

  if (sides->len > 0)
    {
      g_autofree char *last =
          g_canonicalize_filename (((HecSide *) sides->pdata[sides->len - 1])->name, NULL);
      g_autofree char *folder = g_path_get_dirname (last);

      gtk_file_chooser_set_current_folder (chooser, folder);
    }
  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
add_log (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  choose_sides (data, _ ("Add a Log"), GTK_FILE_CHOOSER_ACTION_OPEN);
}

static void
add_folder (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  choose_sides (data, _ ("Add a Folder of Repeated Runs"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER);
}

static void
export_comparison (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GtkFileChooser *chooser = make_chooser (data, _ ("Export as PNG, SVG or PDF"),
                                          GTK_FILE_CHOOSER_ACTION_SAVE, on_export_chosen);

  gtk_file_chooser_set_current_name (chooser, _ ("comparison.png"));
  gtk_file_chooser_set_do_overwrite_confirmation (chooser, TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static void
rotate (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HecCompareWindow *self = data;
  GPtrArray *sides = hec_side_loader_get_sides (self->loader);

  g_ptr_array_add (sides, g_ptr_array_steal_index (sides, 0));
  update (self);
}

static void
remove_last (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HecCompareWindow *self = data;
  GPtrArray *sides = hec_side_loader_get_sides (self->loader);

  g_ptr_array_remove_index (sides, sides->len - 1);
  update (self);
}

static void
close_window (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gtk_window_close (data);
}

HecCompareWindow *
hec_compare_window_new (GtkApplication *application)
{
  return g_object_new (HEC_TYPE_COMPARE_WINDOW, "application", application, NULL);
}

void
hec_compare_window_add_path (HecCompareWindow *self, const char *path)
{
  hec_side_loader_add_path (self->loader, path);
}

void
hec_compare_window_add_open_log (HecCompareWindow *self, HecAnswers *answers)
{
  hec_side_loader_add_open_log (self->loader, answers);
}

gboolean
hec_compare_window_is_loading (HecCompareWindow *self)
{
  return hec_side_loader_is_busy (self->loader);
}

static void
hec_compare_window_dispose (GObject *object)
{
  HecCompareWindow *self = HEC_COMPARE_WINDOW (object);

  if (self->loader != NULL)
    hec_side_loader_cancel (self->loader);
  g_clear_object (&self->loader);
  g_clear_object (&self->chooser);
  g_clear_pointer (&self->comparison, hec_comparison_unref);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_compare_window_parent_class)->dispose (object);
}

static void
hec_compare_window_class_init (HecCompareWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_compare_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/compare-window.ui");
  gtk_widget_class_bind_template_child (widget_class, HecCompareWindow, header);
  gtk_widget_class_bind_template_child (widget_class, HecCompareWindow, message_bar);
  gtk_widget_class_bind_template_child (widget_class, HecCompareWindow, message);
  gtk_widget_class_bind_template_child (widget_class, HecCompareWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, HecCompareWindow, invitation);
  gtk_widget_class_bind_template_child (widget_class, HecCompareWindow, spinner);
  gtk_widget_class_bind_template_child (widget_class, HecCompareWindow, picture_holder);
  gtk_widget_class_bind_template_child (widget_class, HecCompareWindow, summary);
  gtk_widget_class_bind_template_child (widget_class, HecCompareWindow, table_holder);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_hide);
}

static void
hec_compare_window_init (HecCompareWindow *self)
{
  static const GActionEntry actions[] = {
    { "add-log", add_log },         { "add-folder", add_folder },
    { "rotate", rotate },           { "export-comparison", export_comparison },
    { "remove-last", remove_last }, { "close", close_window },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);

  self->document = hec_document_new ();
  self->area = hec_comparison_area_new ();
  self->table = hec_table_view_new (self->document, _ ("Differences"));
  gtk_container_add (self->picture_holder, GTK_WIDGET (self->area));
  gtk_box_pack_start (self->table_holder, GTK_WIDGET (self->table), TRUE, TRUE, 0);
  gtk_box_pack_start (self->table_holder, hec_table_view_get_filter_bar (self->table), FALSE, FALSE,
                      0);
  gtk_widget_show (GTK_WIDGET (self->area));

  self->loader = hec_side_loader_new ();
  g_signal_connect_swapped (self->loader, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->loader, "failed", G_CALLBACK (show_failure), self);
  hec_document_connect (self->document, "failed", show_failure, self);
  update (self);
}
