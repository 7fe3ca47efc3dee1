/* The logs opened lately, kept in the desktop's list of recent files. */
#pragma once

#include <gtk/gtk.h>

/* Does nothing for what cannot be opened again, such as a pipe. */
void hec_recent_add (const char *path);

/* Replaces the items of @menu with one for each log, which activates "win.open-uri". */
void hec_recent_fill_menu (GMenu *menu);
