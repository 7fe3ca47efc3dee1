/* Names and values in sections, which flow to fit the width. */
#pragma once

#include <gtk/gtk.h>

#define HEC_TYPE_FACT_SHEET (hec_fact_sheet_get_type ())
G_DECLARE_FINAL_TYPE (HecFactSheet, hec_fact_sheet, HEC, FACT_SHEET, GtkFlowBox)

HecFactSheet *hec_fact_sheet_new (void);

/* @facts is an array of HecFact, to which it keeps a reference. */
void hec_fact_sheet_fill (HecFactSheet *self, GArray *facts);
