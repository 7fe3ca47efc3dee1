#include "config.h"

#include "app/runs/record-dialog.h"

#include "app/widgets/labels.h"
#include "record/build-tools.h"
#include "record/program.h"

#include <glib/gi18n-lib.h>

#define MARGIN 18
#define TEXT_WIDTH 56 /* In characters. */

struct _HecRecordDialog
{
  GtkDialog parent_instance;

  GtkEntry *command;
  GtkFileChooser *folder;
  GtkEntry *flags;
  GtkToggleButton *heap;
  GtkLabel *problem;
  GtkFileChooserNative *chooser;
};

G_DEFINE_FINAL_TYPE (HecRecordDialog, hec_record_dialog, GTK_TYPE_DIALOG)

void
hec_record_request_clear (HecRecordRequest *self)
{
  g_clear_pointer (&self->argv, g_strfreev);
  g_clear_pointer (&self->folder, g_free);
  g_clear_pointer (&self->flags, g_strfreev);
}

HecRecordDialog *
hec_record_dialog_new (GtkWindow *parent)
{
  return g_object_new (HEC_TYPE_RECORD_DIALOG, "title", _ ("Record a Program"), "transient-for",
                       parent, "modal", TRUE, "use-header-bar", TRUE, "resizable", FALSE, NULL);
}

void
hec_record_dialog_set_command (HecRecordDialog *self, const char *const *argv)
{
  g_autoptr (GString) command = g_string_new (NULL);

  for (; *argv != NULL; argv++)
    hec_command_append_word (command, *argv);
  gtk_entry_set_text (self->command, g_strchug (command->str));
}

gboolean
hec_record_dialog_read (HecRecordDialog *self, HecRecordRequest *request, GError **error)
{
  if (!g_shell_parse_argv (gtk_entry_get_text (self->command), NULL, &request->argv, error))
    return FALSE;

  request->folder = gtk_file_chooser_get_filename (self->folder);
  request->flags = hec_rts_flags_split (gtk_entry_get_text (self->flags));
  request->heap = gtk_toggle_button_get_active (self->heap);
  return TRUE;
}

void
hec_record_dialog_set_problem (HecRecordDialog *self, const char *message)
{
  g_autofree char *text = g_utf8_make_valid (message != NULL ? message : "", -1);

  gtk_label_set_text (self->problem, text);
  hec_label_keep_options_whole (self->problem);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), message != NULL);
}

static void
on_command_changed (HecRecordDialog *self)
{
  gtk_dialog_set_response_sensitive (GTK_DIALOG (self), GTK_RESPONSE_ACCEPT,
                                     gtk_entry_get_text_length (self->command) > 0);
}

static void
on_program_chosen (HecRecordDialog *self, int response)
{
  g_autofree char *path = gtk_file_chooser_get_filename (GTK_FILE_CHOOSER (self->chooser));

  if (response != GTK_RESPONSE_ACCEPT || path == NULL)
    return;

  hec_record_dialog_set_command (self, (const char *[]){ path, NULL });
  gtk_entry_grab_focus_without_selecting (self->command);
  gtk_editable_set_position (GTK_EDITABLE (self->command), -1);
}

static void
choose_program (HecRecordDialog *self)
{
  g_clear_object (&self->chooser);
  self->chooser = gtk_file_chooser_native_new (_ ("Choose a Program"), GTK_WINDOW (self),
                                               GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Choose"), NULL);
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_program_chosen), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}

static void
add_row (GtkGrid *grid, int row, const char *title, gpointer field, int n_columns)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "use-underline", TRUE, "xalign",
                                   1.0, "mnemonic-widget", field, NULL);

  gtk_grid_attach (grid, label, 0, row, 1, 1);
  gtk_grid_attach (grid, field, 1, row, n_columns, 1);
}

static GtkEntry *
entry_new (const char *example)
{
  return g_object_new (GTK_TYPE_ENTRY, "placeholder-text", example, "activates-default", TRUE,
                       "width-chars", TEXT_WIDTH * 2 / 3, "hexpand", TRUE, NULL);
}

