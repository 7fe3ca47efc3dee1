/* Which lanes a timeline has. */
#include "config.h"

#include "render/timeline/timeline-private.h"

#include <glib/gi18n-lib.h>

/* With several processes, a lane for the whole log comes before them all or after them all. */
static gint
get_group (const HecLane *lane)
{
  if (lane->log->processes->len == 1)
    return 0;
  if (lane->process != HEC_NONE)
    return lane->process;
  return lane->klass->order < HEC_ORDER_PAUSES ? -1 : G_MAXINT;
}

static gint
compare_lanes (gconstpointer a, gconstpointer b)
{
  const HecLane *first = *(HecLane *const *) a;
  const HecLane *second = *(HecLane *const *) b;

  if (get_group (first) != get_group (second))
    return get_group (first) < get_group (second) ? -1 : 1;
  if (first->klass->order != second->klass->order)
    return first->klass->order - second->klass->order;
  return first->capability - second->capability;
}

static void
update_lane (HecLane *lane)
{
  if (lane->capability != HEC_NONE)
    lane->process = (gint) hec_log_capability (lane->log, lane->capability)->process->index;
  lane->has_content = lane->klass->update == NULL || lane->klass->update (lane);
}

static void
lanes_changed (HecTimeline *self)
{
  /* The sort is stable, so lanes of one kind stay in the order in which they were added. */
  g_ptr_array_sort (self->lanes, compare_lanes);
  hec_timeline_arrange (self);
}

HecTimeline *
hec_timeline_new_full (HecLog *log, const HecTheme *theme, HecLaneAdder add_lanes)
{
  HecTimeline *self = g_new0 (HecTimeline, 1);

  self->log = hec_log_ref (log);
  self->canvas = hec_canvas_new (theme);
  self->options.highlighted_thread = HEC_NONE;
  self->lanes = hec_lane_array_new ();
  self->add_lanes = add_lanes;
  self->hidden_kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->rows = g_array_new (FALSE, FALSE, sizeof (HecRow));
  self->capability_rows = g_array_new (FALSE, TRUE, sizeof (guint));
  hec_timeline_log_extended (self);
  return self;
}

void
hec_timeline_free (HecTimeline *self)
{
  g_array_unref (self->capability_rows);
  g_array_unref (self->rows);
  g_hash_table_unref (self->hidden_kinds);
  g_ptr_array_unref (self->lanes);
  hec_canvas_free (self->canvas);
  hec_log_unref (self->log);
  g_free (self);
}

HecLog *
hec_timeline_get_log (const HecTimeline *self)
{
  return self->log;
}

HecCanvas *
hec_timeline_get_canvas (HecTimeline *self)
{
  return self->canvas;
}

const HecTheme *
hec_timeline_get_theme (const HecTimeline *self)
{
  return self->canvas->theme;
}

void
hec_timeline_set_theme (HecTimeline *self, const HecTheme *theme)
{
  g_autoptr (HecCanvas) old = self->canvas; /* @theme may be its own. */

  self->canvas = hec_canvas_new (theme);
  self->canvas->scale = old->scale;
  hec_timeline_arrange (self);
}

const HecTimelineOptions *
hec_timeline_get_options (const HecTimeline *self)
{
  return &self->options;
}

void
hec_timeline_set_options (HecTimeline *self, const HecTimelineOptions *options)
{
  self->options = *options;
  hec_timeline_arrange (self);
}

void
hec_timeline_set_kind_visible (HecTimeline *self, const char *id, gboolean visible)
{
  if (visible)
    g_hash_table_remove (self->hidden_kinds, id);
  else
    g_hash_table_add (self->hidden_kinds, g_strdup (id));
  hec_timeline_arrange (self);
}

void
hec_timeline_add_lane (HecTimeline *self, HecLane *lane)
{
  g_ptr_array_add (self->lanes, lane);
  update_lane (lane);
  lanes_changed (self);
}

void
hec_timeline_remove_lane (HecTimeline *self, HecLane *lane)
{
  g_ptr_array_remove (self->lanes, lane);
  hec_timeline_arrange (self);
}

void
hec_timeline_replace_lanes (HecTimeline *self, const HecLaneSource *source, GPtrArray *lanes)
{
  gsize n_lanes;
  g_autofree HecLane **taken = (HecLane **) g_ptr_array_steal (lanes, &n_lanes);

  for (guint i = self->lanes->len; i-- > 0;)
    if (((HecLane *) g_ptr_array_index (self->lanes, i))->source == source)
      g_ptr_array_remove_index (self->lanes, i);
  for (gsize i = 0; i < n_lanes; i++)
    {
      taken[i]->source = source;
      g_ptr_array_add (self->lanes, taken[i]);
      update_lane (taken[i]);
    }
  lanes_changed (self);
}

gboolean
hec_timeline_needs_detail (HecTimeline *self, const HecLaneSource *source, const HecViewport *view)
{
  for (guint i = 0; i < self->lanes->len; i++)
    {
      HecLane *lane = g_ptr_array_index (self->lanes, i);

      if (lane->source == source && lane->klass->needs_detail != NULL &&
          hec_timeline_shows_lane (self, lane) && lane->klass->needs_detail (lane, view))
        return TRUE;
    }
  return FALSE;
}

void
hec_timeline_log_extended (HecTimeline *self)
{
  self->add_lanes (self->log, &self->covered, self->lanes);
  for (guint i = 0; i < self->lanes->len; i++)
    update_lane (g_ptr_array_index (self->lanes, i));
  lanes_changed (self);
}

gboolean
hec_timeline_shows_lane (const HecTimeline *self, const HecLane *lane)
{
  return lane->has_content && !g_hash_table_contains (self->hidden_kinds, lane->klass->id) &&
         !(self->options.fold_capabilities && lane->capability != HEC_NONE);
}

GArray *
hec_timeline_list_kinds (HecTimeline *self)
{
  GArray *kinds = g_array_new (FALSE, FALSE, sizeof (HecLaneKind));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->lanes->len; i++)
    {
      const HecLane *lane = g_ptr_array_index (self->lanes, i);
      const char *id = lane->klass->id;
      HecLaneKind kind = { id, hec_reword (self->log, _ (lane->klass->title)),
                           !g_hash_table_contains (self->hidden_kinds, id) };

      if (lane->has_content && g_hash_table_add (seen, (gpointer) id))
        g_array_append_val (kinds, kind);
    }
  return kinds;
}
