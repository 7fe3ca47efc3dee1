#include "config.h"

#include "app/window/bookmark-button.h"

#include "app/document/bookmark-keeper.h"
#include "app/document/places.h"
#include "app/widgets/labels.h"

#include <glib/gi18n-lib.h>

struct _HecBookmarkButton
{
  GtkMenuButton parent_instance;

  GtkPopover *popover;
  GtkWidget *scroller;
  GtkGrid *grid;

  HecDocument *document;
  HecBookmarkKeeper *keeper;
  GPtrArray *rows; /* One for each bookmark. */
};

G_DEFINE_FINAL_TYPE (HecBookmarkButton, hec_bookmark_button, GTK_TYPE_MENU_BUTTON)

typedef struct
{
  HecBookmarkButton *owner;
  HecTime time;
  GtkEntry *entry;
  gboolean edited;
} Row;

/* Returns: the range of the bookmark at @time, which is empty if it marks an instant */
static HecRange
find_range (HecBookmarkButton *self, HecTime time)
{
  const GArray *bookmarks = hec_bookmark_keeper_list (self->keeper);
  gint index = hec_bookmarks_find (bookmarks, time);

  return (HecRange){ time, index != HEC_NONE
                               ? time + g_array_index (bookmarks, HecBookmark, index).length
                               : time };
}

static void
jump (HecBookmarkButton *self, HecTime time)
{
  hec_document_show_place (self->document,
                           &(HecPlace){ find_range (self, time), HEC_NONE, HEC_NONE });
}

/* Storing a name can rebuild the rows, so they are read first. */
static void
store_names (HecBookmarkButton *self)
{
  g_autoptr (GArray) edits = hec_bookmarks_new ();

  for (guint i = 0; i < self->rows->len; i++)
    {
      Row *row = g_ptr_array_index (self->rows, i);

      if (row->edited)
        hec_bookmarks_insert (
            edits, &(HecBookmark){ row->time, (char *) gtk_entry_get_text (row->entry) });
      row->edited = FALSE;
    }
  for (guint i = 0; i < edits->len; i++)
    hec_bookmark_keeper_set (self->keeper,
                             find_range (self, g_array_index (edits, HecBookmark, i).time),
                             g_array_index (edits, HecBookmark, i).name);
}

static void
close_list (HecBookmarkButton *self)
{
  gtk_widget_hide (GTK_WIDGET (self->popover));
}

static void
on_jump_clicked (Row *row)
{
  jump (row->owner, row->time);
  close_list (row->owner);
}

static void
on_remove_clicked (Row *row)
{
  HecBookmarkButton *self = row->owner;
  HecTime time = row->time;

  store_names (self);
  hec_bookmark_keeper_set (self->keeper, find_range (self, time), NULL);
}

static void
on_name_changed (Row *row)
{
  row->edited = TRUE;
}

static void
add_row (HecBookmarkButton *self, HecTime time)
{
  Row *row = g_new0 (Row, 1);
  int top = (int) self->rows->len;
  GtkWidget *go = gtk_button_new_with_label (hec_format_time (time, HEC_US).text);
  GtkWidget *remove = gtk_button_new_from_icon_name ("edit-delete-symbolic", GTK_ICON_SIZE_BUTTON);

  *row = (Row){ self, time,
                g_object_new (GTK_TYPE_ENTRY, "visible", TRUE, "placeholder-text", _ ("Name"),
                              "width-chars", 24, "hexpand", TRUE, NULL) };
  g_object_set (go, "visible", TRUE, "tooltip-text", _ ("Go to this bookmark"), NULL);
  g_object_set (remove, "visible", TRUE, "tooltip-text", _ ("Remove this bookmark"), "relief",
                GTK_RELIEF_NONE, NULL);
  atk_object_set_name (gtk_widget_get_accessible (remove), _ ("Remove this bookmark"));
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (row->entry)), _ ("Name"));
  g_signal_connect_swapped (go, "clicked", G_CALLBACK (on_jump_clicked), row);
  g_signal_connect_swapped (remove, "clicked", G_CALLBACK (on_remove_clicked), row);
  g_signal_connect_swapped (row->entry, "changed", G_CALLBACK (on_name_changed), row);
  g_signal_connect_swapped (row->entry, "activate", G_CALLBACK (close_list), self);

  gtk_grid_attach (self->grid, go, 0, top, 1, 1);
  gtk_grid_attach (self->grid, GTK_WIDGET (row->entry), 1, top, 1, 1);
  gtk_grid_attach (self->grid, remove, 2, top, 1, 1);
  g_ptr_array_add (self->rows, row);
}

static gboolean
rows_match (HecBookmarkButton *self, const GArray *bookmarks)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (hec_bookmarks_find (bookmarks, ((Row *) g_ptr_array_index (self->rows, i))->time) !=
        (gint) i)
      return FALSE;
  return self->rows->len == bookmarks->len;
}

