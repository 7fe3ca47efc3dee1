/* A HecPackedArray agrees with a plain array, however its items are edited. */

#include "config.h"

#include "containers/packed-array.h"
#include "support/test-support.h"

typedef struct
{
  guint64 time;
  guint64 constant;
  gint64 length;
} Item;

static void
assert_same (const HecPackedArray *array, const GArray *expected)
{
  g_assert_cmpuint (array->length, ==, expected->len);
  for (guint i = 0; i < expected->len; i++)
    {
      Item item;

      hec_packed_array_read (array, i, &item, sizeof item);
      g_assert_cmpmem (&item, sizeof item, &g_array_index (expected, Item, i), sizeof item);
    }
}

/* Most edits are small and to a late item, but some are to any item and of any size or sign. */
static void
edit_one (HecPackedArray *array, GArray *expected)
{
  gint32 n = (gint32) expected->len;
  gint32 index = g_test_rand_int_range (g_test_rand_bit () ? 0 : MAX (n - 50, 0), n);
  Item *item = hec_packed_array_edit (array, index);

  g_assert_cmpmem (item, sizeof *item, &g_array_index (expected, Item, index), sizeof *item);
  item->length = g_test_rand_int_range (0, 500) > 0
                     ? g_test_rand_int_range (0, 1000)
                     : (gint64) ((guint64) g_test_rand_int () << g_test_rand_int_range (0, 40));
  g_array_index (expected, Item, index) = *item;
}

static void
build (HecPackedArray *array, GArray *expected, guint n_items)
{
  for (guint i = 0; i < n_items; i++)
    {
      Item item = { 0xFFFF0000 + 700 * (guint64) expected->len, G_MAXUINT64 - 5 };

      *(Item *) hec_packed_array_add (array) = item;
      g_array_append_val (expected, item);
      edit_one (array, expected);
    }
  hec_packed_array_finish (array);
  assert_same (array, expected);
}

static void
test_edits (void)
{
  static const guint lengths[] = { 0, 1, 511, 512, 513, 2048, 2049, 30000 };

  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (Item));
      HecPackedArray array;

      hec_packed_array_init (&array, sizeof (Item));
      build (&array, expected, lengths[i]);
      hec_packed_array_clear (&array);
    }
}

static void
test_borrowing (void)
{
  static const guint lengths[] = { 0, 100, 1024, 9999, 10000 };
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (Item));
  HecPackedArray lender;

  hec_packed_array_init (&lender, sizeof (Item));
  build (&lender, expected, 10000);
  for (gsize i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autoptr (GArray) own = g_array_set_size (g_array_copy (expected), lengths[i]);
      HecPackedArray array;

      hec_packed_array_init (&array, sizeof (Item));
      hec_packed_array_borrow (&array, &lender, lengths[i]);
      build (&array, own, 3000);
      hec_packed_array_clear (&array);
      assert_same (&lender, expected);
    }
  hec_packed_array_clear (&lender);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/packed-array/edits", test_edits);
  g_test_add_func ("/packed-array/borrowing", test_borrowing);
  return g_test_run ();
}
