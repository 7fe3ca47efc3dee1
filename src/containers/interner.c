#include "containers/interner.h"

#include <string.h>

typedef struct
{
  const guint8 *data;
  guint size;
  guint number;
} Key;

struct HecInterner
{
  GHashTable *set;
  GPtrArray *keys;
};

/* FNV-1a. GLib's own hash of bytes collides on runs of small integers, which stacks are. */
static guint
hash_key (gconstpointer data)
{
  const Key *key = data;
  guint hash = 2166136261U;

  for (guint i = 0; i < key->size; i++)
    hash = (hash ^ key->data[i]) * 16777619U;
  return hash;
}

static gboolean
keys_equal (gconstpointer a, gconstpointer b)
{
  const Key *one = a, *other = b;
  return one->size == other->size && memcmp (one->data, other->data, one->size) == 0;
}

HecInterner *
hec_interner_new (void)
{
  HecInterner *self = g_new (HecInterner, 1);

  *self = (HecInterner){ g_hash_table_new (hash_key, keys_equal),
                         g_ptr_array_new_with_free_func (g_free) };
  return self;
}

void
hec_interner_free (HecInterner *self)
{
  g_hash_table_unref (self->set);
  g_ptr_array_unref (self->keys);
  g_free (self);
}

gint
hec_interner_find (const HecInterner *self, gconstpointer data, gsize size)
{
  const Key *key = g_hash_table_lookup (self->set, &(Key){ data, size });
  return key != NULL ? (gint) key->number : HEC_NONE;
}

guint
hec_interner_add (HecInterner *self, gconstpointer data, gsize size)
{
  gint found = hec_interner_find (self, data, size);

  if (found != HEC_NONE)
    return found;

  Key *key = g_malloc (sizeof *key + size);
  *key = (Key){ memcpy (key + 1, data, size), size, self->keys->len };
  g_ptr_array_add (self->keys, key);
  g_hash_table_add (self->set, key);
  return key->number;
}

const guint8 *
hec_interner_get (const HecInterner *self, guint number, gsize *size)
{
  const Key *key = g_ptr_array_index (self->keys, number);

  *size = key->size;
  return key->data;
}
