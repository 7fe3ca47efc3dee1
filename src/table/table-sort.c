/* Each cell is read once and reduced to an integer, so that a radix sort serves every column. */
#include "config.h"

#include "table/table-private.h"

#include "base/natural-order.h"
#include "containers/sorted.h"

#include <string.h>

#define MIN_CANDIDATES 4096
#define SIGN_BIT ((guint64) 1 << 63)

/* Returns: an integer that is ordered as @cell is; for text, its address until rank_texts() */
static guint64
key_of (HecColumnType type, HecCell cell)
{
  guint64 bits = (guint64) cell.number;

  if (type == HEC_COLUMN_TEXT)
    return (guintptr) cell.text;
  if (type == HEC_COLUMN_PERCENT && (bits & SIGN_BIT))
    return ~bits;
  return bits ^ SIGN_BIT;
}

static gint
compare_texts (gconstpointer a, gconstpointer b)
{
  /* So that "worker-9" comes before "worker-10". */
  return hec_compare_naturally (*(const char *const *) a, *(const char *const *) b);
}

/* Labels repeat, so only the distinct ones are compared. */
static void
rank_texts (HecSortEntry *entries, gsize n_entries, guint64 flip)
{
  g_autoptr (GHashTable) ranks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();

  for (gsize i = 0; i < n_entries; i++)
    if (g_hash_table_add (ranks, GSIZE_TO_POINTER (entries[i].key)))
      g_ptr_array_add (texts, GSIZE_TO_POINTER (entries[i].key));

  g_ptr_array_sort (texts, compare_texts);
  for (guint i = 0; i < texts->len; i++)
    g_hash_table_insert (ranks, g_ptr_array_index (texts, i), GUINT_TO_POINTER (i));
  for (gsize i = 0; i < n_entries; i++)
    entries[i].key =
        flip ^ GPOINTER_TO_UINT (g_hash_table_lookup (ranks, GSIZE_TO_POINTER (entries[i].key)));
}

/* To find the first few of many numbers, there is room for only some candidates. Whenever it runs
 * out, they are sorted and cut to @limit, and from then on a row must beat the last of them. For
 * the 2 least of 5 9 7 3 8 1 with room for 4, that leaves 3 5; then 8 is passed over, and 1 joins.
 */
HecTable *
hec_table_sort_head (
    HecTable *self, guint column, gboolean descending, gsize limit, GCancellable *cancellable)
{
  g_return_val_if_fail (column < hec_table_get_source (self)->n_columns, NULL);
  g_return_val_if_fail (hec_table_get_n_rows (self) <= G_MAXUINT32 && limit > 0, NULL);

  HecColumnType type = hec_table_get_source (self)->columns[column].type;
  gsize n_rows = hec_table_get_n_rows (self), n_wanted = MIN (limit, n_rows);
  gsize room = type == HEC_COLUMN_TEXT ? n_rows : MIN (n_rows, 2 * n_wanted + MIN_CANDIDATES);
  guint64 flip = descending ? G_MAXUINT64 : 0, to_beat = G_MAXUINT64;
  g_autofree HecSortEntry *entries = g_new (HecSortEntry, room);
  g_autofree gsize *items = g_new (gsize, n_wanted);
  gsize n_known = 0, n_unknown = 0;

  for (gsize row = 0; row < n_rows; row++)
    {
      if (hec_table_is_cancelled (cancellable, row))
        return NULL;

      if (n_known == room)
        {
          hec_radix_sort (entries, n_known, NULL);
          n_known = n_wanted;
          to_beat = entries[n_known - 1].key;
        }

      HecCell cell = hec_table_get_cell (self, row, column);
      guint64 key = key_of (type, cell) ^ (type == HEC_COLUMN_TEXT ? 0 : flip);

      if (cell.known && (key < to_beat || n_known < n_wanted))
        entries[n_known++] = (HecSortEntry){ key, hec_table_get_item (self, row) };
      else if (!cell.known && n_unknown < n_wanted)
        items[n_unknown++] = hec_table_get_item (self, row);
    }

  if (type == HEC_COLUMN_TEXT)
    rank_texts (entries, n_known, flip);
  if (!hec_radix_sort (entries, n_known, cancellable))
    return NULL;

  if (n_known < n_wanted)
    memmove (items + n_known, items, (n_wanted - n_known) * sizeof (gsize));
  for (gsize i = 0; i < MIN (n_known, n_wanted); i++)
    items[i] = entries[i].item;
  return hec_table_derive (self, g_steal_pointer (&items), n_wanted);
}

HecTable *
hec_table_sort (HecTable *self, guint column, gboolean descending, GCancellable *cancellable)
{
  return hec_table_sort_head (self, column, descending, G_MAXSIZE, cancellable);
}

HecTable *
hec_table_worst (HecTable *self, gsize limit, GCancellable *cancellable)
{
  gint column = hec_table_get_source (self)->worst_column;

  return column == HEC_NONE ? hec_table_head (self, limit)
                            : hec_table_sort_head (self, column, TRUE, limit, cancellable);
}

HecTable *
hec_table_sort_worst_first (HecTable *self, GCancellable *cancellable)
{
  return hec_table_worst (self, G_MAXSIZE, cancellable);
}
