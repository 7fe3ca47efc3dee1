#include "config.h"

#include "app/tabs/search-bar.h"

#include "events/text/event-json.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

struct _HecSearchBar
{
  GtkBox parent_instance;

  GtkLabel *status;
  GtkEntry *text;
  GtkWidget *options;
  GtkToggleButton *regex;
  GtkToggleButton *match_case;
  GtkComboBoxText *kind;
  GtkLabel *capability_label;
  GtkEntry *capability;
  GtkLabel *thread_label;
  GtkEntry *thread;

  guint8 offered[HEC_N_EVENT_KINDS];
};

G_DEFINE_FINAL_TYPE (HecSearchBar, hec_search_bar, GTK_TYPE_BOX)

enum
{
  CHANGED,
  STEP,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

/* Returns: (nullable) */
static const char *
get_kind (HecSearchBar *self)
{
  return gtk_combo_box_get_active_id (GTK_COMBO_BOX (self->kind));
}

static gboolean
has_filter (HecSearchBar *self)
{
  return get_kind (self) != NULL || gtk_entry_get_text_length (self->capability) > 0 ||
         gtk_entry_get_text_length (self->thread) > 0;
}

gboolean
hec_search_bar_is_active (HecSearchBar *self)
{
  return has_filter (self) || gtk_entry_get_text_length (self->text) > 0;
}

static void
on_changed (HecSearchBar *self)
{
  GtkStyleContext *style = gtk_widget_get_style_context (self->options);

  if (has_filter (self))
    gtk_style_context_add_class (style, GTK_STYLE_CLASS_SUGGESTED_ACTION);
  else
    gtk_style_context_remove_class (style, GTK_STYLE_CLASS_SUGGESTED_ACTION);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
step_forward (HecSearchBar *self)
{
  g_signal_emit (self, signals[STEP], 0, 1);
}

static void
step_back (HecSearchBar *self)
{
  g_signal_emit (self, signals[STEP], 0, -1);
}

static void
on_stop_search (HecSearchBar *self)
{
  gtk_entry_set_text (self->text, ""); /* An empty entry says "search-changed" at once. */
  gtk_window_set_focus (GTK_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (self))), NULL);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

void
hec_search_bar_set_log (HecSearchBar *self, const HecLog *log)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *chosen = g_strdup (get_kind (self));
  guint8 present[HEC_N_EVENT_KINDS];

  gtk_label_set_label (self->capability_label, hec_word (log, N_ ("_Capability")));
  gtk_label_set_label (self->thread_label, hec_word (log, N_ ("_Thread")));
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    {
      present[kind] = hec_reader_count (log->reader, kind) > 0;
      if (present[kind])
        g_ptr_array_add (names, (gpointer) hec_event_kind_name (kind));
    }
  if (memcmp (present, self->offered, sizeof present) == 0)
    return;

  memcpy (self->offered, present, sizeof present);
  g_ptr_array_sort (names, compare_names);
  g_signal_handlers_block_by_func (self->kind, on_changed, self);
  gtk_combo_box_text_remove_all (self->kind);
  gtk_combo_box_text_append (self->kind, NULL, _ ("Any"));
  for (guint i = 0; i < names->len; i++)
    gtk_combo_box_text_append (self->kind, names->pdata[i], names->pdata[i]);
  if (chosen == NULL || !gtk_combo_box_set_active_id (GTK_COMBO_BOX (self->kind), chosen))
    gtk_combo_box_set_active (GTK_COMBO_BOX (self->kind), 0);
  g_signal_handlers_unblock_by_func (self->kind, on_changed, self);
  on_changed (self);
}

void
hec_search_bar_clear (HecSearchBar *self)
{
  gtk_entry_set_text (self->text, "");
  gtk_entry_set_text (self->capability, "");
  gtk_entry_set_text (self->thread, "");
  gtk_combo_box_set_active (GTK_COMBO_BOX (self->kind), 0);
}

/* An empty @entry gives HEC_NONE. */
static gboolean
read_number (GtkEntry *entry, gint64 max, gint64 *number, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_entry_get_text (entry)));

  *number = HEC_NONE;
  return *text == '\0' || g_ascii_string_to_signed (text, 10, 0, max, number, error);
}

gboolean
hec_search_bar_get_query (HecSearchBar *self, HecQuery *query, GError **error)
{
  HecTextPatternFlags flags =
      (gtk_toggle_button_get_active (self->regex) ? HEC_TEXT_REGEX : 0) |
      (gtk_toggle_button_get_active (self->match_case) ? 0 : HEC_TEXT_IGNORE_CASE);
  gint64 capability;

  hec_query_init (query);
  if (!read_number (self->capability, G_MAXUINT16, &capability, error) ||
      !read_number (self->thread, G_MAXUINT32, &query->thread, error) ||
      (get_kind (self) != NULL && !hec_query_parse_kinds (query, get_kind (self), error)))
    return FALSE;

  query->selection.one_stream = capability != HEC_NONE;
  query->selection.capability = (gint) capability;
  if (gtk_entry_get_text_length (self->text) == 0)
    return TRUE;
  query->pattern = hec_text_pattern_new (gtk_entry_get_text (self->text), flags, error);
  return query->pattern != NULL;
}

void
hec_search_bar_set_status (HecSearchBar *self, const char *text)
{
  gtk_label_set_text (self->status, text);
}

void
hec_search_bar_focus (HecSearchBar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->text));
}

static void
hec_search_bar_class_init (HecSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  signals[CHANGED] =
      g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[STEP] = g_signal_new ("step", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, G_TYPE_INT);

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, status);
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, text);
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, options);
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, regex);
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, match_case);
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, kind);
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, capability_label);
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, capability);
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, thread_label);
  gtk_widget_class_bind_template_child (widget_class, HecSearchBar, thread);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, step_back);
  gtk_widget_class_bind_template_callback (widget_class, step_forward);
}

static void
hec_search_bar_init (HecSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
