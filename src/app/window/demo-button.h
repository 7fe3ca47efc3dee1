/* Lists the demos of hecscope-demo, runs one, and opens its log in the window that holds it. */
#pragma once

#include <gtk/gtk.h>

#define HEC_TYPE_DEMO_BUTTON (hec_demo_button_get_type ())
G_DECLARE_FINAL_TYPE (HecDemoButton, hec_demo_button, HEC, DEMO_BUTTON, GtkButton)
