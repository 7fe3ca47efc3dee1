/* Which lanes are shown, in which groups and in what order. */
#include "config.h"

#include "render/timeline/timeline-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* What a lane may be resized to, in lines of text. */
#define MIN_LANE_LINES 0.125
#define MAX_LANE_LINES 40.0

/* What the user has done to a group. */
typedef struct
{
  gboolean is_folded;
  gboolean is_set_aside; /* It is folded only while the focus is on others. */
  gboolean is_pinned;
  double scale; /* Of its natural height; 0 if it has not been resized. */
  double order; /* 0 if it has not been moved. */
} Choice;

/* A lane while it is being sorted. */
typedef struct
{
  HecLane *lane;
  Choice choice;
  int section;
} Item;

static Choice
get_choice (const HecTimeline *self, const char *id, const char *kind)
{
  const Choice *choice = g_hash_table_lookup (self->choices, id);

  if (choice == NULL)
    choice = g_hash_table_lookup (self->choices, kind);
  return choice != NULL ? *choice : (Choice){ 0 };
}

static Choice *
edit_choice (HecTimeline *self, const char *id)
{
  gint index = hec_timeline_find_group (self, id);
  Choice choice =
      get_choice (self, id, index != HEC_NONE ? hec_timeline_get_group (self, index)->kind : id);
  Choice *copy = g_memdup2 (&choice, sizeof choice);

  self->kept_in_sight = NULL;
  g_hash_table_insert (self->choices, g_strdup (id), copy);
  return copy;
}

/* With several processes, a lane for the whole log comes before them all or after them all. */
static int
get_section (const HecLane *lane)
{
  if (lane->log->processes->len == 1)
    return 0;
  if (lane->process != HEC_NONE)
    return lane->process;
  return lane->klass->order < HEC_ORDER_PAUSES ? -1 : G_MAXINT;
}

static gint
compare_items (gconstpointer a, gconstpointer b)
{
  const Item *first = a, *second = b;

  if (first->choice.is_pinned != second->choice.is_pinned)
    return first->choice.is_pinned ? -1 : 1;
  if (first->section != second->section)
    return first->section < second->section ? -1 : 1;
  if (first->choice.order != second->choice.order)
    return first->choice.order < second->choice.order ? -1 : 1;
  return first->lane->capability - second->lane->capability;
}

/* The sort is stable and the follower is added last, so the same order puts it just below. */
static void
follow (Item *item, const GArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      const Item *other = &g_array_index (items, Item, i);

      if (g_str_equal (other->lane->group, item->lane->follows))
        {
          item->choice.order = other->choice.order;
          item->choice.is_pinned |= other->choice.is_pinned;
        }
    }
}

/* Returns: (transfer full): an Item for each lane that is shown, from the top down */
static GArray *
sort_lanes (const HecTimeline *self)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));

  for (int followers = FALSE; followers <= TRUE; followers++)
    for (guint i = 0; i < self->lanes->len; i++)
      {
        HecLane *lane = g_ptr_array_index (self->lanes, i);

        if ((lane->follows != NULL) != followers || !hec_timeline_shows_lane (self, lane))
          continue;

        Item item = { lane, get_choice (self, lane->group, lane->klass->id), get_section (lane) };
        /* In a file there is nothing to click, so a folded group is left out. */
        if (self->canvas->unhurried && (item.choice.is_folded || item.choice.is_set_aside))
          continue;
        if (item.choice.order == 0)
          {
            item.choice.order = lane->order;
            if (followers)
              follow (&item, items);
          }
        g_array_append_val (items, item);
      }
  g_array_sort (items, compare_items);
  return items;
}

