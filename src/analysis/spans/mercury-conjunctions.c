/* Mercury's parallel conjunctions, as spans. They are labelled with their place in the source, and
 * numbered from 1. */

#include "config.h"

#include "analysis/runtimes/mercury.h"
#include "analysis/spans/conventions.h"
#include "containers/key-map.h"
#include "model/reading.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  guint label;
  gint64 number;
} Open;

typedef struct
{
  const HecLog *log;
  HecStrings *strings;
  HecKeyMap open; /* By address, which recurs, and process. */
  gint64 count;
} Conjunctions;

static gpointer
conjunctions_new (const HecLog *log)
{
  Conjunctions *self = g_new (Conjunctions, 1);

  *self = (Conjunctions){ log, hec_strings_new (log) };
  hec_key_map_init (&self->open);
  return self;
}

static void
conjunctions_free (gpointer data)
{
  Conjunctions *self = data;

  hec_key_map_clear (&self->open, g_free);
  hec_strings_free (self->strings);
  g_free (self);
}

static Open *
start (Conjunctions *self, HecSpanBuilder *builder, guint32 string)
{
  const char *name = hec_strings_lookup (self->strings, string);
  g_autofree char *stand_in = NULL;
  Open *open = g_new (Open, 1);

  if (name == NULL)
    name = stand_in = g_strdup_printf (_ ("conjunction %u"), string);
  *open = (Open){ hec_span_builder_intern (builder, name, strlen (name)), ++self->count };
  hec_span_builder_start (builder, open->label, open->number);
  return open;
}

static void
conjunctions_read (gpointer state, HecSpanBuilder *builder, const HecEvent *event)
{
  Conjunctions *self = state;
  HecKey key = { HEC_READ (event, START_CONJUNCTION, conjunction),
                 hec_profile_process_of (self->log, event) };
  gboolean starts = event->kind == HEC_EVENT_START_CONJUNCTION;
  g_autofree Open *before = hec_key_map_set (
      &self->open, key,
      starts ? start (self, builder, HEC_READ (event, START_CONJUNCTION, name)) : NULL);

  if (!starts && (before == NULL ||
                  hec_span_builder_stop (builder, before->label, before->number) == HEC_NONE))
    hec_span_builder_report_unmatched (builder);
}

static const HecEventKind kinds[] = { HEC_EVENT_START_CONJUNCTION, HEC_EVENT_END_CONJUNCTION };

const HecSpanConvention hec_conjunction_convention = {
  kinds,
  G_N_ELEMENTS (kinds),
  HEC_DIALECT_NONE,
  conjunctions_new,
  conjunctions_free,
  conjunctions_read,
};
