/* Which lanes a timeline has. */
#include "config.h"

#include "render/timeline/timeline-private.h"

#include <glib/gi18n-lib.h>

static const char *const row_names[] = { "none", "threads", "labels" };

const char *
hec_thread_rows_name (HecThreadRows rows)
{
  return row_names[rows];
}

gboolean
hec_thread_rows_parse (const char *name, HecThreadRows *rows)
{
  for (guint i = 0; i < G_N_ELEMENTS (row_names); i++)
    if (g_str_equal (name, row_names[i]))
      {
        *rows = i;
        return TRUE;
      }
  return FALSE;
}

static gint
compare_lanes (gconstpointer a, gconstpointer b)
{
  return (*(HecLane *const *) a)->klass->order - (*(HecLane *const *) b)->klass->order;
}

static void
update_lane (HecLane *lane)
{
  const HecLaneClass *klass = lane->klass;

  if (lane->capability != HEC_NONE)
    lane->process = (gint) hec_log_capability (lane->log, lane->capability)->process->index;
  lane->has_content = klass->update == NULL || klass->update (lane);
  g_free (lane->group);
  lane->group = klass->stands_alone ? hec_lane_group_id (klass, lane->name)
                                    : g_strdup (klass->joins != NULL ? klass->joins : klass->id);
}

static void
lanes_changed (HecTimeline *self)
{
  /* The sort is stable, so lanes of one kind stay in the order in which they were added. */
  g_ptr_array_sort (self->lanes, compare_lanes);
  hec_timeline_arrange (self);
}

static void
group_clear (gpointer data)
{
  hec_legend_clear (&((HecLaneGroup *) data)->legend);
}

/* Takes @lanes. */
static HecTimeline *
timeline_new (HecLog *log, const HecTheme *theme, GPtrArray *lanes)
{
  HecTimeline *self = g_new0 (HecTimeline, 1);

  self->log = hec_log_ref (log);
  self->canvas = hec_canvas_new (theme);
  self->options.highlighted_thread = HEC_NONE;
  self->lanes = lanes;
  self->hidden_kinds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->choices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->groups = g_array_new (FALSE, FALSE, sizeof (HecLaneGroup));
  g_array_set_clear_func (self->groups, group_clear);
  self->rows = g_array_new (FALSE, FALSE, sizeof (HecRow));
  self->capability_rows = g_array_new (FALSE, TRUE, sizeof (guint));
  return self;
}

HecTimeline *
hec_timeline_new_full (HecLog *log, const HecTheme *theme, HecLaneAdder add_lanes)
{
  HecTimeline *self = timeline_new (log, theme, hec_lane_array_new ());

  self->add_lanes = add_lanes;
  hec_timeline_log_extended (self);
  return self;
}

HecTimeline *
hec_timeline_new_twin (const HecTimeline *original, const HecTheme *theme)
{
  HecTimeline *self = timeline_new (original->log, theme != NULL ? theme : original->canvas->theme,
                                    g_ptr_array_ref (original->lanes));

  self->options = original->options;
  self->canvas->unhurried = TRUE;
  hec_timeline_copy_choices (original, self);
  return self;
}

void
hec_timeline_free (HecTimeline *self)
{
  g_array_unref (self->capability_rows);
  g_array_unref (self->rows);
  g_array_unref (self->groups);
  g_hash_table_unref (self->choices);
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
hec_timeline_show_only (HecTimeline *self, const char *const *ids)
{
  g_hash_table_remove_all (self->hidden_kinds);
  for (guint i = 0; i < self->lanes->len; i++)
    {
      const HecLaneClass *klass = ((HecLane *) g_ptr_array_index (self->lanes, i))->klass;

      if (!g_strv_contains (ids, klass->id) && klass->get_side_work == NULL &&
          (klass->joins == NULL || !g_strv_contains (ids, klass->joins)))
        g_hash_table_add (self->hidden_kinds, g_strdup (klass->id));
    }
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
      if (taken[i]->klass->stands_alone)
        taken[i]->order += (double) i / (double) n_lanes;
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
  return lane->has_content && !g_hash_table_contains (self->hidden_kinds, lane->klass->id);
}

const HecRangeSet *
hec_timeline_get_side_work (const HecTimeline *self, guint capability, HecSideWork work)
{
  HecLane *lane = self->side_work;
  const HecRangeSet *set =
      lane != NULL ? lane->klass->get_side_work (lane, capability, work) : NULL;

  return set != NULL && set->items->len > 0 ? set : NULL;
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
      HecLaneKind kind = { id, hec_word (self->log, lane->klass->title),
                           !g_hash_table_contains (self->hidden_kinds, id) };

      if (lane->has_content && g_hash_table_add (seen, (gpointer) id))
        g_array_append_val (kinds, kind);
    }
  return kinds;
}
