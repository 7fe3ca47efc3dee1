/* Stands below the timeline while that shows only the lanes that prove a finding, and leads back.
 */
#pragma once

#include "app/document/document.h"

#include <gtk/gtk.h>

GtkWidget *hec_evidence_bar_new (HecDocument *document);
