/* The heap's bands, counters and segments. It also keeps their lanes on the timeline. */
#include "config.h"

#include "analysis/profiles/heap-tables.h"
#include "app/document/worker.h"
#include "app/tabs/profiles-tab.h"
#include "render/lanes/profile-lanes.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

enum
{
  BANDS,
  COUNTERS,
  SEGMENTS
};

struct _HecMemoryTab
{
  HecProfilesTab parent_instance;

  GtkWidget *unpick_button;
  gint picked;

  HecProfiles *profiles;
  HecWorker *lane_maker;
  HecTimeline *timeline; /* The one that owns @lanes. */
  GPtrArray *lanes;
};

G_DEFINE_FINAL_TYPE (HecMemoryTab, hec_memory_tab, HEC_TYPE_PROFILES_TAB)

typedef struct
{
  HecLog *log;
  HecProfiles *profiles;
  gint picked;
} LaneRequest;

static void
lane_request_free (gpointer data)
{
  LaneRequest *request = data;

  hec_log_unref (request->log);
  hec_profiles_unref (request->profiles);
  g_free (request);
}

static gpointer
make_lanes (gpointer data, GCancellable *cancellable)
{
  const LaneRequest *request = data;

  return hec_profile_lanes_new (request->log, request->profiles->heap, request->profiles->nonmoving,
                                request->picked);
}

static void
replace_lanes (gpointer owner, gpointer result)
{
  HecMemoryTab *self = owner;
  GPtrArray *lanes = result;

  if (self->lanes->len == 0 && lanes->len == 0)
    return;
  for (guint i = 0; i < self->lanes->len; i++)
    hec_timeline_remove_lane (self->timeline, g_ptr_array_index (self->lanes, i));
  g_ptr_array_set_size (self->lanes, 0);

  g_ptr_array_set_free_func (lanes, NULL);
  g_ptr_array_extend (self->lanes, lanes, NULL, NULL);
  for (guint i = 0; i < lanes->len; i++)
    hec_timeline_add_lane (self->timeline, g_ptr_array_index (lanes, i));
  hec_document_lanes_changed (hec_tab_get_document (owner));
}

static void
pick (HecMemoryTab *self, gint band)
{
  self->picked = band;
  gtk_widget_set_visible (self->unpick_button, band != HEC_NONE);
  if (self->profiles == NULL)
    return;

  LaneRequest request = { hec_log_ref (hec_timeline_get_log (self->timeline)),
                          g_atomic_rc_box_acquire (self->profiles), band };
  hec_worker_submit (self->lane_maker, g_memdup2 (&request, sizeof request));
}

static void
unpick (HecMemoryTab *self)
{
  pick (self, HEC_NONE);
}

static void
on_band_activated (HecMemoryTab *self, guint64 row, HecTableRows *rows)
{
  pick (self, (gint) hec_heap_bands_table_get_band (hec_table_rows_get_table (rows), row));
}

static void
hec_memory_tab_log_changed (HecTab *tab)
{
  HecMemoryTab *self = HEC_MEMORY_TAB (tab);
  HecTimeline *timeline = hec_document_get_timeline (hec_tab_get_document (tab));

  HEC_TAB_CLASS (hec_memory_tab_parent_class)->log_changed (tab);
  if (timeline == self->timeline)
    return;
  self->timeline = timeline;
  hec_worker_cancel (self->lane_maker);
  g_ptr_array_set_size (self->lanes, 0);
  g_clear_pointer (&self->profiles, hec_profiles_unref);
  unpick (self);
}

static void
hec_memory_tab_profiles_read (HecProfilesTab *tab, HecProfiles *profiles)
{
  HecMemoryTab *self = HEC_MEMORY_TAB (tab);

  g_clear_pointer (&self->profiles, hec_profiles_unref);
  self->profiles = g_atomic_rc_box_acquire (profiles);
  pick (self, self->picked);
}

static gboolean
hec_memory_tab_applies (const HecLog *log)
{
  for (guint i = 0; i < log->processes->len; i++)
    if (!hec_series_is_empty (hec_log_process (log, i)->heap[HEC_HEAP_SIZE]))
      return TRUE;
  return hec_log_records (log, HEC_CLASS_HEAP_PROFILE) || hec_nonmoving_is_recorded (log);
}

static guint
hec_memory_tab_choose_page (const HecLog *log)
{
  if (hec_log_records (log, HEC_CLASS_HEAP_PROFILE))
    return BANDS;
  return hec_nonmoving_is_recorded (log) ? SEGMENTS : COUNTERS;
}

