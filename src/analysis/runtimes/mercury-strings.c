#include "config.h"

#include "analysis/runtimes/mercury.h"
#include "containers/key-map.h"
#include "model/reading.h"

struct HecStrings
{
  HecKeyMap by_id;
};

/* The id comes after the text. */
static void
read_string (gpointer data, const HecEvent *event)
{
  HecStrings *self = data;
  gsize length = event->size - sizeof (guint32);

  g_free (hec_key_map_set (&self->by_id, (HecKey){ hec_event_u32 (event, length) },
                           g_utf8_make_valid ((const char *) event->payload, (gssize) length)));
}

HecStrings *
hec_strings_new (const HecLog *log)
{
  static const HecEventKind kind = HEC_EVENT_INTERN_STRING;
  HecStrings *self = g_new (HecStrings, 1);

  /* If the file cannot be read, the pass that wanted the strings fails too, and says why. */
  hec_key_map_init (&self->by_id);
  hec_profile_read (log, &kind, 1, read_string, self, NULL, NULL);
  return self;
}

void
hec_strings_free (HecStrings *self)
{
  hec_key_map_clear (&self->by_id, g_free);
  g_free (self);
}

const char *
hec_strings_lookup (const HecStrings *self, guint32 id)
{
  return hec_key_map_get (&self->by_id, (HecKey){ id });
}
