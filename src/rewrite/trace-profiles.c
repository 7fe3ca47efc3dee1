/* Heap bands become counters. Samples become a flame chart, since Perfetto does not show the
 * format's own kind of sample: a frame is one slice for as long as successive samples have it. */
#include "config.h"

#include "rewrite/trace.h"

#include "analysis/profiles/heap-bands.h"
#include "answers/profiles.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  char *name;
  gint64 size;  /* As it was last written. */
  guint census; /* The last that listed it. */
} Band;

static void
band_clear (gpointer data)
{
  g_free (((Band *) data)->name);
}

/* A counter is known by its name, and labels need not differ. */
static GArray *
name_bands (const HecHeapProfile *profile)
{
  GArray *bands = g_array_sized_new (FALSE, FALSE, sizeof (Band), profile->bands->len);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  g_array_set_clear_func (bands, band_clear);
  for (guint i = 0; i < profile->bands->len; i++)
    {
      const char *label = hec_heap_profile_band (profile, i)->label;
      Band band = { g_hash_table_add (seen, (char *) label)
                        ? g_strdup (label)
                        : g_strdup_printf ("%s #%u", label, i) };

      g_array_append_val (bands, band);
    }
  return bands;
}

static void
set_band (HecTrace *self, guint process, Band *band, HecTime time, gint64 size)
{
  if (size == band->size)
    return;

  band->size = size;
  hec_trace_begin_event (self, "C", "band", band->name, (HecTraceTrack){ hec_trace_pid (process) },
                         MAX (time, self->range.from));
  hec_trace_begin_arguments (self);
  hec_json_integer (&self->json, "bytes", size);
  hec_trace_end_event (self);
}

static void
write_censuses (HecTrace *self, const HecHeapProfile *profile, guint process, GArray *bands)
{
  const GArray *censuses = hec_heap_profile_censuses (profile, process);
  guint first, n_censuses = hec_heap_profile_find_censuses (profile, process, self->range, &first);

  for (guint i = first; i < first + n_censuses && !self->stopped; i++)
    {
      const HecCensus *census = &g_array_index (censuses, HecCensus, i);

      for (guint j = 0; j < census->n_bands; j++)
        {
          Band *band = &g_array_index (bands, Band, census->bands[j]);

          band->census = i;
          set_band (self, process, band, census->time, hec_census_size (census, j));
        }

      /* A counter keeps its value until it is told that the band has gone. */
      for (guint j = 0; i > first && j < census[-1].n_bands; j++)
        {
          Band *band = &g_array_index (bands, Band, census[-1].bands[j]);

          if (band->census != i)
            set_band (self, process, band, census->time, 0);
        }
    }
}

gboolean
hec_trace_write_bands (HecTrace *self, GError **error)
{
  const HecHeapProfile *profile =
      hec_answers_get (self->answers, &hec_heap_profile_answer, self->monitor, error);

  if (profile == NULL)
    return FALSE;

  g_autoptr (GArray) bands = name_bands (profile);
  for (guint process = 0; process < profile->censuses->len; process++)
    write_censuses (self, profile, process, bands);
  return TRUE;
}

/* The samples of one thread, or of one capability if they name no thread. */
typedef struct
{
  HecTrace *trace;
  const HecTimeProfile *profile;
  HecTraceTrack track;
  guint stack;      /* The frames that are open. */
  gboolean in_root; /* The root is a frame only for samples that have no other. */
  HecTime time;     /* Of the last sample. */
  gint64 n_samples;
  GArray *opened; /* gint64: @n_samples as each open frame began */
} Chart;

static void
chart_free (gpointer data)
{
  g_array_unref (((Chart *) data)->opened);
  g_free (data);
}

static guint
find_common_caller (const HecTimeProfile *profile, guint one, guint other)
{
  /* A caller always comes before its callees. */
  while (one != other)
    if (one > other)
      one = hec_time_profile_stack (profile, one)->parent;
    else
      other = hec_time_profile_stack (profile, other)->parent;
  return one;
}

