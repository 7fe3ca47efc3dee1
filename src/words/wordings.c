#include "config.h"

#include "words/wordings.h"

#include <glib/gi18n-lib.h>

/* clang-format off */
const HecWording hec_mercury_wording[] = {
  { "Cap", N_("Engine") },
  { "Capabilities", N_("Engines") },
  { "_Capability", N_("_Engine") },
  { "_Thread", N_("C_ontext") },
  { "_Fold Capabilities", N_("_Fold Engines") },
  { "Sparks need more than one capability.", N_("Sparks need more than one engine.") },
  { "Thread", N_("Context") },
  { "Threads", N_("Contexts") },
  { "Thread’s label", N_("Context’s label") },
  { "Pinned threads", N_("Pinned contexts") },
  { "No capabilities are recorded", N_("No engines are recorded") },
  { "No thread is alive in the selection", N_("No context is alive in the selection") },
  { "Give the picked thread a lane of its own, or take it away (T)",
    N_("Give the picked context a lane of its own, or take it away (T)") },
  { "Add up the threads that share a label", N_("Add up the contexts that share a label") },
  { "List the runtime’s own threads too", N_("List the runtime’s own contexts too") },
  { "This log has no such thread", N_("This log has no such context") },
  { "The log names no thread that woke %s here.",
    N_("The log names no context that woke %s here.") },
  { "The thread is ready, and waits for a capability",
    N_("The context is ready, and waits for an engine") },
  { "The thread waits for another, or is in a foreign call",
    N_("The context waits for a future, or for its conjuncts") },
  { "A pinned thread. Zoomed in, arrows show who woke it and where it migrated",
    N_("A pinned context. Zoomed in, arrows show who woke it") },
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
const HecWording hec_eden_wording[] = {
  { "Process %u", N_("Log %u") },
  { NULL },
};

/* An entry method runs to its end, and never waits. */
const HecWording hec_charm_wording[] = {
  { "Cap", "PE" },
  { "_Capability", "_PE" },
  { "_Fold Capabilities", N_("_Fold PEs") },
  { "_Thread", N_("_Entry method") },
  { "Thread", N_("Entry method") },
  { "Thread’s label", N_("Entry method’s name") },
  { "Pinned threads", N_("Pinned entry methods") },
  { "Runnable" },
  { "Blocked" },
  { "Mostly on" },
  { "Migrations" },
  { "Black hole" },
  { "Owner" },
  { "Owner’s label" },
  { NULL },
};
/* clang-format on */
