/* A page under the timeline, which shows one analysis of the selection.
 *
 * A subclass builds its widgets in constructed(), fills in the class, and is listed in
 * tab-panel.c. It is made when a log first needs it, and computed only while it can be seen.
 * sparks-tab.c is a short example. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_TAB (hec_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (HecTab, hec_tab, HEC, TAB, GtkBox)

struct _HecTabClass
{
  GtkBoxClass parent_class;

  const char *title; /* Translated. */

  /* Whether @log has anything for this tab. If unset, every log has. */
  gboolean (*applies) (const HecLog *log);

  /* Nullable. Called once the tab is made, and whenever the log is replaced or grows. */
  void (*log_changed) (HecTab *self);

  /* Runs on another thread; unset in a tab that keeps itself up to date.
   * Returns: (nullable): a result, or %NULL if cancelled */
  gpointer (*compute) (HecLog *log, HecRange range, GCancellable *cancellable);
  GDestroyNotify free_result;

  /* Runs on the main thread, and borrows @result. */
  void (*show_result) (HecTab *self, gpointer result);
};

/* @document must have a log. */
HecTab *hec_tab_new (GType type, HecDocument *document);
HecDocument *hec_tab_get_document (HecTab *self);
gboolean hec_tab_class_applies (const HecTabClass *klass, const HecLog *log);
gboolean hec_tab_applies (HecTab *self, const HecLog *log);

/* Returns: (transfer none): a box that is shown beside the tabs' titles while this one is open */
GtkContainer *hec_tab_get_controls (HecTab *self);

/* Fills the tab with @content and, beyond a handle, the narrower @side. */
void hec_tab_split (HecTab *self, GtkWidget *content, GtkWidget *side);
