#include "config.h"

#include "app/window/help-window.h"

#include "app/widgets/labels.h"
#include "app/widgets/markdown.h"

#include <glib/gi18n-lib.h>

#define FOLDER RESOURCE_PATH "/help"

/* Each is also listed in hecscope.gresource.xml. */
static const struct
{
  const char *name;
  const char *title;
} pages[] = {
  { "window.md", N_ ("The window") },
  { "glossary.md", N_ ("Glossary") },
  { "tutorial.md", N_ ("Tutorial") },
  { "recording.md", N_ ("Recording a log") },
  { "diagnosing.md", N_ ("Finding the cause") },
  { "findings.md", N_ ("Findings") },
  { "accounting.md", N_ ("Where the time went") },
  { "threads-and-spans.md", N_ ("Threads and spans") },
  { "profiles.md", N_ ("Profiles") },
  { "comparing.md", N_ ("Comparing runs") },
  { "pictures.md", N_ ("Lanes and pictures") },
  { "sharing.md", N_ ("Sharing") },
  { "events.md", N_ ("Events") },
  { "bookmarks.md", N_ ("Bookmarks") },
  { "live-logs.md", N_ ("Live logs") },
};

struct _HecHelpWindow
{
  GtkApplicationWindow parent_instance;

  GtkStack *stack;   /* A scrolled window for each page, which is filled when it is first shown. */
  GtkWidget *target; /* Nullable: a heading to scroll to once it has been laid out. */
};

G_DEFINE_FINAL_TYPE (HecHelpWindow, hec_help_window, GTK_TYPE_APPLICATION_WINDOW)

static void go_to (HecHelpWindow *self, const char *target);

static void
scroll_to_target (HecHelpWindow *self)
{
  GtkAllocation allocation;

  if (self->target == NULL)
    return;

  GtkWidget *scroller = gtk_widget_get_ancestor (self->target, GTK_TYPE_SCROLLED_WINDOW);
  gtk_widget_get_allocation (g_steal_pointer (&self->target), &allocation);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller)),
                            allocation.y);
}

/* Returns: (transfer none): the page that is in front */
static HecMarkdown *
fill_page (HecHelpWindow *self)
{
  GtkWidget *scroller = gtk_stack_get_visible_child (self->stack);

  if (gtk_bin_get_child (GTK_BIN (scroller)) == NULL)
    {
      HecMarkdown *page = hec_markdown_new (FOLDER, gtk_stack_get_visible_child_name (self->stack));

      hec_container_add (scroller, page);
      g_signal_connect_swapped (page, "link-activated", G_CALLBACK (go_to), self);
    }
  return HEC_MARKDOWN (gtk_bin_get_child (GTK_BIN (gtk_bin_get_child (GTK_BIN (scroller)))));
}

static void
on_page_changed (HecHelpWindow *self)
{
  if (!gtk_widget_in_destruction (GTK_WIDGET (self->stack)))
    fill_page (self);
}

static void
go_to (HecHelpWindow *self, const char *target)
{
  g_autofree char *name = g_strndup (target, strcspn (target, "#"));
  const char *anchor = strchr (target, '#');

  if (*name != '\0')
    gtk_stack_set_visible_child_name (self->stack, name);

  HecMarkdown *page = fill_page (self);
  self->target = anchor != NULL ? hec_markdown_find_heading (page, anchor + 1) : NULL;
  gtk_widget_queue_resize (GTK_WIDGET (page));
}

HecHelpWindow *
hec_help_window_show (GtkApplication *application, const char *target)
{
  HecHelpWindow *self = NULL;

  for (GList *l = gtk_application_get_windows (application); l != NULL; l = l->next)
    if (HEC_IS_HELP_WINDOW (l->data))
      self = l->data;
  if (self == NULL)
    self = g_object_new (HEC_TYPE_HELP_WINDOW, "application", application, "show-menubar", FALSE,
                         NULL);
  go_to (self, target);
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

static void
close_window (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_close (self);
}

static void
hec_help_window_class_init (HecHelpWindowClass *klass)
{
}

static void
hec_help_window_init (HecHelpWindow *self)
{
  /* These bring the main window's keys for them, Ctrl+W and Esc. */
  static const GActionEntry entries[] = { { "close", close_window }, { "clear", close_window } };
  GtkBox *box = hec_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->stack =
      g_object_new (GTK_TYPE_STACK, "visible", TRUE, "expand", TRUE, "homogeneous", FALSE, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    gtk_stack_add_titled (self->stack,
                          g_object_new (GTK_TYPE_SCROLLED_WINDOW, "visible", TRUE,
                                        "hscrollbar-policy", GTK_POLICY_NEVER, NULL),
                          pages[i].name, _ (pages[i].title));
  hec_container_add (
      box, g_object_new (GTK_TYPE_STACK_SIDEBAR, "visible", TRUE, "stack", self->stack, NULL));
  hec_container_add (box, self->stack);
  hec_container_add (self, box);

  gtk_window_set_titlebar (GTK_WINDOW (self),
                           g_object_new (GTK_TYPE_HEADER_BAR, "visible", TRUE, "show-close-button",
                                         TRUE, "title", _ ("Hecscope Help"), NULL));
  gtk_window_set_default_size (GTK_WINDOW (self), 940, 560);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (on_page_changed),
                            self);
  g_signal_connect_after (self, "size-allocate", G_CALLBACK (scroll_to_target), NULL);
}
