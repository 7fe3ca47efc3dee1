#include "config.h"

#include "model/instants.h"

#define MAX_TIMES (1 << 18)
#define MAX_BINS 65536

HecInstants *
hec_instants_new (void)
{
  HecInstants *self = g_new0 (HecInstants, 1);

  self->times = g_array_new (FALSE, FALSE, sizeof (HecTime));
  self->counts = g_array_new (FALSE, TRUE, sizeof (guint64));
  g_mutex_init (&self->lock);
  return self;
}

void
hec_instants_free (HecInstants *self)
{
  g_clear_pointer (&self->times, g_array_unref);
  g_array_unref (self->counts);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* Makes the bins reach from @earliest to @latest too, joining neighbours if they would be too many.
 */
static void
cover (HecInstants *self, HecTime earliest, HecTime latest)
{
  gint64 first = earliest >> self->shift, last = latest >> self->shift;
  guint n_old = self->counts->len, join = 0;

  if (n_old > 0)
    {
      first = MIN (first, self->first);
      last = MAX (last, self->first + n_old - 1);
    }
  while ((last >> join) - (first >> join) >= MAX_BINS)
    join++;
  if (join > 0 || first != self->first)
    {
      g_autoptr (GArray) old = self->counts;

      self->counts = g_array_new (FALSE, TRUE, sizeof (guint64));
      g_array_set_size (self->counts, (last >> join) - (first >> join) + 1);
      for (guint i = 0; i < n_old; i++)
        g_array_index (self->counts, guint64, ((self->first + i) >> join) - (first >> join)) +=
            g_array_index (old, guint64, i);
    }
  self->first = first >> join;
  self->shift += join;
  g_array_set_size (self->counts, (last >> join) - self->first + 1);
}

void
hec_instant_batch_flush (HecInstantBatch *self)
{
  HecInstants *all = self->instants;
  HecTime earliest = HEC_TIME_MAX, latest = 0;

  if (self->length == 0)
    return;
  for (guint i = 0; i < self->length; i++)
    {
      earliest = MIN (earliest, self->times[i]);
      latest = MAX (latest, self->times[i]);
    }

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&all->lock);

  all->count += self->length;
  if (all->count > MAX_TIMES)
    g_clear_pointer (&all->times, g_array_unref);
  if (all->times != NULL)
    g_array_append_vals (all->times, self->times, self->length);

  cover (all, earliest, latest);

  /* Neighbours are mostly in one bin, which is then added to once. */
  for (guint first = 0, end = 0; first < self->length; first = end)
    {
      gint64 bin = self->times[first] >> all->shift;

      while (end < self->length && self->times[end] >> all->shift == bin)
        end++;
      g_array_index (all->counts, guint64, bin - all->first) += end - first;
    }
  self->length = 0;
}
