/* What the recording itself did to the run, and what it left out. */
#include "config.h"

#include "analysis/causes/flushes.h"
#include "analysis/summary/info.h"
#include "findings/rule.h"
#include "model/runtime.h"

#include <glib/gi18n-lib.h>

/* Returns: the time for which the capability that is worst off was writing the log */
static HecTime
find_flush_time (const HecCase *self)
{
  g_autoptr (GPtrArray) flushes = hec_flushes_find (self->log);
  HecTime most = 0;

  for (guint id = 0; id < flushes->len; id++)
    most = MAX (most, hec_range_set_overlap (g_ptr_array_index (flushes, id), self->range));
  return most;
}

/* A fix makes the figures truer and the program no faster, so this comes after every real fault. */
void
hec_find_overhead (HecCase *self)
{
  const HecGcGroup *censuses = &self->gc.census;
  HecTime flushing = find_flush_time (self);
  gboolean for_censuses = censuses->time >= HEC_NOTICEABLE &&
                          (double) censuses->time >= HEC_CENSUS_SHARE * self->gc.elapsed;
  gboolean for_flushing =
      flushing >= HEC_NOTICEABLE && (double) flushing >= HEC_FLUSH_SHARE * self->elapsed;

  if (!for_censuses && !for_flushing)
    return;

  HecFinding *finding = hec_case_add (self, "overhead", HEC_CAUSE_OVERHEAD, HEC_NONE);
  finding->cost = G_MINDOUBLE;
  if (for_censuses)
    {
      hec_finding_say (finding,
                       _ ("%s heap censuses take %s of the time, so this run is slower than "
                          "one without them."),
                       hec_format_count (censuses->count).text,
                       hec_case_format_share (self, (double) censuses->time).text);
      hec_finding_advise (finding, _ ("Time the program without the heap profile, or take fewer "
                                      "censuses with a larger +RTS -i, which shows less detail."));
    }
  if (for_flushing)
    {
      hec_finding_say (finding, _ ("Writing the log takes %s of the time."),
                       hec_case_format_share (self, (double) flushing).text);
      hec_finding_advise (finding,
                          _ ("Write fewer messages, record fewer classes of events, or put "
                             "the log on a faster disk with +RTS -ol."));
    }
}

/* Other runtimes need not have a collector. */
static gboolean
should_record (const HecProcess *process, HecEventClass event_class)
{
  return event_class != HEC_CLASS_GC ||
         (process->runtime != NULL && g_str_has_prefix (process->runtime, "GHC"));
}

static gboolean
say_if_missing (const HecLog *log, HecEventClass event_class, HecFinding *finding)
{
  gulong n_lacking = 0;

  for (guint i = 0; i < log->processes->len; i++)
    {
      const HecProcess *process = hec_log_process (log, i);
      HecEventClass classes = process->classes != HEC_CLASS_NONE ? process->classes : log->classes;

      n_lacking += should_record (process, event_class) && !(classes & event_class);
    }
  if (n_lacking == 0)
    return FALSE;

  g_autofree char *message = hec_not_recorded_message (log, event_class);
  if (hec_log_records (log, event_class))
    /* Translators: as in "GC events were not recorded (+RTS -lg) for 1 process, …". */
    hec_finding_say (finding,
                     g_dngettext (GETTEXT_PACKAGE,
                                  "%s for %lu process, so the totals leave it out.",
                                  "%s for %lu processes, so the totals leave them out.", n_lacking),
                     message, n_lacking);
  else
    hec_finding_say (finding, _ ("%s."), message);
  return TRUE;
}

/* It costs nothing, and so comes last. */
void
hec_find_not_recorded (HecCase *self)
{
  const HecLog *log = self->log;
  const HecProblem *loss = hec_log_find_loss (log, self->range);
  HecFinding *finding = hec_case_add (self, "not-recorded", HEC_CAUSE_RECORDING, HEC_NONE);

  if (loss != NULL)
    {
      g_autofree char *problem = hec_problem_describe (loss);
      g_autofree char *advice = hec_log_advise_on_problem (log, loss);

      hec_finding_say (finding, "%s", problem);
      hec_finding_advise (finding, "%s", advice);
    }

  /* A profile in a file of its own never has these events, and a log that is cut short may have
   * lost them. */
  gboolean should_have = log->n_events > 0 && log->format == HEC_FORMAT_EVENTLOG &&
                         (loss == NULL || loss->kind != HEC_PROBLEM_TRUNCATED);
  gboolean lacks_scheduler = should_have && say_if_missing (log, HEC_CLASS_SCHEDULER, finding);
  gboolean lacks_gc = should_have && say_if_missing (log, HEC_CLASS_GC, finding);
  if (lacks_scheduler || lacks_gc)
    {
      if (loss == NULL || loss->kind != HEC_PROBLEM_NOT_RECORDED)
        hec_finding_advise (finding,
                            _ ("Faults may be hidden, so record again with these events."));
      hec_finding_advise_ghc (finding, self, _ ("Plain +RTS -l has them."));
    }
  if (finding->message == NULL)
    hec_case_drop (self, HEC_CAUSE_RECORDING);
}
