/* The renderer's theme that goes with GTK's. */
#pragma once

#include "render/canvas/theme.h"

#include <gtk/gtk.h>

/* Chooses light, dark or high contrast for @widget, with its font and background. */
void hec_desktop_theme_init (HecTheme *theme, GtkWidget *widget);
