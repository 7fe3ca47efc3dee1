#include "config.h"

#include "model/labels.h"

#include "containers/interner.h"

/* Thread ids are dense as a rule, but no id may size an allocation: hence pages. */
#define PAGE_LENGTH 64
#define BATCH_LENGTH 1024
#define CACHE_LENGTH 64

typedef struct
{
  HecTime times[PAGE_LENGTH];
  guint32 numbers[PAGE_LENGTH]; /* One more than its number in @strings; 0 for none. */
} Page;

struct HecLabels
{
  GMutex lock;
  HecInterner *strings;
  GHashTable *pages;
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
  self->pages = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  return self;
}

void
hec_labels_free (HecLabels *self)
{
  g_hash_table_unref (self->pages);
  hec_interner_free (self->strings);
  g_mutex_clear (&self->lock);
  g_free (self);
}

const char *
hec_labels_lookup (const HecLabels *self, guint32 thread)
{
  const Page *page = g_hash_table_lookup (self->pages, GUINT_TO_POINTER (thread / PAGE_LENGTH));
  guint32 number = page != NULL ? page->numbers[thread % PAGE_LENGTH] : 0;

  return number > 0 ? hec_interner_get_text (self->strings, number - 1) : NULL;
}

static Recent
intern (HecLabels *self, const guint8 *text, gsize length)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint number = hec_interner_add_text (self->strings, text, length);
  const guint8 *stored = hec_interner_get (self->strings, number, &length);

  return (Recent){ (const char *) stored, length, number + 1 };
}

const char *
hec_labels_intern (HecLabels *self, const guint8 *text, gsize length)
{
  return intern (self, text, length).string;
}

static Page *
get_page (HecLabels *self, guint32 index)
{
  Page *page = g_hash_table_lookup (self->pages, GUINT_TO_POINTER (index));

  if (page == NULL)
    {
      page = g_new0 (Page, 1);
      g_hash_table_insert (self->pages, GUINT_TO_POINTER (index), page);
    }
  return page;
}

static void
store (HecLabelBatch *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->labels->lock);
  Page *page = NULL;

  for (guint i = 0; i < self->length; i++)
    {
      const Assignment *next = &self->assignments[i];
      guint slot = next->thread % PAGE_LENGTH;

      if (page == NULL || next[-1].thread / PAGE_LENGTH != next->thread / PAGE_LENGTH)
        page = get_page (self->labels, next->thread / PAGE_LENGTH);
      if (next->time >= page->times[slot])
        {
          page->times[slot] = next->time;
          page->numbers[slot] = next->number;
        }
    }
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
