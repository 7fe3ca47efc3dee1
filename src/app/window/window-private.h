/* What the two halves of the window share: its widgets, and the opening of logs. */
#pragma once

#include "app/document/follower.h"
#include "app/export/export-sheet.h"
#include "app/window/loading-page.h"
#include "app/window/log-page.h"
#include "app/window/notices.h"
#include "app/window/window.h"

struct _HecWindow
{
  GtkApplicationWindow parent_instance;

  GtkHeaderBar *header;
  GtkWidget *log_controls;
  GtkWidget *follow_button;
  GtkWidget *census_button;
  GtkBox *content;
  GtkOverlay *overlay;
  GtkStack *pages;
  HecLoadingPage *loading_page;
  GtkMenuButton *main_menu_button;
  GtkMenuButton *lane_menu_button;
  GMenuModel *main_menu;
  GMenuModel *lane_menu;
  GMenuModel *timeline_menu;
  GMenu *lane_kinds_menu;
  GMenu *recent_menu;

  GSettings *settings; /* nullable */
  HecDocument *document;
  HecFollower *follower;
  HecPins *pins;
  HecLogPage *log_page;
  HecNotices *notices;
  HecBookmarkButton *bookmarks;
  HecRecordButton *record_button;
  HecExportSheet *export_sheet; /* nullable */
  gboolean title_is_stale;
  gboolean holds_jobs;

  HecLoader *loader;
  HecRange first_view;
  gboolean reloading;

  GtkFileChooserNative *chooser;
  HecChosenFunc on_chosen;
};

/* Shows the start page, the progress of a load or the log, whichever applies. */
void hec_window_update_page (HecWindow *self);

/* Gives up the load and the file chooser, if either is under way. */
void hec_window_stop_opening (HecWindow *self);
