#include "config.h"

#include "analysis/threads/threads-private.h"

#include <glib/gi18n-lib.h>

/* Each reason for blocking: its code, its key and its name. */
#define FOR_EACH_REASON(X)                                                                         \
  X (HEC_STOP_MVAR, "mvar", N_ ("MVar"))                                                           \
  X (HEC_STOP_MVAR_READ, "mvar-read", N_ ("MVar read"))                                            \
  X (HEC_STOP_STM, "stm", N_ ("STM"))                                                              \
  X (HEC_STOP_BLACK_HOLE, "black-hole", N_ ("black hole"))                                         \
  X (HEC_STOP_FOREIGN_CALL, "foreign-call", N_ ("foreign call"))                                   \
  X (HEC_STOP_DELAY, "delay", N_ ("delay"))                                                        \
  X (HEC_STOP_READ, "io-read", N_ ("I/O read"))                                                    \
  X (HEC_STOP_WRITE, "io-write", N_ ("I/O write"))                                                 \
  X (HEC_STOP_IO_COMPLETION, "io-completion", N_ ("I/O completion"))                               \
  X (HEC_STOP_DO_PROC, "do-proc", N_ ("DoProc"))                                                   \
  X (HEC_STOP_THROW_TO, "throw-to", N_ ("throwTo"))                                                \
  X (HEC_STOP_BLOCKED, "blocked", N_ ("unknown"))

#define REASON_CODE(code, key, name) code,
#define REASON_NAME(code, key, name) [code] = (name),
#define REASON_COLUMN(code, key, name)                                                             \
  { "blocked_by." key, name, HEC_COLUMN_DURATION, HEC_COLUMN_DATA_ONLY | HEC_COLUMN_SPARSE },

/* Each thing that can be waited for, likewise. Together they too make up the blocked time. */
#define FOR_EACH_WAIT(X)                                                                           \
  X (HEC_WAIT_KEY (HEC_WAIT_THREAD), "thread", N_ ("For threads"), 0,                              \
     N_ ("Blocked time that another of the program’s threads ended."))                             \
  X (HEC_WAIT_KEY (HEC_WAIT_SLEEP), "sleep", N_ ("Asleep"), 0,                                     \
     N_ ("Blocked time that a timer ended."))                                                      \
  X (HEC_WAIT_KEY (HEC_WAIT_IO), "io", N_ ("For I/O"), 0,                                          \
     N_ ("Blocked time that input or output ended."))                                              \
  X (HEC_WAIT_KEY (HEC_WAIT_UNKNOWN), "unknown", N_ ("unknown"), HEC_COLUMN_DATA_ONLY, NULL)       \
  X (HEC_WAIT_KEY (HEC_WAIT_FOREIGN), "foreign", N_ ("foreign call"), HEC_COLUMN_DATA_ONLY, NULL)

#define WAIT_CODE(code, key, name, flags, help) code,
#define WAIT_COLUMN(code, key, name, flags, help)                                                  \
  { "waited_for." key, name, HEC_COLUMN_DURATION, flags, help },

static const guint8 reasons[] = { FOR_EACH_REASON (REASON_CODE) };

/* What the columns from "blocked_by" on hold. */
static const guint8 share_keys[] = { FOR_EACH_REASON (REASON_CODE) FOR_EACH_WAIT (WAIT_CODE) };
static const char *const reason_names[HEC_N_BLOCK_REASONS] = { FOR_EACH_REASON (REASON_NAME) };

static HecCell
reason_cell (guint reason)
{
  return hec_cell_text (reason != 0 ? _ (reason_names[reason]) : NULL);
}

/* By thread */

enum
{
  ID,
  LABEL,
  SYSTEM,
  START,
  LIFETIME,
  RUNNING,
  RUNNABLE,
  BLOCKED,
  MAIN_REASON,
  MIGRATIONS,
  BLACK_HOLE,
  OWNER,
  OWNER_LABEL,
  BLOCKED_BY
};

