/* An array of millions of structs, in about a quarter of their size. A struct must consist of
 * 64-bit words. One thread builds the array, and once it is finished any thread may read it. */
#pragma once

#include "base/bytes.h"

#define HEC_PACKED_MAX_WORDS 10
#define HEC_PACKED_PAGE_LENGTH 512

/* One word of all the items in a page. They differ only in the low bytes that @mask has. */
typedef struct
{
  guint64 high;
  guint64 mask;
  gsize offset;
} HecPackedWord;

typedef struct
{
  HecPackedWord words[HEC_PACKED_MAX_WORDS];
  gsize stride;
  guint8 bytes[];
} HecPackedPage;

typedef struct
{
  gsize length;

  /*< private >*/
  gsize n_words;
  GPtrArray *pages;

  /* While it is built. */
  gsize n_packed;
  guint64 *tail;  /* The items from @n_packed on, in a ring. */
  guint64 *cache; /* Earlier ones that are being edited, by the low bits of their indices. */
  gsize *cached;  /* 1 more than the index of each of those, or 0. */
  gsize cache_length;
  gsize n_fetches;                      /* Since the cache last grew. */
  guint64 widest[HEC_PACKED_MAX_WORDS]; /* The masks of the page that was last widened. */
  guint8 *borrowed; /* For each of the first @n_borrowed pages, whether another array has it too. */
  gsize n_borrowed;
} HecPackedArray;

void hec_packed_array_init (HecPackedArray *self, gsize item_size);
void hec_packed_array_clear (HecPackedArray *self);

/* Gives @self, which is empty, the first @length items of @other, which is finished. They share
 * memory, so this takes next to no time. */
void hec_packed_array_borrow (HecPackedArray *self, const HecPackedArray *other, gsize length);

void hec_packed_array_finish (HecPackedArray *self);

/* Both must be finished. Returns: whether one borrowed @page and has not edited it */
static inline gboolean
hec_packed_array_shares_page (const HecPackedArray *self, const HecPackedArray *other, gsize page)
{
  return page < MIN (self->pages->len, other->pages->len) &&
         self->pages->pdata[page] == other->pages->pdata[page];
}

/*< private >*/
#define HEC_PACKED_TAIL_LENGTH (4 * HEC_PACKED_PAGE_LENGTH)
void hec_packed_array_make_room (HecPackedArray *self);
void hec_packed_array_fetch (HecPackedArray *self, gsize index);

static inline gboolean
hec_packed_array_is_cached (const HecPackedArray *self, gsize index)
{
  return self->cached[index & (self->cache_length - 1)] == index + 1;
}

/* For before it is finished. Returns: the item, until the next call of this or the next function */
static inline gpointer
hec_packed_array_edit (HecPackedArray *self, gsize index)
{
  if (index >= self->n_packed)
    return self->tail + index % HEC_PACKED_TAIL_LENGTH * self->n_words;
  if (G_UNLIKELY (!hec_packed_array_is_cached (self, index)))
    hec_packed_array_fetch (self, index);
  return self->cache + (index & (self->cache_length - 1)) * self->n_words;
}

/* The same with no call, for any @index. Returns: %NULL unless the item is at hand */
static inline gpointer
hec_packed_array_peek (HecPackedArray *self, gsize index)
{
  if (index >= self->length ||
      (index < self->n_packed && !hec_packed_array_is_cached (self, index)))
    return NULL;
  return hec_packed_array_edit (self, index);
}

/* Returns: a new last item, all of which the caller must set */
static inline gpointer
hec_packed_array_add (HecPackedArray *self)
{
  if (G_UNLIKELY (self->length - self->n_packed == HEC_PACKED_TAIL_LENGTH))
    hec_packed_array_make_room (self);
  return hec_packed_array_edit (self, self->length++);
}

static inline guint64
hec_packed_page_get (const HecPackedPage *page, gsize item, gsize word)
{
  const HecPackedWord *layout = &page->words[word];

  return (hec_load_le64 (page->bytes + item * page->stride + layout->offset) & layout->mask) |
         layout->high;
}

/* For once it is finished. This is unrolled so that a caller pays only for the words it uses. */
G_ALWAYS_INLINE static inline void
hec_packed_array_read (const HecPackedArray *self, gsize index, gpointer item, gsize item_size)
{
  const HecPackedPage *page = g_ptr_array_index (self->pages, index / HEC_PACKED_PAGE_LENGTH);

#pragma GCC unroll 16
  for (gsize i = 0; i < item_size / sizeof (guint64); i++)
    {
      guint64 word = hec_packed_page_get (page, index % HEC_PACKED_PAGE_LENGTH, i);

      memcpy ((guint8 *) item + i * sizeof word, &word, sizeof word);
    }
}
