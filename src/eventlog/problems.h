/* What is wrong with a log that could be opened all the same. */
#pragma once

#include "base/basics.h"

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
  HEC_PROBLEM_DROPPED, /* There was no room to keep the rest of a pipe or a socket. */
  HEC_N_PROBLEM_KINDS,
} HecProblemKind;

typedef struct
{
  HecProblemKind kind;
  goffset offset;
  char *message; /* A translated sentence. */
  guint64 count; /* Above 1 where later problems of the kind are counted here, not listed. */
  goffset lost;  /* Roughly how many bytes of the log it cost. */
} HecProblem;

/* Returns: (transfer full) (element-type HecProblem): an empty list */
GArray *hec_problems_new (void);

/* Keeps @problems in file order. After the first few of a kind, the one that loses most stands for
 * all the rest. */
void hec_problems_add_loss (
    GArray *problems, HecProblemKind kind, goffset offset, goffset lost, const char *format, ...)
    G_GNUC_PRINTF (5, 6);

/* For a problem that loses no bytes. */
#define hec_problems_add(problems, kind, offset, ...)                                              \
  hec_problems_add_loss (problems, kind, offset, 0, __VA_ARGS__)

void hec_problems_add_all (GArray *problems, const GArray *others);

/* Removes those which say only that the log has not reached its end. */
void hec_problems_remove_unfinished (GArray *problems);

/* Returns: whether bytes were written, but are wrong */
static inline gboolean
hec_problem_is_damage (const HecProblem *self)
{
  return self->kind == HEC_PROBLEM_GARBAGE || self->kind == HEC_PROBLEM_BLOCK_SIZE ||
         self->kind == HEC_PROBLEM_TIMESTAMP;
}

/* Returns: the untranslated name that JSON uses */
const char *hec_problem_kind_name (HecProblemKind kind);

/* Returns: (transfer full): the message, and how often the problem recurs */
char *hec_problem_describe (const HecProblem *self);

/* Returns: (nullable): the problem that loses most, or the first of equals */
HecProblem *hec_problems_find_worst (const GArray *problems);
