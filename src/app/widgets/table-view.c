#include "config.h"

#include "app/widgets/table-view.h"

#include "app/document/places.h"
#include "app/document/worker.h"
#include "app/widgets/table-columns.h"
#include "table/table-writer.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* More would be hundreds of megabytes of text. */
#define MAX_COPIED_ROWS 1000000

struct _HecTableView
{
  GtkOverlay parent_instance;

  HecTableRows *rows;
  GtkLabel *placeholder;
  GtkWidget *filter_bar;
  GtkEntry *filter_entry;
  GtkLabel *count_label;

  HecDocument *document;
  HecWorker *arranger;
  HecWorker *copier;
  HecWorker *finder;
  HecTable *table; /* Before sorting and filtering. */
  char *placeholder_text;
  gint sort_column;
  gboolean descending;
  const char *limited_key;
  HecRange limits;
  guint max_rows; /* 0 unless its height follows its rows. */

  gboolean log_grew; /* Nothing else has happened since @table was set. */
  gboolean has_only_grown;
};

G_DEFINE_FINAL_TYPE (HecTableView, hec_table_view, GTK_TYPE_OVERLAY)

typedef struct
{
  HecTable *table;

  /* For arranging. */
  char *filter;
  gint sort_column;
  gboolean descending;
  gint limited_column;
  HecRange limits;

  /* For copying. */
  gint64 first;
  gint64 last;

  /* For finding, which sets @first to the row. */
  HecPlace place;
} Request;

static const HecWording *
get_wording (HecTableView *self)
{
  const HecLog *log = hec_document_get_log (self->document);
  return log != NULL ? hec_log_wording (log) : NULL;
}

static void
request_free (gpointer data)
{
  Request *request = data;

  hec_table_unref (request->table);
  g_free (request->filter);
  g_free (request);
}

static gpointer
arrange_in_thread (gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (HecTable) table =
      *request->filter != '\0'
          ? hec_table_filter_text (request->table, request->filter, cancellable)
          : hec_table_ref (request->table);

  if (table != NULL && request->limited_column != HEC_NONE)
    {
      g_autoptr (HecTable) unlimited = table;

      table = hec_table_filter_between (unlimited, request->limited_column, request->limits.from,
                                        request->limits.to, cancellable);
    }
  if (table == NULL || request->sort_column == HEC_NONE)
    return g_steal_pointer (&table);
  return hec_table_sort (table, request->sort_column, request->descending, cancellable);
}

static void
show_count (HecTableView *self, gsize n_shown)
{
  gsize n_rows = hec_table_get_n_rows (self->table);
  HecText shown = hec_format_count ((gint64) n_shown);
  HecText all = hec_format_count ((gint64) n_rows);
  g_autofree char *text =
      n_shown == n_rows
          ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s row", "%s rows", n_shown),
                             shown.text)
          : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s of %s row", "%s of %s rows", n_rows),
                             shown.text, all.text);

  gtk_label_set_text (self->count_label, text);
  gtk_label_set_text (self->placeholder,
                      n_rows > 0 ? _ ("No row matches the filter") : self->placeholder_text);
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), n_shown == 0);
}

static gpointer
find_in_thread (gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  gsize n_rows = hec_table_get_n_rows (request->table);
  HecPlace place;

  request->first = HEC_NONE;
  for (gsize row = 0; row < n_rows && request->first == HEC_NONE; row++)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      if (!hec_table_get_place (request->table, row, &place))
        continue;

      /* All the rows of a table are things of one kind. */
      if (place.kind != request->place.kind)
        break;
      if (hec_place_same_thing (&place, &request->place))
        request->first = (gint64) row;
    }
  return request;
}

static void
mark_found (gpointer owner, gpointer data)
{
  HecTableView *self = owner;
  const Request *request = data;

  if (request->first != HEC_NONE)
    hec_table_rows_select (self->rows, request->first, FALSE);
  else
    hec_table_rows_unselect (self->rows);
}

static void
find_selected (HecTableView *self)
{
  Request request = { hec_table_rows_get_table (self->rows),
                      .place = *hec_document_get_selected (self->document) };

  hec_worker_cancel (self->finder);
  if (request.table == NULL || request.place.kind == HEC_PLACE_RANGE)
    return;
  hec_table_ref (request.table);
  hec_worker_submit (self->finder, g_memdup2 (&request, sizeof request));
}

static void
show_arranged (gpointer owner, gpointer table)
{
  HecTableView *self = owner;

  gtk_widget_show (GTK_WIDGET (self->rows));
  if (self->has_only_grown)
    hec_table_rows_update_table (self->rows, table);
  else
    hec_table_rows_set_table (self->rows, table);
  hec_table_columns_hide_empty (hec_table_rows_get_tree_view (self->rows), table);
  hec_table_rows_show_order (self->rows, self->sort_column, self->descending);
  show_count (self, hec_table_get_n_rows (table));
  if (self->max_rows > 0)
    gtk_widget_set_size_request (
        GTK_WIDGET (self), -1,
        hec_table_rows_measure (self->rows,
                                (int) CLAMP (hec_table_get_n_rows (table), 1, self->max_rows)));
  if (!self->has_only_grown)
    find_selected (self);
}

