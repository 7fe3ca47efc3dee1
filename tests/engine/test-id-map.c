/* A HecIdMap agrees with a GHashTable, however its ids are spread. */

#include "config.h"

#include "containers/id-map.h"
#include "support/test-support.h"

#define N_EDITS 20000

static void
assert_same (const HecIdMap *map, GHashTable *expected)
{
  guint n = 0;
  guint32 id;

  for (gsize at = 0; hec_id_map_next (map, &at, &id); n++)
    g_assert_cmpuint (hec_id_map_get (map, id), ==,
                      GPOINTER_TO_UINT (g_hash_table_lookup (expected, GUINT_TO_POINTER (id))));
  g_assert_cmpuint (n, ==, g_hash_table_size (expected));
}

static void
test_spread (gconstpointer step)
{
  g_autoptr (GHashTable) expected = g_hash_table_new (NULL, NULL);
  HecIdMap map, copy;

  hec_id_map_init (&map);
  for (guint i = 0; i < N_EDITS; i++)
    {
      guint32 id = i % 100 == 99
                       ? (guint32) g_test_rand_int ()
                       : g_test_rand_int_range (0, (gint32) i + 1) * GPOINTER_TO_UINT (step);
      guint value = GPOINTER_TO_UINT (g_hash_table_lookup (expected, GUINT_TO_POINTER (id)));

      g_assert_cmpuint (hec_id_map_get (&map, id), ==, value);
      *hec_id_map_edit (&map, id) += i + 1;
      g_hash_table_insert (expected, GUINT_TO_POINTER (id), GUINT_TO_POINTER (value + i + 1));
    }
  hec_id_map_init_copy (&copy, &map);
  assert_same (&map, expected);
  assert_same (&copy, expected);
  g_assert_cmpuint (map.n_dense * sizeof (guint32) + map.n_slots * sizeof (HecIdSlot), <,
                    64 * (gsize) g_hash_table_size (expected));
  hec_id_map_clear (&map);
  hec_id_map_clear (&copy);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/id-map/dense", GUINT_TO_POINTER (1), test_spread);
  g_test_add_data_func ("/id-map/thin", GUINT_TO_POINTER (5), test_spread);
  g_test_add_data_func ("/id-map/sparse", GUINT_TO_POINTER (100003), test_spread);
  return g_test_run ();
}
