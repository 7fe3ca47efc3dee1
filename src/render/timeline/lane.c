#include "config.h"

#include "render/timeline/lane.h"

#include "output/units.h"

#include <glib/gi18n-lib.h>

#define MAX_LINE_CHARACTERS (5 * HEC_BRIEF_CHARACTERS)

gpointer
hec_lane_new (const HecLaneClass *klass, const HecLog *log)
{
  HecLane *self = g_malloc0 (MAX (klass->instance_size, sizeof (HecLane)));

  *self = (HecLane){
    .klass = klass,
    .log = log,
    .process = HEC_NONE,
    .capability = HEC_NONE,
    .name = g_strdup (hec_word (log, klass->title)),
    .size = klass->size,
    .has_scale = klass->has_scale,
    .n_rows = 1,
    .order = klass->order,
  };
  return self;
}

void
hec_lane_free (HecLane *self)
{
  if (self->klass->finalize != NULL)
    self->klass->finalize (self);
  g_free (self->name);
  g_free (self->follows);
  g_free (self->group);
  g_free (self);
}

char *
hec_lane_group_id (const HecLaneClass *klass, const char *name)
{
  return g_strconcat (klass->id, ":", name, NULL);
}

GPtrArray *
hec_lane_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) hec_lane_free);
}

char *
hec_thread_lane_name (const HecLog *log, guint32 thread)
{
  g_autofree char *name = hec_thread_name (log, thread);

  if (hec_log_thread_label (log, thread) == NULL)
    return g_steal_pointer (&name);
  return g_strdup_printf ("%s (%u)", name, thread);
}

void
hec_lane_take_name (HecLane *self, char *name)
{
  g_free (self->name);
  self->name = name;
}

void
hec_hit_clear (HecHit *self)
{
  g_clear_pointer (&self->tooltip, g_free);
}

void
hec_hit_add_line (HecHit *self, const char *format, ...)
{
  GString *text = g_string_append (g_string_new (self->tooltip), self->tooltip != NULL ? "\n" : "");
  gsize from = text->len;
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);

  hec_shorten (text, from, MAX_LINE_CHARACTERS);
  g_free (self->tooltip);
  self->tooltip = g_string_free (text, FALSE);
}

void
hec_hit_add_value (HecHit *self, const char *name, const char *value)
{
  /* Translators: a name and its value, in a tooltip. */
  hec_hit_add_line (self, _ ("%s: %s"), name, value);
}

void
hec_hit_set_place (HecHit *self, HecPlaceKind kind, gsize index)
{
  self->place = (HecPlace){ self->range, self->capability, self->thread, kind, (gint64) index };
}

void
hec_hit_set_thing (HecHit *self, HecRange range)
{
  g_autofree char *when = hec_range_describe (range);

  self->range = range;
  self->is_thing = TRUE;
  hec_hit_add_line (self, "%s (%s)", when, hec_format_duration (hec_range_length (range)).text);
}
