/* Gathers the inspection of each kind of thing. All of this runs on a feed's thread. */
#include "config.h"

#include "app/document/inspection.h"

#include "analysis/gc/pauses.h"
#include "analysis/gc/triggers.h"
#include "analysis/profiles/heap-tables.h"
#include "answers/profiles.h"
#include "app/document/places.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define MAX_LINKS 6
#define MAX_NOTES 20

/* A share with less of the path than this gets no line. */
#define LEAST_SHARE 0.005

/* A span begins "just after" a pause if that is within this share of the pause's length. */
#define LATE_SHARE 0.05

typedef struct
{
  HecInspection *out;
  HecAnswers *answers;
  HecLog *log;
  HecMonitor *monitor;
  HecPlace place;
  HecRange range; /* That of the place, or else the whole run. */
  gboolean may_replay;
} Context;

/* Takes @name and @detail. */
static HecPlaceLink *
add_link (HecPlaceLinks *list, char *name, char *detail, HecPlace place)
{
  HecPlaceLink link = { name, detail, hec_format_duration (hec_range_length (place.range)), NULL,
                        place };

  g_array_append_val (list->links, link);
  return &g_array_index (list->links, HecPlaceLink, list->links->len - 1);
}

static void
add_span_link (HecPlaceLinks *list, const HecSpans *spans, gsize index, const char *detail)
{
  HecSpan span = hec_spans_get (spans, index);

  add_link (list, hec_span_name (&span), g_strdup (detail), hec_span_place (spans, index));
}

static void
note_more (HecPlaceLinks *list, gsize n_all)
{
  gsize n_more = n_all - list->links->len;

  if (n_more > 0)
    list->note =
        g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "and %s more", "and %s more", n_more),
                         hec_format_count ((gint64) n_more).text);
}

static void
set_time (Context *self, HecRange range)
{
  self->out->amount = hec_format_duration (hec_range_length (range));
  self->out->when = hec_range_describe (range);
}

/* Returns: the row of the selected thing in @table, or HEC_NONE */
static gssize
find_row (Context *self, const HecTable *table)
{
  HecPlace place;

  for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
    if (hec_table_get_place (table, row, &place) && hec_place_same_thing (&place, &self->place))
      return (gssize) row;
  return HEC_NONE;
}

/* Adds the known cells of the selected thing's row, but for the columns whose keys are in @said. */
static gssize
add_row (Context *self, HecTable *table, const char *const *said)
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
set_neighbours_in_table (Context *self, const HecTable *table, gssize row)
{
  if (row > 0)
    hec_table_get_place (table, row - 1, &self->out->previous);
  if (row != HEC_NONE && (gsize) row + 1 < hec_table_get_n_rows (table))
    hec_table_get_place (table, row + 1, &self->out->next);
}

/* Returns: the most telling thing to go to from @step: the pause, another's span, or the thread */
static HecPlace
find_culprit (Context *self, const HecPath *path, const HecPathStep *step)
{
  if (step->pause != HEC_NONE && self->place.kind != HEC_PLACE_PAUSE)
    return hec_pause_place (self->log, step->pause);
  if (step->span != HEC_NONE && step->thread != path->thread)
    return hec_span_place (path->spans, step->span);

  HecPlace place = step->thread != HEC_NONE ? hec_thread_place (step->thread) : self->place;
  place.range = self->range;
  return place;
}

static gboolean
add_path (Context *self, const char *title, GError **error)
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
      if (i >= MAX_LINKS || part.amount < LEAST_SHARE * (double) hec_range_length (path->range))
        continue;

      /* A span's own time would otherwise bear the name of the outermost span around it. */
      gboolean is_own = self->place.kind == HEC_PLACE_SPAN && step->thread != HEC_NONE &&
                        step->thread == path->thread;
      char *name = is_own ? hec_thread_name (self->log, (guint32) step->thread)
                          : hec_path_name_step (path, step);
      HecPlaceLink *link =
          add_link (list, name, g_str_equal (name, part.name) ? NULL : g_strdup (part.name),
                    find_culprit (self, path, step));
      link->amount = hec_format_duration (share->time);
      link->color = part.key;
      link->is_dead_end = hec_place_same_thing (&link->place, &self->place);
    }
  return TRUE;
}

static gint
compare_longest_first (gconstpointer a, gconstpointer b, gpointer spans)
{
  HecTime one = hec_range_length (hec_spans_get (spans, *(const guint *) a).range);
  HecTime other = hec_range_length (hec_spans_get (spans, *(const guint *) b).range);

  return (one < other) - (one > other);
}

