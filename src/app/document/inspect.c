/* Gathers an inspection: what all kinds share, and that of a pause, a thread or a band. */
#include "config.h"

#include "app/document/inspect-private.h"

#include "analysis/gc/pauses.h"
#include "analysis/gc/triggers.h"
#include "analysis/profiles/heap-tables.h"
#include "answers/profiles.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* A share with less of the path than this gets no line. */
#define LEAST_SHARE 0.005

HecPlaceLink *
hec_place_links_add (HecPlaceLinks *list, char *name, char *detail, HecPlace place)
{
  HecPlaceLink link = { name, detail, hec_format_duration (hec_range_length (place.range)), NULL,
                        place };

  g_array_append_val (list->links, link);
  return &g_array_index (list->links, HecPlaceLink, list->links->len - 1);
}

void
hec_place_links_note_more (HecPlaceLinks *list, gsize n_all)
{
  gsize n_more = n_all - list->links->len;

  if (n_more > 0)
    list->note =
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "and %s more", "and %s more", n_more),
                         hec_format_count ((gint64) n_more).text);
}

void
hec_inspect_set_time (HecInspecting *self, HecRange range)
{
  self->out->amount = hec_format_duration (hec_range_length (range));
  self->out->when = hec_range_describe (range);
}

/* Returns: the row of the selected thing in @table, or HEC_NONE */
static gssize
find_row (HecInspecting *self, const HecTable *table)
{
  HecPlace place;

  for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
    if (hec_table_get_place (table, row, &place) && hec_place_same_thing (&place, &self->place))
      return (gssize) row;
  return HEC_NONE;
}

gssize
hec_inspect_add_row (HecInspecting *self, HecTable *table, const char *const *said)
{
  g_autoptr (HecTable) worded = hec_wording_apply_to_table (hec_log_wording (self->log), table);
  const HecTableSource *source = hec_table_get_source (worded);
  gssize row = find_row (self, worded);

  for (guint i = 0; row != HEC_NONE && i < source->n_columns; i++)
    {
      const HecColumn *column = &source->columns[i];
      HecCell cell = hec_table_get_cell (worded, row, i);

      if (!cell.known || (column->flags & HEC_COLUMN_DATA_ONLY) ||
          g_strv_contains (said, column->key))
        continue;

      GString *value = g_string_new (NULL);
      hec_column_format_briefly (column, cell, value);
      g_array_append_vals (self->out->facts,
                           &(HecFact){ NULL, g_strdup (hec_column_title (column)),
                                       g_string_free (value, FALSE), hec_column_help (column) },
                           1);
    }
  return row;
}

static void
set_neighbours_in_table (HecInspecting *self, const HecTable *table, gssize row)
{
  if (row > 0)
    hec_table_get_place (table, row - 1, &self->out->previous);
  if (row != HEC_NONE && (gsize) row + 1 < hec_table_get_n_rows (table))
    hec_table_get_place (table, row + 1, &self->out->next);
}

/* Returns: the most telling thing to go to from @step: the pause, another's span, or the thread */
static HecPlace
find_culprit (HecInspecting *self, const HecPath *path, const HecPathStep *step)
{
  if (step->pause != HEC_NONE && self->place.kind != HEC_PLACE_PAUSE)
    return hec_pause_place (self->log, step->pause);
  if (step->span != HEC_NONE && step->thread != path->thread)
    return hec_span_place (path->spans, step->span);

  HecPlace place = step->thread != HEC_NONE ? hec_thread_place (step->thread) : self->place;
  place.range = self->range;
  return place;
}

