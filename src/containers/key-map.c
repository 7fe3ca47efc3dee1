#include "config.h"

#include "containers/key-map.h"

#define FIRST_SIZE 1024

void
hec_key_map_init (HecKeyMap *self)
{
  *self = (HecKeyMap){ .slots = g_new0 (HecKeySlot, FIRST_SIZE), .mask = FIRST_SIZE - 1 };
  for (gsize i = 0; i < G_N_ELEMENTS (self->seeds); i++)
    self->seeds[i] = (guint64) g_random_int () << 32 | g_random_int () | 1;
}

void
hec_key_map_clear (HecKeyMap *self, GDestroyNotify free_value)
{
  for (gsize at = 0; free_value != NULL && at <= self->mask; at++)
    if (self->slots[at].value != NULL)
      free_value (self->slots[at].value);
  g_clear_pointer (&self->slots, g_free);
}

static void
grow (HecKeyMap *self)
{
  g_autofree HecKeySlot *old = self->slots;
  gsize size = self->mask + 1;

  self->slots = g_new0 (HecKeySlot, 2 * size);
  self->mask = 2 * size - 1;
  for (gsize at = 0; at < size; at++)
    if (old[at].value != NULL)
      *hec_key_map_find (self, old[at].key) = old[at];
}

/* Moves back each later slot that a search would otherwise no longer reach. */
static void
close_hole (HecKeyMap *self, gsize hole)
{
  for (gsize at = (hole + 1) & self->mask; self->slots[at].value != NULL;
       at = (at + 1) & self->mask)
    {
      gsize home = hec_key_map_home (self, self->slots[at].key);

      if (((at - home) & self->mask) >= ((at - hole) & self->mask))
        {
          self->slots[hole] = self->slots[at];
          self->slots[at].value = NULL;
          hole = at;
        }
    }
}

gpointer
hec_key_map_set (HecKeyMap *self, HecKey key, gpointer value)
{
  HecKeySlot *slot = hec_key_map_find (self, key);
  gpointer before = slot->value;

  *slot = (HecKeySlot){ key, value };
  if (value == NULL && before != NULL)
    {
      self->count--;
      close_hole (self, slot - self->slots);
    }
  else if (value != NULL && before == NULL && 2 * ++self->count > self->mask)
    {
      grow (self);
    }
  return before;
}
