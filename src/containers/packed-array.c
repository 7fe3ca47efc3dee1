/* Neighbouring items are alike: their times and ids are close, and their durations short. So a page
 * keeps of each word only the low bytes in which its items differ, and the rest once. If the starts
 * in a page are 0x51230A10, 0x51230C77 and 0x51234001, it keeps 0x5123 and two bytes of each.
 *
 * Most items change only while they are among the latest, and those are not yet packed. An earlier
 * one is edited in a cache. If it no longer fits when it is put back, its page is made wider, which
 * can happen only so often as an item has bytes. The cache grows if the same items keep coming
 * back. */
#include "config.h"

#include "containers/packed-array.h"

#define PAGE_LENGTH HEC_PACKED_PAGE_LENGTH

#define FIRST_CACHE_LENGTH 256

/* Items are edited as structs of other types. */
typedef guint64 __attribute__ ((may_alias)) Word;

void
hec_packed_array_init (HecPackedArray *self, gsize item_size)
{
  g_assert (item_size % sizeof (Word) == 0 && item_size <= HEC_PACKED_MAX_WORDS * sizeof (Word));

  *self = (HecPackedArray){
    .n_words = item_size / sizeof (Word),
    .pages = g_ptr_array_new_with_free_func (g_atomic_rc_box_release),
    .tail = g_malloc_n (HEC_PACKED_TAIL_LENGTH, item_size),
  };
}

static void
stop_building (HecPackedArray *self)
{
  g_clear_pointer (&self->tail, g_free);
  g_clear_pointer (&self->cache, g_free);
  g_clear_pointer (&self->cached, g_free);
  g_clear_pointer (&self->borrowed, g_free);
}

void
hec_packed_array_clear (HecPackedArray *self)
{
  stop_building (self);
  g_clear_pointer (&self->pages, g_ptr_array_unref);
}

/* Returns: (transfer full): a page of the @n_items at @items. No word is narrower than its mask in
 * @least. */
static HecPackedPage *
pack (const Word *items, gsize n_items, gsize n_words, const guint64 *least)
{
  HecPackedPage layout = { 0 };
  const Word *end = items + n_items * n_words;
  gsize varying[HEC_PACKED_MAX_WORDS], n_varying = 0;

  for (gsize i = 0; i < n_words; i++)
    {
      guint64 first = items[i], differences = least[i], mask = 0;
      gsize offset = layout.stride;

#pragma GCC unroll 4
      for (const Word *item = items; item < end; item += n_words)
        differences |= item[i] ^ first;
      for (; differences > mask; mask = mask << 8 | 0xFF)
        layout.stride++;
      layout.words[i] = (HecPackedWord){ first & ~mask, mask, offset };
      if (mask != 0)
        varying[n_varying++] = i;
    }

  /* Each word is stored whole, and the next overwrites what is too much. */
  HecPackedPage *page =
      g_atomic_rc_box_alloc0 (sizeof layout + n_items * layout.stride + sizeof (Word));
  guint8 *bytes = page->bytes;

  memcpy (page, &layout, sizeof layout);
  for (const Word *item = items; item < end; item += n_words, bytes += layout.stride)
    for (gsize i = 0; i < n_varying; i++)
      hec_store_le64 (bytes + layout.words[varying[i]].offset, item[varying[i]]);
  return page;
}

static void
unpack (const HecPackedPage *page, gsize first, gsize n_items, gsize n_words, Word *items)
{
  for (gsize item = first; item < first + n_items; item++)
    for (gsize i = 0; i < n_words; i++)
      *items++ = hec_packed_page_get (page, item, i);
}

static void
start_cache (HecPackedArray *self, gsize length)
{
  g_free (self->cache);
  g_free (self->cached);
  self->cache = g_new (guint64, length * self->n_words);
  self->cached = g_new0 (gsize, length);
  self->cache_length = length;
  self->n_fetches = 0;
}

static void
pack_page (HecPackedArray *self)
{
  gsize n_items = MIN (self->length - self->n_packed, PAGE_LENGTH);

  g_ptr_array_add (self->pages, pack (hec_packed_array_edit (self, self->n_packed), n_items,
                                      self->n_words, (const guint64[HEC_PACKED_MAX_WORDS]){ 0 }));
  self->n_packed += n_items;
}

