#include "config.h"

#include "rewrite/merge-plan.h"

#include "base/input-limits.h"

#include <glib/gi18n-lib.h>

/* Eden gives a machine's start in these units, and some releases give garbage. */
#define MACHINE_TIME_UNIT 10
#define YEAR_2000 (946684800 * HEC_SECOND)
#define YEAR_2100 (4102444800 * HEC_SECOND)

typedef struct
{
  HecMergePlan *plan;
  HecMergePart *part;
  GHashTable *process_capsets;
} Survey;

static void
note_machine (Survey *self, const HecEvent *event)
{
  guint64 start = HEC_READ (event, CREATE_MACHINE, start_time);

  g_hash_table_insert (self->plan->machines,
                       GUINT_TO_POINTER (HEC_READ (event, CREATE_MACHINE, machine)), self->part);
  if (self->part->epoch == HEC_NONE && start > YEAR_2000 / MACHINE_TIME_UNIT &&
      start < YEAR_2100 / MACHINE_TIME_UNIT)
    self->part->epoch = (gint64) start * MACHINE_TIME_UNIT - event->time;
}

static gboolean
survey_event (HecTape *tape, gpointer user_data)
{
  const HecEvent *event = &tape->event;
  Survey *self = user_data;

  hec_ids_note_event (&self->part->ids, &self->plan->table, event);
  if (event->kind == HEC_EVENT_CREATE_MACHINE)
    note_machine (self, event);
  else if (event->kind == HEC_EVENT_CAPSET_ASSIGN_CAP &&
           g_hash_table_contains (self->process_capsets,
                                  GUINT_TO_POINTER (HEC_READ (event, CAPSET_ASSIGN_CAP, capset))))
    g_hash_table_add (self->part->assigned,
                      GUINT_TO_POINTER (HEC_READ (event, CAPSET_ASSIGN_CAP, member)));
  return TRUE;
}

/* A log that creates no capset may still name some, and means its own process by them. */
static void
make_capset (HecMergePart *part)
{
  HecIds *ids = &part->ids;

  ids->one_capset = hec_reader_count (part->log->reader, HEC_EVENT_CAPSET_CREATE) == 0;
  part->new_capset = (gint64) (ids->one_capset ? ids->sorts[HEC_IDS_CAPSET].least
                                               : ids->sorts[HEC_IDS_CAPSET].greatest + 1);
  hec_ids_note (ids, HEC_IDS_CAPSET, part->new_capset);
}

static gboolean
survey (HecMergePlan *plan, HecMergePart *part, HecPlayer *player, GError **error)
{
  g_autoptr (GPtrArray) tapes = hec_tapes_new (part->log, 0, TRUE);
  g_autoptr (GHashTable) process_capsets = g_hash_table_new (NULL, NULL);
  Survey self = { plan, part, process_capsets };
  gboolean ok;

  for (guint i = 0; i < part->log->processes->len; i++)
    {
      const HecProcess *process = hec_log_process (part->log, i);

      if (process->capset != HEC_NONE)
        g_hash_table_add (process_capsets, GUINT_TO_POINTER (process->capset));
      if (part->epoch == HEC_NONE)
        part->epoch = process->epoch;
    }

  player->take = survey_event;
  player->user_data = &self;
  ok = hec_player_play (player, tapes, error);
  player->user_data = NULL;
  if (g_hash_table_size (process_capsets) == 0)
    make_capset (part);
  return ok;
}

static gboolean
add_parts (HecMergePlan *self, HecLog *const *logs, guint n_logs, GError **error)
{
  guint n_capabilities = 0;

  for (guint i = 0; i < n_logs && n_capabilities <= HEC_MAX_CAPABILITIES; i++)
    {
      HecMergePart part = {
        .log = logs[i],
        .first_capability = n_capabilities,
        .n_capabilities = MAX (logs[i]->capabilities->len, 1),
        .epoch = HEC_NONE,
        .new_capset = HEC_NONE,
        .assigned = g_hash_table_new (NULL, NULL),
      };

      part.ids.sorts[HEC_IDS_CAPABILITY].offset = n_capabilities;
      n_capabilities += part.n_capabilities;
      g_array_append_val (self->parts, part);
    }
  if (n_capabilities > HEC_MAX_CAPABILITIES)
    g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
                 _ ("Together the logs have more capabilities than the limit of %d"),
                 HEC_MAX_CAPABILITIES);
  return n_capabilities <= HEC_MAX_CAPABILITIES;
}

static gboolean
align_parts (GArray *parts, GError **error)
{
  gint64 earliest = G_MAXINT64;

  for (guint i = 0; i < parts->len; i++)
    {
      const HecMergePart *part = &g_array_index (parts, HecMergePart, i);

      if (part->epoch < 0)
        {
          g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                       _ ("“%s” records no wall-clock time, so it cannot be aligned"),
                       part->log->name);
          return FALSE;
        }
      earliest = MIN (earliest, part->epoch);
    }
  for (guint i = 0; i < parts->len; i++)
    {
      HecMergePart *part = &g_array_index (parts, HecMergePart, i);

      part->shift = part->epoch - earliest;
      if (part->shift >= (HecTime) HEC_PLAUSIBLE_TIME - part->log->range.to)
        {
          g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
                       _ ("The wall clock of “%s” is more than 18 years after that of another log"),
                       part->log->name);
          return FALSE;
        }
    }
  return TRUE;
}

static void
clear_part (gpointer data)
{
  HecMergePart *part = data;
  g_hash_table_unref (part->assigned);
}

HecMergePlan *
hec_merge_plan_new (
    HecLog *const *logs, guint n_logs, gboolean align, HecPlayer *player, GError **error)
{
  g_autoptr (HecMergePlan) self = g_new (HecMergePlan, 1);
  HecIds taken = { 0 };

  self->parts = g_array_new (FALSE, FALSE, sizeof (HecMergePart));
  g_array_set_clear_func (self->parts, clear_part);
  self->machines = g_hash_table_new (NULL, NULL);
  hec_id_table_init (&self->table);
  if (!add_parts (self, logs, n_logs, error))
    return NULL;

  for (guint i = 0; i < n_logs; i++)
    {
      HecMergePart *part = &g_array_index (self->parts, HecMergePart, i);

      if (!survey (self, part, player, error))
        return NULL;
      if (!hec_ids_place (&part->ids, &taken))
        {
          g_set_error (
              error, HEC_ERROR, HEC_ERROR_LIMIT,
              _ ("The ids in “%s” are too large to be kept apart from those of the logs before it"),
              part->log->name);
          return NULL;
        }
    }
  return !align || align_parts (self->parts, error) ? g_steal_pointer (&self) : NULL;
}

void
hec_merge_plan_free (HecMergePlan *self)
{
  g_array_unref (self->parts);
  g_hash_table_unref (self->machines);
  g_free (self);
}