static void
submit (HecTableView *self, gboolean has_only_grown)
{
  self->has_only_grown = has_only_grown;
  if (self->table == NULL)
    return;

  Request request = { hec_table_ref (self->table),
                      g_strdup (gtk_entry_get_text (self->filter_entry)),
                      self->sort_column,
                      self->descending,
                      self->limited_key != NULL
                          ? hec_table_find_column (self->table, self->limited_key)
                          : HEC_NONE,
                      self->limits };
  hec_worker_submit (self->arranger, g_memdup2 (&request, sizeof request));
}

static void
arrange (HecTableView *self)
{
  submit (self, FALSE);
}

static void
append_cell (GString *text, const HecColumn *column, HecCell cell)
{
  if (column->type == HEC_COLUMN_TEXT && cell.known && hec_looks_like_formula (cell.text))
    g_string_append_c (text, '\'');
  hec_column_format (column, cell, text);
}

/* Appends one line of tab-separated cells: the headings if @row is HEC_NONE. */
static void
append_line (GString *text, const HecTable *table, gint64 row)
{
  const HecTableSource *source = hec_table_get_source (table);
  const char *separator = "";

  for (guint i = 0; i < source->n_columns; i++)
    {
      const HecColumn *column = &source->columns[i];

      if (column->flags & HEC_COLUMN_DATA_ONLY)
        continue;
      g_string_append (text, separator);
      separator = "\t";
      if (row == HEC_NONE)
        g_string_append (text, hec_column_title (column));
      else
        append_cell (text, column, hec_table_get_cell (table, row, i));
    }
  g_string_append_c (text, '\n');
}

static gpointer
copy_in_thread (gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (GString) text = g_string_new (NULL);

  append_line (text, request->table, HEC_NONE);
  for (gint64 row = request->first; row <= request->last; row++)
    {
      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      append_line (text, request->table, row);
    }
  return g_string_free (g_steal_pointer (&text), FALSE);
}

static void
set_clipboard (gpointer owner, gpointer text)
{
  gtk_clipboard_set_text (gtk_widget_get_clipboard (owner, GDK_SELECTION_CLIPBOARD), text, -1);
}

static void
on_copy (HecTableView *self)
{
  Request request = { 0 };

  if (!hec_table_rows_get_selection (self->rows, &request.first, &request.last))
    return;

  if (request.last - request.first >= MAX_COPIED_ROWS)
    {
      g_autofree char *message = g_strdup_printf (
          _ ("At most %s rows can be copied. hecscope-cli writes whole tables with --csv."),
          hec_format_count (MAX_COPIED_ROWS).text);
      hec_document_report_failure (self->document, message);
      return;
    }
  request.table = hec_table_ref (hec_table_rows_get_table (self->rows));
  hec_worker_submit (self->copier, g_memdup2 (&request, sizeof request));
}

static gboolean
is_amount (const HecColumn *column)
{
  return column->type != HEC_COLUMN_TEXT && column->type != HEC_COLUMN_ID &&
         column->type != HEC_COLUMN_TIME;
}

static void
on_column_clicked (HecTableView *self, guint column)
{
  const HecTableSource *source = self->table != NULL ? hec_table_get_source (self->table) : NULL;

  /* The columns on screen can be those of the last table, while this one is being sorted. */
  if (source == NULL || column >= source->n_columns)
    return;

  if ((gint) column == self->sort_column)
    self->descending = !self->descending;
  else
    self->descending = is_amount (&source->columns[column]);
  self->sort_column = (gint) column;
  hec_table_rows_show_order (self->rows, self->sort_column, self->descending);
  arrange (self);
}

static void
on_row_activated (HecTableView *self, guint64 row)
{
  HecPlace place;

  if (hec_table_get_place (hec_table_rows_get_table (self->rows), row, &place))
    hec_document_show_place_from (self->document, &place, self);
}

static void
focus_rows (HecTableView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (hec_table_rows_get_tree_view (self->rows)));
}

static void
clear_filter (HecTableView *self)
{
  gtk_entry_set_text (self->filter_entry, "");
}

static void
on_log_changed (HecTableView *self, HecLogChange change)
{
  self->log_grew = change == HEC_LOG_GREW;
  if (change == HEC_LOG_OPENED)
    clear_filter (self);
}

static void
on_selection_changed (HecTableView *self)
{
  self->log_grew = FALSE;
  if (hec_document_get_selection_source (self->document) == self)
    return;
  hec_table_rows_unselect (self->rows);
  find_selected (self);
}

static void
on_stop_search (HecTableView *self)
{
  clear_filter (self);
  focus_rows (self);
}