void
hec_packed_array_make_room (HecPackedArray *self)
{
  if (self->cached == NULL)
    start_cache (self, FIRST_CACHE_LENGTH);
  pack_page (self);
}

static gboolean
fits (const HecPackedPage *page, const Word *item, gsize n_words)
{
  guint64 excess = 0;

  for (gsize i = 0; i < n_words; i++)
    excess |= (item[i] & ~page->words[i].mask) ^ page->words[i].high;
  return excess == 0;
}

static void
overwrite (HecPackedPage *page, gsize at, const Word *item, gsize n_words)
{
  for (gsize i = 0; i < n_words; i++)
    {
      guint8 *bytes = page->bytes + at * page->stride + page->words[i].offset;
      guint64 mask = page->words[i].mask;

      hec_store_le64 (bytes, (hec_load_le64 (bytes) & ~mask) | (item[i] & mask));
    }
}

static void
put_back (HecPackedArray *self, gsize slot)
{
  gsize index = self->cached[slot] - 1, number = index / PAGE_LENGTH, n_words = self->n_words;
  HecPackedPage *page = g_ptr_array_index (self->pages, number);
  gboolean is_borrowed = number < self->n_borrowed && self->borrowed[number];
  const Word *item = self->cache + slot * n_words;

  gboolean has_room = fits (page, item, n_words);

  if (has_room && !is_borrowed)
    {
      overwrite (page, index % PAGE_LENGTH, item, n_words);
      return;
    }

  g_autofree Word *items = g_new (Word, PAGE_LENGTH * n_words);
  guint64 least[HEC_PACKED_MAX_WORDS];

  /* Pages tend to need the same room, and giving it at once saves widening each many times. */
  for (gsize i = 0; i < n_words; i++)
    least[i] = page->words[i].mask | (has_room ? 0 : self->widest[i]);
  unpack (page, 0, PAGE_LENGTH, n_words, items);
  memcpy (items + index % PAGE_LENGTH * n_words, item, n_words * sizeof *item);
  g_atomic_rc_box_release (page);
  page = g_ptr_array_index (self->pages, number) = pack (items, PAGE_LENGTH, n_words, least);
  for (gsize i = 0; i < n_words && !has_room; i++)
    self->widest[i] = page->words[i].mask;
  if (is_borrowed)
    self->borrowed[number] = FALSE;
}

static void
put_all_back (HecPackedArray *self)
{
  for (gsize slot = 0; slot < self->cache_length; slot++)
    if (self->cached[slot] != 0)
      put_back (self, slot);
}

void
hec_packed_array_fetch (HecPackedArray *self, gsize index)
{
  /* There are so many misses only if items are fetched again and again. */
  if (++self->n_fetches > self->n_packed && self->cache_length < self->n_packed)
    {
      put_all_back (self);
      start_cache (self, 4 * self->cache_length);
    }

  gsize slot = index & (self->cache_length - 1);

  if (self->cached[slot] != 0)
    put_back (self, slot);
  self->cached[slot] = index + 1;
  unpack (g_ptr_array_index (self->pages, index / PAGE_LENGTH), index % PAGE_LENGTH, 1,
          self->n_words, self->cache + slot * self->n_words);
}

void
hec_packed_array_borrow (HecPackedArray *self, const HecPackedArray *other, gsize length)
{
  start_cache (self, FIRST_CACHE_LENGTH);
  self->length = length;
  self->n_borrowed = length / PAGE_LENGTH;
  self->n_packed = self->n_borrowed * PAGE_LENGTH;
  self->borrowed = memset (g_malloc (self->n_borrowed + 1), TRUE, self->n_borrowed);
  for (gsize i = 0; i < self->n_borrowed; i++)
    g_ptr_array_add (self->pages, g_atomic_rc_box_acquire (g_ptr_array_index (other->pages, i)));
  if (length > self->n_packed)
    unpack (g_ptr_array_index (other->pages, self->n_borrowed), 0, length - self->n_packed,
            self->n_words, hec_packed_array_edit (self, self->n_packed));
}

void
hec_packed_array_finish (HecPackedArray *self)
{
  put_all_back (self);
  while (self->n_packed < self->length)
    pack_page (self);
  stop_building (self);
}