/* Sorts the guint @indices. */
static HecPlaceLinks *
add_longest_spans (Context *self, const char *title, const HecSpans *spans, GArray *indices)
{
  HecPlaceLinks *list = hec_inspection_add_list (self->out, title);

  g_array_sort_with_data (indices, compare_longest_first, (gpointer) spans);
  for (guint i = 0; i < MIN (indices->len, MAX_LINKS); i++)
    add_span_link (list, spans, g_array_index (indices, guint, i), NULL);
  note_more (list, indices->len);
  return list;
}

/* A request that arrives during a pause gets its span only once the program runs again. */
static void
add_latecomers (Context *self, const HecSpans *spans)
{
  gsize first = hec_spans_count_before (spans, self->range.to);
  gsize end = hec_spans_count_before (
      spans, self->range.to + (HecTime) (LATE_SHARE * (double) hec_range_length (self->range)));

  if (first == end)
    return;

  HecPlaceLinks *list = hec_inspection_add_list (self->out, _ ("Spans that began just after"));
  for (gsize i = first; i < MIN (end, first + MAX_LINKS / 2); i++)
    add_span_link (list, spans, i, NULL);
  list->note = g_strdup (_ ("They may have been waiting: a span shows no time before its START."));
}

static gboolean
add_victims (Context *self, GError **error)
{
  HecSpans *spans = hec_answers_get (self->answers, &hec_spans_answer, self->monitor, error);

  if (spans == NULL || hec_spans_get_count (spans) == 0)
    return spans != NULL;

  g_autoptr (GArray) victims = hec_spans_find_overlapping (spans, self->range);
  HecPlaceLinks *list = add_longest_spans (self, _ ("Spans that it held up"), spans, victims);

  if (victims->len == 0)
    list->note = g_strdup (_ ("None was under way."));
  add_latecomers (self, spans);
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
add_trigger (Context *self, const HecCollection *collection)
{
  g_autoptr (HecTriggers) triggers = hec_triggers_new (self->log);
  const char *trigger = hec_trigger_describe (hec_triggers_get (triggers, collection, NULL));
  g_autofree char *when = g_steal_pointer (&self->out->when);

  /* Translators: a range of time, and a cause such as "idle timer". */
  self->out->when = trigger != NULL ? g_strdup_printf (_ ("%s\nSet off by: %s"), when, trigger)
                                    : g_steal_pointer (&when);
}

static gboolean
inspect_pause (Context *self, GError **error)
{
  gsize index = self->place.index;
  const HecCollection *collection = hec_log_collection (self->log, index);
  g_autoptr (HecTable) table =
      hec_pauses_table_new (self->log, (HecRange){ collection->request, collection->request + 1 });

  self->range = hec_collection_pause (collection);
  self->out->kind = _ ("GC pause");
  self->out->name = name_pause (collection);
  set_time (self, self->range);
  add_row (self, table,
           (const char *[]){ "start_ns", "pause_ns", "generation", "trigger_title",
                             "last_to_stop.thread", "last_to_stop.label", NULL });
  add_trigger (self, collection);
  if (index > 0)
    self->out->previous = hec_pause_place (self->log, index - 1);
  if (index + 1 < self->log->collections->len)
    self->out->next = hec_pause_place (self->log, index + 1);

  return !self->may_replay ||
         (add_path (self, _ ("The program waited for"), error) && add_victims (self, error));
}

/* Returns: the nearest span in @direction that has the label of span @index, if there is one */
static HecPlace
find_namesake (const HecSpans *spans, gsize index, int direction)
{
  guint label = hec_spans_get (spans, index).label_number;

  for (gssize i = (gssize) index + direction; i >= 0 && (gsize) i < hec_spans_get_count (spans);
       i += direction)
    if (hec_spans_get (spans, i).label_number == label)
      return hec_span_place (spans, i);
  return hec_range_place ((HecRange){ 0 });
}

static void
add_relatives (Context *self, const HecSpans *spans, const HecSpan *span)
{
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (guint));
  gsize end = hec_spans_count_before (spans, span->range.to);

  if (span->parent != HEC_NONE)
    add_span_link (hec_inspection_add_list (self->out, _ ("It is part of")), spans, span->parent,
                   NULL);

  for (guint i = (guint) self->place.index + 1; i < end; i++)
    if (hec_spans_get (spans, i).parent == self->place.index)
      g_array_append_val (children, i);
  if (children->len > 0)
    add_longest_spans (self, _ ("Spans within it"), spans, children);
}

