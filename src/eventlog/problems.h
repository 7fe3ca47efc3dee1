/* What is wrong with a log that could be opened all the same. */
#pragma once

#include "eventlog/basics.h"

typedef enum
{
  HEC_PROBLEM_TRUNCATED,
  HEC_PROBLEM_NO_EVENTS,
  HEC_PROBLEM_GARBAGE,
  HEC_PROBLEM_BLOCK_SIZE,
  HEC_PROBLEM_ZERO_FILL,
  HEC_PROBLEM_TIMESTAMP,
  HEC_PROBLEM_UNMATCHED,
  HEC_PROBLEM_LIMIT,
  HEC_PROBLEM_MISSING_FILE, /* Of a trace that is several files. */
  HEC_PROBLEM_NOT_RECORDED,
  HEC_N_PROBLEM_KINDS,
} HecProblemKind;

typedef struct
{
  HecProblemKind kind;
  goffset offset;
  char *message; /* A translated sentence. */
  guint64 count; /* Above 1 where later problems of the kind are counted here, not listed. */
} HecProblem;

/* Returns: (transfer full) (element-type HecProblem): an empty list */
GArray *hec_problems_new (void);

/* Keeps @problems in file order. After a few of a kind, the rest only raise the last one's count.
 */
void
hec_problems_add (GArray *problems, HecProblemKind kind, goffset offset, const char *format, ...)
    G_GNUC_PRINTF (4, 5);
void hec_problems_add_all (GArray *problems, const GArray *others);

/* Removes those which say only that the log has not reached its end. */
void hec_problems_remove_unfinished (GArray *problems);

/* Returns: the untranslated name that JSON uses */
const char *hec_problem_kind_name (HecProblemKind kind);

/* Returns: (transfer full): the message, and how often the problem recurs */
char *hec_problem_describe (const HecProblem *self);
