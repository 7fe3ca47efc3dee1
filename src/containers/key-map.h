/* Pointers by a key of two integers, for lookups made at every event of a log. A GHashTable's calls
 * through function pointers would cost more there than decoding does. */
#pragma once

#include <glib.h>

typedef struct
{
  guint64 a;
  guint64 b;
} HecKey;

typedef struct
{
  HecKey key;
  gpointer value; /* %NULL in an empty slot. */
} HecKeySlot;

typedef struct
{
  HecKeySlot *slots;
  gsize mask; /* One less than the number of slots. */
  gsize count;

  /*< private >*/
  guint64 seeds[2]; /* Random, so that no choice of ids makes it slow. */
} HecKeyMap;

void hec_key_map_init (HecKeyMap *self);

/* @free_value may be %NULL. */
void hec_key_map_clear (HecKeyMap *self, GDestroyNotify free_value);

/* Adds, replaces or, if @value is %NULL, removes. Returns: (nullable): the value before */
gpointer hec_key_map_set (HecKeyMap *self, HecKey key, gpointer value);

static inline gsize
hec_key_map_home (const HecKeyMap *self, HecKey key)
{
  guint64 hash = key.a * self->seeds[0] + key.b * self->seeds[1];

  return ((hash ^ hash >> 32) * self->seeds[0] >> 32) & self->mask;
}

static inline HecKeySlot *
hec_key_map_find (const HecKeyMap *self, HecKey key)
{
  gsize at = hec_key_map_home (self, key);

  while (self->slots[at].value != NULL &&
         (self->slots[at].key.a != key.a || self->slots[at].key.b != key.b))
    at = (at + 1) & self->mask;
  return &self->slots[at];
}

/* Returns: (nullable) */
static inline gpointer
hec_key_map_get (const HecKeyMap *self, HecKey key)
{
  return hec_key_map_find (self, key)->value;
}