/* Takes @notes. A note is named by its time, and a tag by its key. */
static void
add_span_notes (Context *self, GArray *notes, const HecSpan *timed_from)
{
  for (guint i = 0; i < MIN (notes->len, MAX_NOTES); i++)
    {
      const HecSpanNote *note = &g_array_index (notes, HecSpanNote, i);
      g_autofree char *key = hec_printable_brief (note->key);
      g_autofree char *value = hec_printable_brief (note->value);
      HecFact fact = { 0 };

      if (timed_from == NULL)
        fact = (HecFact){ NULL, g_steal_pointer (&key), g_steal_pointer (&value) };
      else
        {
          HecText after = hec_format_duration (MAX (note->time - timed_from->range.from, 0));

          fact.name = g_strdup_printf (_ ("After %s"), after.text);
          fact.value = g_strdup_printf ("%s: %s", key, value);
        }
      g_array_append_val (self->out->facts, fact);
    }
  g_array_unref (notes);
}

static gboolean inspect_range (Context *self, GError **error);

static gboolean
inspect_span (Context *self, GError **error)
{
  HecSpans *spans = hec_answers_get (self->answers, &hec_spans_answer, self->monitor, error);

  if (spans == NULL)
    return FALSE;
  if ((self->place.index = hec_place_find_span (&self->place, spans)) == HEC_NONE)
    return inspect_range (self, error);

  HecSpan span = hec_spans_get (spans, self->place.index);
  g_autoptr (HecTable) table =
      hec_spans_table_new (spans, (HecRange){ span.range.from, span.range.from + 1 });

  self->range = span.range;
  self->out->kind = span.finished ? _ ("Span") : _ ("Unfinished span");
  self->out->name = hec_span_name (&span);
  self->out->previous = find_namesake (spans, self->place.index, -1);
  self->out->next = find_namesake (spans, self->place.index, 1);
  set_time (self, span.range);
  add_row (
      self, table,
      (const char *[]){ "label", "id", "start_ns", "duration_ns", "parent", "tags_text", NULL });
  add_span_notes (self, hec_spans_list_tags (spans, self->place.index), NULL);
  add_span_notes (self, hec_spans_list_notes (spans, self->place.index), &span);
  if (self->may_replay && !add_path (self, _ ("Its time went to"), error))
    return FALSE;
  add_relatives (self, spans, &span);
  return TRUE;
}

static gboolean
inspect_thread (Context *self, GError **error)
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
  gssize row = add_row (self, table, (const char *[]){ "label", NULL });

  set_neighbours_in_table (self, table, row);
  if (row != HEC_NONE)
    return add_path (self, _ ("Its time went to"), error);
  self->out->message = g_strdup (_ ("It is not alive in this range."));
  return TRUE;
}

static gboolean
inspect_band (Context *self, GError **error)
{
  HecHeapProfile *profile =
      hec_answers_get (self->answers, &hec_heap_profile_answer, self->monitor, error);

  if (profile == NULL)
    return FALSE;
  if (self->place.index >= profile->bands->len)
    return inspect_range (self, error);

  g_autoptr (HecTable) bands = hec_heap_bands_table_new (profile, self->range);
  g_autoptr (HecTable) table = hec_table_sort_worst_first (bands, NULL);

  self->out->kind = _ ("Band of the heap");
  self->out->name =
      hec_printable_brief (hec_heap_profile_band (profile, (guint) self->place.index)->label);
  self->out->when = hec_range_describe (self->range);
  set_neighbours_in_table (self, table, add_row (self, table, (const char *[]){ "label", NULL }));
  if (self->out->facts->len == 0)
    self->out->message = g_strdup (_ ("No census in this range lists it."));
  return TRUE;
}

static gboolean
add_losses (Context *self, GError **error)
{
  HecAccounts *accounts =
      hec_answers_get (self->answers, &hec_accounts_answer, self->monitor, error);
  HecLosses losses;

  if (accounts == NULL ||
      !hec_accounts_measure (accounts, self->range, &losses, self->monitor, error))
    return FALSE;

  self->out->parts_need_key = TRUE;
  for (HecLoss loss = 0; loss < HEC_N_LOSSES; loss++)
    if (losses.time[loss] > 0)
      g_array_append_vals (
          self->out->parts,
          &(HecBarPart){ hec_loss_name (loss), hec_loss_title (loss), (double) losses.time[loss] },
          1);
  return TRUE;
}