static void
hec_memory_tab_read (const HecLog *log, HecProfiles *profiles, HecMonitor *monitor)
{
  profiles->heap = hec_heap_profile_load (log, monitor, &profiles->error);
  if (profiles->error == NULL)
    profiles->nonmoving = hec_nonmoving_load (log, monitor, &profiles->error);
}

static void
hec_memory_tab_measure (const HecLog *log, const HecProfiles *profiles, HecProfilePages *pages)
{
  HecRange counting = hec_log_counting_range (log, pages->range);

  pages->tables[BANDS] = hec_heap_bands_table_new (profiles->heap, pages->range);
  if (hec_log_records (log, HEC_CLASS_HEAP_PROFILE))
    pages->captions[BANDS] = hec_heap_profile_describe (profiles->heap, pages->range);
  else
    pages->if_empty[BANDS] = hec_not_recorded_message (log, HEC_CLASS_HEAP_PROFILE);

  pages->tables[COUNTERS] = hec_heap_counters_table_new (log, pages->range);
  if (!hec_log_records (log, HEC_CLASS_GC))
    pages->captions[COUNTERS] = hec_not_recorded_message (log, HEC_CLASS_GC);
  else if (!hec_log_records (log, HEC_CLASS_HEAP_PROFILE))
    pages->captions[COUNTERS] = hec_not_recorded_message (log, HEC_CLASS_HEAP_PROFILE);

  pages->tables[SEGMENTS] = hec_nonmoving_census_table_new (profiles->nonmoving, counting);
  if (hec_nonmoving_has_phases (log))
    pages->captions[SEGMENTS] = hec_nonmoving_describe (profiles->nonmoving, counting);
  if (!hec_log_records (log, HEC_CLASS_CENSUS))
    pages->if_empty[SEGMENTS] = hec_not_recorded_message (log, HEC_CLASS_CENSUS);
}

static void
hec_memory_tab_constructed (GObject *object)
{
  static const HecWorkerFuncs making_lanes = { make_lanes, replace_lanes, lane_request_free,
                                               (GDestroyNotify) g_ptr_array_unref };
  HecMemoryTab *self = HEC_MEMORY_TAB (object);
  HecProfilesTab *tab = HEC_PROFILES_TAB (object);

  G_OBJECT_CLASS (hec_memory_tab_parent_class)->constructed (object);

  HecDocument *document = hec_tab_get_document (HEC_TAB (self));
  HecTableView *bands = hec_profiles_tab_add_page (tab, _ ("Bands"), NULL);
  self->unpick_button =
      hec_profiles_tab_add_button (tab, "edit-clear-symbolic", _ ("Stop highlighting the band"));
  hec_profiles_tab_add_page (tab, _ ("Counters"), NULL);
  hec_profiles_tab_add_page (tab, _ ("Segments"), NULL);

  self->lane_maker = hec_worker_new (document, &making_lanes, self);
  g_signal_connect_swapped (hec_table_view_get_rows (bands), "row-activated",
                            G_CALLBACK (on_band_activated), self);
  g_signal_connect_swapped (self->unpick_button, "clicked", G_CALLBACK (unpick), self);
}

static void
hec_memory_tab_dispose (GObject *object)
{
  HecMemoryTab *self = HEC_MEMORY_TAB (object);

  g_clear_pointer (&self->lane_maker, hec_worker_free);
  g_clear_pointer (&self->profiles, hec_profiles_unref);
  g_clear_pointer (&self->lanes, g_ptr_array_unref);

  G_OBJECT_CLASS (hec_memory_tab_parent_class)->dispose (object);
}

static void
hec_memory_tab_class_init (HecMemoryTabClass *klass)
{
  HecProfilesTabClass *profiles_class = HEC_PROFILES_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_memory_tab_constructed;
  G_OBJECT_CLASS (klass)->dispose = hec_memory_tab_dispose;
  HEC_TAB_CLASS (klass)->title = _ ("Memory");
  HEC_TAB_CLASS (klass)->applies = hec_memory_tab_applies;
  HEC_TAB_CLASS (klass)->log_changed = hec_memory_tab_log_changed;
  profiles_class->read = hec_memory_tab_read;
  profiles_class->measure = hec_memory_tab_measure;
  profiles_class->choose_page = hec_memory_tab_choose_page;
  profiles_class->profiles_read = hec_memory_tab_profiles_read;
}

static void
hec_memory_tab_init (HecMemoryTab *self)
{
  self->lanes = g_ptr_array_new ();
}