static HecLaneGroup *
begin_group (HecTimeline *self, const Item *item)
{
  const HecLane *lane = item->lane;
  gboolean is_own = lane->klass->stands_alone;
  HecLaneGroup group = {
    .lane = lane,
    .id = lane->group,
    .kind = lane->klass->id,
    .title = is_own ? lane->name : hec_word (self->log, lane->klass->title),
    .is_folded = item->choice.is_folded || item->choice.is_set_aside,
    .is_pinned = item->choice.is_pinned,
    .is_resized = item->choice.scale > 0,
    .scale = item->choice.scale,
    .order = item->choice.order,
    .section = item->section,
  };
  HecRow heading = { NULL, (gint) self->groups->len, lane->process };

  hec_legend_init (&group.legend);
  g_array_append_val (self->groups, group);
  g_array_append_val (self->rows, heading);
  return hec_timeline_group (self, self->groups->len - 1);
}

static void
add_row (HecTimeline *self, HecLaneGroup *group, HecLane *lane)
{
  HecRow row = { lane, (gint) self->groups->len - 1, lane->process };

  group->n_lanes++;
  group->natural_lines += lane->size.natural;
  if (group->is_folded)
    return;

  g_array_append_val (self->rows, row);
  if (lane->capability != HEC_NONE && lane->source == NULL)
    g_array_index (self->capability_rows, guint, lane->capability) = self->rows->len;
  if (lane->klass->legend != NULL)
    lane->klass->legend (lane, self, &group->legend);
}

void
hec_timeline_list_rows (HecTimeline *self)
{
  g_autoptr (GArray) items = sort_lanes (self);
  HecLaneGroup *group = NULL;
  gint process = HEC_NONE;

  g_array_set_size (self->rows, 0);
  g_array_set_size (self->groups, 0);
  g_array_set_size (self->capability_rows, 0);
  g_array_set_size (self->capability_rows, self->log->capabilities->len);
  self->side_work = NULL;
  for (guint i = 0; i < items->len; i++)
    if (g_array_index (items, Item, i).lane->klass->get_side_work != NULL)
      self->side_work = g_array_index (items, Item, i).lane;

  for (guint i = 0; i < items->len; i++)
    {
      const Item *item = &g_array_index (items, Item, i);
      HecLane *lane = item->lane;

      if (lane->size.max == 0)
        continue;
      if (self->log->processes->len > 1 && lane->process != process && lane->process != HEC_NONE)
        g_array_append_vals (self->rows, &(HecRow){ NULL, HEC_NONE, lane->process }, 1);
      if (group == NULL || group->section != item->section || !g_str_equal (group->id, lane->group))
        group = begin_group (self, item);
      process = lane->process;
      add_row (self, group, lane);
    }
}

guint
hec_timeline_count_groups (const HecTimeline *self)
{
  return self->groups->len;
}

const HecLaneGroup *
hec_timeline_get_group (const HecTimeline *self, guint index)
{
  return hec_timeline_group (self, index);
}

gint
hec_timeline_find_group (const HecTimeline *self, const char *id)
{
  for (guint i = 0; i < self->groups->len; i++)
    if (g_str_equal (hec_timeline_group (self, i)->id, id))
      return (gint) i;
  return HEC_NONE;
}

gboolean
hec_timeline_is_folded (const HecTimeline *self, const char *id)
{
  Choice choice = get_choice (self, id, id);

  return choice.is_folded || choice.is_set_aside;
}

void
hec_timeline_fold_group (HecTimeline *self, const char *id, gboolean is_folded)
{
  Choice *choice = edit_choice (self, id);

  choice->is_folded = is_folded;
  choice->is_set_aside = FALSE;
  hec_timeline_arrange (self);
}

void
hec_timeline_pin_group (HecTimeline *self, const char *id, gboolean is_pinned)
{
  edit_choice (self, id)->is_pinned = is_pinned;
  hec_timeline_arrange (self);
}

void
hec_timeline_resize_group (HecTimeline *self, guint index, double height)
{
  const HecLaneGroup *group = hec_timeline_group (self, index);
  double each = (height - group->heading_height) / self->canvas->line / group->n_lanes;
  double least = group->n_lanes > 1 ? MIN_LANE_LINES : 1;

  each = CLAMP (each, least, MAX_LANE_LINES);
  edit_choice (self, group->id)->scale =
      height != 0 ? each * group->n_lanes / group->natural_lines : 0;
  hec_timeline_arrange (self);
}

