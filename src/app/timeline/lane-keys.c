/* The keyboard among the lanes: it moves from row to row, picks their bars, and handles groups. */
#include "config.h"

#include "app/timeline/lane-controls.h"

static const struct
{
  guint key;
  GdkModifierType modifiers;
  const char *action;
} bindings[] = {
  { GDK_KEY_space, 0, "fold" },
  { GDK_KEY_p, 0, "pin" },
  { GDK_KEY_Up, GDK_MOD1_MASK, "move-up" },
  { GDK_KEY_Down, GDK_MOD1_MASK, "move-down" },
  { GDK_KEY_Up, GDK_SHIFT_MASK, "shrink" },
  { GDK_KEY_Down, GDK_SHIFT_MASK, "enlarge" },
};

/* The first key to be pressed only shows which row the keyboard is on. */
static void
step (HecLaneControls *self, HecTimeline *timeline, int direction, gboolean by_group)
{
  guint index = hec_lane_controls_get_group (self);
  guint n_stops = hec_timeline_count_stops (timeline, index);
  guint next = MIN (self->stop, n_stops - 1) + direction;

  if (self->shows_focus && next < n_stops && !by_group)
    self->stop = next;
  else if (self->shows_focus && index + direction < hec_timeline_count_groups (timeline))
    {
      index += direction;
      hec_lane_controls_set_group (self, index);
      if (direction < 0 && !by_group)
        self->stop = hec_timeline_count_stops (timeline, index) - 1;
    }
  self->picked = HEC_NONE;
  hec_timeline_scroll_to_stop (timeline, index, self->stop);
  hec_document_lanes_changed (self->document);
}

/* Picks the bar at the cursor, and after that the next each time. */
static void
pick (HecLaneControls *self, HecTimeline *timeline, gboolean backwards)
{
  const HecViewport *view = hec_document_get_view (self->document);
  guint index = hec_lane_controls_get_group (self);
  HecTime time = hec_document_cursor_in_view (self->document)
                     ? hec_document_get_cursor (self->document)
                     : view->from + (backwards ? view->span : 0);
  g_auto (HecHit) hit = { 0 };

  hec_timeline_scroll_to_stop (timeline, index, self->stop);

  HecRect row = hec_timeline_get_stop_rect (timeline, index, self->stop);

  if (!hec_timeline_find_thing (timeline, view, row.y + row.height / 2, time,
                                backwards ? -1 : time == self->picked, &hit))
    {
      gtk_widget_error_bell (GTK_WIDGET (self->view));
      return;
    }

  HecPlace place = hec_hit_get_place (&hit);

  self->picked = MAX (hit.range.from, view->from);
  hec_document_set_cursor (self->document, self->picked);
  if (place.kind == HEC_PLACE_THREAD)
    hec_document_select (self->document, 0, 0);
  hec_document_select_place (self->document, &place);
  hec_document_lanes_changed (self->document);
}

static const char *
find_action (guint key, GdkModifierType modifiers)
{
  for (guint i = 0; i < G_N_ELEMENTS (bindings); i++)
    if (bindings[i].key == key && bindings[i].modifiers == modifiers)
      return bindings[i].action;
  return NULL;
}

gboolean
hec_lane_controls_handle_key (HecLaneControls *self, GdkEventKey *event)
{
  HecTimeline *timeline = hec_document_get_timeline (self->document);
  GdkModifierType modifiers = event->state & gtk_accelerator_get_default_mod_mask ();
  guint key = gdk_keyval_to_lower (event->keyval);
  const char *action = find_action (key, modifiers);
  GdkModifierType primary = gtk_widget_get_modifier_mask (GTK_WIDGET (self->view),
                                                          GDK_MODIFIER_INTENT_PRIMARY_ACCELERATOR);
  gboolean steps = (key == GDK_KEY_Up || key == GDK_KEY_Down) && (modifiers & ~primary) == 0;
  gboolean picks =
      (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && (modifiers & ~GDK_SHIFT_MASK) == 0;

  if (timeline == NULL || hec_timeline_count_groups (timeline) == 0 ||
      (action == NULL && !steps && !picks))
    return GDK_EVENT_PROPAGATE;

  if (hec_lane_controls_get_group (self) == HEC_NONE)
    hec_lane_controls_set_group (self, MIN (self->index, hec_timeline_count_groups (timeline) - 1));

  if (action != NULL)
    g_action_group_activate_action (self->actions, action, NULL);
  else if (picks)
    pick (self, timeline, modifiers != 0);
  else
    step (self, timeline, key == GDK_KEY_Up ? -1 : 1, modifiers != 0);
  self->shows_focus = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self->view));
  return GDK_EVENT_STOP;
}
