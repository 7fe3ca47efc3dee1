/* The one table of the runtimes, and of their words. */
#include "config.h"

#include "words/wording.h"

#include <glib/gi18n-lib.h>

#define ALL_CLASSES (2 * HEC_CLASS_LAST - 1)

static const HecWord ghc_words[] = { { NULL } };

/* clang-format off */
static const HecWord mercury_words[] = {
  { "Cap", N_("Engine") },
  { "thread", N_("context") },
  { "Capabilities", N_("Engines") },
  { "_Capability", N_("_Engine") },
  { "_Thread", N_("C_ontext") },
  { "_Fold Capabilities", N_("_Fold Engines") },
  { "Thread", N_("Context") },
  { "Threads", N_("Contexts") },
  { "Thread’s label", N_("Context’s label") },
  { "Pinned threads", N_("Pinned contexts") },
  { "No thread is alive in the selection", N_("No context is alive in the selection") },
  { "Give the picked thread a lane of its own, or take it away (T)",
    N_("Give the picked context a lane of its own, or take it away (T)") },
  { "Add up the threads that share a label", N_("Add up the contexts that share a label") },
  { "List the runtime's own threads too, as JSON and CSV always do",
    N_("List the runtime’s own contexts too") },
  { "This log has no such thread", N_("This log has no such context") },
  { "The log names no thread that woke %s here.",
    N_("The log names no context that woke %s here.") },
  { "The thread is ready, and waits for a capability",
    N_("The context is ready, and waits for an engine") },
  { "Waiting for another thread, as for a lock or a result",
    N_("The context waits for a future, or for its conjuncts") },
  { "A pinned thread. Zoomed in, arrows show who woke it and where it migrated",
    N_("A pinned context. Zoomed in, arrows show who woke it") },
  { "For threads", N_("For contexts") },
  { "Mostly on" },
  { "Black hole" },
  { "Owner" },
  { "Owner’s label" },
  { "Gen" },
  { "Copied" },
  { "Live" },
  { "Balance" },
  { NULL },
};

/* Eden's processes are something else, and a log's place in a merge is not its machine's number. */
static const HecWord eden_words[] = {
  { "Process %u", N_("Log %u") },
  { NULL },
};

/* An entry method runs to its end, and never waits. */
static const HecWord charm_words[] = {
  { "Cap", "PE" },
  { "thread", N_("entry method") },
  { "Disabled", N_("Not traced") },
  { "_Capability", "_PE" },
  { "_Fold Capabilities", N_("_Fold PEs") },
  { "_Thread", N_("_Entry method") },
  { "Thread", N_("Entry method") },
  { "Thread’s label", N_("Entry method’s name") },
  { "Pinned threads", N_("Pinned entry methods") },
  { "Runnable" },
  { "Blocked" },
  { "For threads" },
  { "Asleep" },
  { "For I/O" },
  { "Mostly on" },
  { "Migrations" },
  { "Black hole" },
  { "Owner" },
  { "Owner’s label" },
  { NULL },
};
/* clang-format on */

static const char *
ghc_capabilities (gulong n)
{
  return g_dngettext (GETTEXT_PACKAGE, "capability", "capabilities", n);
}

static const char *
charm_capabilities (gulong n)
{
  /* Translators: Charm++'s "processing element". */
  return g_dngettext (GETTEXT_PACKAGE, "PE", "PEs", n);
}

static const char *
mercury_capabilities (gulong n)
{
  return g_dngettext (GETTEXT_PACKAGE, "engine", "engines", n);
}

enum
{
  GHC,
  EDEN,
  CHARM,
  MERCURY,
};

static const HecWording wordings[] = {
  [GHC] = { "GHC", ghc_words, ghc_capabilities, TRUE, ALL_CLASSES },
  [EDEN] = { "GHC", eden_words, ghc_capabilities, TRUE, ALL_CLASSES },
  [CHARM] = { "Charm++", charm_words, charm_capabilities, FALSE,
              HEC_CLASS_SCHEDULER | HEC_CLASS_USER },
  [MERCURY] = { "mmc", mercury_words, mercury_capabilities, FALSE,
                HEC_CLASS_SCHEDULER | HEC_CLASS_GC | HEC_CLASS_SPARK_COUNTERS | HEC_CLASS_SPARKS },
};

static guint
identify_runtime (const HecLog *log)
{
  const char *runtime = hec_log_process (log, 0)->runtime;

  for (guint i = 0; runtime != NULL && i < G_N_ELEMENTS (wordings); i++)
    if (g_str_has_prefix (runtime, wordings[i].runtime))
      return i;

  /* Mercury's is the only runtime that logs its search for work. */
  return log->has_kind[HEC_EVENT_WORK_STEALING] ? MERCURY : GHC;
}

const HecWording *
hec_log_wording (const HecLog *log)
{
  guint runtime = identify_runtime (log);

  /* Eden is a variant of GHC, and goes by its name. */
  return &wordings[runtime == GHC && log->has_kind[HEC_EVENT_CREATE_MACHINE] ? EDEN : runtime];
}
