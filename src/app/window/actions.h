/* What menus, buttons and keys can do in a window. Each *-actions.c holds one group. */
#pragma once

#include "app/window/window.h"

typedef struct
{
  const char *name; /* Without "win." */
  void (*run) (HecWindow *window, HecDocument *document);

  /* When it can be used; %NULL for always. Any other implies that there is a log. */
  gboolean (*enabled) (HecDocument *document);

  /* Accelerators, separated by spaces. A plain letter works with Shift too. */
  const char *keys;
} HecAction;

/* Adds every group. */
void hec_actions_install (HecWindow *window);

/* @actions must be static. */
void hec_actions_add (HecWindow *window, const HecAction *actions, gsize n_actions);

/* For HecAction.enabled. */
gboolean hec_action_needs_log (HecDocument *document);
gboolean hec_action_needs_timeline (HecDocument *document);

void hec_export_actions_install (HecWindow *window);
void hec_file_actions_install (HecWindow *window);
void hec_view_actions_install (HecWindow *window);
void hec_selection_actions_install (HecWindow *window);
void hec_save_actions_install (HecWindow *window);
void hec_thread_actions_install (HecWindow *window);
void hec_lane_actions_install (HecWindow *window);
void hec_panel_actions_install (HecWindow *window);
void hec_run_actions_install (HecWindow *window);
void hec_socket_actions_install (HecWindow *window);
void hec_search_actions_install (HecWindow *window);
void hec_bookmark_actions_install (HecWindow *window);