static gboolean
add_extremes (Context *self, GError **error)
{
  const HecCollection *pause = hec_pauses_find_longest (self->log, self->range, 1);
  g_autoptr (HecTable) labels = NULL;
  HecSpans *spans = NULL;

  if (self->may_replay && hec_log_may_have_spans (self->log))
    {
      if ((spans = hec_answers_get (self->answers, &hec_spans_answer, self->monitor, error)) ==
          NULL)
        return FALSE;

      g_autoptr (HecTable) unsorted = hec_spans_by_label_table_new (spans, self->range);
      labels = hec_table_sort_worst_first (unsorted, NULL);
    }

  gsize n_labels = labels != NULL ? MIN (hec_table_get_n_rows (labels), MAX_LINKS / 2) : 0;
  if (pause == NULL && n_labels == 0)
    return TRUE;

  HecPlaceLinks *list = hec_inspection_add_list (self->out, _ ("The longest of each kind"));
  HecPlace place;

  for (gsize row = 0; row < n_labels; row++)
    if (hec_table_get_place (labels, row, &place) && place.kind == HEC_PLACE_SPAN)
      add_span_link (list, spans, place.index, NULL);
  if (pause != NULL)
    add_link (list, g_strdup (_ ("GC pause")), NULL,
              hec_pause_place (self->log, pause - hec_log_collection (self->log, 0)));
  return TRUE;
}

static gboolean
add_largest_bands (Context *self, GError **error)
{
  if (!self->may_replay || !hec_log_records (self->log, HEC_CLASS_HEAP_PROFILE))
    return TRUE;

  HecHeapProfile *profile =
      hec_answers_get (self->answers, &hec_heap_profile_answer, self->monitor, error);
  if (profile == NULL)
    return FALSE;

  g_autoptr (HecTable) bands = hec_heap_bands_table_new (profile, self->range);
  g_autoptr (HecTable) largest = hec_table_worst (bands, MAX_LINKS / 2, NULL);
  HecPlaceLinks *list = NULL;
  HecPlace place;

  for (gsize row = 0;
       row < hec_table_get_n_rows (largest) && hec_table_get_place (largest, row, &place); row++)
    {
      HecCell label = hec_table_get_cell (largest, row, hec_table_find_column (largest, "label"));
      HecCell peak =
          hec_table_get_cell (largest, row, hec_table_find_column (largest, "peak_bytes"));

      if (list == NULL)
        list = hec_inspection_add_list (self->out, _ ("The largest bands of the heap"));
      add_link (list, hec_printable_brief (label.text), NULL, place)->amount =
          hec_format_bytes (peak.number);
    }
  return TRUE;
}

static void
add_phases (Context *self)
{
  gsize first = hec_log_count_markers_before (self->log, self->range.from);
  gsize end = hec_log_count_markers_before (self->log, self->range.to);

  /* The compiler's markers begin and end its spans, which say more. */
  if (first >= end || (self->log->dialects & HEC_DIALECT_GHC_PHASES))
    return;

  HecPlaceLinks *list = hec_inspection_add_list (self->out, _ ("Phases"));
  for (gsize i = first; i < MIN (end, first + 2 * (gsize) MAX_LINKS); i++)
    add_link (list, hec_printable_brief (g_array_index (self->log->markers, HecMarker, i).label),
              NULL, hec_phase_place (self->log, i));
  note_more (list, end - first);
}

static gboolean
inspect_range (Context *self, GError **error)
{
  gboolean is_selected = hec_range_length (self->place.range) > 0;

  set_time (self, self->range);
  if (is_selected)
    {
      self->out->kind = _ ("Range");
      self->out->name = g_steal_pointer (&self->out->when);
    }
  else
    {
      g_clear_pointer (&self->out->when, g_free);
      self->out->kind = _ ("Nothing is selected");
      self->out->name = g_strdup (_ ("The whole run"));
      self->out->message = g_strdup (
          _ ("Click anything on the timeline to have it explained here, or drag across a range."));
    }

  if ((is_selected && self->may_replay && !add_losses (self, error)) ||
      !add_extremes (self, error) || !add_largest_bands (self, error))
    return FALSE;
  add_phases (self);
  return TRUE;
}

static gboolean
inspect_phase (Context *self, GError **error)
{
  gsize index = self->place.index;

  self->out->kind = _ ("Phase");
  self->out->name = hec_place_name_time (self->answers, &self->place);
  self->range = self->place.range;
  set_time (self, self->range);
  if (index > 0)
    self->out->previous = hec_phase_place (self->log, index - 1);
  if (index + 1 < self->log->markers->len)
    self->out->next = hec_phase_place (self->log, index + 1);
  return (!self->may_replay || add_losses (self, error)) && add_extremes (self, error);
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
  static gboolean (*const inspect[]) (Context *, GError **) = {
    [HEC_PLACE_RANGE] = inspect_range, [HEC_PLACE_PAUSE] = inspect_pause,
    [HEC_PLACE_SPAN] = inspect_span,   [HEC_PLACE_THREAD] = inspect_thread,
    [HEC_PLACE_PHASE] = inspect_phase, [HEC_PLACE_BAND] = inspect_band,
  };
  const HecReportValue *values = request->values;
  Context self = {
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
