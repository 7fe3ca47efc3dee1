#include "config.h"

#include "findings/rule.h"

#include <glib/gi18n-lib.h>

static void
append_sentence (char **text, const char *sentence)
{
  g_autofree char *before = *text;

  *text = before != NULL ? g_strconcat (before, " ", sentence, NULL) : g_strdup (sentence);
}

void
hec_finding_say (HecFinding *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  append_sentence (&self->message, sentence);
}

void
hec_finding_advise (HecFinding *self, const char *advice)
{
  append_sentence (&self->advice, advice);
}

void
hec_finding_advise_ghc (HecFinding *self, const HecInquiry *inquiry, const char *advice)
{
  if (hec_log_is_ghc (inquiry->log))
    hec_finding_advise (self, advice);
}

void
hec_finding_say_process (HecFinding *self, const HecInquiry *inquiry, const HecProcess *process)
{
  if (inquiry->log->processes->len == 1)
    return;

  g_autofree char *name = hec_process_name (inquiry->log, process->index);
  /* Translators: a heading of the timeline, such as "Process 2 · server". */
  hec_finding_say (self, _ ("That is in %s."), name);
}

gsize
hec_inquiry_find_pauses (const HecInquiry *self, gsize *first)
{
  HecRange counting = hec_log_counting_range (self->log, self->range);

  /* A selection that begins within a pause is about that pause. */
  *first = hec_log_count_collections_before (self->log, counting.from);
  if (*first > 0 && hec_log_collection (self->log, *first - 1)->end > counting.from)
    --*first;
  return hec_log_count_collections_before (self->log, counting.to) - *first;
}

double
hec_idle_share (const HecLog *log, HecRange range)
{
  double idle = 0;
  double running = 0;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecStateTimes states;

      hec_track_totals (hec_log_capability (log, id)->track, range, &states);
      idle += (double) states.time[HEC_STATE_IDLE];
      running += (double) states.time[HEC_STATE_RUNNING];
    }
  return idle > 0 ? idle / (idle + running) : 0;
}

void
hec_slice_range (HecRange range, HecTime edges[HEC_N_SLICES + 1])
{
  HecTime length = hec_range_length (range);

  for (int i = 0; i <= HEC_N_SLICES; i++)
    edges[i] = range.from + length / HEC_N_SLICES * i + length % HEC_N_SLICES * i / HEC_N_SLICES;
}

HecRange
hec_best_slices (const HecTime *edges, const double scores[HEC_N_SLICES])
{
  HecRange best = { edges[0], edges[0] };
  double best_sum = 0;
  double sum = 0;
  guint first = 0;

  for (guint i = 0; i < HEC_N_SLICES; i++)
    {
      if (sum <= 0)
        {
          sum = 0;
          first = i;
        }
      sum += scores[i];
      if (sum > best_sum)
        {
          best_sum = sum;
          best = (HecRange){ edges[first], edges[i + 1] };
        }
    }
  return best;
}