static const HecColumn columns[] = {
  { "id", N_ ("Thread"), HEC_COLUMN_ID, .help = N_ ("The number that the runtime gave it.") },
  { "label", N_ ("Label"), HEC_COLUMN_TEXT, .help = N_ ("The name that the program gave it.") },
  { "system", N_ ("System"), HEC_COLUMN_BOOLEAN, HEC_COLUMN_DATA_ONLY },
  { "start_ns", N_ ("Start"), HEC_COLUMN_TIME, .help = N_ ("When it was created.") },
  { "lifetime_ns", N_ ("Lifetime"), HEC_COLUMN_DURATION,
    .help = N_ ("How long it lived within the range.") },
  { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which it was computing.") },
  { "runnable_ns", N_ ("Runnable"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which it was ready, but had to wait for its turn or for a collection.") },
  { "blocked_ns", N_ ("Blocked"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which it could not go on until something woke it.") },
  { "main_reason", N_ ("Mostly on"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    .help = N_ ("What it was blocked on for longest. GHC shows sleeps and sockets as MVars too.") },
  { "migrations", N_ ("Migrations"), HEC_COLUMN_COUNT,
    .help = N_ ("How often it was moved to another capability.") },
  { "black_hole_ns", N_ ("Black hole"), HEC_COLUMN_DURATION, HEC_COLUMN_DISPLAY_ONLY,
    .help = N_ ("Time in which it waited for a thunk that another thread was evaluating.") },
  { "black_hole_owner", N_ ("Owner"), HEC_COLUMN_ID,
    .help = N_ ("The thread whose thunks it waited for longest.") },
  { "black_hole_owner_label", N_ ("Owner’s label"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    .help = N_ ("The name of that thread.") },
  FOR_EACH_REASON (REASON_COLUMN) FOR_EACH_WAIT (WAIT_COLUMN)
};

static HecCell
get_owner_label (const HecThreads *self, gsize item)
{
  gint64 owner = hec_threads_get_black_hole_owner (self, item);
  return hec_cell_text (owner != HEC_NONE ? hec_log_thread_label (self->log, owner) : NULL);
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const HecThreads *self = data;

  if (column >= BLOCKED_BY)
    return hec_cell_number (
        hec_threads_get_blocked_by (self, item, share_keys[column - BLOCKED_BY]));

  switch (column)
    {
    case ID:
      return hec_cell_number ((gint64) hec_threads_row (self, item).id);
    case LABEL:
      return hec_cell_text (hec_log_thread_label (self->log, hec_threads_row (self, item).id));
    case SYSTEM:
      return hec_cell_number (hec_threads_row (self, item).role != HEC_ROLE_PROGRAM);
    case START:
      return hec_cell_number (hec_threads_row (self, item).start);
    case LIFETIME:
      return hec_cell_number (hec_threads_row (self, item).lifetime);
    case RUNNING:
      return hec_cell_number (hec_running_get (&self->running, hec_threads_row (self, item).id));
    case RUNNABLE:
      return hec_cell_number (self->has_waits ? hec_threads_row (self, item).runnable : HEC_NONE);
    case BLOCKED:
      return hec_cell_number (self->has_waits ? hec_threads_row (self, item).blocked : HEC_NONE);
    case MAIN_REASON:
      return reason_cell (hec_threads_get_main_reason (self, item));
    case MIGRATIONS:
      return hec_cell_number (self->has_waits ? (gint64) hec_threads_get_migrations (self, item)
                                              : HEC_NONE);
    case BLACK_HOLE:
      return hec_cell_number (hec_threads_get_blocked_by (self, item, HEC_STOP_BLACK_HOLE));
    case OWNER:
      return hec_cell_number (hec_threads_get_black_hole_owner (self, item));
    default:
      return get_owner_label (self, item);
    }
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  place->range = hec_thread_row_life (hec_threads_row (data, item));
  place->thread = (gint64) hec_threads_row (data, item).id;
  place->kind = HEC_PLACE_THREAD;
  return TRUE;
}

HecTable *
hec_threads_table_new (HecThreads *self, gboolean with_system)
{
  HecTableSource source = { columns,
                            G_N_ELEMENTS (columns),
                            get_cell,
                            get_place,
                            (GDestroyNotify) hec_threads_unref,
                            self->has_waits ? BLOCKED : RUNNING };
  g_autoptr (HecTable) all = hec_table_new (&source, hec_threads_ref (self), self->rows.length);

  if (with_system || self->n_system == 0)
    return g_steal_pointer (&all);
  return hec_table_filter_between (all, SYSTEM, FALSE, TRUE, NULL);
}

/* By label */

enum
{
  GROUP_LABEL,
  GROUP_SYSTEM,
  GROUP_COUNT,
  GROUP_RUNNING,
  GROUP_RUNNABLE,
  GROUP_BLOCKED,
  GROUP_MAIN_REASON,
  GROUP_MIGRATIONS,
  GROUP_BLOCKED_BY
};

static const HecColumn group_columns[] = {
  { "label", N_ ("Label"), HEC_COLUMN_TEXT, .help = N_ ("The name that the program gave it.") },
  { "system", N_ ("System"), HEC_COLUMN_BOOLEAN, HEC_COLUMN_DATA_ONLY },
  { "threads", N_ ("Threads"), HEC_COLUMN_COUNT, .help = N_ ("How many have this label.") },
  { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which it was computing.") },
  { "runnable_ns", N_ ("Runnable"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which it was ready, but had to wait for its turn or for a collection.") },
  { "blocked_ns", N_ ("Blocked"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which it could not go on until something woke it.") },
  { "main_reason", N_ ("Mostly on"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
    .help = N_ ("What it was blocked on for longest. GHC shows sleeps and sockets as MVars too.") },
  { "migrations", N_ ("Migrations"), HEC_COLUMN_COUNT,
    .help = N_ ("How often it was moved to another capability.") },
  FOR_EACH_REASON (REASON_COLUMN) FOR_EACH_WAIT (WAIT_COLUMN)
};

typedef struct
{
  HecThreadRow worst; /* It stands for the group. */
  const char *label;  /* nullable */
  gint64 numbers[G_N_ELEMENTS (group_columns)];
} Group;

typedef struct
{
  HecThreads *threads;
  GArray *groups;
} Groups;

static void
groups_free (gpointer data)
{
  Groups *self = data;

  hec_threads_unref (self->threads);
  g_array_unref (self->groups);
  g_free (self);
}

static guint
find_group_reason (const Group *group)
{
  const gint64 *times = group->numbers + GROUP_BLOCKED_BY;
  gsize longest = 0;

  for (gsize i = 1; i < G_N_ELEMENTS (reasons); i++)
    if (times[i] > times[longest])
      longest = i;
  return times[longest] > 0 ? reasons[longest] : 0;
}

static HecCell
get_group_cell (gconstpointer data, gsize item, guint column)
{
  const Groups *self = data;
  const Group *group = &g_array_index (self->groups, Group, item);

  if (column == GROUP_LABEL)
    return hec_cell_text (group->label);
  if (column == GROUP_SYSTEM)
    return hec_cell_number (group->worst.role != HEC_ROLE_PROGRAM);
  if (column == GROUP_MAIN_REASON)
    return reason_cell (find_group_reason (group));
  return hec_cell_number (
      column <= GROUP_RUNNING || self->threads->has_waits ? group->numbers[column] : HEC_NONE);
}

static gboolean
get_group_place (gconstpointer data, gsize item, HecPlace *place)
{
  const Groups *self = data;
  const Group *group = &g_array_index (self->groups, Group, item);

  place->range = hec_thread_row_life (group->worst);
  place->thread = (gint64) group->worst.id;
  place->kind = HEC_PLACE_THREAD;
  return TRUE;
}

static void
add_to_group (const HecThreads *threads, Group *group, gsize index)
{
  HecThreadRow row = hec_threads_row (threads, index);
  gint64 *numbers = group->numbers, shares[HEC_KEY_MIGRATIONS + 1];

  hec_threads_list_shares (threads, index, shares);
  if (row.blocked > group->worst.blocked)
    group->worst = row;
  numbers[GROUP_COUNT]++;
  numbers[GROUP_MIGRATIONS] += shares[HEC_KEY_MIGRATIONS];
  hec_time_add (&numbers[GROUP_RUNNING], hec_running_get (&threads->running, row.id));
  hec_time_add (&numbers[GROUP_RUNNABLE], row.runnable);
  hec_time_add (&numbers[GROUP_BLOCKED], row.blocked);
  for (gsize i = 0; i < G_N_ELEMENTS (share_keys); i++)
    hec_time_add (&numbers[GROUP_BLOCKED_BY + i], shares[share_keys[i]]);
}

HecTable *
hec_threads_by_label_table_new (HecThreads *self, gboolean with_system)
{
  HecTableSource source = { group_columns,  G_N_ELEMENTS (group_columns),
                            get_group_cell, get_group_place,
                            groups_free,    self->has_waits ? GROUP_BLOCKED : GROUP_RUNNING };
  g_autoptr (GHashTable) numbers =
      g_hash_table_new (NULL, NULL); /* Equal labels are one pointer. */
  Groups *result = g_new (Groups, 1);

  *result = (Groups){ hec_threads_ref (self), g_array_new (FALSE, FALSE, sizeof (Group)) };
  for (gsize i = 0; i < self->rows.length; i++)
    {
      HecThreadRow row = hec_threads_row (self, i);

      if (row.role != HEC_ROLE_PROGRAM && !with_system)
        continue;

      const char *label = hec_log_thread_label (self->log, row.id);
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, label));

      if (number == 0)
        {
          number = g_array_append_vals (result->groups, &(Group){ row, label }, 1)->len;
          g_hash_table_insert (numbers, (gpointer) label, GUINT_TO_POINTER (number));
        }
      add_to_group (self, &g_array_index (result->groups, Group, number - 1), i);
    }
  return hec_table_new (&source, result, result->groups->len);
}
