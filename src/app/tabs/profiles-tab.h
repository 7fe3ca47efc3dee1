/* A tab that reads profiles out of the log once, in the background, and then measures each
 * selection in them. It has pages, each with a caption and a table. */
#pragma once

#include "analysis/gc/nonmoving.h"
#include "analysis/profiles/costs.h"
#include "analysis/profiles/heap-profile.h"
#include "analysis/profiles/ticky.h"
#include "app/tabs/tab.h"
#include "app/widgets/table-view.h"

#define HEC_TYPE_PROFILES_TAB (hec_profiles_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (HecProfilesTab, hec_profiles_tab, HEC, PROFILES_TAB, HecTab)

#define HEC_MAX_PROFILE_PAGES 3

/* What a tab has read. It is an atomic GRcBox, and those profiles that it did not read are %NULL.
 */
typedef struct
{
  HecHeapProfile *heap;
  HecNonmoving *nonmoving;
  HecTimeProfile *time;
  HecTicky *ticky;
  GError *error;
} HecProfiles;

void hec_profiles_unref (HecProfiles *self);

/* What the pages show for one range. It owns all that it points to. */
typedef struct
{
  HecRange range;
  HecTable *tables[HEC_MAX_PROFILE_PAGES];
  char *captions[HEC_MAX_PROFILE_PAGES]; /* nullable */
  char *if_empty[HEC_MAX_PROFILE_PAGES]; /* nullable */
  HecCosts *costs;                       /* nullable */
} HecProfilePages;

struct _HecProfilesTabClass
{
  HecTabClass parent_class;

  /* These run on another thread. The first sets the error of @profiles if it fails. */
  void (*read) (const HecLog *log, HecProfiles *profiles, HecMonitor *monitor);
  void (*measure) (const HecLog *log, const HecProfiles *profiles, HecProfilePages *pages);

  /* Returns: the page to open at first: one that @log has something for */
  guint (*choose_page) (const HecLog *log);

  /* Nullable. They run on the main thread, and borrow their argument. */
  void (*profiles_read) (HecProfilesTab *self, HecProfiles *profiles);
  void (*pages_shown) (HecProfilesTab *self, const HecProfilePages *pages);
};

/* @picture, which is nullable, goes beside the table. Returns: (transfer none): the page's table */
HecTableView *
hec_profiles_tab_add_page (HecProfilesTab *self, const char *title, GtkWidget *picture);

/* Returns: (transfer none): a button beside the filter of the page that was added last */
GtkWidget *hec_profiles_tab_add_button (HecProfilesTab *self, const char *icon, const char *name);

G_DECLARE_FINAL_TYPE (HecMemoryTab, hec_memory_tab, HEC, MEMORY_TAB, HecProfilesTab)
G_DECLARE_FINAL_TYPE (HecCostsTab, hec_costs_tab, HEC, COSTS_TAB, HecProfilesTab)
