#include "config.h"

#include "eventlog/event-class.h"

#include <glib/gi18n-lib.h>

/* In the order of their bits. */
static const struct
{
  const char *title;
  const char *flags;
  guint since;
} classes[] = {
  { N_ ("Scheduler events"), "+RTS -ls" },
  { N_ ("GC events"), "+RTS -lg" },
  { N_ ("Spark counters"), "+RTS -lp" },
  { N_ ("Full spark events"), "+RTS -lf" },
  { N_ ("User events"), "+RTS -lu" },
  { N_ ("Non-moving heap censuses"), "+RTS -xn -ln", 810 },
  { N_ ("Ticky counters"), "-ticky, +RTS -lT", 902 },
  { N_ ("Heap profile samples"), "+RTS -l -hT", 802 },
  { N_ ("Time profile samples"), "-prof, +RTS -l -p", 810 },
};
G_STATIC_ASSERT (HEC_CLASS_LAST == 1 << (G_N_ELEMENTS (classes) - 1));

const char *
hec_event_class_title (HecEventClass event_class)
{
  g_return_val_if_fail (event_class != HEC_CLASS_NONE, NULL);
  return _ (classes[g_bit_nth_lsf (event_class, -1)].title);
}

const char *
hec_event_class_flags (HecEventClass event_class)
{
  g_return_val_if_fail (event_class != HEC_CLASS_NONE, NULL);
  return classes[g_bit_nth_lsf (event_class, -1)].flags;
}

unsigned
hec_event_class_since (HecEventClass event_class)
{
  g_return_val_if_fail (event_class != HEC_CLASS_NONE, 0);

  return classes[g_bit_nth_lsf (event_class, -1)].since;
}
