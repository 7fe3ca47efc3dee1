/* Low ids index an array, and the rest go in a hash table. Whenever the table is full, the array is
 * made as long as it can be while one in eight of its ids is in use, and takes over what it then
 * covers. So ids that count up from 1 are nearly all in the array, and a stray id of four thousand
 * million sizes nothing. */
#include "config.h"

#include "containers/id-map.h"

#include <string.h>

#define FIRST_N_DENSE 64
#define FIRST_N_SLOTS 64
#define LEAST_DENSITY 8

void
hec_id_map_init (HecIdMap *self)
{
  *self = (HecIdMap){
    .dense = g_new0 (guint32, FIRST_N_DENSE),
    .n_dense = FIRST_N_DENSE,
    .slots = g_new0 (HecIdSlot, FIRST_N_SLOTS),
    .n_slots = FIRST_N_SLOTS,
    .seed = (guint64) g_random_int () << 32 | g_random_int () | 1,
  };
}

/* Memory that is never written costs nothing, so the zeros at the end are not copied. */
static guint32 *
copy_dense (const HecIdMap *self, gsize length)
{
  gsize used = self->n_dense;

  while (used > 0 && self->dense[used - 1] == 0)
    used--;
  return memcpy (g_new0 (guint32, length), self->dense, used * sizeof (guint32));
}

void
hec_id_map_init_copy (HecIdMap *self, const HecIdMap *other)
{
  *self = *other;
  self->dense = copy_dense (other, other->n_dense);
  self->slots = g_memdup2 (other->slots, other->n_slots * sizeof (HecIdSlot));
}

void
hec_id_map_clear (HecIdMap *self)
{
  g_clear_pointer (&self->dense, g_free);
  g_clear_pointer (&self->slots, g_free);
}

static HecIdSlot *
find_slot (const HecIdMap *self, guint32 id)
{
  guint64 hash = id * self->seed;
  gsize mask = self->n_slots - 1, at = ((hash ^ hash >> 32) * self->seed >> 32) & mask;

  while (self->slots[at].id != 0 && self->slots[at].id != id)
    at = (at + 1) & mask;
  return &self->slots[at];
}

guint32
hec_id_map_get_sparse (const HecIdMap *self, guint32 id)
{
  return find_slot (self, id)->value;
}

/* Returns: the best length for the array, and in @n_left how many ids that leaves to the table */
static gsize
choose_length (const HecIdMap *self, gsize *n_left)
{
  gsize by_bits[33] = { 0 }, n_in_array = 0, n_moved = 0, length = self->n_dense;

  for (gsize id = 0; id < self->n_dense; id++)
    n_in_array += self->dense[id] != 0;
  for (gsize at = 0; at < self->n_slots; at++)
    if (self->slots[at].id != 0)
      by_bits[g_bit_storage (self->slots[at].id)]++;

  *n_left = self->n_used;
  for (guint bits = 0; bits < 32; bits++)
    {
      n_moved += by_bits[bits];
      if (by_bits[bits] > 0 && n_in_array + n_moved >= ((gsize) 1 << bits) / LEAST_DENSITY)
        {
          length = (gsize) 1 << bits;
          *n_left = self->n_used - n_moved;
        }
    }
  return length;
}

static void
rearrange (HecIdMap *self)
{
  g_autofree HecIdSlot *old = self->slots;
  gsize n_old = self->n_slots, n_left, length = choose_length (self, &n_left);

  self->n_used = n_left;
  if (length > self->n_dense)
    {
      guint32 *longer = copy_dense (self, length);

      g_free (self->dense);
      self->dense = longer;
      self->n_dense = length;
    }

  self->n_slots = FIRST_N_SLOTS;
  while (self->n_slots < 2 * self->n_used)
    self->n_slots *= 2;
  self->slots = g_new0 (HecIdSlot, self->n_slots);
  for (gsize at = 0; at < n_old; at++)
    if (old[at].id >= length)
      *find_slot (self, old[at].id) = old[at];
    else if (old[at].id != 0)
      self->dense[old[at].id] = old[at].value;
}

guint32 *
hec_id_map_edit_sparse (HecIdMap *self, guint32 id)
{
  if (4 * self->n_used >= 3 * self->n_slots)
    rearrange (self);
  if (id < self->n_dense)
    return &self->dense[id];

  HecIdSlot *slot = find_slot (self, id);

  self->n_used += slot->id == 0;
  slot->id = id;
  return &slot->value;
}

gboolean
hec_id_map_next (const HecIdMap *self, gsize *position, guint32 *id)
{
  while (*position < self->n_dense + self->n_slots)
    {
      gsize at = (*position)++;
      HecIdSlot entry =
          at < self->n_dense ? (HecIdSlot){ at, self->dense[at] } : self->slots[at - self->n_dense];

      *id = entry.id;
      if (entry.value != 0)
        return TRUE;
    }
  return FALSE;
}
