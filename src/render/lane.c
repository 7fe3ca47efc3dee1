#include "config.h"

#include "render/lane.h"

#include "analysis/units.h"

#include <glib/gi18n-lib.h>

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
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *before = self->tooltip;
  self->tooltip = before != NULL ? g_strjoin ("\n", before, line, NULL) : g_steal_pointer (&line);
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
