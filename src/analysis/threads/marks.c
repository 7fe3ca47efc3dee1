/* Lets the threads of a log that has grown go on from any snapshot of the replay before.
 *
 * At each snapshot a mark notes how long the arrays are. A row from before the last mark is saved
 * when it next changes. So the threads as they were at a mark are the arrays cut to that length,
 * with the rows that were saved since put back, the latest first. Only threads that live across a
 * snapshot are saved, which takes about as much memory as the snapshots do. */
#include "config.h"

#include "analysis/threads/threads-private.h"

typedef struct
{
  guint n_rows;
  guint n_wide;
  guint n_shares;
  guint n_saved;
  gsize n_system;
  gboolean has_waits;
} Mark;

typedef struct
{
  gsize index;
  HecThreadRow row;
  HecThreadTimes times;
} Saved;

/* The mark at index i is for the start of part i. */
void
hec_threads_start_marks (HecThreads *self)
{
  self->marks = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (Mark)), (Mark){ 0 });
  self->saved = g_array_new (FALSE, FALSE, sizeof (Saved));
}

void
hec_threads_add_mark (gpointer data)
{
  HecThreads *self = data;
  Mark last = g_array_index (self->marks, Mark, self->marks->len - 1);
  Mark mark = { self->rows->len,  self->wide->len, self->shares->len,
                self->saved->len, self->n_system,  self->has_waits };

  for (guint i = last.n_rows; i < mark.n_rows; i++)
    hec_threads_row (self, i)->is_marked = TRUE;
  for (guint i = last.n_saved; i < mark.n_saved; i++)
    hec_threads_row (self, g_array_index (self->saved, Saved, i).index)->is_marked = TRUE;
  g_array_append_val (self->marks, mark);
}

/* The saved row keeps the shares, and the living one gets copies of them. */
void
hec_threads_save_row (HecThreads *self, HecThreadRow *row)
{
  Saved saved = { row - hec_threads_row (self, 0), *row, hec_threads_row_times (self, row) };

  g_array_append_val (self->saved, saved);
  row->is_marked = FALSE;
  row->shares = saved.row.shares != 0 ? self->shares->len + 1 : 0;
  for (guint32 next = saved.row.shares; next != 0;)
    {
      HecShare copy = *hec_threads_share (self, next);

      next = copy.next;
      copy.next = next != 0 ? self->shares->len + 2 : 0;
      g_array_append_val (self->shares, copy);
    }
}

static void
put_back (HecThreads *self, const Saved *saved)
{
  if (saved->index >= self->rows->len)
    return;
  *hec_threads_row (self, saved->index) = saved->row;
  if (saved->row.is_wide && saved->row.lifetime < self->wide->len)
    g_array_index (self->wide, HecThreadTimes, saved->row.lifetime) = saved->times;
}

void
hec_threads_restore (HecThreads *self, const HecThreads *earlier, gsize part)
{
  const Mark *mark = &g_array_index (earlier->marks, Mark, part);

  self->n_system = mark->n_system;
  self->has_waits = mark->has_waits;
  g_array_append_vals (self->rows, earlier->rows->data, mark->n_rows);
  g_array_append_vals (self->wide, earlier->wide->data, mark->n_wide);
  g_array_append_vals (self->shares, earlier->shares->data, mark->n_shares);
  g_array_append_vals (self->saved, earlier->saved->data, mark->n_saved);
  g_array_append_vals (self->marks, &g_array_index (earlier->marks, Mark, 1), part);
  for (guint i = earlier->saved->len; i > mark->n_saved; i--)
    put_back (self, &g_array_index (earlier->saved, Saved, i - 1));

  hec_id_map_clear (&self->numbers);
  hec_id_map_init_copy (&self->numbers, &earlier->numbers);
  for (guint i = mark->n_rows; i < earlier->rows->len; i++)
    *hec_id_map_edit (&self->numbers, hec_threads_row (earlier, i)->id) = 0;
}

/* A label can come long after its thread began, and show that it was the runtime's own all along.
 */
gsize
hec_threads_find_changed_part (const HecThreads *earlier)
{
  if (earlier->marks == NULL)
    return 0;

  gsize part = hec_snapshots_find_changed_part (earlier->snapshots, earlier->log);
  HecRoleCache roles = { 0 };

  for (guint i = 0; i < g_array_index (earlier->marks, Mark, part).n_rows; i++)
    {
      const HecThreadRow *row = hec_threads_row (earlier, i);

      if (hec_role_of_thread (&roles, earlier->log, row->id) != row->role)
        return MIN (part, hec_snapshots_find_part (earlier->snapshots, row->start));
    }
  return part;
}
