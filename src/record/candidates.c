#include "config.h"

#include "record/candidates.h"

#include "analysis/summary/summary.h"
#include "findings/findings.h"
#include "model/runtime.h"
#include "record/program.h"

#define MEBIBYTE ((gint64) 1 << 20)

/* Of all capabilities together, so that a trial does not drive the machine to swap. */
#define MAX_NURSERIES (1024 * MEBIBYTE)

/* A far larger nursery is tried only after a smaller step has paid. */
#define MAX_GROWTH 16

/* Where GC takes less of the run than this, no flag of the collector can gain enough to matter. */
#define LEAST_GC_SHARE 0.04

/* The flags that change how fast a program runs. Others that a finding names record more. */
#define TUNING_FLAG "^(-[AnNqIFOcHGCk]|-maxN|-xn$|--nonmoving-gc$)"

typedef struct
{
  const char *const *base;
  const HecLog *log;
  const HecSummary *summary;
  guint n_cores;
  guint n_capabilities;
  gint64 nursery;
  GPtrArray *sets;
} Lister;

/* Returns: the length of the part that says what @flag sets, such as "-qg" in "-qg1" */
static gsize
measure_name (const char *flag)
{
  return strcspn (flag, "0123456789=.");
}

static gint
compare_flags (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Returns: (transfer full): @flags in order, with each of @changes in place of its own kind */
static GStrv
apply_changes (const char *const *flags, const char *const *changes)
{
  GPtrArray *result = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (; *flags != NULL; flags++)
    {
      gsize length = measure_name (*flags);
      const char *const *change = changes;

      while (*change != NULL &&
             (measure_name (*change) != length || strncmp (*change, *flags, length) != 0))
        change++;
      if (*change == NULL)
        g_ptr_array_add (result, g_strdup (*flags));
    }

  for (; *changes != NULL; changes++)
    g_ptr_array_add (result, g_strdup (*changes));
  g_ptr_array_sort (result, compare_flags);
  return (GStrv) g_ptr_array_free (result, FALSE);
}

static void propose (Lister *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
propose (Lister *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_auto (GStrv) changes = hec_rts_flags_split (text);

  for (char **flag = changes; *flag != NULL; flag++)
    {
      if (!g_regex_match_simple (TUNING_FLAG, *flag, 0, 0))
        return;

      /* A bare -N, or one above the number of cores, stands for all that there are. */
      if (g_str_equal (*flag, "-N") || (g_str_has_prefix (*flag, "-N") &&
                                        g_ascii_strtoull (*flag + 2, NULL, 10) > self->n_cores))
        {
          g_free (*flag);
          *flag = g_strdup_printf ("-N%u", self->n_cores);
        }
    }

  g_auto (GStrv) set = apply_changes (self->base, (const char *const *) changes);

  if (!g_strv_equal ((const char *const *) set, self->base) &&
      !g_ptr_array_find_with_equal_func (self->sets, set, (GEqualFunc) g_strv_equal, NULL))
    g_ptr_array_add (self->sets, g_steal_pointer (&set));
}

static double
share_of_run (const Lister *self, HecTime time)
{
  return (double) time / (double) MAX (hec_range_length (self->summary->range), 1);
}

static void
propose_larger_nurseries (Lister *self)
{
  static const int sizes[] = { 16, 64, 4, 256 };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      gint64 size = sizes[i] * MEBIBYTE;

      if (size > self->nursery && size <= MAX_GROWTH * MAX (self->nursery, 4 * MEBIBYTE) &&
          size * self->n_capabilities <= MAX_NURSERIES && size / 4 < self->summary->heap.allocated)
        propose (self, "-A%dm", sizes[i]);
    }
}

static void
propose_smaller_nurseries (Lister *self)
{
  if (self->nursery > 4 * MEBIBYTE)
    propose (self, "-A4m");
  if (self->nursery > MEBIBYTE)
    propose (self, "-A1m");
}

static void
propose_capabilities (Lister *self)
{
  if (!hec_process_has_way (hec_log_process (self->log, 0), "thr"))
    return;

  if (self->n_capabilities != self->n_cores)
    propose (self, "-N%u", self->n_cores);
  if (self->n_cores >= 4 && self->n_capabilities != self->n_cores / 2)
    propose (self, "-N%u", self->n_cores / 2);

  /* Capabilities that mostly idle still take part in every collection. */
  if (self->n_capabilities > 1 && self->summary->running_share * self->n_capabilities < 130)
    propose (self, "-N1");
}

static void
propose_for_time (Lister *self)
{
  const HecGcSummary *gc = &self->summary->gc;
  guint n_generations = gc->generations->len;
  HecTime major_time =
      n_generations > 1
          ? g_array_index (gc->generations, HecGenerationSummary, n_generations - 1).time
          : 0;

  propose_capabilities (self);
  if (share_of_run (self, gc->paused) >= LEAST_GC_SHARE)
    {
      propose_larger_nurseries (self);
      if (self->n_capabilities > 1)
        propose (self, "-qg");
      if (self->n_capabilities >= 4)
        propose (self, "-qn%u", self->n_capabilities / 2);
    }
  if (share_of_run (self, major_time) >= LEAST_GC_SHARE)
    propose (self, "-F4");

  /* A nursery that does not fit the processor's cache slows the program itself. */
  if (self->nursery > 4 * MEBIBYTE && self->base[0] == NULL)
    propose_smaller_nurseries (self);
}

static void
propose_for_pauses (Lister *self)
{
  const HecProcess *process = hec_log_process (self->log, 0);

  /* Without -threaded, that collector cannot mark beside the program. */
  if (hec_process_ghc_version (process) >= 810 && hec_process_has_way (process, "thr"))
    propose (self, "--nonmoving-gc");
  if (self->n_capabilities > 1)
    propose (self, "-qg");
  propose_capabilities (self);
  propose_smaller_nurseries (self);
  propose (self, "-A256k");
  propose_larger_nurseries (self);
}

static void
propose_for_memory (Lister *self)
{
  if (self->summary->heap.max_live > self->nursery)
    {
      propose (self, "-c");
      propose (self, "-F1.3");
    }
  propose_smaller_nurseries (self);
  if (self->n_capabilities > 1)
    propose (self, "-N1");
}

/* Each finding's first flag is its best, and a run with several faults may need all at once. */
static void
propose_remedies (Lister *self, const GArray *findings, HecGoal goal)
{
  g_auto (GStrv) together = g_new0 (char *, 1);

  for (guint i = 0; i < findings->len; i++)
    {
      gboolean is_first = TRUE;

      for (char **flag = g_array_index (findings, HecFinding, i).flags; *flag != NULL; flag++)
        {
          propose (self, "%s", *flag);

          /* That collector is for pauses, and seldom saves time. */
          if (goal == HEC_GOAL_TIME && g_str_equal (*flag, "--nonmoving-gc"))
            continue;
          if (is_first)
            {
              g_auto (GStrv) earlier = together;

              together =
                  apply_changes ((const char *const *) earlier, (const char *[]){ *flag, NULL });
            }
          is_first = FALSE;
        }
    }

  g_autofree char *all = g_strjoinv (" ", together);

  propose (self, "%s", all);
}

GPtrArray *
hec_list_candidates (HecAnswers *answers,
                     HecGoal goal,
                     const char *const *base,
                     guint n_cores,
                     HecMonitor *monitor,
                     GError **error)
{
  static void (*const proposers[HEC_N_GOALS]) (Lister *) = {
    propose_for_time,
    propose_for_pauses,
    propose_for_memory,
  };
  const HecLog *log = hec_answers_get_log (answers);
  g_autoptr (HecDiagnosis) diagnosis = hec_diagnosis_new (answers, log->range, monitor, error);

  if (diagnosis == NULL)
    return NULL;

  g_autoptr (HecSummary) summary = hec_summary_new (log, log->range);
  Lister self = {
    .base = base,
    .log = log,
    .summary = summary,
    .n_cores = n_cores,
    .n_capabilities = MAX (log->capabilities->len, 1),
    .nursery = MAX (hec_log_process (log, 0)->nursery_size, 0),
    .sets = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev),
  };

  /* The findings are about time, and their flags buy it with memory. */
  if (goal != HEC_GOAL_MEMORY)
    propose_remedies (&self, diagnosis->findings, goal);

  proposers[goal](&self);
  return self.sets;
}
