/* +RTS -p prints only percentages, to one decimal. A large program has thousands of rows that say
 * 0.0, and together they can be much of the run, so adding up the rows would be wrong.
 *
 * Each printed share is really an interval, and there are three kinds: a row's own, what a row
 * inherits, and a centre's own in the flat table. Every row starts at its printed share. Where the
 * sum over a subtree or a centre lies outside its interval, the difference is dealt out among the
 * rows, each within its own interval. Rows that print more than 0.0 take it first.
 *
 * For example, "parse" inherits 3.0% of 100,000 ticks, and it and its 99 callees each print 0.0.
 * The subtree must have at least 2,950 ticks, and each row can have up to 50, so each gets 29.5.
 *
 * With under 1,000 ticks an interval holds only one whole number, and the result is exact. */

#include "config.h"

#include "import/prof-report.h"

#include <math.h>

#define N_ROUNDS 6

/* How readily a row that prints 0.0 takes a part, against one that prints more. */
#define RELUCTANCE 1e-6

typedef struct
{
  double low;
  double high;
} Interval;

/* The sums over some rows, and how far each row is to move: so many times its room that way. */
typedef struct
{
  double value;
  double room_above;
  double room_below;
  double move;
} Group;

typedef struct
{
  HecProfReport *report;
  HecProfAmount amount;
  double total;
  double *values; /* For each call. */
  Group *groups;
} Estimate;

static Interval
get_interval (const Estimate *self, HecProfShare share)
{
  if (share == HEC_NONE)
    return (Interval){ 0, self->total };

  /* Staying just inside keeps a share from being printed as its neighbour. */
  double middle = share * self->total / 1000, half = 0.499 * self->total / 1000;
  Interval whole = { MAX (ceil (middle - half), 0), floor (middle + half) };

  return whole.low <= whole.high ? whole : (Interval){ round (middle), round (middle) };
}

static Group
measure_row (const Estimate *self, guint call)
{
  HecProfShare share = hec_prof_report_call (self->report, call)->own[self->amount];
  Interval interval = get_interval (self, share);
  double value = self->values[call];

  /* A row that is missing from the file takes whatever is left before any other does. */
  double readiness = share == 0 ? RELUCTANCE : share == HEC_NONE ? 1 / RELUCTANCE : 1;

  return (Group){ value, (interval.high - value) * readiness, value - interval.low };
}

static void
add_to_group (Group *group, Group other)
{
  group->value += other.value;
  group->room_above += other.room_above;
  group->room_below += other.room_below;
}

/* Changes the move of @group, if need be, so that its sum comes to lie in @interval. */
static void
aim (Group *group, Interval interval)
{
  double sum =
      group->value + group->move * (group->move > 0 ? group->room_above : group->room_below);
  double change = CLAMP (sum, interval.low, interval.high) - group->value;
  double room = change > 0 ? group->room_above : group->room_below;

  if (sum < interval.low || sum > interval.high)
    group->move = room > 0 ? change / room : 0;
}

static void
move_row (Estimate *self, guint call, double move)
{
  Interval interval =
      get_interval (self, hec_prof_report_call (self->report, call)->own[self->amount]);
  Group row = measure_row (self, call);
  double value = row.value + move * (move > 0 ? row.room_above : row.room_below);

  self->values[call] = CLAMP (value, interval.low, interval.high);
}

static void
fit_subtrees (Estimate *self)
{
  guint n_calls = self->report->calls->len;

  for (guint i = 0; i < n_calls; i++)
    self->groups[i] = measure_row (self, i);
  for (guint i = n_calls; i-- > 1;)
    add_to_group (&self->groups[hec_prof_report_call (self->report, i)->parent], self->groups[i]);

  aim (&self->groups[0], (Interval){ self->total, self->total });
  for (guint i = 0; i < n_calls; i++)
    {
      const HecProfCall *call = hec_prof_report_call (self->report, i);

      self->groups[i].move = self->groups[call->parent].move;
      if (i > 0)
        aim (&self->groups[i], get_interval (self, call->inherited[self->amount]));
      move_row (self, i, self->groups[i].move);
    }
}

static void
fit_centres (Estimate *self)
{
  const HecProfReport *report = self->report;

  memset (self->groups, 0, report->centres->len * sizeof (Group));
  for (guint i = 0; i < report->calls->len; i++)
    add_to_group (&self->groups[hec_prof_report_call (report, i)->centre], measure_row (self, i));
  for (guint i = 0; i < report->centres->len; i++)
    aim (&self->groups[i],
         get_interval (self, g_array_index (report->centres, HecProfCentre, i).own[self->amount]));
  for (guint i = 0; i < report->calls->len; i++)
    move_row (self, i, self->groups[hec_prof_report_call (report, i)->centre].move);
}

/* Rounding the running sum, and not each row, loses nothing to the many small rows. */
static void
store (Estimate *self)
{
  guint n_calls = self->report->calls->len;
  double sum = 0, so_far = 0;
  gint64 stored = 0;

  for (guint i = 0; i < n_calls; i++)
    sum += self->values[i];
  for (guint i = 0; i < n_calls && sum > 0; i++)
    {
      so_far += self->values[i];

      gint64 rounded = llround (so_far / sum * self->total);
      hec_prof_report_call (self->report, i)->amounts[self->amount] = rounded - stored;
      stored = rounded;
    }
}

void
hec_prof_estimate (HecProfReport *report)
{
  g_autofree double *values = g_new (double, report->calls->len);
  g_autofree Group *groups = g_new (Group, MAX (report->calls->len, report->centres->len));

  for (HecProfAmount amount = 0; amount < HEC_PROF_N_AMOUNTS; amount++)
    {
      Estimate self = { report, amount, (double) report->totals[amount], values, groups };

      for (guint i = 0; i < report->calls->len; i++)
        {
          HecProfShare share = hec_prof_report_call (report, i)->own[amount];
          Interval interval = get_interval (&self, share);

          values[i] = CLAMP (share * self.total / 1000, interval.low, interval.high);
        }
      for (guint round = 0; round < N_ROUNDS; round++)
        {
          fit_subtrees (&self);
          fit_centres (&self);
        }
      store (&self);
    }
}
