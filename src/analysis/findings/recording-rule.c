#include "config.h"

#include "analysis/findings/rule.h"
#include "analysis/info.h"

#include <glib/gi18n-lib.h>

static gboolean
say_if_missing (const HecLog *log, HecEventClass event_class, HecFinding *finding)
{
  if (hec_log_records (log, event_class))
    return FALSE;

  g_autofree char *message = hec_not_recorded_message (log, event_class);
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

      hec_finding_say (finding, "%s", problem);
      hec_finding_advise (finding, _ ("Let the program exit normally, and copy the log whole."));
      if (loss->kind == HEC_PROBLEM_TRUNCATED)
        hec_finding_advise_ghc (
            finding, inquiry,
            _ ("From GHC 9.2, +RTS --eventlog-flush-interval=1 writes events as it goes."));
    }
  if (log->n_events == 0)
    return;

  gboolean lacks_scheduler = say_if_missing (log, HEC_CLASS_SCHEDULER, finding);

  /* Other runtimes need not have a collector. */
  gboolean lacks_gc = hec_log_is_ghc (log) && hec_log_process (log, 0)->runtime != NULL &&
                      say_if_missing (log, HEC_CLASS_GC, finding);
  if (lacks_scheduler || lacks_gc)
    {
      hec_finding_advise (finding, _ ("Faults may be hidden, so record again with these events."));
      hec_finding_advise_ghc (finding, inquiry, _ ("Plain +RTS -l has them."));
    }
}
