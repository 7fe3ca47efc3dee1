/* A table as JSON. Millions of rows are turned into text in pieces, on every processor. */

#include "config.h"

#include "table/table-writer.h"

#include "base/parallel.h"

#include <string.h>

#define PIECE_ROWS 1024
#define N_PIECES 16

/* The rows of a sorted table lie all over memory. Reading so many a column at a time lets their
 * cache misses overlap. */
#define BLOCK_ROWS 32

/* A column's key, split and quoted once rather than for every row. */
typedef struct
{
  guint index;
  const HecColumn *column;
  char *group; /* nullable */
  GString *quoted_group;
  GString *quoted_key;
  gboolean opens_group;
  gboolean closes_group;
} Member;

typedef struct
{
  const HecTable *table;
  GArray *members;
  HecJson json; /* As it is within the array. */
  gsize first_row;
  GString *pieces[N_PIECES];
} Batch;

static void
member_clear (gpointer data)
{
  Member *member = data;

  g_free (member->group);
  g_string_free (member->quoted_group, TRUE);
  g_string_free (member->quoted_key, TRUE);
}

static GArray *
list_members (const HecTableSource *source)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (Member));

  g_array_set_clear_func (members, member_clear);
  for (guint i = 0; i < source->n_columns; i++)
    {
      if (source->columns[i].flags & HEC_COLUMN_DISPLAY_ONLY)
        continue;

      const char *key = source->columns[i].key;
      const char *dot = strchr (key, '.');
      Member member = { i, &source->columns[i], dot != NULL ? g_strndup (key, dot - key) : NULL };
      Member *previous =
          members->len > 0 ? &g_array_index (members, Member, members->len - 1) : NULL;

      member.quoted_group = hec_json_quote_key (dot != NULL ? member.group : "");
      member.quoted_key = hec_json_quote_key (dot != NULL ? dot + 1 : key);
      member.opens_group = member.closes_group = dot != NULL;
      if (dot != NULL && previous != NULL && g_strcmp0 (previous->group, member.group) == 0)
        previous->closes_group = member.opens_group = FALSE;
      g_array_append_val (members, member);
    }
  return members;
}

static inline void
write_cell (HecJson *json, const Member *member, HecCell cell)
{
  HecColumnType type = member->column->type;

  if ((member->column->flags & HEC_COLUMN_SPARSE) && (!cell.known || cell.number == 0))
    return;

  hec_json_quoted_key (json, member->quoted_key);
  if (!cell.known)
    hec_json_null (json, NULL);
  else if (member->column->flags & HEC_COLUMN_JSON)
    {
      hec_json_begin_value (json, NULL);
      g_string_append (json->out, cell.text);
    }
  else if (type == HEC_COLUMN_TEXT)
    hec_json_string (json, NULL, cell.text);
  else if (type == HEC_COLUMN_PERCENT)
    hec_json_real (json, NULL, cell.real);
  else if (type == HEC_COLUMN_BOOLEAN)
    hec_json_boolean (json, NULL, cell.number != 0);
  else
    hec_json_integer (json, NULL, cell.number);
}

/* The row's cells are BLOCK_ROWS apart in @cells. */
static void
write_row (HecJson *json, const GArray *members, const HecCell *cells)
{
  hec_json_begin_object (json, NULL);
  for (gsize i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);

      if (member->opens_group)
        {
          hec_json_quoted_key (json, member->quoted_group);
          hec_json_begin_object (json, NULL);
        }
      write_cell (json, member, cells[i * BLOCK_ROWS]);
      if (member->closes_group)
        hec_json_end_object (json);
    }
  hec_json_end_object (json);
}

static void
write_piece (guint piece, gpointer user_data)
{
  const Batch *batch = user_data;
  gsize row = batch->first_row + (gsize) piece * PIECE_ROWS;
  gsize end = MIN (row + PIECE_ROWS, hec_table_get_n_rows (batch->table));
  g_autofree HecCell *cells = g_new0 (HecCell, (gsize) batch->members->len * BLOCK_ROWS + 1);

  /* On this thread's stack, since its length changes too often to share a cache line. */
  GString text = *g_string_truncate (batch->pieces[piece], 0);
  HecJson json = hec_json_branch (&batch->json, &text, row > 0);

  for (; row < end; row += BLOCK_ROWS)
    {
      gsize n_rows = MIN (BLOCK_ROWS, end - row);

      for (gsize i = 0; i < batch->members->len; i++)
        hec_table_get_cells (batch->table, row, n_rows,
                             g_array_index (batch->members, Member, i).index,
                             cells + i * BLOCK_ROWS);
      for (gsize i = 0; i < n_rows; i++)
        write_row (&json, batch->members, cells + i);
    }
  *batch->pieces[piece] = text;
}

void
hec_table_write_json (const HecTable *table, HecSink *sink, HecJson *json, const char *key)
{
  g_autoptr (GArray) members = list_members (hec_table_get_source (table));
  gsize n_rows = hec_table_get_n_rows (table);
  Batch batch = { table, members };

  hec_json_begin_array (json, key);
  batch.json = *json;
  for (guint i = 0; i < N_PIECES; i++)
    batch.pieces[i] = g_string_new (NULL);

  for (; batch.first_row < n_rows && hec_sink_drain (sink);
       batch.first_row += (gsize) N_PIECES * PIECE_ROWS)
    {
      guint n_pieces = MIN ((n_rows - batch.first_row - 1) / PIECE_ROWS + 1, N_PIECES);

      hec_parallel_for (n_pieces, write_piece, &batch);
      for (guint i = 0; i < n_pieces; i++)
        hec_sink_write (sink, batch.pieces[i]);
    }

  for (guint i = 0; i < N_PIECES; i++)
    g_string_free (batch.pieces[i], TRUE);
  *json = hec_json_branch (json, json->out, n_rows > 0);
  hec_json_end_array (json);
}
