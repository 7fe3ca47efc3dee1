#include "config.h"

#include "eventlog/problems.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED_PER_KIND 5

static void
clear_problem (gpointer data)
{
  HecProblem *problem = data;
  g_free (problem->message);
}

GArray *
hec_problems_new (void)
{
  GArray *problems = g_array_new (FALSE, FALSE, sizeof (HecProblem));
  g_array_set_clear_func (problems, clear_problem);
  return problems;
}

/* Returns: (nullable): the last problem of @kind, if no more of them are to be listed */
static HecProblem *
find_counter (GArray *problems, HecProblemKind kind)
{
  guint listed = 0;

  for (guint i = 0; i < problems->len; i++)
    {
      HecProblem *problem = &g_array_index (problems, HecProblem, i);
      if (problem->kind == kind && ++listed == MAX_LISTED_PER_KIND)
        return problem;
    }
  return NULL;
}

/* Takes the message. The earliest of a kind are the ones listed, in whatever order they come. */
static gboolean
is_worse (const HecProblem *one, const HecProblem *other)
{
  return one->lost != other->lost ? one->lost > other->lost : one->offset < other->offset;
}

/* Takes the message. The list comes out the same in whatever order the problems are added. */
static void
insert (GArray *problems, HecProblem problem)
{
  HecProblem *counter = find_counter (problems, problem.kind), *next;
  guint at = problems->len;
  gboolean is_full = counter != NULL;

  while (at > 0 && g_array_index (problems, HecProblem, at - 1).offset > problem.offset)
    at--;
  g_array_insert_val (problems, at, problem);
  if (!is_full)
    return;

  counter = find_counter (problems, problem.kind);
  for (next = counter + 1; next->kind != problem.kind;)
    next++;

  counter->count = next->count = counter->count + next->count;
  g_array_remove_index (problems, (is_worse (next, counter) ? counter : next) -
                                      (HecProblem *) problems->data);
}

void
hec_problems_add_loss (
    GArray *problems, HecProblemKind kind, goffset offset, goffset lost, const char *format, ...)
{
  HecProblem *counter = find_counter (problems, kind);
  HecProblem problem = { kind, offset, NULL, 1, lost };
  va_list arguments;

  if (counter != NULL && counter->offset <= offset && counter->lost >= lost)
    {
      counter->count++;
      return;
    }

  va_start (arguments, format);
  problem.message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  insert (problems, problem);
}

HecProblem *
hec_problems_find_worst (const GArray *problems)
{
  HecProblem *worst = NULL;

  for (guint i = 0; i < problems->len; i++)
    if (worst == NULL || is_worse (&g_array_index (problems, HecProblem, i), worst))
      worst = &g_array_index (problems, HecProblem, i);

  return worst;
}

void
hec_problems_add_all (GArray *problems, const GArray *others)
{
  for (guint i = 0; i < others->len; i++)
    {
      HecProblem problem = g_array_index (others, HecProblem, i);
      problem.message = g_strdup (problem.message);
      insert (problems, problem);
    }
}

void
hec_problems_remove_unfinished (GArray *problems)
{
  for (guint i = problems->len; i-- > 0;)
    {
      HecProblemKind kind = g_array_index (problems, HecProblem, i).kind;

      if (kind == HEC_PROBLEM_TRUNCATED || kind == HEC_PROBLEM_NO_EVENTS)
        g_array_remove_index (problems, i);
    }
}

const char *
hec_problem_kind_name (HecProblemKind kind)
{
  static const char *const names[HEC_N_PROBLEM_KINDS] = {
    [HEC_PROBLEM_TRUNCATED] = "truncated",       [HEC_PROBLEM_NO_EVENTS] = "no-events",
    [HEC_PROBLEM_GARBAGE] = "garbage",           [HEC_PROBLEM_BLOCK_SIZE] = "block-size",
    [HEC_PROBLEM_ZERO_FILL] = "zero-fill",       [HEC_PROBLEM_TIMESTAMP] = "timestamp",
    [HEC_PROBLEM_UNMATCHED] = "unmatched",       [HEC_PROBLEM_LIMIT] = "limit",
    [HEC_PROBLEM_MISSING_FILE] = "missing-file", [HEC_PROBLEM_NOT_RECORDED] = "not-recorded",
    [HEC_PROBLEM_DROPPED] = "dropped",
  };
  return names[kind];
}

char *
hec_problem_describe (const HecProblem *self)
{
  gulong more = self->count - 1;

  if (more == 0)
    return g_strdup (self->message);
  /* Translators: %s is a sentence about damage to a log. */
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s There is %lu more like it.",
                                       "%s There are %lu more like it.", more),
                          self->message, more);
}
