#include "config.h"

#include "analysis/threads/running.h"

#include "containers/key-map.h"

typedef struct
{
  HecRange range;
  HecMonitor *monitor;
  GArray *pages;
  HecKeyMap numbers; /* 1 more than each page's index. */
  guint n_runs;
} Adder;

static gboolean
add_run (const HecInterval *run, gpointer data)
{
  Adder *self = data;
  guint32 slot = run->thread % HEC_THREAD_PAGE_LENGTH, first_id = run->thread - slot;
  guint number = GPOINTER_TO_UINT (hec_key_map_get (&self->numbers, (HecKey){ first_id }));

  if (number == 0)
    {
      HecRunningPage page = { first_id, MAX (run->range.from, self->range.from) };

      number = g_array_append_val (self->pages, page)->len;
      hec_key_map_set (&self->numbers, (HecKey){ first_id }, GUINT_TO_POINTER (number));
    }
  hec_time_add (&g_array_index (self->pages, HecRunningPage, number - 1).times[slot],
                hec_range_overlap (run->range, self->range));
  return ++self->n_runs % 65536 != 0 || hec_monitor_report (self->monitor, 0, 0, NULL);
}

GArray *
hec_running_add_up (const HecLog *log, HecRange range, HecMonitor *monitor)
{
  Adder self = { hec_log_clip (log, range), monitor,
                 g_array_new (FALSE, FALSE, sizeof (HecRunningPage)) };

  hec_key_map_init (&self.numbers);
  for (guint id = 0; id < log->capabilities->len; id++)
    hec_track_foreach_run (hec_log_capability (log, id)->track, self.range, add_run, &self);
  hec_key_map_clear (&self.numbers, NULL);
  return self.pages;
}
