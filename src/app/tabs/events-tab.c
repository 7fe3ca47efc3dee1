/* The events of the selection that the search bar lets through. */
#include "config.h"

#include "app/document/indexer.h"
#include "app/document/matches.h"
#include "app/tabs/copier.h"
#include "app/tabs/search-bar.h"
#include "app/tabs/tabs.h"
#include "app/widgets/table-rows.h"
#include "events/search/event-table.h"

#include <glib/gi18n-lib.h>

/* How many rows are left in view above that of the cursor. */
#define ROWS_OF_CONTEXT 2

struct _HecEventsTab
{
  HecTab parent_instance;

  HecDocument *document;
  HecSearchBar *bar;
  GtkStack *pages;
  HecTableRows *rows;
  GtkLabel *message;

  HecIndexer *indexer;
  HecWorker *copier;
  HecMatches *matches;

  HecEventIndex *index; /* That of the rows; nullable */
  gboolean stale;
  gboolean counting;
  gboolean same_query; /* Only the log has changed since the rows were made. */
  int pending_step;    /* One that was asked for while counting. */
};

G_DEFINE_FINAL_TYPE (HecEventsTab, hec_events_tab, HEC_TYPE_TAB)

static gint64
count_rows (HecEventsTab *self)
{
  return self->index != NULL ? (gint64) hec_event_index_get_count (self->index) : 0;
}

/* Returns: the one selected row, or HEC_NONE */
static gint64
get_selected_row (HecEventsTab *self)
{
  gint64 first, last;

  return self->index != NULL && hec_table_rows_get_selection (self->rows, &first, &last) &&
                 first == last
             ? first
             : HEC_NONE;
}

static gboolean
is_at_cursor (HecEventsTab *self, gint64 row)
{
  HecPlace place;

  return row != HEC_NONE &&
         hec_table_get_place (hec_table_rows_get_table (self->rows), row, &place) &&
         place.range.from == hec_document_get_cursor (self->document);
}

/* Returns: the first row at or after the cursor, which may be one past the last */
static gint64
find_cursor_row (HecEventsTab *self)
{
  guint64 row;

  /* If the file has changed, the estimate will do: the rows themselves say what is wrong. */
  hec_event_index_count_before (self->index, hec_document_get_cursor (self->document), &row, NULL);
  return (gint64) row;
}

static void
show_count (HecEventsTab *self)
{
  gint64 count = count_rows (self), row = get_selected_row (self);
  g_autofree char *text = NULL;

  if (self->counting)
    return;
  if (self->index != NULL && hec_event_index_count_undecided (self->index) > 0)
    text = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s match; incomplete", "%s matches; incomplete", count),
        hec_format_count (count).text);
  else if (row != HEC_NONE)
    text = g_strdup_printf (_ ("%s of %s"), hec_format_count (row + 1).text,
                            hec_format_count (count).text);
  else if (hec_search_bar_is_active (self->bar))
    text = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s match", "%s matches", count),
                            hec_format_count (count).text);
  else
    text = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s event", "%s events", count),
                            hec_format_count (count).text);
  hec_search_bar_set_status (self->bar, text);
}

static void
follow_cursor (HecEventsTab *self)
{
  if (count_rows (self) == 0 || !gtk_widget_get_mapped (GTK_WIDGET (self)) ||
      hec_document_get_cursor (self->document) == HEC_NONE ||
      is_at_cursor (self, get_selected_row (self)))
    return;

  gint64 row = find_cursor_row (self);
  hec_table_rows_select (self->rows, row, FALSE);
  hec_table_rows_set_top (self->rows, row - ROWS_OF_CONTEXT);
  show_count (self);
}

/* Puts the cursor on the selected row's event, and brings that into view without zooming. */
static void
lead_cursor (HecEventsTab *self)
{
  gint64 row = get_selected_row (self);
  HecViewport view = *hec_document_get_view (self->document);
  HecPlace place;

  show_count (self);
  if (row == HEC_NONE || !hec_table_get_place (hec_table_rows_get_table (self->rows), row, &place))
    return;

  hec_document_set_cursor (self->document, place.range.from);
  if (place.capability != HEC_NONE)
    {
      hec_timeline_scroll_to_capability (hec_document_get_timeline (self->document),
                                         place.capability);
      hec_document_lanes_changed (self->document);
    }
  if (!hec_document_cursor_in_view (self->document))
    {
      hec_viewport_center (&view, place.range.from);
      hec_document_move (self->document, &view);
    }
}

