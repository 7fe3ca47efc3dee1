/* Names and values in sections, which flow to fit the width. */
#pragma once

#include <gtk/gtk.h>

GtkFlowBox *hec_fact_sheet_new (void);

/* @facts is an array of HecFact. */
void hec_fact_sheet_fill (GtkFlowBox *sheet, const GArray *facts);

/* Returns: a visible label of plain @text, aligned to the start */
GtkWidget *hec_label_new (const char *text, const char *style_class);

/* Stops @label, which wraps, from breaking a line within an option such as --nonmoving-gc. */
void hec_label_keep_options_whole (GtkLabel *label);

/* Destroys the children of @container. */
void hec_container_clear (gpointer container);
