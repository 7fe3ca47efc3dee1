/* The notebook under the timeline, with the chip that says what the open tab covers. */
#pragma once

#include "app/tabs/tab.h"

#define HEC_TYPE_TAB_PANEL (hec_tab_panel_get_type ())
G_DECLARE_FINAL_TYPE (HecTabPanel, hec_tab_panel, HEC, TAB_PANEL, GtkNotebook)

/* Returns: a notebook of the tabs that apply to the document's log */
HecTabPanel *hec_tab_panel_new (HecDocument *document);

/* Returns: (transfer none) (nullable): the tab that is in front */
HecTab *hec_tab_panel_get_front (HecTabPanel *self);

/* Returns: (transfer none) (nullable): the first tab of @type, if it has been made */
gpointer hec_tab_panel_find (HecTabPanel *self, GType type);

/* Brings the tab of @type to the front, if it applies. Returns: (transfer none): the front tab */
gpointer hec_tab_panel_show_tab (HecTabPanel *self, GType type);

/* Brings the tab @number of those shown to the front, counting from 0, if there are so many. */
void hec_tab_panel_show_nth (HecTabPanel *self, guint number);

/* Puts the focus on the open tab's table, or else on whatever comes first in it.
 * Returns: whether anything took it */
gboolean hec_tab_panel_focus_content (HecTabPanel *self);

/* Goes to the next tab, or with a @direction of -1 to the previous, and wraps around. */
void hec_tab_panel_step (HecTabPanel *self, int direction);