static GtkLabel *
paragraph_new (const char *text, const char *style)
{
  GtkLabel *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "max-width-chars", TEXT_WIDTH, "xalign", 0.0, NULL);

  gtk_style_context_add_class (gtk_widget_get_style_context (GTK_WIDGET (label)), style);
  return label;
}

static void
add_fields (HecRecordDialog *self, GtkGrid *grid)
{
  GtkWidget *choose = gtk_button_new_with_mnemonic (_ ("C_hoose…"));
  GtkLabel *hint = paragraph_new (_ ("The command is a Haskell program and its arguments. Its log "
                                     "is saved in the folder, and shown as it is written."),
                                  GTK_STYLE_CLASS_DIM_LABEL);
  g_autofree char *here = g_get_current_dir ();

  self->command = entry_new ("./Main input.txt");
  self->flags = entry_new ("-N4 -A16m");
  self->folder = GTK_FILE_CHOOSER (
      gtk_file_chooser_button_new (_ ("Choose a Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER));
  self->heap = GTK_TOGGLE_BUTTON (gtk_check_button_new_with_mnemonic (_ ("Take a heap _profile")));
  self->problem = paragraph_new (NULL, GTK_STYLE_CLASS_ERROR);
  gtk_label_set_selectable (self->problem, TRUE);
  gtk_file_chooser_set_filename (self->folder, here);

  add_row (grid, 0, _ ("Co_mmand"), self->command, 1);
  gtk_grid_attach (grid, choose, 2, 0, 1, 1);
  add_row (grid, 1, _ ("_Folder"), self->folder, 2);
  add_row (grid, 2, _ ("R_TS flags"), self->flags, 2);
  gtk_grid_attach (grid, GTK_WIDGET (self->heap), 1, 3, 2, 1);
  gtk_grid_attach (grid, GTK_WIDGET (hint), 1, 4, 2, 1);
  gtk_widget_show_all (GTK_WIDGET (grid));
  gtk_grid_attach (grid, GTK_WIDGET (self->problem), 1, 5, 2, 1);

  g_signal_connect_swapped (choose, "clicked", G_CALLBACK (choose_program), self);
  g_signal_connect_swapped (self->command, "changed", G_CALLBACK (on_command_changed), self);
}

/* Only by now does the dialog know that its buttons go in a header bar. */
static void
hec_record_dialog_constructed (GObject *object)
{
  HecRecordDialog *self = HEC_RECORD_DIALOG (object);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "margin", MARGIN, "row-spacing", MARGIN / 2,
                                "column-spacing", MARGIN * 2 / 3, NULL);

  G_OBJECT_CLASS (hec_record_dialog_parent_class)->constructed (object);

  add_fields (self, grid);
  gtk_container_add (GTK_CONTAINER (gtk_dialog_get_content_area (GTK_DIALOG (self))),
                     GTK_WIDGET (grid));
  gtk_dialog_add_buttons (GTK_DIALOG (self), _ ("_Cancel"), GTK_RESPONSE_CANCEL, _ ("_Record"),
                          GTK_RESPONSE_ACCEPT, NULL);
  gtk_dialog_set_default_response (GTK_DIALOG (self), GTK_RESPONSE_ACCEPT);
  g_signal_connect (self, "delete-event", G_CALLBACK (gtk_widget_hide_on_delete), NULL);
  on_command_changed (self);
}

static void
hec_record_dialog_dispose (GObject *object)
{
  g_clear_object (&HEC_RECORD_DIALOG (object)->chooser);

  G_OBJECT_CLASS (hec_record_dialog_parent_class)->dispose (object);
}

static void
hec_record_dialog_class_init (HecRecordDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = hec_record_dialog_constructed;
  G_OBJECT_CLASS (klass)->dispose = hec_record_dialog_dispose;
}

static void
hec_record_dialog_init (HecRecordDialog *self)
{
}
