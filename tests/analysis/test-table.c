#include "config.h"

#include "support/test-support.h"
#include "table/table.h"

#define N_ROWS 10000

enum
{
  LABEL,
  GROWTH,
  SHARE,
  N_COLUMNS
};

typedef HecCell Row[N_COLUMNS];

static const HecColumn columns[] = {
  { "label", "Label", HEC_COLUMN_TEXT },
  { "growth", "Growth", HEC_COLUMN_BYTES },
  { "share", "Share", HEC_COLUMN_PERCENT },
};

/* In the order that people expect. */
static const char *const labels[] = { "worker-9", "worker-10", "Ärger", NULL };

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  return ((const HecCell *) data)[item * N_COLUMNS + column];
}

static HecTable *
random_table (void)
{
  static const HecTableSource source = { columns, N_COLUMNS, get_cell, NULL, g_free, GROWTH };
  Row *rows = g_new (Row, N_ROWS);

  for (gsize i = 0; i < N_ROWS; i++)
    {
      gint64 growth =
          g_test_rand_int_range (-50, 50) * ((gint64) 1 << g_test_rand_int_range (0, 46));

      rows[i][LABEL] = hec_cell_text (labels[g_test_rand_int_range (0, G_N_ELEMENTS (labels))]);
      rows[i][GROWTH] = (HecCell){ .known = i % 7 != 0, .number = growth };
      rows[i][SHARE] = hec_cell_percent (g_test_rand_double_range (-10, 100));
    }
  return hec_table_new (&source, rows, N_ROWS);
}

static double
value_of (HecCell cell, guint column)
{
  if (column == LABEL)
    return (cell.text != labels[0]) + (cell.text == labels[2]);
  return column == SHARE ? cell.real : (double) cell.number;
}

static void
check_sorted (HecTable *table, guint column, gboolean descending)
{
  g_autoptr (HecTable) sorted = hec_table_sort (table, column, descending, NULL);

  g_assert_cmpuint (hec_table_get_n_rows (sorted), ==, N_ROWS);
  for (gsize row = 1; row < N_ROWS; row++)
    {
      HecCell above = hec_table_get_cell (sorted, row - 1, column);
      HecCell below = hec_table_get_cell (sorted, row, column);

      if (above.known != below.known)
        g_assert_true (above.known);
      else if (above.known && value_of (above, column) != value_of (below, column))
        g_assert_cmpint (value_of (above, column) > value_of (below, column), ==, descending);
      else
        g_assert_cmpuint (hec_table_get_item (sorted, row - 1), <,
                          hec_table_get_item (sorted, row));
    }
}

static void
test_sort (void)
{
  g_autoptr (HecTable) table = random_table ();

  for (guint column = 0; column < N_COLUMNS; column++)
    {
      check_sorted (table, column, FALSE);
      check_sorted (table, column, TRUE);
    }
}

/* The last limit reaches into the rows whose cell is unknown. */
static void
test_sort_head (void)
{
  static const gsize limits[] = { 1, 10, 2000, N_ROWS - 10 };
  g_autoptr (HecTable) table = random_table ();

  for (guint i = 0; i < 2 * N_COLUMNS; i++)
    {
      g_autoptr (HecTable) all = hec_table_sort (table, i / 2, i % 2, NULL);

      for (gsize j = 0; j < G_N_ELEMENTS (limits); j++)
        {
          g_autoptr (HecTable) head = hec_table_sort_head (table, i / 2, i % 2, limits[j], NULL);

          g_assert_cmpuint (hec_table_get_n_rows (head), ==, limits[j]);
          for (gsize row = 0; row < limits[j]; row++)
            g_assert_cmpuint (hec_table_get_item (head, row), ==, hec_table_get_item (all, row));
        }
    }
}

static void
test_filters_compose (void)
{
  g_autoptr (HecTable) table = random_table ();
  g_autoptr (HecTable) by_text = hec_table_filter_text (table, "äRG", NULL);
  g_autoptr (HecTable) both = hec_table_filter_between (by_text, GROWTH, 0, 4096, NULL);
  gsize n_found = 0;

  for (gsize item = 0; item < N_ROWS; item++)
    {
      HecCell growth = hec_table_get_cell (table, item, GROWTH);

      if (hec_table_get_cell (table, item, LABEL).text == labels[2] && growth.known &&
          growth.number >= 0 && growth.number < 4096)
        g_assert_cmpuint (hec_table_get_item (both, n_found++), ==, item);
    }
  g_assert_cmpuint (n_found, >, 0);
  g_assert_cmpuint (hec_table_get_n_rows (both), ==, n_found);

  /* The data outlives the table that it was given to. */
  g_clear_pointer (&table, hec_table_unref);
  g_clear_pointer (&by_text, hec_table_unref);
  g_assert_cmpstr (hec_table_get_cell (both, 0, LABEL).text, ==, "Ärger");
}

static void
test_empty_and_cancelled (void)
{
  g_autoptr (HecTable) table = random_table ();
  g_autoptr (HecTable) empty = hec_table_filter_text (table, "absent", NULL);
  g_autoptr (HecTable) sorted = hec_table_sort (empty, LABEL, TRUE, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();

  g_assert_cmpuint (hec_table_get_n_rows (sorted), ==, 0);
  g_cancellable_cancel (cancellable);
  g_assert_null (hec_table_sort_worst_first (table, cancellable));
  g_assert_null (hec_table_filter_text (table, "w", cancellable));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/table/sort", test_sort);
  g_test_add_func ("/table/sort-head", test_sort_head);
  g_test_add_func ("/table/filters-compose", test_filters_compose);
  g_test_add_func ("/table/empty-and-cancelled", test_empty_and_cancelled);
  return g_test_run ();
}
