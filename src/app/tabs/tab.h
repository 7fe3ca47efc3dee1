/* A page under the timeline, which describes the time that is selected.
 *
 * A report needs no class of its own: the panel gives it a HecReportTab. A tab that shows more than
 * a table derives from that or from HecTab, and has a row in tab-panel.c. */
#pragma once

#include "app/document/feed.h"

#define HEC_TYPE_TAB (hec_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (HecTab, hec_tab, HEC, TAB, GtkBox)

#define HEC_MAX_TAB_REPORTS 2

/* What the panel knows of a tab before it is made. The strings are untranslated. */
typedef struct
{
  const char *title;
  GType (*get_type) (void);

  /* It is shown for a log that any of these applies to, or for every log if there are none. */
  const HecReport *reports[HEC_MAX_TAB_REPORTS];

  /* Nullable: the names of options that get no button, since a chart shows the same. */
  const char *const *charted;

  const char *implied; /* Nullable: the name of a switch of its first report that is always on. */
  gboolean needs_time_axis; /* For a tab that has no reports. */
} HecTabKind;

struct _HecTabClass
{
  GtkBoxClass parent_class;

  gboolean ignores_selection;

  /* Makes the widgets and the feeds. */
  void (*build) (HecTab *self);

  /* Nullable. It is called after build(), as if the log had been opened, and at each change. */
  void (*log_changed) (HecTab *self, HecLogChange change);

  /* Nullable, since feeds follow the range by themselves. */
  void (*range_changed) (HecTab *self);
};

gboolean hec_tab_kind_applies (const HecTabKind *self, const HecLog *log);

/* Turns on the implied switch among the @values for @report, if that has it. */
void hec_tab_kind_imply (const HecTabKind *self, const HecReport *report, HecReportValue *values);

/* Copies @kind. @document must have a log. The tab emits "range-changed". */
HecTab *hec_tab_new (const HecTabKind *kind, HecDocument *document);
const HecTabKind *hec_tab_get_kind (HecTab *self);
HecDocument *hec_tab_get_document (HecTab *self);

/* A tab covers the selected range. But a selection that is made within a tab leaves that one as it
 * is, so that its other rows stay at hand.
 * Returns: what it covers, which is empty for the whole run */
HecRange hec_tab_get_range (HecTab *self);

/* Makes it cover the selected range, wherever that was selected. */
void hec_tab_follow_selection (HecTab *self);

/* Returns: (transfer none) (nullable): the name of that range, such as "request 152" */
const char *hec_tab_get_range_name (HecTab *self);

/* Returns: (transfer none): a feed for @widget that follows the tab's range, and calls @func
 * (@self)
 */
HecFeed *hec_tab_add_feed (HecTab *self, gpointer widget, HecFeedFunc func);

/* Returns: (transfer none): the row of controls above the content, which asking for it shows */
GtkBox *hec_tab_get_controls (HecTab *self);
