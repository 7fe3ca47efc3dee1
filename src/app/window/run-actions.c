/* Recording a run, and comparing it with others. */
#include "config.h"

#include "app/runs/compare-window.h"
#include "app/window/actions.h"

/* While a program runs, the button would stop it. */
static void
record (HecWindow *window, HecDocument *document)
{
  HecRecordButton *button = hec_window_get_record_button (window);

  if (!hec_record_button_is_recording (button))
    gtk_button_clicked (GTK_BUTTON (button));
}

static void
compare (HecWindow *window, HecDocument *document)
{
  HecCompareWindow *comparison =
      hec_compare_window_new (gtk_window_get_application (GTK_WINDOW (window)));

  if (hec_document_get_log (document) != NULL)
    hec_compare_window_add_open_log (comparison, hec_document_get_answers (document));
  gtk_window_present (GTK_WINDOW (comparison));
}

void
hec_run_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "record", record, NULL, "<Primary><Shift>r" },
    { "compare", compare, NULL, "<Primary>d" },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
