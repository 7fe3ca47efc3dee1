#include "config.h"

#include "analysis/summary/info.h"
#include "findings/rule.h"
#include "model/runtime.h"

#include <glib/gi18n-lib.h>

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
hec_find_not_recorded (HecInquiry *inquiry, HecFinding *finding)
{
  const HecLog *log = inquiry->log;
  const HecProblem *loss = hec_log_find_loss (log, inquiry->range);

  if (loss != NULL)
    {
      g_autofree char *problem = hec_problem_describe (loss);
      g_autofree char *advice = hec_log_advise_on_problem (log, loss);

      hec_finding_say (finding, "%s", problem);
      hec_finding_advise (finding, advice);
    }
  if (log->n_events == 0)
    return;

  gboolean lacks_scheduler = say_if_missing (log, HEC_CLASS_SCHEDULER, finding);
  gboolean lacks_gc = say_if_missing (log, HEC_CLASS_GC, finding);
  if (lacks_scheduler || lacks_gc)
    {
      if (loss == NULL || loss->kind != HEC_PROBLEM_NOT_RECORDED)
        hec_finding_advise (finding,
                            _ ("Faults may be hidden, so record again with these events."));
      hec_finding_advise_ghc (finding, inquiry, _ ("Plain +RTS -l has them."));
    }
}
