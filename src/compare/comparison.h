/* Runs side by side: what changed from the first side to each of the others, and whether the change
 * is more than noise.
 *
 * It never changes, the fields are for reading, and any thread may use it. */
#pragma once

#include "compare/side.h"
#include "table/table.h"

typedef enum
{
  HEC_ON_BOTH_SIDES,
  HEC_ONLY_BEFORE, /* A finding that went away, or a span, band or cost centre that did. */
  HEC_ONLY_AFTER,
} HecPresence;

typedef struct
{
  guint side;              /* The index of the side that is compared with the first. */
  const HecFigure *figure; /* Says what is compared. Its value is that of any one run. */
  HecChange change;
  HecPresence presence;
} HecDifference;

typedef struct
{
  guint side;
  guint n_capabilities;
  double speed_up; /* Against the side with the fewest capabilities. */
  double ideal;
} HecSpeedUp;

typedef struct
{
  GPtrArray *sides;    /* HecSide; the first is "before" */
  GStrv titles;        /* For each side, how its flags differ, such as "-N4"; or else its name. */
  GArray *differences; /* HecDifference, by side; within one, the whole run's figures come first */
  GArray *speed_ups;   /* HecSpeedUp, by capabilities; empty unless the sides differ in those */
} HecComparison;

/* Takes a reference to @sides, an array of at least two HecSide. It reads no log. */
HecComparison *hec_comparison_new (GPtrArray *sides);

/* The same, after hec_side_load() of each of @paths, which end with %NULL. */
HecComparison *hec_comparison_ref (HecComparison *self);
void hec_comparison_unref (HecComparison *self);

static inline HecSide *
hec_comparison_side (const HecComparison *self, guint index)
{
  return g_ptr_array_index (self->sides, index);
}

/* Returns: (transfer full): the paths of all its logs, which no output may replace */
GStrv hec_comparison_list_inputs (const HecComparison *self);

/* Returns: whether @side and the first have enough whole runs for their times to get a verdict */
gboolean hec_comparison_can_judge (const HecComparison *self, guint side);

/* Returns: (transfer container) (element-type HecDifference): those of @side, with the ones that
 * have a verdict first, and then by how much they changed */
GPtrArray *hec_comparison_rank (const HecComparison *self, guint side);

/* Returns: whether @difference is a figure, not a finding, that is worse by more than @percent */
gboolean hec_difference_exceeds (const HecDifference *difference, double percent);

/* The rest presents it, and is in comparison-tables.c and comparison-words.c. */

typedef enum
{
  HEC_ROWS_ALL,      /* For scripts: findings too, and what only one side has. */
  HEC_ROWS_MEASURED, /* For people, who are told of the others by hec_comparison_explain(). */
  HEC_ROWS_BRIEF,    /* The same, but of the labelled figures only those that changed most. */
} HecComparisonRows;

/* Returns: (transfer full): a row for each difference */
HecTable *hec_comparison_table_new (HecComparison *self, HecComparisonRows rows);

/* Returns: (transfer full): a row for each side, with its runs, flags and speed-up */
HecTable *hec_comparison_sides_table_new (HecComparison *self);

/* Returns: (transfer full): sentences of plain text: what got worse and better, which findings went
 * away and are new, what only one side has, and how to get a verdict where there is none */
GStrv hec_comparison_explain (const HecComparison *self);

/* Returns: (transfer full): such as "Median span “decode”" */
char *hec_difference_name (const HecDifference *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecComparison, hec_comparison_unref)
