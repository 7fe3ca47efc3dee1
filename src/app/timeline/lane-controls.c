#include "config.h"

#include "app/timeline/lane-controls.h"

#include <math.h>

#define RESIZE_FACTOR 1.5

static HecTimeline *
get_timeline (HecLaneControls *self)
{
  return hec_document_get_timeline (self->document);
}

gint
hec_lane_controls_get_group (HecLaneControls *self)
{
  if (get_timeline (self) == NULL || self->group == NULL)
    return HEC_NONE;

  /* Each process of a merged log has a group with the same id. */
  if (self->index < hec_timeline_count_groups (get_timeline (self)) &&
      g_str_equal (hec_timeline_get_group (get_timeline (self), self->index)->id, self->group))
    return (gint) self->index;
  return hec_timeline_find_group (get_timeline (self), self->group);
}

void
hec_lane_controls_set_group (HecLaneControls *self, guint index)
{
  g_free (self->group);
  self->group = g_strdup (hec_timeline_get_group (get_timeline (self), index)->id);
  self->index = index;
  self->stop = 0;
}

static void
fold (HecTimeline *timeline, guint index, const HecLaneGroup *group)
{
  hec_timeline_fold_group (timeline, group->id, !group->is_folded);
}

static void
pin (HecTimeline *timeline, guint index, const HecLaneGroup *group)
{
  hec_timeline_pin_group (timeline, group->id, !group->is_pinned);
}

static void
move_up (HecTimeline *timeline, guint index, const HecLaneGroup *group)
{
  hec_timeline_move_group (timeline, index, MAX (index, 1) - 1);
}

static void
move_down (HecTimeline *timeline, guint index, const HecLaneGroup *group)
{
  hec_timeline_move_group (timeline, index, MIN (index + 2, hec_timeline_count_groups (timeline)));
}

static void
resize (HecTimeline *timeline, guint index, double factor)
{
  if (!hec_timeline_get_group (timeline, index)->is_folded)
    hec_timeline_resize_group (timeline, index,
                               hec_timeline_get_group_rect (timeline, index).height * factor);
}

static void
enlarge (HecTimeline *timeline, guint index, const HecLaneGroup *group)
{
  resize (timeline, index, RESIZE_FACTOR);
}

static void
shrink (HecTimeline *timeline, guint index, const HecLaneGroup *group)
{
  resize (timeline, index, 1 / RESIZE_FACTOR);
}

static void
reset_size (HecTimeline *timeline, guint index, const HecLaneGroup *group)
{
  resize (timeline, index, 0);
}

static const struct
{
  const char *name;
  void (*run) (HecTimeline *timeline, guint index, const HecLaneGroup *group);
  gboolean is_toggle;
} actions[] = {
  { "fold", fold, TRUE },       { "pin", pin, TRUE },   { "move-up", move_up },
  { "move-down", move_down },   { "enlarge", enlarge }, { "shrink", shrink },
  { "reset-size", reset_size },
};

static void
on_activate (GSimpleAction *action, GVariant *parameter, HecLaneControls *self)
{
  gint index = hec_lane_controls_get_group (self);

  if (index == HEC_NONE)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (actions[i].name, g_action_get_name (G_ACTION (action))))
      actions[i].run (get_timeline (self), index,
                      hec_timeline_get_group (get_timeline (self), index));
  hec_document_lanes_changed (self->document);

  /* The group may have moved out of sight. */
  if ((index = hec_lane_controls_get_group (self)) != HEC_NONE)
    hec_timeline_scroll_to_group (get_timeline (self), index);
  hec_document_lanes_changed (self->document);
}

static GSimpleAction *
get_action (HecLaneControls *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

void
hec_lane_controls_pop_up (HecLaneControls *self)
{
  guint index = hec_lane_controls_get_group (self);
  const HecLaneGroup *group = hec_timeline_get_group (get_timeline (self), index);
  HecRect button = hec_timeline_get_group_button (get_timeline (self), index);
  GdkRectangle area = { (int) button.x, (int) fmax (button.y, 0), (int) button.width,
                        (int) button.height };

  g_simple_action_set_state (get_action (self, "fold"), g_variant_new_boolean (group->is_folded));
  g_simple_action_set_state (get_action (self, "pin"), g_variant_new_boolean (group->is_pinned));
  gtk_menu_popup_at_rect (GTK_MENU (self->menu), gtk_widget_get_window (GTK_WIDGET (self->view)),
                          &area, GDK_GRAVITY_SOUTH_WEST, GDK_GRAVITY_NORTH_WEST, NULL);
}

void
hec_lane_controls_decorate (HecLaneControls *self, HecOverlay *overlay)
{
  HecTimeline *timeline = get_timeline (self);
  gint index = hec_lane_controls_get_group (self);

  if (index == HEC_NONE)
    return;
  if (self->shows_focus && gtk_widget_has_focus (GTK_WIDGET (self->view)))
    overlay->focus = hec_timeline_get_stop_rect (timeline, index, self->stop);
  if (self->drag == HEC_HEADER_MOVING)
    {
      guint last = hec_timeline_count_groups (timeline) - 1;
      HecRect rect = hec_timeline_get_group_rect (timeline, MIN (self->before, last));

      overlay->drop_y = self->before > last ? rect.y + rect.height : rect.y;
    }
}

HecLaneControls *
hec_lane_controls_new (HecTimelineView *view)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource (RESOURCE_PATH "/lane-menu.ui");
  HecLaneControls *self = g_new (HecLaneControls, 1);

  *self = (HecLaneControls){
    .view = view,
    .document = hec_canvas_area_get_document (view),
    .actions = G_ACTION_GROUP (g_simple_action_group_new ()),
    .menu = gtk_menu_new_from_model (G_MENU_MODEL (gtk_builder_get_object (builder, "menu"))),
    .picked = HEC_NONE,
  };
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      g_autoptr (GSimpleAction) action =
          actions[i].is_toggle
              ? g_simple_action_new_stateful (actions[i].name, NULL, g_variant_new_boolean (FALSE))
              : g_simple_action_new (actions[i].name, NULL);

      g_signal_connect (action, "activate", G_CALLBACK (on_activate), self);
      g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
    }
  gtk_widget_insert_action_group (GTK_WIDGET (view), "lane", self->actions);
  gtk_menu_attach_to_widget (GTK_MENU (g_object_ref (self->menu)), GTK_WIDGET (view), NULL);
  g_signal_connect_swapped (view, "key-press-event", G_CALLBACK (hec_lane_controls_handle_key),
                            self);
  hec_lane_controls_connect_pointer (self);
  return self;
}

void
hec_lane_controls_free (HecLaneControls *self)
{
  g_signal_handlers_disconnect_by_data (self->view, self);
  gtk_widget_destroy (self->menu);
  g_object_unref (self->menu);
  gtk_widget_insert_action_group (GTK_WIDGET (self->view), "lane", NULL);
  g_object_unref (self->actions);
  g_free (self->group);
  g_free (self);
}
