/* Links from one place on the timeline to another, such as messages. */
#pragma once

#include "base/basics.h"

typedef struct
{
  HecTime from;
  HecTime to;        /* It can be before @from, where two clocks disagree. */
  const char *label; /* Borrowed. */
  gint64 size;       /* In the runtime's own unit, or HEC_NONE. */
  gint64 thread;     /* The one at its end, or HEC_NONE. */
  guint16 from_capability;
  guint16 to_capability;
} HecLink;

typedef struct HecLinks HecLinks;

HecLinks *hec_links_new (void);
void hec_links_free (HecLinks *self);

/* Add them in any order, and finish before any query. */
void hec_links_add (HecLinks *self, const HecLink *link);
void hec_links_finish (HecLinks *self);

gsize hec_links_get_count (const HecLinks *self);

typedef void (*HecLinkFunc) (const HecLink *link, gpointer user_data);

/* Calls @func for the links that touch @range or, if there are too many, for about @limit of them
 * spread over it. The time taken depends on @limit alone.
 * Returns: whether that was all of them */
gboolean hec_links_sample (
    const HecLinks *self, HecRange range, guint limit, HecLinkFunc func, gpointer user_data);

static inline HecRange
hec_link_range (const HecLink *self)
{
  return (HecRange){ MIN (self->from, self->to), MAX (self->from, self->to) };
}
