#include "config.h"

#include "findings/rule.h"

#include <glib/gi18n-lib.h>

HecFinding *
hec_case_add (HecCase *self, const char *kind, HecCause cause, HecTime lost)
{
  HecFinding finding = {
    kind,
    cause,
    hec_cause_title (cause),
    .lost = lost,
    .flags = g_new0 (char *, 1),
    .place = { self->range, HEC_NONE, HEC_NONE },
    .evidence = hec_cause_get_evidence (cause),
    .cost = (double) MAX (lost, 0) / self->elapsed,
  };

  g_array_append_val (self->findings, finding);
  return &g_array_index (self->findings, HecFinding, self->findings->len - 1);
}

HecFinding *
hec_case_find (const HecCase *self, HecCause cause)
{
  for (guint i = 0; i < self->findings->len; i++)
    if (g_array_index (self->findings, HecFinding, i).cause == cause)
      return &g_array_index (self->findings, HecFinding, i);
  return NULL;
}

void
hec_case_drop (HecCase *self, HecCause cause)
{
  const HecFinding *finding = hec_case_find (self, cause);

  if (finding != NULL)
    g_array_remove_index (self->findings, finding - &g_array_index (self->findings, HecFinding, 0));
}

gpointer
hec_case_get_answer (HecCase *self, const HecAnswerKind *kind)
{
  return self->error == NULL ? hec_answers_get (self->answers, kind, self->monitor, &self->error)
                             : NULL;
}

HecText
hec_case_format_share (const HecCase *self, double time)
{
  return hec_format_percent (100 * time / self->elapsed);
}

static void append_sentence (char **text, const char *format, va_list arguments)
    G_GNUC_PRINTF (2, 0);

static void
append_sentence (char **text, const char *format, va_list arguments)
{
  g_autofree char *sentence = g_strdup_vprintf (format, arguments);
  g_autofree char *before = *text;

  *text = before != NULL ? g_strconcat (before, " ", sentence, NULL) : g_strdup (sentence);
}

void
hec_finding_say (HecFinding *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  append_sentence (&self->message, format, arguments);
  va_end (arguments);
}

void
hec_finding_advise (HecFinding *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  append_sentence (&self->advice, format, arguments);
  va_end (arguments);
}

void
hec_finding_advise_ghc (HecFinding *self, const HecCase *about, const char *advice)
{
  if (hec_log_is_ghc (about->log))
    hec_finding_advise (self, "%s", advice);
}

void
hec_finding_add_flag (HecFinding *self, const char *flag)
{
  guint n = g_strv_length (self->flags);

  self->flags = g_renew (char *, self->flags, n + 2);
  self->flags[n] = g_strdup (flag);
  self->flags[n + 1] = NULL;
}

void
hec_finding_add_thread (HecFinding *self, guint32 thread)
{
  for (guint i = 0; i < self->n_threads; i++)
    if (self->threads[i] == thread)
      return;
  if (self->n_threads < HEC_MAX_FINDING_THREADS)
    self->threads[self->n_threads++] = thread;
}

void
hec_finding_blame (HecFinding *self, const HecLog *log, guint32 thread)
{
  g_free (self->subject);
  self->subject = g_strdup (hec_log_thread_label (log, thread));
  self->place.thread = thread;
  if (self->place.kind == HEC_PLACE_RANGE)
    self->place.kind = HEC_PLACE_THREAD;
  hec_finding_add_thread (self, thread);
}

void
hec_finding_point_at_pause (HecFinding *self, const HecLog *log, const HecCollection *pause)
{
  self->place.range = hec_collection_pause (pause);
  self->place.kind = HEC_PLACE_PAUSE;
  self->place.index = pause - hec_log_collection (log, 0);
}

void
hec_finding_say_process (HecFinding *self, const HecCase *about, const HecProcess *process)
{
  if (about->log->processes->len == 1)
    return;

  g_autofree char *name = hec_process_name (about->log, process->index);
  /* Translators: a heading of the timeline, such as "Process 2 · server". */
  hec_finding_say (self, _ ("That is in %s."), name);
}

HecUse
hec_measure_use (const HecLog *log, HecRange range)
{
  HecUse use = { 0 };
  double longest = 1;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecStateTimes states;

      hec_track_totals (hec_log_capability (log, id)->track, range, &states);
      use.idle += (double) states.time[HEC_STATE_IDLE];
      use.running += (double) states.time[HEC_STATE_RUNNING];
      longest =
          MAX (longest, (double) (states.time[HEC_STATE_IDLE] + states.time[HEC_STATE_RUNNING]));
    }
  use.idle_share = use.idle / MAX (use.idle + use.running, 1);
  use.n_running = use.running / longest;
  return use;
}

HecTime
hec_use_get_saving (const HecUse *self)
{
  return self->n_running > 0 ? (HecTime) (self->idle_share * self->running / self->n_running) : 0;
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
