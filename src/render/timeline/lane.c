#include "config.h"

#include "render/timeline/lane.h"

#include "output/units.h"

#include <glib/gi18n-lib.h>

#define MAX_LINE_CHARACTERS (5 * HEC_BRIEF_CHARACTERS)

gpointer
hec_lane_new (const HecLaneClass *klass, const HecLog *log)
{
  HecLane *self = g_malloc0 (MAX (klass->instance_size, sizeof (HecLane)));

  *self = (HecLane){ klass, log, HEC_NONE, HEC_NONE, g_strdup (_ (klass->title)), klass->size };
  return self;
}

void
hec_lane_free (HecLane *self)
{
  if (self->klass->finalize != NULL)
    self->klass->finalize (self);
  g_free (self->name);
  g_free (self);
}

GPtrArray *
hec_lane_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) hec_lane_free);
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
hec_hit_set_thing (HecHit *self, HecRange range)
{
  g_autofree char *when = hec_range_describe (range);

  self->range = range;
  self->is_thing = TRUE;
  hec_hit_add_line (self, "%s (%s)", when, hec_format_duration (hec_range_length (range)).text);
}