gboolean
hec_inspect_add_path (HecInspecting *self, const char *title, GError **error)
{
  HecPlace place = self->place;

  place.range = self->range;

  g_autoptr (HecPath) path = hec_answers_explain (self->answers, &place, self->monitor, error);
  if (path == NULL)
    return FALSE;
  if (path->shares->len == 0)
    return TRUE;

  HecPlaceLinks *list = hec_inspection_add_list (self->out, title);
  self->out->message = g_strdup (path->message);
  for (guint i = 0; i < path->shares->len; i++)
    {
      const HecPathShare *share = &g_array_index (path->shares, HecPathShare, i);
      const HecPathStep *step = &share->longest;
      HecBarPart part = { hec_path_state_name (step->state), hec_path_state_title (step->state),
                          (double) share->time };

      if (step->state == HEC_PATH_GC && step->thread != HEC_NONE)
        part = (HecBarPart){ hec_loss_name (HEC_LOSS_SYNC), _ ("slow to stop"), part.amount };
      g_array_append_val (self->out->parts, part);
      if (i >= HEC_MAX_LINKS || part.amount < LEAST_SHARE * (double) hec_range_length (path->range))
        continue;

      /* A span's own time would otherwise bear the name of the outermost span around it. */
      gboolean is_own = self->place.kind == HEC_PLACE_SPAN && step->thread != HEC_NONE &&
                        step->thread == path->thread;
      char *name = is_own ? hec_thread_name (self->log, (guint32) step->thread)
                          : hec_path_name_step (path, step);
      HecPlaceLink *link = hec_place_links_add (
          list, name, g_str_equal (name, part.name) ? NULL : g_strdup (part.name),
          find_culprit (self, path, step));
      link->amount = hec_format_duration (share->time);
      link->color = part.key;
      link->is_dead_end = hec_place_same_thing (&link->place, &self->place);
    }
  return TRUE;
}

static char *
name_pause (const HecCollection *collection)
{
  if (collection->concurrent_sync)
    return g_strdup (_ ("Non-moving sync"));
  return collection->generation != HEC_NONE
             ? g_strdup_printf (_ ("Generation %d"), collection->generation)
             : g_strdup (_ ("Collection"));
}

/* It goes under the name, since it is the first thing to know about a pause. */
static void
add_trigger (HecInspecting *self, const HecCollection *collection)
{
  g_autoptr (HecTriggers) triggers = hec_triggers_new (self->log);
  const char *trigger = hec_trigger_describe (hec_triggers_get (triggers, collection, NULL));
  g_autofree char *when = g_steal_pointer (&self->out->when);

  /* Translators: a range of time, and a cause such as "idle timer". */
  self->out->when = trigger != NULL ? g_strdup_printf (_ ("%s\nSet off by: %s"), when, trigger)
                                    : g_steal_pointer (&when);
}

static gboolean
inspect_pause (HecInspecting *self, GError **error)
{
  gsize index = self->place.index;
  const HecCollection *collection = hec_log_collection (self->log, index);
  g_autoptr (HecTable) table =
      hec_pauses_table_new (self->log, (HecRange){ collection->request, collection->request + 1 });

  self->range = hec_collection_pause (collection);
  self->out->kind = _ ("GC pause");
  self->out->name = name_pause (collection);
  hec_inspect_set_time (self, self->range);
  hec_inspect_add_row (self, table,
                       (const char *[]){ "start_ns", "pause_ns", "generation", "trigger_title",
                                         "last_to_stop.thread", "last_to_stop.label", NULL });
  add_trigger (self, collection);
  if (index > 0)
    self->out->previous = hec_pause_place (self->log, index - 1);
  if (index + 1 < self->log->collections->len)
    self->out->next = hec_pause_place (self->log, index + 1);

  return !self->may_replay || (hec_inspect_add_path (self, _ ("The program waited for"), error) &&
                               hec_inspect_add_victims (self, error));
}

static gboolean
inspect_thread (HecInspecting *self, GError **error)
{
  self->out->kind = hec_word (self->log, N_ ("Thread"));
  self->out->name = hec_thread_name (self->log, (guint32) self->place.thread);
  self->out->when = hec_range_describe (self->range);
  if (!self->may_replay)
    return TRUE;

  HecThreads *whole = hec_answers_get (self->answers, &hec_threads_answer, self->monitor, error);
  g_autoptr (HecThreads) threads =
      whole != NULL ? hec_threads_narrow (whole, self->range, self->monitor, error) : NULL;
  if (threads == NULL)
    return FALSE;

  g_autoptr (HecTable) table = hec_threads_table_new (threads, TRUE);
  gssize row = hec_inspect_add_row (self, table, (const char *[]){ "label", NULL });

  set_neighbours_in_table (self, table, row);
  if (row != HEC_NONE)
    return hec_inspect_add_path (self, _ ("Its time went to"), error);
  self->out->message = g_strdup (_ ("It is not alive in this range."));
  return TRUE;
}

