#include "config.h"

#include "app/window/notices.h"

#include "app/widgets/labels.h"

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
  GtkWidget *source_bar;
  GtkLabel *source_label;
  GtkButton *source_button;

  guint last_n_problems;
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
show_problems (HecNotices *self, HecLogChange change, HecDocument *document)
{
  const HecLog *log = hec_document_get_log (document);
  const GArray *problems = log->problems;
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (problems->len, g_free, TRUE);

  /* As a log grows, a bar that was closed stays so until there is something new. */
  if (change != HEC_LOG_GREW || problems->len > self->last_n_problems || problems->len == 0)
    gtk_widget_set_visible (self->problems_bar, problems->len > 0);
  self->last_n_problems = problems->len;
  if (problems->len == 0)
    return;

  for (guint i = 0; i < problems->len; i++)
    g_ptr_array_add (lines, hec_problem_describe (&g_array_index (problems, HecProblem, i)));

  guint n_more = problems->len - 1;
  g_autofree char *all = g_strjoinv ("\n\n", (char **) lines->pdata);
  g_autofree char *more = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u More Problem", "%u More Problems", n_more), n_more);

  gtk_label_set_text (
      self->first_problem,
      lines->pdata[hec_problems_find_worst (problems) - (HecProblem *) problems->data]);
  hec_label_keep_options_whole (self->first_problem);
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

void
hec_notices_show_source (HecNotices *self, HecSourceState state)
{
  static const char *const messages[] = {
    [HEC_SOURCE_GROWN] = N_ ("More has been written to the log since it was opened."),
    [HEC_SOURCE_REPLACED] =
        N_ ("The file has been replaced. This window still shows the earlier run."),
    [HEC_SOURCE_DELETED] =
        N_ ("The file has been moved or deleted. This window still shows the run that it held."),
  };
  gboolean grown = state == HEC_SOURCE_GROWN;

  gtk_widget_set_visible (self->source_bar, messages[state] != NULL);
  if (messages[state] == NULL)
    return;
  gtk_label_set_text (self->source_label, _ (messages[state]));
  gtk_button_set_label (self->source_button, grown ? _ ("_Follow") : _ ("_Reload"));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->source_button),
                                  grown ? "win.follow" : "win.reload");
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
  gtk_widget_class_bind_template_child (widget_class, HecNotices, source_bar);
  gtk_widget_class_bind_template_child (widget_class, HecNotices, source_label);
  gtk_widget_class_bind_template_child (widget_class, HecNotices, source_button);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_hide);
}

static void
hec_notices_init (HecNotices *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