/* Rows are kept where they can be, since one may be being typed in. */
static void
update_rows (HecBookmarkButton *self)
{
  const GArray *bookmarks = hec_bookmark_keeper_list (self->keeper);

  if (!rows_match (self, bookmarks))
    {
      hec_container_clear (self->grid);
      g_ptr_array_set_size (self->rows, 0);
      for (guint i = 0; i < bookmarks->len; i++)
        add_row (self, g_array_index (bookmarks, HecBookmark, i).time);
    }

  for (guint i = 0; i < bookmarks->len; i++)
    {
      const HecBookmark *bookmark = &g_array_index (bookmarks, HecBookmark, i);
      Row *row = g_ptr_array_index (self->rows, i);

      if (row->edited)
        continue;
      gtk_entry_set_text (row->entry, bookmark->name);
      row->edited = FALSE;
      gtk_entry_set_icon_from_icon_name (row->entry, GTK_ENTRY_ICON_SECONDARY,
                                         bookmark->inherited ? "document-open-recent-symbolic"
                                                             : NULL);
      gtk_entry_set_icon_tooltip_text (
          row->entry, GTK_ENTRY_ICON_SECONDARY,
          _ ("From an earlier run. Rename it to keep it for this one."));
    }
  gtk_widget_set_visible (self->scroller, bookmarks->len > 0);
}

static HecTime
get_place (HecBookmarkButton *self)
{
  const HecViewport *view = hec_document_get_view (self->document);

  return hec_document_cursor_in_view (self->document) ? hec_document_get_cursor (self->document)
                                                      : view->from + view->span / 2;
}

void
hec_bookmark_button_add (HecBookmarkButton *self)
{
  HecRange range = { get_place (self), get_place (self) };
  g_autofree char *name = g_strdup ("");

  if (hec_document_has_selection (self->document))
    {
      range = hec_document_get_selection (self->document);
      g_free (name);
      name = hec_place_name_time (hec_document_get_answers (self->document),
                                  hec_document_get_selected (self->document));
    }
  store_names (self);
  if (hec_bookmarks_find (hec_bookmark_keeper_list (self->keeper), range.from) == HEC_NONE)
    hec_bookmark_keeper_set (self->keeper, range, name);

  gint index = hec_bookmarks_find (hec_bookmark_keeper_list (self->keeper), range.from);
  if (index == HEC_NONE)
    return;
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (((Row *) g_ptr_array_index (self->rows, index))->entry));
}

void
hec_bookmark_button_step (HecBookmarkButton *self, int direction)
{
  const GArray *bookmarks = hec_bookmark_keeper_list (self->keeper);
  gsize n_before =
      HEC_ARRAY_COUNT_BEFORE (bookmarks, HecBookmark, time, get_place (self) + (direction > 0));

  /* It wraps around. */
  if (bookmarks->len > 0)
    jump (self,
          g_array_index (bookmarks, HecBookmark,
                         (n_before + (direction > 0 ? 0 : bookmarks->len - 1)) % bookmarks->len)
              .time);
}

HecBookmarkButton *
hec_bookmark_button_new (HecDocument *document)
{
  HecBookmarkButton *self = g_object_new (HEC_TYPE_BOOKMARK_BUTTON, NULL);

  self->document = g_object_ref (document);
  self->keeper = hec_bookmark_keeper_new (document);
  g_signal_connect_swapped (self->keeper, "changed", G_CALLBACK (update_rows), self);
  g_signal_connect_swapped (self->popover, "closed", G_CALLBACK (store_names), self);
  return self;
}

static void
hec_bookmark_button_dispose (GObject *object)
{
  HecBookmarkButton *self = HEC_BOOKMARK_BUTTON (object);

  if (self->keeper != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->keeper, self);
      g_signal_handlers_disconnect_by_data (self->popover, self);
      store_names (self);
    }
  g_clear_object (&self->keeper);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (hec_bookmark_button_parent_class)->dispose (object);
}

static void
hec_bookmark_button_finalize (GObject *object)
{
  g_ptr_array_unref (HEC_BOOKMARK_BUTTON (object)->rows);

  G_OBJECT_CLASS (hec_bookmark_button_parent_class)->finalize (object);
}

static void
hec_bookmark_button_class_init (HecBookmarkButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_bookmark_button_dispose;
  G_OBJECT_CLASS (klass)->finalize = hec_bookmark_button_finalize;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/bookmark-button.ui");
  gtk_widget_class_bind_template_child (widget_class, HecBookmarkButton, popover);
  gtk_widget_class_bind_template_child (widget_class, HecBookmarkButton, scroller);
  gtk_widget_class_bind_template_child (widget_class, HecBookmarkButton, grid);
}

static void
hec_bookmark_button_init (HecBookmarkButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = g_ptr_array_new_with_free_func (g_free);
  gtk_button_set_image (GTK_BUTTON (self), gtk_image_new_from_icon_name ("user-bookmarks-symbolic",
                                                                         GTK_ICON_SIZE_BUTTON));
  atk_object_set_name (gtk_widget_get_accessible (GTK_WIDGET (self)), _ ("Bookmarks"));
}