void
hec_events_tab_step (HecEventsTab *self, int direction)
{
  gint64 count = count_rows (self), row = get_selected_row (self);

  self->pending_step = self->counting ? direction : 0;
  if (self->counting || count == 0)
    return;

  row = is_at_cursor (self, row) ? row + direction : find_cursor_row (self) - (direction < 0);
  hec_table_rows_select (self->rows, (row + count) % count, FALSE);
  lead_cursor (self);
}

static void
show_message (HecEventsTab *self, const char *text)
{
  gtk_label_set_text (self->message, text);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->message));
}

static void
drop_rows (HecEventsTab *self, const char *why)
{
  hec_indexer_cancel (self->indexer);
  self->counting = FALSE;
  g_clear_pointer (&self->index, hec_event_index_unref);
  hec_matches_set_index (self->matches, NULL);
  hec_search_bar_set_status (self->bar, "");
  show_message (self, why);
}

static void
on_indexed (gpointer owner, HecEventIndex *index, const GError *error)
{
  HecEventsTab *self = owner;
  gboolean searching = hec_search_bar_is_active (self->bar);

  if (index == NULL)
    {
      drop_rows (self, error->message);
      return;
    }

  g_autoptr (HecTable) table = hec_event_table_new (index);
  gint64 top = self->same_query ? hec_table_rows_get_top (self->rows) : 0;

  g_clear_pointer (&self->index, hec_event_index_unref);
  self->index = hec_event_index_ref (index);
  self->counting = FALSE;
  self->same_query = TRUE;
  hec_matches_set_index (self->matches, searching ? index : NULL);
  hec_table_rows_set_table (self->rows, table);
  hec_table_rows_set_top (self->rows, top);

  g_autoptr (GList) columns = gtk_tree_view_get_columns (hec_table_rows_get_tree_view (self->rows));
  for (GList *l = columns; l != NULL; l = l->next)
    gtk_tree_view_column_set_clickable (l->data, FALSE);

  g_autofree char *incomplete = hec_describe_undecided (hec_event_index_count_undecided (index));

  if (count_rows (self) > 0)
    gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->rows));
  else if (hec_event_index_count_undecided (index) > 0)
    show_message (self, incomplete);
  else if (hec_document_has_selection (self->document))
    show_message (self, searching ? _ ("No event in the selection matches")
                                  : _ ("No events in the selection"));
  else
    show_message (self, searching ? _ ("No event matches") : _ ("No events"));

  show_count (self);
  if (top == 0)
    follow_cursor (self);
  if (self->pending_step != 0)
    hec_events_tab_step (self, self->pending_step);
}

/* A search is kept up even while the tab is hidden, for its marks on the timeline. */
static void
refresh (HecEventsTab *self)
{
  HecLog *log = hec_document_get_log (self->document);
  g_autoptr (GError) error = NULL;
  g_auto (HecQuery) query = { 0 };

  self->stale = log == NULL || !(gtk_widget_get_mapped (GTK_WIDGET (self)) ||
                                 hec_search_bar_is_active (self->bar));
  if (self->stale)
    return;
  if (!hec_search_bar_get_query (self->bar, &query, &error))
    {
      drop_rows (self, error->message);
      return;
    }

  if (hec_document_has_selection (self->document))
    query.selection.range =
        hec_log_counting_range (log, hec_document_get_selection (self->document));
  self->counting = TRUE;
  hec_search_bar_set_status (self->bar, query.pattern != NULL ? _ ("Searching…") : _ ("Counting…"));
  hec_indexer_submit (self->indexer, &query, !hec_search_bar_is_active (self->bar));
}

static void
on_query_changed (HecEventsTab *self)
{
  hec_indexer_cancel (self->indexer);
  self->same_query = FALSE;
  refresh (self);
}

static void
hec_events_tab_log_changed (HecTab *tab, HecLogChange change)
{
  HecEventsTab *self = HEC_EVENTS_TAB (tab);
  HecLog *log = hec_document_get_log (self->document);

  if (change == HEC_LOG_OPENED)
    hec_search_bar_clear (self->bar);
  if (change != HEC_LOG_GREW)
    {
      drop_rows (self, "");
      self->same_query = FALSE;
    }
  hec_search_bar_set_log (self->bar, log);
  refresh (self);
}

static void
hec_events_tab_range_changed (HecTab *tab)
{
  on_query_changed (HEC_EVENTS_TAB (tab));
}

