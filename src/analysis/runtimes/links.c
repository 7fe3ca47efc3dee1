/* Links are shelved by the number of bits in their length. On each shelf, those that may touch a
 * range are then adjacent, however long the links on other shelves are. */
#include "config.h"

#include "analysis/runtimes/links.h"

#define N_SHELVES 63

typedef struct
{
  HecTime start;
  HecLink link;
} Item;

struct HecLinks
{
  GArray *shelves[N_SHELVES]; /* Item, by start; nullable */
  gsize count;
};

/* The items of a shelf that start in @range. */
typedef struct
{
  const GArray *shelf;
  HecRange range;
  gsize first;
  gsize end;
} Slice;

HecLinks *
hec_links_new (void)
{
  return g_new0 (HecLinks, 1);
}

void
hec_links_free (HecLinks *self)
{
  for (guint i = 0; i < N_SHELVES; i++)
    g_clear_pointer (&self->shelves[i], g_array_unref);
  g_free (self);
}

void
hec_links_add (HecLinks *self, const HecLink *link)
{
  HecRange range = hec_link_range (link);
  Item item = { range.from, *link };
  guint bits = 0;

  while (hec_range_length (range) >> bits != 0)
    bits++;
  if (self->shelves[bits] == NULL)
    self->shelves[bits] = g_array_new (FALSE, FALSE, sizeof (Item));
  g_array_append_val (self->shelves[bits], item);
  self->count++;
}

static gint
compare_items (gconstpointer a, gconstpointer b)
{
  const Item *x = a, *y = b;
  return (x->start > y->start) - (x->start < y->start);
}

void
hec_links_finish (HecLinks *self)
{
  for (guint i = 0; i < N_SHELVES; i++)
    if (self->shelves[i] != NULL)
      g_array_sort (self->shelves[i], compare_items);
}

gsize
hec_links_get_count (const HecLinks *self)
{
  return self->count;
}

/* Visits one link in each @step of time, or with 0 every link. Steps are counted from time 0, so
 * that panning finds the same links. The pick within a step is scattered, or a regular exchange
 * would seem to go one way only. */
static void
visit (const Slice *slice, HecTime from, HecTime step, HecLinkFunc func, gpointer user_data)
{
  for (gsize first = slice->first, end; first < slice->end; first = end)
    {
      HecTime number = step > 0 ? g_array_index (slice->shelf, Item, first).start / step : 0;
      guint64 hash = (guint64) number * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);

      end = step > 0 ? HEC_ARRAY_COUNT_BEFORE (slice->shelf, Item, start, (number + 1) * step)
                     : first + 1;
      end = MIN (end, slice->end);

      const Item *item =
          &g_array_index (slice->shelf, Item, first + (hash >> 32 ^ hash >> 47) % (end - first));
      if (hec_link_range (&item->link).to >= from)
        func (&item->link, user_data);
    }
}

gboolean
hec_links_sample (
    const HecLinks *self, HecRange range, guint limit, HecLinkFunc func, gpointer user_data)
{
  Slice slices[N_SHELVES];
  guint n_slices = 0;
  gsize total = 0;

  for (guint bits = 0; bits < N_SHELVES; bits++)
    if (self->shelves[bits] != NULL)
      {
        Slice slice = { self->shelves[bits],
                        { MAX (range.from - ((HecTime) 1 << bits), 0), range.to } };

        slice.first = HEC_ARRAY_COUNT_BEFORE (slice.shelf, Item, start, slice.range.from);
        slice.end = HEC_ARRAY_COUNT_BEFORE (slice.shelf, Item, start, range.to + 1);
        total += slice.end - slice.first;
        if (slice.end > slice.first)
          slices[n_slices++] = slice;
      }

  /* Each shelf has an equal share, so that a few slow links are not lost among many quick ones. */
  for (guint i = 0; i < n_slices; i++)
    {
      guint share = limit / n_slices + 1;
      gboolean fits = total <= limit || slices[i].end - slices[i].first <= share;

      visit (&slices[i], range.from, fits ? 0 : hec_range_length (slices[i].range) / share + 1,
             func, user_data);
    }
  return total <= limit;
}
