/* Works a real window as a user would, with events sent through GTK's own dispatch. */
#pragma once

#include "app/application.h"

typedef struct
{
  HecWindow *window;
  HecDocument *document;
  GtkWidget *timeline;
} Driver;

/* Call in place of g_test_init(), and driver_run() in place of g_test_run(). */
void driver_init (int *argc, char ***argv);
int driver_run (void);

/* Adds a test that starts with a window on the start page. */
void driver_add (const char *name, void (*test) (Driver *self, gconstpointer unused));

/* Everything below returns once the window has nothing left to load, compute or draw. */
void driver_settle (Driver *self);
void driver_open (Driver *self, const char *path);
void driver_activate (Driver *self, const char *action);
void driver_press (Driver *self, const char *accelerator);
HecTab *driver_open_tab (Driver *self, const char *title);

/* Activates the first row or button on screen whose label begins with @text. */
void driver_click (Driver *self, const char *text);

/* Copies the inspector's text with the keyboard, and looks for @part in that. */
void driver_assert_inspector_says (Driver *self, const char *part);

/* On the timeline. */
void driver_drag (Driver *self, guint button, double from_x, double to_x, double y);
void driver_scroll (Driver *self, GdkScrollDirection direction, GdkModifierType state, double x);

/* Returns: (nullable): the first widget of @type on screen within @root */
gpointer driver_find (gpointer root, GType type);

/* Returns: whether a label on screen contains @text */
gboolean driver_shows (Driver *self, const char *text);
