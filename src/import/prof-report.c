#include "config.h"

#include "import/prof-report.h"

#include "base/input-limits.h"

#include <glib/gi18n-lib.h>

HecProfReport *
hec_prof_report_new (void)
{
  HecProfReport *self = g_new (HecProfReport, 1);

  *self = (HecProfReport){
    .interval = HEC_NONE,
    .totals = { HEC_NONE, HEC_NONE },
    .names = hec_interner_new (),
    .centres = g_array_new (FALSE, FALSE, sizeof (HecProfCentre)),
    .calls = g_array_new (FALSE, FALSE, sizeof (HecProfCall)),
  };
  hec_prof_report_add_call (self, 0, hec_prof_report_use_centre (self, "MAIN", "MAIN", ""));
  return self;
}

void
hec_prof_report_free (HecProfReport *self)
{
  hec_interner_free (self->names);
  g_array_unref (self->centres);
  g_array_unref (self->calls);
  g_free (self->command);
  g_free (self->date);
  g_free (self);
}

/* Old reports have no source column, by which the runtime's own centres are known. */
static gboolean
is_built_in (const char *label, const char *module)
{
  static const char *const centres[][2] = {
    { "MAIN", "MAIN" },     { "GC", "GC" },          { "SYSTEM", "MAIN" },
    { "SYSTEM", "SYSTEM" }, { "IDLE", "IDLE" },      { "OVERHEAD_of", "PROFILING" },
    { "PINNED", "SYSTEM" }, { "DONT_CARE", "MAIN" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (centres); i++)
    if (g_str_equal (label, centres[i][0]) && g_str_equal (module, centres[i][1]))
      return TRUE;
  return FALSE;
}

guint
hec_prof_report_use_centre (HecProfReport *self,
                            const char *label,
                            const char *module,
                            const char *location)
{
  const char *parts[] = { label, module,
                          *location == '\0' && is_built_in (label, module) ? "<built-in>"
                                                                           : location };
  char name[G_N_ELEMENTS (parts) * (HEC_MAX_TEXT_LENGTH + 1)];
  gsize size = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      gsize length = strnlen (parts[i], HEC_MAX_TEXT_LENGTH);

      memcpy (name + size, parts[i], length);
      name[size + length] = '\0';
      size += length + 1;
    }

  guint index = hec_interner_add (self->names, name, size);
  if (index == self->centres->len)
    g_array_append_vals (self->centres, &(HecProfCentre){ { HEC_NONE, HEC_NONE } }, 1);
  return index;
}

guint
hec_prof_report_use_lost_centre (HecProfReport *self)
{
  return hec_prof_report_use_centre (self, "(missing from the file)", "", "");
}

guint
hec_prof_report_add_call (HecProfReport *self, guint parent, guint centre)
{
  HecProfCall call = { parent, centre, .own = { HEC_NONE, HEC_NONE },
                       .inherited = { HEC_NONE, HEC_NONE } };

  g_array_append_val (self->calls, call);
  return self->calls->len - 1;
}

gboolean
hec_prof_check_depth (gsize depth, GError **error)
{
  if (depth > HEC_MAX_STACK_DEPTH)
    g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
                 _ ("Its stacks are deeper than the limit of %d cost centres"),
                 HEC_MAX_STACK_DEPTH);
  return depth <= HEC_MAX_STACK_DEPTH;
}
