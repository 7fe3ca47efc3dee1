#include "config.h"

#include "app/tabs/tab-panel.h"

#include "app/tabs/tabs.h"
#include "app/widgets/labels.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static const char *const spread[] = { "histogram", "percentiles", NULL };

/* Each of these stands where its first report does in the list of reports. */
static const HecTabKind richer_kinds[] = {
  { N_ ("GC"), hec_gc_tab_get_type, { &hec_report_pauses }, spread },
  { N_ ("Threads"), hec_threads_tab_get_type, { &hec_report_threads } },
  { N_ ("Spans"), hec_histogram_tab_get_type, { &hec_report_spans }, spread, "overlapping" },
  { N_ ("Sparks"), hec_histogram_tab_get_type, { &hec_report_sparks }, spread },
  { N_ ("Memory"), hec_report_tab_get_type, { &hec_report_heap, &hec_report_nonmoving } },
  { N_ ("Profile"), hec_costs_tab_get_type, { &hec_report_costs, &hec_report_ticky } },
};

typedef struct
{
  HecTabKind kind;
  HecTab *tab; /* It is made when a log first needs it. */
} Slot;

struct _HecTabPanel
{
  GtkNotebook parent_instance;

  GtkWidget *whole_run;
  GtkWidget *chip;
  GtkLabel *chip_label;

  HecDocument *document;
  GArray *slots;
  gboolean log_is_new; /* Its tabs have not been shown yet. */
};

G_DEFINE_FINAL_TYPE (HecTabPanel, hec_tab_panel, GTK_TYPE_NOTEBOOK)

static void
add_slot (HecTabPanel *self, const HecTabKind *kind)
{
  g_array_append_vals (self->slots, &(Slot){ *kind }, 1);
}

static void
add_slot_for_report (HecTabPanel *self, const HecReport *report)
{
  for (gsize i = 0; i < G_N_ELEMENTS (richer_kinds); i++)
    if (richer_kinds[i].reports[0] == report)
      {
        add_slot (self, &richer_kinds[i]);
        return;
      }
  if (!(report->flags & HEC_REPORT_NO_TAB))
    add_slot (self, &(HecTabKind){ report->title, hec_report_tab_get_type, { report } });
}

HecTab *
hec_tab_panel_get_front (HecTabPanel *self)
{
  int page = gtk_notebook_get_current_page (GTK_NOTEBOOK (self));

  return page >= 0 ? HEC_TAB (gtk_notebook_get_nth_page (GTK_NOTEBOOK (self), page)) : NULL;
}

static void
update_chip (HecTabPanel *self)
{
  HecTab *tab = self->document != NULL ? hec_tab_panel_get_front (self) : NULL;

  if (tab == NULL)
    return;

  const char *name = hec_tab_get_range_name (tab);
  gtk_label_set_text (self->chip_label, name != NULL ? name : "");
  gtk_widget_set_visible (self->chip, name != NULL);
  gtk_widget_set_visible (self->whole_run,
                          name == NULL &&
                              hec_log_has_time_axis (hec_document_get_log (self->document)));
}

static void
make_tab (HecTabPanel *self, Slot *slot, int position)
{
  slot->tab = hec_tab_new (&slot->kind, self->document);
  gtk_notebook_insert_page (GTK_NOTEBOOK (self), GTK_WIDGET (slot->tab), gtk_label_new (NULL),
                            position);
  g_signal_connect_swapped (slot->tab, "range-changed", G_CALLBACK (update_chip), self);
}

/* A profile opens on the tab that shows it. */
static gboolean
is_about_whole_file (const HecTabKind *kind, const HecLog *log)
{
  return (log->format == HEC_FORMAT_HP && kind->reports[0] == &hec_report_heap) ||
         (log->format == HEC_FORMAT_PROF && kind->reports[0] == &hec_report_costs);
}

static void
update_tabs (HecTabPanel *self)
{
  const HecLog *log = hec_document_get_log (self->document);
  int position = 0;

  for (guint i = 0; log != NULL && i < self->slots->len; i++)
    {
      Slot *slot = &g_array_index (self->slots, Slot, i);
      gboolean applies = hec_tab_kind_applies (&slot->kind, log);

      if (slot->tab == NULL && applies)
        make_tab (self, slot, position);
      if (slot->tab == NULL)
        continue;

      GtkWidget *label = gtk_notebook_get_tab_label (GTK_NOTEBOOK (self), GTK_WIDGET (slot->tab));
      gtk_label_set_text (GTK_LABEL (label), hec_word (log, slot->kind.title));
      if (slot->kind.reports[0] != NULL)
        gtk_widget_set_tooltip_text (label, hec_word (log, slot->kind.reports[0]->summary));
      gtk_widget_set_visible (GTK_WIDGET (slot->tab), applies);
      if (self->log_is_new && applies && is_about_whole_file (&slot->kind, log))
        gtk_notebook_set_current_page (GTK_NOTEBOOK (self), position);
      position++;
    }
  self->log_is_new = FALSE;
  update_chip (self);
}

/* A tab has nothing to show while jobs are held, and making it would delay the first frame. */
static void
update_tabs_unless_held (HecTabPanel *self)
{
  if (!hec_document_holds_jobs (self->document))
    update_tabs (self);
}