HecTableView *
hec_table_view_new (HecDocument *document, const char *name)
{
  static const HecWorkerFuncs arranging = { arrange_in_thread, show_arranged, request_free,
                                            (GDestroyNotify) hec_table_unref };
  static const HecWorkerFuncs copying = { copy_in_thread, set_clipboard, request_free, g_free };
  static const HecWorkerFuncs finding = { find_in_thread, mark_found, request_free,
                                          hec_worker_keep_request };
  HecTableView *self = g_object_new (HEC_TYPE_TABLE_VIEW, NULL);
  GtkWidget *tree = GTK_WIDGET (hec_table_rows_get_tree_view (self->rows));

  self->document = g_object_ref (document);
  self->arranger = hec_worker_new (document, &arranging, self);
  self->copier = hec_worker_new (document, &copying, self);
  self->finder = hec_worker_new (document, &finding, self);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  hec_document_connect (document, "selection-changed", on_selection_changed, self);
  atk_object_set_name (gtk_widget_get_accessible (tree), name);
  return self;
}

void
hec_table_view_set_table (HecTableView *self, HecTable *table)
{
  g_autoptr (HecTable) old = g_steal_pointer (&self->table);
  const HecTable *shown = old != NULL ? old : hec_table_rows_get_table (self->rows);
  gboolean has_only_grown = self->log_grew;

  self->log_grew = FALSE;
  self->table = hec_wording_apply_to_table (get_wording (self), table);

  const HecTableSource *source = hec_table_get_source (self->table);
  if (shown == NULL || !hec_table_columns_equal (hec_table_get_source (shown), source))
    {
      self->sort_column = source->worst_column;
      self->descending = TRUE;
      has_only_grown = FALSE;
    }
  submit (self, has_only_grown);
}

void
hec_table_view_set_placeholder (HecTableView *self, const char *text)
{
  g_free (self->placeholder_text);
  self->placeholder_text = g_strdup (text != NULL ? text : _ ("Nothing in the selection"));
}

void
hec_table_view_show_message (HecTableView *self, const char *text)
{
  hec_worker_cancel (self->arranger);
  hec_worker_cancel (self->finder);
  g_clear_pointer (&self->table, hec_table_unref);
  hec_table_rows_unselect (self->rows);
  gtk_widget_hide (GTK_WIDGET (self->rows));
  gtk_label_set_text (self->count_label, "");
  gtk_label_set_text (self->placeholder, text);
  gtk_widget_show (GTK_WIDGET (self->placeholder));
}

void
hec_table_view_set_limits (HecTableView *self, const char *key, HecRange limits)
{
  if (key == self->limited_key && limits.from == self->limits.from && limits.to == self->limits.to)
    return;
  self->limited_key = key;
  self->limits = limits;
  arrange (self);
}

void
hec_table_view_fit_height (HecTableView *self, guint max_rows)
{
  self->max_rows = max_rows;
  g_object_set (self, "expand", FALSE, "valign", GTK_ALIGN_START, NULL);
  g_object_set (gtk_widget_get_parent (GTK_WIDGET (hec_table_rows_get_tree_view (self->rows))),
                "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

GArray *
hec_table_view_list_threads (HecTableView *self, guint max)
{
  GArray *threads = g_array_new (FALSE, FALSE, sizeof (guint32));
  gint64 first, last;
  HecPlace place;

  if (!hec_table_rows_get_selection (self->rows, &first, &last))
    return threads;
  for (gint64 row = first; row <= last && row < first + max; row++)
    if (hec_table_get_place (hec_table_rows_get_table (self->rows), row, &place) &&
        place.thread != HEC_NONE)
      g_array_append_vals (threads, &(guint32){ (guint32) place.thread }, 1);
  return threads;
}

GtkWidget *
hec_table_view_get_filter_bar (HecTableView *self)
{
  return self->filter_bar;
}

HecTableRows *
hec_table_view_get_rows (HecTableView *self)
{
  return self->rows;
}

static void
hec_table_view_dispose (GObject *object)
{
  HecTableView *self = HEC_TABLE_VIEW (object);

  g_clear_pointer (&self->arranger, hec_worker_free);
  g_clear_pointer (&self->copier, hec_worker_free);
  g_clear_pointer (&self->finder, hec_worker_free);
  g_clear_pointer (&self->table, hec_table_unref);
  g_clear_pointer (&self->placeholder_text, g_free);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_table_view_parent_class)->dispose (object);
}

static void
hec_table_view_class_init (HecTableViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hec_table_view_dispose;

  g_type_ensure (HEC_TYPE_TABLE_ROWS);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/table-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HecTableView, rows);
  gtk_widget_class_bind_template_child (widget_class, HecTableView, placeholder);
  gtk_widget_class_bind_template_child (widget_class, HecTableView, filter_bar);
  gtk_widget_class_bind_template_child (widget_class, HecTableView, filter_entry);
  gtk_widget_class_bind_template_child (widget_class, HecTableView, count_label);
  gtk_widget_class_bind_template_callback (widget_class, arrange);
  gtk_widget_class_bind_template_callback (widget_class, focus_rows);
  gtk_widget_class_bind_template_callback (widget_class, on_column_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
}

static void
hec_table_view_init (HecTableView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hec_table_view_set_placeholder (self, NULL);
}
