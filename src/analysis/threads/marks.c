/* Lets the threads of a log that has grown go on from any snapshot of the replay before.
 *
 * At each snapshot a mark notes how long the arrays are. A row from before the last mark is saved
 * when it next changes. So the threads as they were at a mark are the arrays cut to that length,
 * with the rows that were saved since put back, the latest first. Only threads that live across a
 * snapshot are saved, which takes about as much memory as the snapshots do. */
#include "config.h"

#include "analysis/threads/threads-private.h"

#include "model/revisions.h"

typedef struct
{
  guint n_rows;
  guint n_shares;
  guint n_saved;
  gsize n_system;
  gboolean has_waits;
} Mark;

typedef struct
{
  guint64 index;
  HecThreadRow row;
} Saved;

/* The mark at index i is for the start of part i. */
void
hec_threads_start_marks (HecThreads *self)
{
  self->marks = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (Mark)), (Mark){ 0 });
  hec_packed_array_init (&self->saved, sizeof (Saved));
}

void
hec_threads_add_mark (gpointer data)
{
  HecThreads *self = data;
  Mark mark = { self->rows.length, self->shares.length, self->saved.length, self->n_system,
                self->has_waits };

  g_array_append_val (self->marks, mark);
  self->part++;
}

/* The saved row keeps the shares, and the living one gets copies of them. */
void
hec_threads_save_row (HecThreads *self, gsize index, HecThreadRow *row)
{
  guint64 next = row->shares;

  *(Saved *) hec_packed_array_add (&self->saved) = (Saved){ index, *row };
  row->part = self->part;
  row->shares = next != 0 ? self->shares.length + 1 : 0;
  while (next != 0)
    {
      HecShare copy = *(HecShare *) hec_packed_array_edit (&self->shares, next - 1);

      next = copy.next;
      copy.next = next != 0 ? self->shares.length + 2 : 0;
      *(HecShare *) hec_packed_array_add (&self->shares) = copy;
    }
}

void
hec_threads_restore (HecThreads *self, const HecThreads *earlier, gsize part)
{
  const Mark *mark = &g_array_index (earlier->marks, Mark, part);

  self->part = part;
  self->n_system = mark->n_system;
  self->has_waits = mark->has_waits;
  hec_packed_array_borrow (&self->rows, &earlier->rows, mark->n_rows);
  hec_packed_array_borrow (&self->shares, &earlier->shares, mark->n_shares);
  hec_packed_array_borrow (&self->saved, &earlier->saved, mark->n_saved);
  g_array_append_vals (self->marks, &g_array_index (earlier->marks, Mark, 1), part);
  for (gsize i = earlier->saved.length; i > mark->n_saved; i--)
    {
      Saved saved;

      hec_packed_array_read (&earlier->saved, i - 1, &saved, sizeof saved);
      if (saved.index < mark->n_rows)
        *(HecThreadRow *) hec_packed_array_edit (&self->rows, saved.index) = saved.row;
    }

  hec_id_map_clear (&self->numbers);
  hec_id_map_init_copy (&self->numbers, &earlier->numbers);
  for (guint i = mark->n_rows; i < earlier->rows.length; i++)
    *hec_id_map_edit (&self->numbers, hec_threads_row (earlier, i).id) = 0;
}

/* A label can come long after its thread began, and show that it was the runtime's own all along.
 */
gsize
hec_threads_find_changed_part (const HecThreads *earlier)
{
  if (earlier->marks == NULL)
    return 0;

  gsize part = hec_snapshots_find_changed_part (earlier->snapshots, earlier->log);
  g_autoptr (GArray) ids = hec_log_list_relabelled (earlier->log, earlier->revision);
  HecRoleCache roles = { 0 };

  /* Where labels are lost, the roles go by the first few numbers. */
  for (guint32 id = 0; id <= earlier->log->capabilities->len + 2; id++)
    g_array_append_val (ids, id);
  for (guint i = 0; i < ids->len; i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      gssize index = hec_threads_find (earlier, id);

      if (index != HEC_NONE &&
          hec_role_of_thread (&roles, earlier->log, id) != hec_threads_row (earlier, index).role)
        part = MIN (part, hec_snapshots_find_part (earlier->snapshots,
                                                   hec_threads_row (earlier, index).start));
    }
  return part;
}
