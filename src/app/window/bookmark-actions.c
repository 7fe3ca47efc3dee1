#include "config.h"

#include "app/window/actions.h"

static void
add (HecWindow *window, HecDocument *document)
{
  hec_bookmark_button_add (hec_window_get_bookmarks (window));
}

static void
previous (HecWindow *window, HecDocument *document)
{
  hec_bookmark_button_step (hec_window_get_bookmarks (window), -1);
}

static void
next (HecWindow *window, HecDocument *document)
{
  hec_bookmark_button_step (hec_window_get_bookmarks (window), 1);
}

void
hec_bookmark_actions_install (HecWindow *window)
{
  static const HecAction actions[] = {
    { "add-bookmark", add, hec_action_needs_timeline, "<Primary>b" },
    { "previous-bookmark", previous, hec_action_needs_timeline, "<Primary>bracketleft" },
    { "next-bookmark", next, hec_action_needs_timeline, "<Primary>bracketright" },
  };

  hec_actions_add (window, actions, G_N_ELEMENTS (actions));
}