/* Returns: (nullable): the group numbered @index, if it is sorted among the same ones as @group */
static const HecLaneGroup *
get_neighbour (const HecTimeline *self, guint index, const HecLaneGroup *group, gboolean is_pinned)
{
  const HecLaneGroup *other = index < self->groups->len ? hec_timeline_group (self, index) : NULL;

  return other != NULL && other->section == group->section && other->is_pinned == is_pinned ? other
                                                                                            : NULL;
}

/* A group that is dropped among the pinned ones is pinned, and one dropped among the rest is not.
 */
void
hec_timeline_move_group (HecTimeline *self, guint index, guint before)
{
  const HecLaneGroup *group = hec_timeline_group (self, index);
  gboolean is_pinned = get_neighbour (self, before, group, TRUE) != NULL ||
                       (group->is_pinned && get_neighbour (self, before - 1, group, TRUE) != NULL);
  const HecLaneGroup *above = get_neighbour (self, before - 1, group, is_pinned);
  const HecLaneGroup *below = get_neighbour (self, before, group, is_pinned);

  if (before == index || before == index + 1 || (above == NULL && below == NULL))
    return;

  double from = above != NULL ? above->order : 0;
  double to = below != NULL ? below->order : from + 1;
  Choice *choice = edit_choice (self, group->id);

  choice->order = (from + to) / 2;
  choice->is_pinned = is_pinned;
  hec_timeline_arrange (self);
}

void
hec_timeline_reset_groups (HecTimeline *self)
{
  g_hash_table_remove_all (self->choices);
  hec_timeline_arrange (self);
}

void
hec_timeline_copy_choices (const HecTimeline *from, HecTimeline *to)
{
  GHashTableIter iter;
  gpointer id, choice;

  for (g_hash_table_iter_init (&iter, from->choices); g_hash_table_iter_next (&iter, &id, &choice);)
    g_hash_table_insert (to->choices, g_strdup (id), g_memdup2 (choice, sizeof (Choice)));
  for (g_hash_table_iter_init (&iter, from->hidden_kinds);
       g_hash_table_iter_next (&iter, &id, NULL);)
    g_hash_table_add (to->hidden_kinds, g_strdup (id));
  hec_timeline_arrange (to);
}

void
hec_timeline_reveal (HecTimeline *self, const char *kind)
{
  for (guint i = 0; i < self->lanes->len; i++)
    {
      const HecLane *lane = g_ptr_array_index (self->lanes, i);
      Choice *choice = g_hash_table_lookup (self->choices, lane->group);

      if (choice != NULL && g_str_equal (lane->klass->id, kind))
        choice->is_folded = choice->is_set_aside = FALSE;
    }
  hec_timeline_set_kind_visible (self, kind, TRUE);
  for (guint i = self->groups->len; i-- > 0;)
    if (g_str_equal (hec_timeline_group (self, i)->kind, kind))
      hec_timeline_scroll_to_group (self, i);
}

void
hec_timeline_focus_on (HecTimeline *self, const char *const *kinds)
{
  GHashTableIter iter;
  gpointer choice;

  for (g_hash_table_iter_init (&iter, self->choices);
       g_hash_table_iter_next (&iter, NULL, &choice);)
    ((Choice *) choice)->is_set_aside = FALSE;

  for (guint i = 0; kinds != NULL && i < self->groups->len; i++)
    {
      const HecLaneGroup *group = hec_timeline_group (self, i);

      if (!g_strv_contains (kinds, group->kind) && !group->is_pinned)
        edit_choice (self, group->id)->is_set_aside = TRUE;
    }
  hec_timeline_arrange (self);

  /* The first is revealed last, so that it is the one that is sure to be in sight. */
  for (guint i = kinds != NULL ? g_strv_length ((GStrv) kinds) : 0; i-- > 0;)
    hec_timeline_reveal (self, kinds[i]);
}
