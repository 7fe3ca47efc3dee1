/* Pinning threads, and going to whoever woke one. */
#include "config.h"

#include "app/tabs/report-tab.h"
#include "app/window/actions.h"

static gboolean
has_thread (HecDocument *document)
{
  return hec_document_get_thread (document) != HEC_NONE;
}

/* Returns: (transfer full) (nullable): those of the rows selected in the tab, if there are any */
static GArray *
list_selected_threads (HecWindow *window)
{
  HecTab *tab = hec_tab_panel_get_front (hec_window_get_tabs (window));
  g_autoptr (GArray) threads = NULL;

  if (HEC_IS_REPORT_TAB (tab) && gtk_widget_get_mapped (GTK_WIDGET (tab)))
    threads = hec_table_view_list_threads (hec_report_tab_get_view (HEC_REPORT_TAB (tab)),
                                           HEC_MAX_PINS_AT_ONCE);
  return threads != NULL && threads->len > 0 ? g_steal_pointer (&threads) : NULL;
}

static void
pin_threads (HecWindow *window, HecDocument *document)
{
  g_autoptr (GArray) threads = list_selected_threads (window);

  if (threads == NULL && has_thread (document))
    threads = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint32)),
                                   &(guint32){ (guint32) hec_document_get_thread (document) }, 1);
  if (threads != NULL)
    hec_pins_toggle (hec_window_get_pins (window), threads);
  else
    gtk_widget_error_bell (GTK_WIDGET (window));
}

static void
go_to_waker (HecWindow *window, HecDocument *document)
{
  hec_pins_go_to_waker (hec_window_get_pins (window));
}

void
hec_thread_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "pin-thread", pin_threads, hec_action_needs_timeline, "t" },
    { "go-to-waker", go_to_waker, has_thread, "u" },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