gboolean
hec_events_tab_stop (HecEventsTab *self)
{
  if (!self->counting || !hec_search_bar_is_active (self->bar))
    return FALSE;
  self->pending_step = 0;
  drop_rows (self, _ ("The search was stopped"));
  return TRUE;
}

static void
on_map (HecEventsTab *self)
{
  if (self->stale)
    refresh (self);
  else
    follow_cursor (self);
}

/* The rows take the tree view's keys over, so the cursor follows once those have been handled. */
static gboolean
on_key_release (HecEventsTab *self, GdkEventKey *event)
{
  if (event->keyval >= GDK_KEY_Home && event->keyval <= GDK_KEY_End &&
      event->keyval != GDK_KEY_Left && event->keyval != GDK_KEY_Right)
    lead_cursor (self);
  return GDK_EVENT_PROPAGATE;
}

static void
on_copy (HecEventsTab *self)
{
  gint64 first, last;

  if (self->index != NULL && hec_table_rows_get_selection (self->rows, &first, &last))
    hec_event_copier_submit (self->copier, self->index, first, last - first + 1);
}

void
hec_events_tab_search (HecEventsTab *self)
{
  hec_search_bar_focus (self->bar);
}

static void
make_widgets (HecEventsTab *self)
{
  self->bar = g_object_ref_sink (g_object_new (HEC_TYPE_SEARCH_BAR, NULL));
  self->pages = g_object_new (GTK_TYPE_STACK, "visible", TRUE, NULL);
  self->rows = g_object_new (HEC_TYPE_TABLE_ROWS, "visible", TRUE, NULL);
  self->message =
      g_object_new (GTK_TYPE_LABEL, "visible", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_style_context_add_class (gtk_widget_get_style_context (GTK_WIDGET (self->message)),
                               "dim-label");
  gtk_container_add (GTK_CONTAINER (self->pages), GTK_WIDGET (self->message));
  gtk_container_add (GTK_CONTAINER (self->pages), GTK_WIDGET (self->rows));
  gtk_box_pack_start (GTK_BOX (self), GTK_WIDGET (self->pages), TRUE, TRUE, 0);
  gtk_box_pack_start (hec_tab_get_controls (HEC_TAB (self)), GTK_WIDGET (self->bar), TRUE, TRUE, 0);
}

static void
hec_events_tab_build (HecTab *tab)
{
  HecEventsTab *self = HEC_EVENTS_TAB (tab);
  GtkWidget *tree;

  self->document = g_object_ref (hec_tab_get_document (HEC_TAB (self)));
  self->indexer = hec_indexer_new (self->document, on_indexed, self);
  self->copier = hec_event_copier_new (self->document);
  self->matches = hec_matches_new (self->document);
  make_widgets (self);

  tree = GTK_WIDGET (hec_table_rows_get_tree_view (self->rows));
  atk_object_set_name (gtk_widget_get_accessible (tree), _ ("Events"));
  g_signal_connect_swapped (tree, "key-release-event", G_CALLBACK (on_key_release), self);
  g_signal_connect_swapped (self->rows, "row-activated", G_CALLBACK (lead_cursor), self);
  g_signal_connect_swapped (self->rows, "copy", G_CALLBACK (on_copy), self);
  g_signal_connect_swapped (self->bar, "changed", G_CALLBACK (on_query_changed), self);
  g_signal_connect_swapped (self->bar, "step", G_CALLBACK (hec_events_tab_step), self);
  g_signal_connect_after (self, "map", G_CALLBACK (on_map), NULL);
  hec_document_connect (self->document, "cursor-changed", follow_cursor, self);
}

static void
hec_events_tab_dispose (GObject *object)
{
  HecEventsTab *self = HEC_EVENTS_TAB (object);

  if (self->bar != NULL)
    g_signal_handlers_disconnect_by_data (self->bar, self);
  g_clear_object (&self->bar);
  g_clear_pointer (&self->indexer, hec_indexer_free);
  g_clear_pointer (&self->copier, hec_worker_free);
  g_clear_pointer (&self->index, hec_event_index_unref);
  g_clear_object (&self->matches);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_events_tab_parent_class)->dispose (object);
}

static void
hec_events_tab_class_init (HecEventsTabClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_events_tab_dispose;
  HEC_TAB_CLASS (klass)->build = hec_events_tab_build;
  HEC_TAB_CLASS (klass)->range_changed = hec_events_tab_range_changed;
  HEC_TAB_CLASS (klass)->log_changed = hec_events_tab_log_changed;
}

static void
hec_events_tab_init (HecEventsTab *self)
{
  self->stale = TRUE;
}
