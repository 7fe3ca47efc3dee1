#include "config.h"

#include "render/lanes/thread-looks.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *key;
  const char *name;
  const char *meaning;
} looks[HEC_N_LOOKS] = {
  { "running", N_ ("Running"), N_ ("Running the program’s own code") },
  { "foreign", N_ ("In C"), N_ ("In a foreign call") },
  { "runnable", N_ ("Runnable"), N_ ("The thread is ready, and waits for a capability") },
  { "blocked", N_ ("Blocked"), N_ ("Waiting for another thread, as for a lock or a result") },
  { "waiting", N_ ("Asleep or I/O"), N_ ("Waiting for a timer, a file or a socket") },
  { "unknown", N_ ("Not recorded"), N_ ("The log does not say what happened here") },
};

HecLook
hec_look_of (const HecStretch *stretch)
{
  if (stretch->state == HEC_THREAD_RUNNING)
    return HEC_LOOK_RUNNING;
  if (stretch->state == HEC_THREAD_RUNNABLE)
    return HEC_LOOK_RUNNABLE;
  if (stretch->state == HEC_THREAD_UNKNOWN)
    return HEC_LOOK_UNKNOWN;
  if (stretch->wait == HEC_WAIT_SLEEP || stretch->wait == HEC_WAIT_IO)
    return HEC_LOOK_WAITING;
  return stretch->wait == HEC_WAIT_FOREIGN ? HEC_LOOK_FOREIGN : HEC_LOOK_BLOCKED;
}

const char *
hec_look_name (HecLook look)
{
  return _ (looks[look].name);
}

void
hec_looks_get_fills (const HecTheme *theme, HecFill fills[HEC_N_LOOKS])
{
  for (HecLook look = 0; look < HEC_N_LOOKS; look++)
    fills[look] = hec_fill_for_key (theme, looks[look].key);
}

void
hec_look_add_to_legend (HecLook look, const HecTimeline *timeline, HecLegend *legend)
{
  hec_legend_add (legend, hec_fill_for_key (hec_timeline_get_theme (timeline), looks[look].key),
                  hec_look_name (look),
                  hec_word (hec_timeline_get_log (timeline), looks[look].meaning));
}
