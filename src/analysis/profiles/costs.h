/* The time samples of a range, as a call tree. It never changes, and any thread may use it. */
#pragma once

#include "analysis/profiles/time-profile.h"
#include "output/sink.h"
#include "table/table.h"

typedef struct
{
  gint64 self;
  gint64 total;

  /* Callees lie side by side within their caller, the costliest first. Every sample of the program
   * then has a position, and those of this stack are from @start to @start + @total. */
  gint64 start;
  guint first_child; /* Both are 0 for none. The runtime's stacks are not among them. */
  guint next_sibling;

  HecRange seen; /* From its first sample to its last. */
} HecCall;

typedef struct
{
  HecTimeProfile *profile;
  HecCall *calls;     /* One for each of the profile's stacks. The root's total is the program's. */
  guint depth;        /* Of the program's deepest stack. */
  HecMeasure measure; /* What the calls count. */
  HecRange range;
} HecCosts;

/* @range is as hec_log_counting_range() gives it, and does not apply to a report. The profile must
 * have @measure. hec_costs_new() counts samples. */
HecCosts *hec_costs_new_by (HecTimeProfile *profile, HecRange range, HecMeasure measure);
HecCosts *hec_costs_new (HecTimeProfile *profile, HecRange range);

/* The same with no @calls, which take most of the memory. It does for a table and its caption. */
HecCosts *hec_costs_new_flat (HecTimeProfile *profile, HecRange range, HecMeasure measure);
HecCosts *hec_costs_ref (HecCosts *self);
void hec_costs_unref (HecCosts *self);

/* Returns: (transfer full): for each stack, its own cost by @measure in the range of @self */
gint64 *hec_costs_count_own (const HecCosts *self, HecMeasure measure);

/* Turns such @amounts into the total of each stack, as a HecCall has it. */
void hec_costs_add_callees (const HecCosts *self, gint64 *amounts);

/* Returns: @samples as a percentage of the program's, or HEC_NONE if it has none */
double hec_costs_percent (const HecCosts *self, gint64 samples);

/* Returns: an @amount of its measure in words, such as "1,663" or "39.6 MB" */
HecText hec_costs_format (const HecCosts *self, gint64 amount);

/* Returns: (transfer full): a row for each cost centre with costs, which has every measure of the
 * profile. They come by their own cost in that of @self, with the runtime's last. */
HecTable *hec_costs_table_new (const HecCosts *self);

/* Returns: the index of the cost centre in a @row of that table */
guint hec_costs_table_get_centre (const HecTable *table, gsize row);

/* Returns: (transfer full): such as "1,663 samples in the program · set apart: GC 274" */
char *hec_costs_describe (const HecCosts *self);

/* Writes a line such as "MAIN;Main.main;Main.go 12" for each stack with samples of its own. The
 * runtime's stacks are not under MAIN. */
void hec_costs_write_folded (const HecCosts *self, HecSink *sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecCosts, hec_costs_unref)