static void
on_log_changed (HecTabPanel *self, HecLogChange change)
{
  self->log_is_new |= change == HEC_LOG_OPENED;
  update_tabs_unless_held (self);
}

/* A flame graph is the only evidence that no lane holds. */
static void
on_finding_changed (HecTabPanel *self, const HecFinding *finding)
{
  if (finding != NULL && (finding->evidence & HEC_EVIDENCE_PROFILE))
    hec_tab_panel_show_tab (self, hec_costs_tab_get_type ());
}

HecTabPanel *
hec_tab_panel_new (HecDocument *document)
{
  HecTabPanel *self = g_object_new (HEC_TYPE_TAB_PANEL, NULL);

  self->document = g_object_ref (document);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  hec_document_connect (document, "finding-changed", on_finding_changed, self);
  hec_document_connect (document, "jobs-released", update_tabs_unless_held, self);
  return self;
}

gpointer
hec_tab_panel_find (HecTabPanel *self, GType type)
{
  for (guint i = 0; i < self->slots->len; i++)
    if (g_array_index (self->slots, Slot, i).kind.get_type () == type)
      return g_array_index (self->slots, Slot, i).tab;
  return NULL;
}

static void
bring_to_front (HecTabPanel *self, gpointer tab)
{
  gtk_widget_show (GTK_WIDGET (self));
  if (tab != NULL)
    gtk_notebook_set_current_page (GTK_NOTEBOOK (self),
                                   gtk_notebook_page_num (GTK_NOTEBOOK (self), tab));
}

gpointer
hec_tab_panel_show_tab (HecTabPanel *self, GType type)
{
  update_tabs (self);
  bring_to_front (self, hec_tab_panel_find (self, type));
  return hec_tab_panel_get_front (self);
}

/* Returns: (transfer container): never empty, if there is a log */
static GPtrArray *
list_shown_tabs (HecTabPanel *self)
{
  GPtrArray *tabs = g_ptr_array_new ();

  update_tabs (self);
  for (guint i = 0; i < self->slots->len; i++)
    {
      HecTab *tab = g_array_index (self->slots, Slot, i).tab;

      if (tab != NULL && gtk_widget_get_visible (GTK_WIDGET (tab)))
        g_ptr_array_add (tabs, tab);
    }
  return tabs;
}

void
hec_tab_panel_show_nth (HecTabPanel *self, guint number)
{
  g_autoptr (GPtrArray) tabs = list_shown_tabs (self);

  if (number < tabs->len)
    bring_to_front (self, g_ptr_array_index (tabs, number));
}

void
hec_tab_panel_step (HecTabPanel *self, int direction)
{
  g_autoptr (GPtrArray) tabs = list_shown_tabs (self);
  guint front;

  if (g_ptr_array_find (tabs, hec_tab_panel_get_front (self), &front))
    bring_to_front (self, g_ptr_array_index (tabs, (front + tabs->len + direction) % tabs->len));
}

gboolean
hec_tab_panel_focus_content (HecTabPanel *self)
{
  HecTab *tab = hec_tab_panel_get_front (self);

  if (tab == NULL)
    return FALSE;
  if (HEC_IS_REPORT_TAB (tab) &&
      gtk_widget_child_focus (GTK_WIDGET (hec_report_tab_get_view (HEC_REPORT_TAB (tab))),
                              GTK_DIR_TAB_FORWARD))
    return TRUE;
  return gtk_widget_child_focus (GTK_WIDGET (tab), GTK_DIR_TAB_FORWARD);
}

static void
on_chip_clicked (HecTabPanel *self)
{
  hec_document_select (self->document, 0, 0);
  hec_tab_follow_selection (hec_tab_panel_get_front (self));
}

static void
hec_tab_panel_destroy (GtkWidget *widget)
{
  hec_document_release (&HEC_TAB_PANEL (widget)->document, widget);

  GTK_WIDGET_CLASS (hec_tab_panel_parent_class)->destroy (widget);
}

static void
hec_tab_panel_finalize (GObject *object)
{
  g_array_unref (HEC_TAB_PANEL (object)->slots);

  G_OBJECT_CLASS (hec_tab_panel_parent_class)->finalize (object);
}

static void
hec_tab_panel_class_init (HecTabPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hec_tab_panel_finalize;
  widget_class->destroy = hec_tab_panel_destroy;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/tab-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, HecTabPanel, whole_run);
  gtk_widget_class_bind_template_child (widget_class, HecTabPanel, chip);
  gtk_widget_class_bind_template_child (widget_class, HecTabPanel, chip_label);
  gtk_widget_class_bind_template_callback (widget_class, on_chip_clicked);
}

static void
hec_tab_panel_init (HecTabPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_after (self, "switch-page", G_CALLBACK (update_chip), NULL);

  self->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  add_slot (self, &(HecTabKind){ N_ ("Summary"), hec_summary_tab_get_type });
  for (const HecReport *const *report = hec_report_list (); *report != NULL; report++)
    add_slot_for_report (self, *report);
  add_slot (self, &(HecTabKind){ N_ ("Events"), hec_events_tab_get_type, .needs_time_axis = TRUE });
  add_slot (self, &(HecTabKind){ N_ ("Info"), hec_info_tab_get_type });
}