static gboolean
inspect_band (HecInspecting *self, GError **error)
{
  HecHeapProfile *profile =
      hec_answers_get (self->answers, &hec_heap_profile_answer, self->monitor, error);

  if (profile == NULL)
    return FALSE;
  if (self->place.index >= profile->bands->len)
    return hec_inspect_range (self, error);

  g_autoptr (HecTable) bands = hec_heap_bands_table_new (profile, self->range);
  g_autoptr (HecTable) table = hec_table_sort_worst_first (bands, NULL);

  self->out->kind = _ ("Band of the heap");
  self->out->name =
      hec_printable_brief (hec_heap_profile_band (profile, (guint) self->place.index)->label);
  self->out->when = hec_range_describe (self->range);
  set_neighbours_in_table (self, table,
                           hec_inspect_add_row (self, table, (const char *[]){ "label", NULL }));
  if (self->out->facts->len == 0)
    self->out->message = g_strdup (_ ("No census in this range lists it."));
  return TRUE;
}

/* A feed runs reports, so the place travels as the options of one. */
enum
{
  KIND,
  INDEX,
  THREAD,
  FROM,
  TO,
  THOROUGH,
  N_OPTIONS,
};

static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  static gboolean (*const inspect[]) (HecInspecting *, GError **) = {
    [HEC_PLACE_RANGE] = hec_inspect_range, [HEC_PLACE_PAUSE] = inspect_pause,
    [HEC_PLACE_SPAN] = hec_inspect_span,   [HEC_PLACE_THREAD] = inspect_thread,
    [HEC_PLACE_PHASE] = hec_inspect_phase, [HEC_PLACE_BAND] = inspect_band,
  };
  const HecReportValue *values = request->values;
  HecInspecting self = {
    .out = hec_inspection_new (),
    .answers = request->answers,
    .log = hec_request_get_log (request),
    .monitor = request->monitor,
    .place = { { values[FROM].number, values[TO].number },
               HEC_NONE,
               values[THREAD].number,
               (HecPlaceKind) values[KIND].number,
               values[INDEX].number },
    .may_replay = values[THOROUGH].number != 0 ||
                  hec_answers_peek (request->answers, &hec_threads_answer) != NULL,
  };

  result->data = self.out;
  result->free_data = (GDestroyNotify) hec_inspection_unref;
  self.out->is_partial = !self.may_replay;
  hec_place_renumber (&self.place, self.log);
  self.range = hec_range_length (self.place.range) > 0 ? self.place.range : self.log->range;
  return inspect[self.place.kind](&self, error);
}

void
hec_inspection_ask (HecFeed *feed, const HecPlace *place, gboolean thorough)
{
  static const HecReportOption options[N_OPTIONS] = {
    [KIND] = { "kind", HEC_REPORT_OPTION_NUMBER },
    [INDEX] = { "index", HEC_REPORT_OPTION_NUMBER },
    [THREAD] = { "thread", HEC_REPORT_OPTION_NUMBER },
    [FROM] = { "from", HEC_REPORT_OPTION_TIME },
    [TO] = { "to", HEC_REPORT_OPTION_TIME },
    [THOROUGH] = { "thorough", HEC_REPORT_OPTION_NUMBER },
  };
  static const HecReport report = { "inspection", .options = options, .n_options = N_OPTIONS,
                                    .run = run };
  const HecReportValue values[N_OPTIONS] = {
    [KIND] = { TRUE, place->kind },     [INDEX] = { TRUE, place->index },
    [THREAD] = { TRUE, place->thread }, [FROM] = { TRUE, place->range.from },
    [TO] = { TRUE, place->range.to },   [THOROUGH] = { TRUE, thorough },
  };

  hec_feed_set_report (feed, &report, values);
}
