#include "config.h"

#include "app/tabs/report-chooser.h"

#include "words/names.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const HecReport *report;
  gint option; /* HEC_NONE for the report's usual view. */
  GtkWidget *widget;
  gboolean applies; /* To the log that is open. */
} Control;

struct _HecReportChooser
{
  GtkBox parent_instance;

  GtkWidget *view_box;
  GArray *views;  /* Control, each with a radio button */
  GArray *others; /* Control */
  gboolean user_chose;
};

G_DEFINE_FINAL_TYPE (HecReportChooser, hec_report_chooser, GTK_TYPE_BOX)

static guint changed_signal;

static const Control *
get_view (HecReportChooser *self, guint index)
{
  return &g_array_index (self->views, Control, index);
}

static guint
find_chosen_view (HecReportChooser *self)
{
  guint index = 0;

  while (!gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (get_view (self, index)->widget)))
    index++;
  return index;
}

/* An option that cannot go with the chosen view is not offered beside it. */
static gboolean
goes_with (const Control *control, const Control *view)
{
  HecReportValue values[HEC_MAX_REPORT_OPTIONS] = { 0 };
  const HecReportChoice *choices = control->report->options[control->option].choices;

  if (view->option != HEC_NONE)
    values[view->option].given = TRUE;
  values[control->option] = (HecReportValue){ TRUE, .text = choices != NULL ? choices->name : "" };
  return control->applies && control->report == view->report &&
         hec_report_check (view->report, values, NULL);
}

static void
show_others (HecReportChooser *self)
{
  for (guint i = 0; i < self->others->len; i++)
    {
      const Control *control = &g_array_index (self->others, Control, i);

      gtk_widget_set_visible (control->widget,
                              goes_with (control, get_view (self, find_chosen_view (self))));
    }
}

static void
announce (HecReportChooser *self)
{
  show_others (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_view_toggled (HecReportChooser *self, GtkToggleButton *button)
{
  if (!gtk_toggle_button_get_active (button))
    return;
  self->user_chose = TRUE;
  announce (self);
}

/* Returns: whether there is a view on offer, from @first on, to choose */
static gboolean
choose_first_view (HecReportChooser *self, guint first)
{
  for (guint i = first; i < self->views->len; i++)
    if (gtk_widget_get_visible (get_view (self, i)->widget))
      {
        gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (get_view (self, i)->widget), TRUE);
        self->user_chose = FALSE;
        return TRUE;
      }
  return FALSE;
}

static void
add_view (HecReportChooser *self, const HecReport *report, gint option, const char *title)
{
  GtkWidget *group = self->views->len > 0 ? get_view (self, 0)->widget : NULL;
  GtkWidget *button =
      gtk_radio_button_new_with_label_from_widget (GTK_RADIO_BUTTON (group), _ (title));

  gtk_toggle_button_set_mode (GTK_TOGGLE_BUTTON (button), FALSE);
  gtk_container_add (GTK_CONTAINER (self->view_box), button);
  g_array_append_vals (self->views, &(Control){ report, option, button }, 1);
  g_signal_connect_object (button, "toggled", G_CALLBACK (on_view_toggled), self,
                           G_CONNECT_SWAPPED);
}

/* The option's own title comes first, and stands for leaving it out. */
static GtkWidget *
choice_list_new (const HecReportOption *option)
{
  GtkComboBoxText *list = GTK_COMBO_BOX_TEXT (gtk_combo_box_text_new ());

  gtk_combo_box_text_append (list, NULL, _ (option->title));
  for (const HecReportChoice *choice = option->choices; choice->name != NULL; choice++)
    gtk_combo_box_text_append (list, choice->name, _ (choice->title));
  gtk_combo_box_set_active (GTK_COMBO_BOX (list), 0);
  return GTK_WIDGET (list);
}

static void
add_other (HecReportChooser *self, const HecReport *report, gint option)
{
  const HecReportOption *about = &report->options[option];
  const char *title = _ (about->title);
  const char *signal = "toggled";
  GtkWidget *widget;

  if (about->choices != NULL)
    {
      widget = choice_list_new (about);
      signal = "changed";
    }
  else if (about->type == HEC_REPORT_OPTION_TEXT)
    {
      widget = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", title, "primary-icon-name",
                             NULL, "width-chars", (int) g_utf8_strlen (title, -1), NULL);
      signal = "search-changed";
    }
  else
    widget = gtk_check_button_new_with_label (title);

  atk_object_set_name (gtk_widget_get_accessible (widget), title);
  gtk_container_add (GTK_CONTAINER (self), widget);
  g_array_append_vals (self->others, &(Control){ report, option, widget }, 1);
  g_signal_connect_object (widget, signal, G_CALLBACK (announce), self, G_CONNECT_SWAPPED);
}

