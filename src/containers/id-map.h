/* A 32-bit number for each of up to millions of ids. It takes four bytes an id where they are
 * dense, as GHC's thread ids are, and no more than about thirty whatever they are. */
#pragma once

#include <glib.h>

typedef struct
{
  guint32 id; /* 0 in an empty slot. That id is always among the dense ones. */
  guint32 value;
} HecIdSlot;

typedef struct
{
  /*< private >*/
  guint32 *dense; /* By id. */
  gsize n_dense;
  HecIdSlot *slots; /* A hash table of the ids from @n_dense up. */
  gsize n_slots;
  gsize n_used;
  guint64 seed; /* Random, so that no choice of ids makes it slow. */
} HecIdMap;

/* Every id starts with the value 0. */
void hec_id_map_init (HecIdMap *self);
void hec_id_map_init_copy (HecIdMap *self, const HecIdMap *other);
void hec_id_map_clear (HecIdMap *self);

/* Finds the next id whose value is not 0, in no order. @position starts at 0. */
gboolean hec_id_map_next (const HecIdMap *self, gsize *position, guint32 *id);

/* The slow halves of the two below. */
guint32 hec_id_map_get_sparse (const HecIdMap *self, guint32 id);
guint32 *hec_id_map_edit_sparse (HecIdMap *self, guint32 id);

static inline guint32
hec_id_map_get (const HecIdMap *self, guint32 id)
{
  if (id < self->n_dense)
    return self->dense[id];
  return self->n_used > 0 ? hec_id_map_get_sparse (self, id) : 0;
}

/* Returns: where the value of @id is kept, until the next call */
static inline guint32 *
hec_id_map_edit (HecIdMap *self, guint32 id)
{
  return G_LIKELY (id < self->n_dense) ? &self->dense[id] : hec_id_map_edit_sparse (self, id);
}
