/* The head of the Summary: the bar of `losses`. Picking a part highlights it on the timeline. */
#pragma once

#include "analysis/causes/losses.h"
#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_LOSSES_PANEL (hec_losses_panel_get_type ())
G_DECLARE_FINAL_TYPE (HecLossesPanel, hec_losses_panel, HEC, LOSSES_PANEL, GtkBox)

HecLossesPanel *hec_losses_panel_new (HecDocument *document);

/* @losses is %NULL if @message says why there are none. */
void hec_losses_panel_show (HecLossesPanel *self, const HecLosses *losses, const char *message);
