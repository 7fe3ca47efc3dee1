#include "config.h"

#include "app/notices.h"

#include <glib/gi18n-lib.h>

struct _HecNotices
{
  GtkBox parent_instance;

  GtkWidget *failure_bar;
  GtkLabel *failure_label;
  GtkWidget *problems_bar;
  GtkLabel *first_problem;
  GtkButton *more_button;
  GtkLabel *all_problems;
};

G_DEFINE_FINAL_TYPE (HecNotices, hec_notices, GTK_TYPE_BOX)

static void
show_failure (HecNotices *self, const char *message)
{
  g_autofree char *text = g_utf8_make_valid (message, -1);

  gtk_label_set_text (self->failure_label, text);
  gtk_widget_show (self->failure_bar);
}

static void
show_problems (HecNotices *self, HecDocument *document)
{
  const GArray *problems = hec_document_get_log (document)->problems;
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (problems->len, g_free, TRUE);

  gtk_widget_set_visible (self->problems_bar, problems->len > 0);
  if (problems->len == 0)
    return;

  for (guint i = 0; i < problems->len; i++)
    g_ptr_array_add (lines, hec_problem_describe (&g_array_index (problems, HecProblem, i)));

  guint n_more = problems->len - 1;
  g_autofree char *all = g_strjoinv ("\n\n", (char **) lines->pdata);
  g_autofree char *more = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u More Problem", "%u More Problems", n_more), n_more);

  gtk_label_set_text (self->first_problem, g_ptr_array_index (lines, 0));
  gtk_label_set_text (self->all_problems, all);
  gtk_button_set_label (self->more_button, more);
  gtk_widget_set_visible (GTK_WIDGET (self->more_button), n_more > 0);
}

HecNotices *
hec_notices_new (HecDocument *document)
{
  HecNotices *self = g_object_new (HEC_TYPE_NOTICES, NULL);

  hec_document_connect (document, "failed", show_failure, self);
  hec_document_connect (document, "log-changed", show_problems, self);
  return self;
}

void
hec_notices_clear_failure (HecNotices *self)
{
  gtk_widget_hide (self->failure_bar);
}

static void
hec_notices_class_init (HecNoticesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/notices.ui");
  gtk_widget_class_bind_template_child (widget_class, HecNotices, failure_bar);
  gtk_widget_class_bind_template_child (widget_class, HecNotices, failure_label);
  gtk_widget_class_bind_template_child (widget_class, HecNotices, problems_bar);
  gtk_widget_class_bind_template_child (widget_class, HecNotices, first_problem);
  gtk_widget_class_bind_template_child (widget_class, HecNotices, more_button);
  gtk_widget_class_bind_template_child (widget_class, HecNotices, all_problems);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_hide);
}

static void
hec_notices_init (HecNotices *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
