/* What to try for each cause that has to do with GC. It is in one place, so that a cause gets the
 * same advice whichever symptom gave it away. docs/findings.md says how each piece was measured. */
#include "config.h"

#include "analysis/gc/nonmoving.h"
#include "findings/rule.h"
#include "model/runtime.h"

#include <glib/gi18n-lib.h>

#define MEBIBYTE (1 << 20)

/* In MiB. Below the first, a larger nursery gains too little; above the second it takes too much.
 */
#define LEAST_NURSERY 16
#define MOST_NURSERY 256

/* Copying falls in proportion once the nursery is many times what is live in it at any moment. */
#define NURSERY_TO_WORKING_SET 16

/* Returns: a size in MiB that is worth trying, or 0 if the nursery is as large as is sensible */
static gint64
choose_nursery (const HecGcFacts *gc)
{
  gint64 working_set = gc->minor.copied / MAX (gc->minor.count, 1);
  gint64 wanted = MAX (NURSERY_TO_WORKING_SET * working_set, 8 * gc->process->nursery_size);
  gint64 size = LEAST_NURSERY;

  while (size < MOST_NURSERY && size * MEBIBYTE < wanted)
    size *= 2;
  return size * MEBIBYTE >= 2 * gc->process->nursery_size ? size : 0;
}

static void
advise_on_nursery (HecFinding *self, const HecCase *about)
{
  gint64 size = choose_nursery (&about->gc);
  g_autofree char *flag = g_strdup_printf ("-A%" G_GINT64_FORMAT "m", size);

  if (size == 0)
    {
      hec_finding_advise (self, _ ("The nursery is large already, so allocate less."));
      return;
    }
  hec_finding_add_flag (self, flag);
  hec_finding_advise (self,
                      _ ("A larger nursery makes minor collections rarer: try +RTS %s. That costs "
                         "%s MiB of memory for each capability."),
                      flag, hec_format_count (size).text);
}

/* No flag reliably saves GC time here. A larger -F saves a little, or nothing, for much memory. */
static void
advise_on_large_heap (HecFinding *self, const HecCase *about)
{
  const HecProcess *process = about->gc.process;

  hec_finding_advise (
      self, _ ("A major collection copies all live data, so keep less of it, or keep "
               "it where it is not copied: in a compact region, a ByteString or an "
               "unboxed array. A compact region cannot be changed, and is freed only as a whole."));
  if (process->n_generations == 1)
    hec_finding_advise (self, _ ("With +RTS -G1, every collection is major."));
  else if (!g_str_equal (self->kind, "gc-time") && hec_process_ghc_version (process) >= 900 &&
           hec_process_has_way (process, "thr") && !hec_nonmoving_is_recorded (about->log) &&
           !hec_log_records (about->log, HEC_CLASS_HEAP_PROFILE))
    {
      hec_finding_add_flag (self, "--nonmoving-gc");
      hec_finding_advise (self, _ ("+RTS --nonmoving-gc does most of that work beside the program, "
                                   "at a cost in throughput and memory."));
    }
}

static void
advise_on_cores (HecFinding *self, const HecCase *about)
{
  guint n_capabilities = about->log->capabilities->len;

  hec_finding_advise (self, _ ("The log does not show the cores, so check with nproc and top that "
                               "each capability has a free one."));
  if (!hec_log_is_ghc (about->log) || n_capabilities < 2 || about->log->processes->len > 1)
    return;

  /* A bare -N takes one for each core. If that is what the run had, the cores are not all free. */
  const char *count = hec_process_find_rts_flag (about->gc.process, "-N");
  g_autofree char *flag = count != NULL && *count != '\0' && n_capabilities > 2
                              ? g_strdup ("-N")
                              : g_strdup_printf ("-N%u", n_capabilities / 2);

  hec_finding_add_flag (self, flag);
  hec_finding_add_flag (self, "-qg");
  hec_finding_advise (self,
                      _ ("If not, use no more than there are free cores, as with +RTS %s, or "
                         "collect on one with -qg, which "
                         "makes major pauses longer."),
                      flag);
}

static void
advise_for_ghc (HecFinding *self, const HecCase *about)
{
  switch (self->cause)
    {
    case HEC_CAUSE_IDLE_GC:
      hec_finding_add_flag (self, "-I0");
      hec_finding_advise (self,
                          _ ("Turn idle GC off with +RTS -I0. Finalizers then run, and deadlocks "
                             "are noticed, only when allocation sets off a collection."));
      break;
    case HEC_CAUSE_FORCED_GC:
      hec_finding_advise (self,
                          _ ("Remove the calls to performGC or performMajorGC, which may be in a "
                             "library. Memory is then freed later, so its peak may rise."));
      break;
    case HEC_CAUSE_ROOTS:
      hec_finding_advise (self,
                          _ ("Look for very many StablePtrs, or boxed mutable arrays, and free or "
                             "freeze them. +RTS -hT shows the arrays as MUT_ARR_PTRS."));
      G_GNUC_FALLTHROUGH;
    case HEC_CAUSE_SMALL_NURSERY:
      advise_on_nursery (self, about);
      break;
    case HEC_CAUSE_SURVIVAL:
      hec_finding_advise (
          self, _ ("No flag saves much of that time, since what is kept must be copied. Keep less: "
                   "stream the data in one pass, or store it in strict, unboxed "
                   "fields or arrays."));
      if (!hec_log_records (about->log, HEC_CLASS_HEAP_PROFILE))
        hec_finding_advise (self, _ ("Run with +RTS -l -hT to see what it is made of."));
      break;
    default:
      advise_on_large_heap (self, about);
    }
}

void
hec_finding_advise_on_gc (HecFinding *self, const HecCase *about)
{
  if (self->cause == HEC_CAUSE_OVERSUBSCRIBED)
    advise_on_cores (self, about);
  else if (self->cause == HEC_CAUSE_NO_YIELD)
    {
      hec_finding_advise (self, _ ("Make it reach a safe point more often."));
      hec_finding_advise_ghc (
          self, about,
          _ ("It is probably in a loop that does not allocate, or in an unsafe "
             "foreign call. Compile such a loop with -fno-omit-yields, or mark the "
             "call safe. Either makes it slightly slower."));
    }
  else if (hec_log_is_ghc (about->log) && self->cause != HEC_CAUSE_UNKNOWN)
    advise_for_ghc (self, about);
  else
    hec_finding_advise (self, _ ("Allocate less, or keep less data alive."));
}