static void
add_report (HecReportChooser *self, const HecReport *report, const char *const *charted)
{
  add_view (self, report, HEC_NONE,
            report->usual_view != NULL ? report->usual_view : report->title);
  for (gint i = 0; i < (gint) report->n_options; i++)
    {
      const HecReportOption *option = &report->options[i];

      if (option->title == NULL || (charted != NULL && g_strv_contains (charted, option->name)))
        continue;
      if (option->type == HEC_REPORT_OPTION_VIEW)
        add_view (self, report, i, option->title);
      else if (option->type == HEC_REPORT_OPTION_SWITCH || option->type == HEC_REPORT_OPTION_TEXT)
        add_other (self, report, i);
    }
}

HecReportChooser *
hec_report_chooser_new (const HecTabKind *kind)
{
  HecReportChooser *self = g_object_new (HEC_TYPE_REPORT_CHOOSER, "visible", TRUE, "spacing", 10,
                                         "valign", GTK_ALIGN_CENTER, NULL);

  for (guint i = 0; i < HEC_MAX_TAB_REPORTS && kind->reports[i] != NULL; i++)
    add_report (self, kind->reports[i], kind->charted);
  return self;
}

static void
fit_to_log (Control *control, const HecLog *log)
{
  const HecReportOption *option =
      control->option != HEC_NONE ? &control->report->options[control->option] : NULL;
  const char *help = option != NULL ? option->help : control->report->summary;

  control->applies = hec_report_applies_to (control->report, log) &&
                     (option == NULL || option->applies == NULL || option->applies (log));
  gtk_widget_set_tooltip_text (control->widget, hec_word (log, help));
}

void
hec_report_chooser_set_log (HecReportChooser *self, const HecLog *log, gboolean reset)
{
  guint n_offered = 0;

  for (guint i = 0; i < self->views->len; i++)
    {
      Control *view = &g_array_index (self->views, Control, i);

      fit_to_log (view, log);
      gtk_widget_set_visible (view->widget, view->applies);
      n_offered += view->applies;
    }
  for (guint i = 0; i < self->others->len; i++)
    fit_to_log (&g_array_index (self->others, Control, i), log);

  gtk_widget_set_visible (self->view_box, n_offered > 1);
  if (reset || !gtk_widget_get_visible (get_view (self, find_chosen_view (self))->widget))
    choose_first_view (self, 0);
  (reset ? announce : show_others) (self);
}

const HecReport *
hec_report_chooser_get (HecReportChooser *self, HecReportValue *values)
{
  const Control *view = get_view (self, find_chosen_view (self));

  memset (values, 0, HEC_MAX_REPORT_OPTIONS * sizeof *values);
  if (view->option != HEC_NONE)
    values[view->option].given = TRUE;

  for (guint i = 0; i < self->others->len; i++)
    {
      const Control *control = &g_array_index (self->others, Control, i);
      HecReportValue *value = &values[control->option];

      if (!goes_with (control, view))
        continue;
      if (GTK_IS_TOGGLE_BUTTON (control->widget))
        value->given = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (control->widget));
      else if (GTK_IS_COMBO_BOX (control->widget))
        {
          value->text = gtk_combo_box_get_active_id (GTK_COMBO_BOX (control->widget));
          value->given = value->text != NULL;
        }
      else if (gtk_entry_get_text_length (GTK_ENTRY (control->widget)) > 0)
        *value = (HecReportValue){ TRUE, .text = gtk_entry_get_text (GTK_ENTRY (control->widget)) };
    }
  return view->report;
}

gboolean
hec_report_chooser_skip_view (HecReportChooser *self)
{
  return !self->user_chose && choose_first_view (self, find_chosen_view (self) + 1);
}

static void
hec_report_chooser_finalize (GObject *object)
{
  g_array_unref (HEC_REPORT_CHOOSER (object)->views);
  g_array_unref (HEC_REPORT_CHOOSER (object)->others);

  G_OBJECT_CLASS (hec_report_chooser_parent_class)->finalize (object);
}

static void
hec_report_chooser_class_init (HecReportChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_report_chooser_finalize;
  changed_signal = g_signal_new ("changed", HEC_TYPE_REPORT_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
hec_report_chooser_init (HecReportChooser *self)
{
  self->views = g_array_new (FALSE, FALSE, sizeof (Control));
  self->others = g_array_new (FALSE, FALSE, sizeof (Control));
  self->view_box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_style_context_add_class (gtk_widget_get_style_context (self->view_box),
                               GTK_STYLE_CLASS_LINKED);
  gtk_container_add (GTK_CONTAINER (self), self->view_box);
}
