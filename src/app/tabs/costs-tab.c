/* The Profile tab: the time profile, and the ticky counters. */
#include "config.h"

#include "app/tabs/profiles-tab.h"
#include "app/widgets/flame-area.h"
#include "app/window/actions.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define TAB_KEY "hec-costs-tab"

enum
{
  TIME,
  TICKY
};

struct _HecCostsTab
{
  HecProfilesTab parent_instance;

  HecFlameArea *flame;
  GtkWidget *export_button;
  HecRange range; /* That of the flame graph. */
};

G_DEFINE_FINAL_TYPE (HecCostsTab, hec_costs_tab, HEC_TYPE_PROFILES_TAB)

static void
export_chosen (HecWindow *window, GtkFileChooser *chooser)
{
  HecCostsTab *self = g_object_get_data (G_OBJECT (chooser), TAB_KEY);
  HecDocument *document = hec_window_get_document (window);
  g_autofree char *path = gtk_file_chooser_get_filename (chooser);
  g_autoptr (GError) error = NULL;
  HecExportOptions options = {
    .width = MAX (hec_document_get_width (document), HEC_EXPORT_MIN_WIDTH),
    .scale = gtk_widget_get_scale_factor (GTK_WIDGET (window)),
    .range = self->range,
    .theme = hec_timeline_get_theme (hec_document_get_timeline (document)),
  };

  if (path != NULL && !hec_flame_export (hec_flame_area_get_flame (self->flame),
                                         hec_document_get_log (document), path, &options, &error))
    hec_document_report_failure (document, error->message);
}

static void
choose_picture (HecCostsTab *self)
{
  HecWindow *window = HEC_WINDOW (gtk_widget_get_toplevel (GTK_WIDGET (self)));
  GtkFileChooserNative *chooser =
      hec_picture_chooser_new (window, _ ("Export Flame Graph as PNG, SVG or PDF"), "-flame");

  g_object_set_data (G_OBJECT (chooser), TAB_KEY, self);
  hec_window_run_chooser (window, chooser, export_chosen);
}

static void
on_centre_activated (HecCostsTab *self, guint64 row, HecTableRows *rows)
{
  hec_flame_area_highlight (
      self->flame, (gint) hec_costs_table_get_centre (hec_table_rows_get_table (rows), row));
}

static gboolean
hec_costs_tab_applies (const HecLog *log)
{
  return hec_log_records (log, HEC_CLASS_TIME_PROFILE | HEC_CLASS_TICKY);
}

static guint
hec_costs_tab_choose_page (const HecLog *log)
{
  return hec_log_records (log, HEC_CLASS_TIME_PROFILE) ? TIME : TICKY;
}

static void
hec_costs_tab_read (const HecLog *log, HecProfiles *profiles, HecMonitor *monitor)
{
  profiles->time = hec_time_profile_load (log, monitor, &profiles->error);
  if (profiles->error == NULL)
    profiles->ticky = hec_ticky_load (log, monitor, &profiles->error);
}

static void
hec_costs_tab_measure (const HecLog *log, const HecProfiles *profiles, HecProfilePages *pages)
{
  HecRange counting = hec_log_counting_range (log, pages->range);

  pages->costs = hec_costs_new (profiles->time, counting);
  pages->tables[TIME] = hec_costs_table_new (pages->costs);
  if (hec_log_records (log, HEC_CLASS_TIME_PROFILE))
    pages->captions[TIME] = hec_costs_describe (pages->costs);
  else
    pages->if_empty[TIME] = hec_not_recorded_message (log, HEC_CLASS_TIME_PROFILE);

  pages->tables[TICKY] = hec_ticky_table_new (profiles->ticky, counting);
  if (!hec_log_records (log, HEC_CLASS_TICKY))
    pages->if_empty[TICKY] = hec_not_recorded_message (log, HEC_CLASS_TICKY);
}

static void
hec_costs_tab_pages_shown (HecProfilesTab *tab, const HecProfilePages *pages)
{
  HecCostsTab *self = HEC_COSTS_TAB (tab);
  gboolean has_samples = pages->costs->profile->samples->len > 0;

  self->range = pages->range;
  hec_flame_area_set_costs (self->flame, pages->costs);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->flame)), has_samples);
  gtk_widget_set_visible (self->export_button, has_samples);
}

static void
hec_costs_tab_constructed (GObject *object)
{
  HecCostsTab *self = HEC_COSTS_TAB (object);
  HecProfilesTab *tab = HEC_PROFILES_TAB (object);
  GtkBox *picture = g_object_new (GTK_TYPE_BOX, "visible", TRUE, NULL);

  G_OBJECT_CLASS (hec_costs_tab_parent_class)->constructed (object);

  self->flame = hec_flame_area_new (hec_tab_get_document (HEC_TAB (self)));
  gtk_box_pack_start (picture, GTK_WIDGET (self->flame), TRUE, TRUE, 0);
  gtk_box_pack_start (picture, hec_flame_area_get_scrollbar (self->flame), FALSE, FALSE, 0);

  HecTableView *centres = hec_profiles_tab_add_page (tab, _ ("Time"), GTK_WIDGET (picture));
  self->export_button =
      hec_profiles_tab_add_button (tab, "document-save-symbolic", _ ("Export the flame graph"));
  gtk_widget_hide (self->export_button);
  hec_profiles_tab_add_page (tab, _ ("Ticky"), NULL);

  g_signal_connect_swapped (hec_table_view_get_rows (centres), "row-activated",
                            G_CALLBACK (on_centre_activated), self);
  g_signal_connect_swapped (self->export_button, "clicked", G_CALLBACK (choose_picture), self);
}

static void
hec_costs_tab_class_init (HecCostsTabClass *klass)
{
  HecProfilesTabClass *profiles_class = HEC_PROFILES_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_costs_tab_constructed;
  HEC_TAB_CLASS (klass)->title = _ ("Profile");
  HEC_TAB_CLASS (klass)->applies = hec_costs_tab_applies;
  profiles_class->read = hec_costs_tab_read;
  profiles_class->measure = hec_costs_tab_measure;
  profiles_class->choose_page = hec_costs_tab_choose_page;
  profiles_class->pages_shown = hec_costs_tab_pages_shown;
}

static void
hec_costs_tab_init (HecCostsTab *self)
{
}
