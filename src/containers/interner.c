/* Keys lie end to end in a few large pieces, and the hash table holds only their numbers. A key
 * thus costs about 20 bytes more than its own size, where a GHashTable of them would cost 60. */

#include "containers/interner.h"

#include <string.h>

#define FIRST_N_SLOTS 16
#define FIRST_PIECE_SIZE 1024
#define MAX_PIECE_SIZE (1 << 20)

struct HecInterner
{
  GPtrArray *keys; /* By number. Each is after its size, a guint32, and has a NUL after it. */
  guint32 *slots;  /* One more than a key's number, or 0. Collisions go to the next free one. */
  gsize mask;      /* One less than the number of slots. */
  guint64 seed;    /* Random, so that no choice of keys makes it slow. */

  GPtrArray *pieces;
  gsize piece_size;
  guint8 *free_space; /* In the last piece. */
  gsize free_size;
};

HecInterner *
hec_interner_new (void)
{
  HecInterner *self = g_new (HecInterner, 1);

  *self = (HecInterner){
    .keys = g_ptr_array_new (),
    .slots = g_new0 (guint32, FIRST_N_SLOTS),
    .mask = FIRST_N_SLOTS - 1,
    .seed = (guint64) g_random_int () << 32 | g_random_int (),
    .pieces = g_ptr_array_new_with_free_func (g_free),
    .piece_size = FIRST_PIECE_SIZE,
  };
  return self;
}

void
hec_interner_free (HecInterner *self)
{
  g_ptr_array_unref (self->keys);
  g_ptr_array_unref (self->pieces);
  g_free (self->slots);
  g_free (self);
}

guint
hec_interner_count (const HecInterner *self)
{
  return self->keys->len;
}

const guint8 *
hec_interner_get (const HecInterner *self, guint number, gsize *size)
{
  const guint8 *key = g_ptr_array_index (self->keys, number);
  guint32 stored;

  memcpy (&stored, key - sizeof stored, sizeof stored);
  if (size != NULL)
    *size = stored;
  return key;
}

static inline guint64
mix (guint64 hash, guint64 word)
{
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 32;
}

static inline guint64
hash_bytes (const HecInterner *self, const guint8 *data, gsize size)
{
  guint64 hash = self->seed + size, word;

  for (; size >= sizeof word; data += sizeof word, size -= sizeof word)
    {
      memcpy (&word, data, sizeof word);
      hash = mix (hash, word);
    }
  for (word = 0; size > 0; size--)
    word = word << 8 | *data++;
  return mix (mix (hash, word), 0);
}

/* Returns: the slot that has @data, or the free one where it belongs */
static inline guint32 *
find_slot (const HecInterner *self, gconstpointer data, gsize size)
{
  for (gsize at = hash_bytes (self, data, size);; at++)
    {
      guint32 *slot = &self->slots[at & self->mask];
      gsize other_size;

      if (*slot == 0)
        return slot;

      const guint8 *other = hec_interner_get (self, *slot - 1, &other_size);
      if (other_size == size && (size == 0 || memcmp (other, data, size) == 0))
        return slot;
    }
}

gint
hec_interner_find (const HecInterner *self, gconstpointer data, gsize size)
{
  return (gint) *find_slot (self, data, size) - 1;
}

static void
double_slots (HecInterner *self)
{
  g_free (self->slots);
  self->mask = 2 * self->mask + 1;
  self->slots = g_new0 (guint32, self->mask + 1);
  for (guint number = 0; number < self->keys->len; number++)
    {
      gsize size;
      const guint8 *key = hec_interner_get (self, number, &size);
      gsize at = hash_bytes (self, key, size);

      while (self->slots[at & self->mask] != 0)
        at++;
      self->slots[at & self->mask] = number + 1;
    }
}

static guint8 *
store (HecInterner *self, gconstpointer data, guint32 size)
{
  gsize needed = sizeof size + size + 1;

  if (needed > self->free_size)
    {
      self->free_size = MAX (self->piece_size, needed);
      self->free_space = g_malloc (self->free_size);
      self->piece_size = MIN (2 * self->piece_size, MAX_PIECE_SIZE);
      g_ptr_array_add (self->pieces, self->free_space);
    }

  guint8 *key = self->free_space + sizeof size;

  memcpy (self->free_space, &size, sizeof size);
  if (size > 0)
    memcpy (key, data, size);
  key[size] = '\0';
  self->free_space += needed;
  self->free_size -= needed;
  return key;
}

guint
hec_interner_add (HecInterner *self, gconstpointer data, gsize size)
{
  guint32 *slot = find_slot (self, data, size);

  if (*slot != 0)
    return *slot - 1;

  g_ptr_array_add (self->keys, store (self, data, size));
  *slot = self->keys->len;
  if (self->keys->len > self->mask / 2)
    double_slots (self);
  return self->keys->len - 1;
}

guint
hec_interner_add_text (HecInterner *self, gconstpointer text, gsize length)
{
  if (length == 0 || g_utf8_validate_len (text, length, NULL))
    return hec_interner_add (self, text, length);

  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);
  return hec_interner_add (self, valid, strlen (valid));
}

const char *
hec_interner_keep (HecInterner *self, gconstpointer text, gssize length)
{
  if (text == NULL)
    return NULL;
  return hec_interner_get_text (
      self, hec_interner_add_text (self, text, length < 0 ? strlen (text) : (gsize) length));
}

const char *
hec_interner_get_text (const HecInterner *self, guint number)
{
  return g_ptr_array_index (self->keys, number);
}
