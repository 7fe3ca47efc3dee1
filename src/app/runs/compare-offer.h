/* A bar that appears when a new run has taken the place of the open log, by a reload or a
 * recording, and offers to compare the two. */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

#define HEC_TYPE_COMPARE_OFFER (hec_compare_offer_get_type ())
G_DECLARE_FINAL_TYPE (HecCompareOffer, hec_compare_offer, HEC, COMPARE_OFFER, GtkInfoBar)

HecCompareOffer *hec_compare_offer_new (HecDocument *document);
