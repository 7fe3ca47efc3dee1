#include "config.h"

#include "model/labels.h"

#include "containers/id-map.h"
#include "containers/interner.h"

#define BATCH_LENGTH 1024
#define CACHE_LENGTH 64

/* Streams are read in any order, so a thread's label is kept with its time. The threads that get
 * the same label within the same few seconds share the rest of that. */
typedef struct
{
  guint32 number; /* In @strings. */
  guint32 high_time;
} Stamp;

struct HecLabels
{
  GMutex lock;
  HecInterner *strings;
  GArray *stamps;
  HecIdMap last_stamps; /* By the number of a string. These two hold 1 more than an index. */
  HecIdMap by_thread;
  HecIdMap low_times;
  GArray *history;
  gboolean keeps_history;
};

typedef struct
{
  HecTime time;
  guint32 thread;
  guint32 number;
} Assignment;

typedef struct
{
  const char *string;
  gsize length;
  guint32 number;
} Recent;

struct HecLabelBatch
{
  HecLabels *labels;
  Recent recent[CACHE_LENGTH];
  Assignment assignments[BATCH_LENGTH];
  guint length;
};

HecLabels *
hec_labels_new (void)
{
  HecLabels *self = g_new0 (HecLabels, 1);

  g_mutex_init (&self->lock);
  self->strings = hec_interner_new ();
  self->stamps = g_array_new (FALSE, FALSE, sizeof (Stamp));
  self->history = g_array_new (FALSE, FALSE, sizeof (guint32));
  hec_id_map_init (&self->last_stamps);
  hec_id_map_init (&self->by_thread);
  hec_id_map_init (&self->low_times);
  return self;
}

void
hec_labels_free (HecLabels *self)
{
  g_array_unref (self->stamps);
  g_array_unref (self->history);
  hec_id_map_clear (&self->last_stamps);
  hec_id_map_clear (&self->by_thread);
  hec_id_map_clear (&self->low_times);
  hec_interner_free (self->strings);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static inline const Stamp *
get_stamp (const HecLabels *self, guint32 stamp)
{
  return &g_array_index (self->stamps, Stamp, stamp - 1);
}

const char *
hec_labels_lookup (const HecLabels *self, guint32 thread)
{
  guint32 stamp = hec_id_map_get (&self->by_thread, thread);

  return stamp != 0 ? hec_interner_get_text (self->strings, get_stamp (self, stamp)->number) : NULL;
}

void
hec_labels_keep_history (HecLabels *self)
{
  self->keeps_history = TRUE;
}

const GArray *
hec_labels_get_history (const HecLabels *self)
{
  return self->history;
}

static Recent
intern (HecLabels *self, const guint8 *text, gsize length)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint number = hec_interner_add_text (self->strings, text, length);
  const guint8 *stored = hec_interner_get (self->strings, number, &length);

  return (Recent){ (const char *) stored, length, number };
}

const char *
hec_labels_intern (HecLabels *self, const guint8 *text, gsize length)
{
  return intern (self, text, length).string;
}

static inline void
assign (HecLabels *self, const Assignment *next)
{
  guint32 *stamp = hec_id_map_edit (&self->by_thread, next->thread);
  guint32 *low_time = hec_id_map_edit (&self->low_times, next->thread);
  guint32 *last = hec_id_map_edit (&self->last_stamps, next->number);
  Stamp wanted = { next->number, next->time >> 32 };

  if (*stamp != 0 && next->time < ((HecTime) get_stamp (self, *stamp)->high_time << 32 | *low_time))
    return;
  if (*last == 0 || get_stamp (self, *last)->high_time != wanted.high_time)
    *last = g_array_append_val (self->stamps, wanted)->len;
  *stamp = *last;
  *low_time = (guint32) next->time;
}

static void
store (HecLabelBatch *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->labels->lock);

  for (guint i = 0; i < self->length; i++)
    assign (self->labels, &self->assignments[i]);
  for (guint i = 0; self->labels->keeps_history && i < self->length; i++)
    g_array_append_val (self->labels->history, self->assignments[i].thread);
  self->length = 0;
}

HecLabelBatch *
hec_label_batch_new (HecLabels *labels)
{
  HecLabelBatch *self = g_new0 (HecLabelBatch, 1);

  self->labels = labels;
  return self;
}

void
hec_label_batch_add (
    HecLabelBatch *self, guint32 thread, HecTime time, const guint8 *text, gsize length)
{
  gsize hash = length > 0 ? length * 7 + (gsize) text[length - 1] * 3 + text[length / 2] : 0;
  Recent *recent = &self->recent[hash % CACHE_LENGTH];

  if (recent->string == NULL || recent->length != length ||
      memcmp (recent->string, text, length) != 0)
    *recent = intern (self->labels, text, length);

  self->assignments[self->length++] = (Assignment){ time, thread, recent->number };
  if (self->length == BATCH_LENGTH)
    store (self);
}

void
hec_label_batch_finish (HecLabelBatch *self)
{
  store (self);
  g_free (self);
}