static void
open_frame (Chart *self, guint frame, HecTime time)
{
  const HecCostCentre *centre = hec_time_profile_centre (self->profile, frame);

  hec_trace_begin_event (self->trace, "B", "sample", centre->label, self->track, time);
  hec_trace_begin_arguments (self->trace);
  hec_json_string (&self->trace->json, "module", centre->module);
  hec_trace_end_event (self->trace);
  g_array_append_val (self->opened, self->n_samples);
  self->stack = frame;
  self->in_root = frame == HEC_STACK_ROOT;
}

static void
close_frames (Chart *self, guint caller, HecTime time)
{
  while (self->stack != caller || self->in_root)
    {
      guint last = self->opened->len - 1;

      hec_trace_begin_event (self->trace, "E", "sample",
                             hec_time_profile_centre (self->profile, self->stack)->label,
                             self->track, MIN (time, self->trace->range.to));
      hec_trace_begin_arguments (self->trace);
      hec_json_integer (&self->trace->json, "samples",
                        self->n_samples - g_array_index (self->opened, gint64, last));
      hec_trace_end_event (self->trace);
      g_array_set_size (self->opened, last);
      self->stack = hec_time_profile_stack (self->profile, self->stack)->parent;
      self->in_root = FALSE;
    }
}

static void
open_frames (Chart *self, guint stack, HecTime time)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (guint));

  if (stack == HEC_STACK_ROOT)
    g_array_append_val (frames, stack);
  for (; stack != self->stack; stack = hec_time_profile_stack (self->profile, stack)->parent)
    g_array_append_val (frames, stack);

  for (guint i = frames->len; i-- > 0;)
    open_frame (self, g_array_index (frames, guint, i), time);
}

static void
close_all (Chart *self)
{
  close_frames (self, HEC_STACK_ROOT, self->time + MAX (self->profile->interval, 0));
}

/* A sample stands for the time until the next, unless that is too late to be the next tick. */
static void
add_sample (Chart *self, const HecTimeSample *sample)
{
  if (self->profile->interval > 0 && (sample->time - self->time) / 2 >= self->profile->interval)
    close_all (self);

  close_frames (self, find_common_caller (self->profile, self->stack, sample->stack), sample->time);
  open_frames (self, sample->stack, sample->time);
  self->time = sample->time;
  self->n_samples++;
}

static Chart *
get_chart (HecTrace *self,
           const HecTimeProfile *profile,
           GHashTable *charts,
           const HecTimeSample *sample)
{
  guint capability = MAX (sample->capability, 0);
  HecTraceTrack track = { hec_trace_pid (self->log->processes->len),
                          sample->thread != 0 ? sample->thread : capability + 1 };
  Chart *chart = g_hash_table_lookup (charts, &track.tid);

  if (chart != NULL)
    return chart;

  g_autofree char *name = sample->thread != 0 ? hec_thread_name (self->log, sample->thread)
                                              : hec_capability_name (self->log, capability);
  if (g_hash_table_size (charts) == 0)
    hec_trace_write_name (self, "process_name", (HecTraceTrack){ track.pid }, _ ("Stack samples"));
  hec_trace_write_name (self, "thread_name", track, name);

  chart = g_new (Chart, 1);
  *chart = (Chart){ self, profile, track, .opened = g_array_new (FALSE, FALSE, sizeof (gint64)) };
  g_hash_table_insert (charts, &chart->track.tid, chart);
  return chart;
}

gboolean
hec_trace_write_samples (HecTrace *self, GError **error)
{
  const HecTimeProfile *profile =
      hec_answers_get (self->answers, &hec_time_profile_answer, self->monitor, error);
  g_autoptr (GHashTable) charts =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, chart_free);
  GHashTableIter iter;
  gpointer chart;

  if (profile == NULL)
    return FALSE;

  for (guint i = 0; i < profile->samples->len && !self->stopped; i++)
    {
      const HecTimeSample *sample = &g_array_index (profile->samples, HecTimeSample, i);

      if (sample->time >= self->counting.from && sample->time < self->counting.to)
        add_sample (get_chart (self, profile, charts, sample), sample);
    }

  g_hash_table_iter_init (&iter, charts);
  while (g_hash_table_iter_next (&iter, NULL, &chart))
    close_all (chart);
  return TRUE;
}
