#include "config.h"

#include "analysis/causes/choose-span.h"
#include "analysis/gc/pauses.h"
#include "bookmarks/bookmarks.h"
#include "cli/picture-options.h"
#include "cli/progress.h"
#include "render/export/callouts.h"
#include "render/lanes/lane-list.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define NOT_GIVEN G_MININT

typedef struct
{
  HecPictureOptions picture;
  int height;
  HecTime duration;

  char *lanes; /* nullable, as are all the texts */
  gboolean spans;
  GStrv threads;
  HecThreadRows rows;
  char *highlight;

  int pause;
  char *span;
  gint64 id;
  HecRange selection;
  gboolean no_callout;
  gboolean findings;
} Options;

static void
options_clear (Options *self)
{
  hec_picture_options_clear (&self->picture);
  g_free (self->lanes);
  g_strfreev (self->threads);
  g_free (self->highlight);
  g_free (self->span);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
parse_selection (const char *text, HecRange *range, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text, "..", 2);

  if (g_strv_length (ends) == 2 &&
      (!hec_cli_parse_time ("--select", ends[0], &range->from, error) ||
       !hec_cli_parse_time ("--select", ends[1], &range->to, error)))
    return FALSE;
  return range->from < range->to ||
         hec_cli_usage_error (error, _ ("--select takes two times in order, such as 1s..1.5s"));
}

static gboolean
check_highlight (const char *part, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (HecLoss loss = 0; loss < HEC_N_LOSSES; loss++)
    {
      if (g_str_equal (part, hec_loss_name (loss)))
        return TRUE;
      g_string_append_printf (names, "%s%s", loss > 0 ? ", " : "", hec_loss_name (loss));
    }
  return hec_cli_usage_error (error, _ ("--highlight takes one of %s"), names->str);
}

static gboolean
check_options (const Options *self, GError **error)
{
  gboolean has_pause = self->pause != NOT_GIVEN;

  if (self->picture.output == NULL)
    return hec_cli_usage_error (error, _ ("Name the picture with -o FILE"));
  if (has_pause && self->pause < 1)
    return hec_cli_usage_error (error, _ ("--pause counts from 1, the longest"));
  if (has_pause + (self->span != NULL) + (self->selection.to > 0) > 1)
    return hec_cli_usage_error (error, _ ("Choose only one of --pause, --span and --select"));
  if (self->id != HEC_NONE && self->span == NULL)
    return hec_cli_usage_error (error, _ ("--id needs --span"));
  if (self->height < 0 || self->height > HEC_EXPORT_MAX_SIDE)
    return hec_cli_usage_error (error, _ ("--height takes a number up to %d"), HEC_EXPORT_MAX_SIDE);
  return self->highlight == NULL || check_highlight (self->highlight, error);
}

static gboolean
parse_options (HecCli *cli, Options *self, GError **error)
{
  g_autofree char *duration = NULL;
  g_autofree char *rows = NULL;
  g_autofree char *selection = NULL;
  const GOptionEntry entries[] = {
    { "height", 0, 0, G_OPTION_ARG_INT, &self->height, N_ ("Make the picture PX pixels high"),
      N_ ("PX") },
    { "time-span", 0, 0, G_OPTION_ARG_FILENAME, &duration,
      N_ ("Make the axis this long, so that pictures share a scale"), N_ ("TIME") },
    { "lanes", 0, 0, G_OPTION_ARG_FILENAME, &self->lanes,
      N_ ("Draw only these kinds of lane, such as pauses,heap"), N_ ("LIST") },
    { "spans", 0, 0, G_OPTION_ARG_NONE, &self->spans, N_ ("Add lanes for spans") },
    { "thread", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->threads,
      N_ ("Add a lane for thread ID; may be repeated"), N_ ("ID") },
    { "rows", 0, 0, G_OPTION_ARG_FILENAME, &rows, N_ ("Add a row for each thread, or each label"),
      "threads|labels" },
    { "highlight", 0, 0, G_OPTION_ARG_FILENAME, &self->highlight,
      N_ ("Make one part of the losses stand out, such as gc"), N_ ("PART") },
    { "pause", 0, 0, G_OPTION_ARG_INT, &self->pause, N_ ("Frame the Nth longest pause"), "N" },
    { "span", 0, 0, G_OPTION_ARG_FILENAME, &self->span,
      N_ ("Frame the slowest span with this label, with its critical path"), N_ ("LABEL") },
    { "id", 0, 0, G_OPTION_ARG_INT64, &self->id, N_ ("With --span, choose the one numbered N"),
      "N" },
    { "select", 0, 0, G_OPTION_ARG_FILENAME, &selection, N_ ("Mark a stretch of time"),
      N_ ("TIME..TIME") },
    { "no-callout", 0, 0, G_OPTION_ARG_NONE, &self->no_callout,
      N_ ("Do not mark and explain the pause or span") },
    { "findings", 0, 0, G_OPTION_ARG_NONE, &self->findings, N_ ("Add the findings as callouts") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_picture_options_parse (&self->picture, cli, entries, error) ||
      !hec_cli_parse_time ("--time-span", duration, &self->duration, error) ||
      (selection != NULL && !parse_selection (selection, &self->selection, error)))
    return FALSE;
  if (duration != NULL && self->duration < HEC_VIEWPORT_MIN_SPAN)
    return hec_cli_usage_error (error, _ ("--time-span must be at least %s"),
                                hec_format_duration (HEC_VIEWPORT_MIN_SPAN).text);
  if (rows != NULL && !hec_thread_rows_parse (rows, &self->rows))
    return hec_cli_usage_error (error, _ ("--rows takes threads or labels"));
  return check_options (self, error);
}

/* Finds the @rank-th longest pause in @range. */
static gboolean
find_pause (const HecLog *log, int rank, HecRange range, HecPlace *place, GError **error)
{
  const HecCollection *collection = hec_pauses_find_longest (log, range, rank);

  if (!hec_log_records (log, HEC_CLASS_GC))
    {
      g_autofree char *message = hec_not_recorded_message (log, HEC_CLASS_GC);

      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED, "%s: %s", log->name, message);
      return FALSE;
    }
  if (collection == NULL)
    {
      HecRange counting = hec_log_counting_range (log, range);
      gsize n = hec_log_count_collections_before (log, counting.to) -
                hec_log_count_collections_before (log, counting.from);

      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                   g_dngettext (GETTEXT_PACKAGE, "%s: there is no pause %d; the range has %s pause",
                                "%s: there is no pause %d; the range has %s pauses", n),
                   log->name, rank, hec_format_count ((gint64) n).text);
      return FALSE;
    }

  *place = (HecPlace){ hec_collection_pause (collection), HEC_NONE, HEC_NONE, HEC_PLACE_PAUSE,
                       collection - hec_log_collection (log, 0) };
  return TRUE;
}

static gboolean
find_selected (
    HecAnswers *answers, const Options *options, HecRange range, HecPlace *place, GError **error)
{
  const HecLog *log = hec_answers_get_log (answers);

  *place = (HecPlace){ { 0 }, HEC_NONE, HEC_NONE };
  if (options->pause != NOT_GIVEN)
    return find_pause (log, options->pause, range, place, error);
  if (options->span != NULL)
    {
      const HecSpans *spans = hec_answers_get (answers, &hec_spans_answer, NULL, error);

      return spans != NULL &&
             hec_choose_span (spans, options->span, options->id, range, place, error);
    }
  if (options->selection.to > 0)
    {
      place->range = hec_log_clip (log, options->selection);
      if (hec_range_overlap (place->range, range) <= 0)
        return hec_cli_usage_error (error, _ ("--select is outside the time that is drawn"));
    }
  return TRUE;
}

/* Returns: the time to draw: @range, or in that the pause or span with a little room around it */
static HecRange
choose_view (const HecLog *log, const Options *options, HecRange range, const HecPlace *selected)
{
  HecViewport view;

  if (selected->kind != HEC_PLACE_RANGE)
    {
      hec_viewport_init (&view, log->range, HEC_EXPORT_DEFAULT_WIDTH);
      hec_viewport_frame (&view, selected->range);
      range = hec_viewport_range (&view);
    }
  if (options->duration > 0)
    range.to = range.from + MIN (options->duration, HEC_TIME_MAX - range.from);
  return range;
}

/* Returns: (transfer full) (nullable): the log's bookmarks */
static GArray *
load_bookmarks (const HecLog *log)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *file = hec_bookmarks_locate (log, &error);
  GArray *bookmarks = file != NULL ? hec_bookmarks_load (file, &error) : NULL;

  if (bookmarks == NULL)
    hec_cli_warn ("%s", error->message);
  return bookmarks;
}

static gboolean
find_threads (HecAnswers *answers, GStrv texts, GArray *ids, GError **error)
{
  HecThreads *threads = hec_answers_get (answers, &hec_threads_answer, NULL, error);

  for (guint64 id; threads != NULL && *texts != NULL; texts++)
    {
      if (!g_ascii_string_to_unsigned (*texts, 10, 0, G_MAXUINT32, &id, NULL))
        return hec_cli_usage_error (error,
                                    _ ("--thread takes an id, as the threads command lists them"));
      if (hec_threads_find (threads, id) == HEC_NONE)
        {
          g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED, _ ("%s: there is no thread %s"),
                       hec_answers_get_log (answers)->name, *texts);
          return FALSE;
        }
      g_array_append_vals (ids, &(guint32){ id }, 1);
    }
  return threads != NULL;
}

/* Returns: (transfer container): the ids of the kinds of lane that it has, ending in %NULL */
static GPtrArray *
list_kinds (HecTimeline *timeline)
{
  g_autoptr (GArray) kinds = hec_timeline_list_kinds (timeline);
  GPtrArray *known = g_ptr_array_new_null_terminated (kinds->len + 1, NULL, TRUE);

  for (guint i = 0; i < kinds->len; i++)
    g_ptr_array_add (known, (gpointer) g_array_index (kinds, HecLaneKind, i).id);
  return known;
}

static guint
count_missing_kinds (HecTimeline *timeline, char **ids)
{
  g_autoptr (GPtrArray) known = list_kinds (timeline);
  guint count = 0;

  for (char **id = ids; *id != NULL; id++)
    count += !g_strv_contains ((const char **) known->pdata, *id);
  return count;
}

/* A kind that this log lacks is only warned of, so that one list serves for many logs. */
static gboolean
choose_lanes (HecTimeline *timeline, char **ids, GError **error)
{
  g_autoptr (GPtrArray) known = list_kinds (timeline);
  g_autofree char *names = g_strjoinv (", ", (GStrv) known->pdata);

  if (count_missing_kinds (timeline, ids) == g_strv_length (ids))
    return hec_cli_usage_error (error, _ ("--lanes names none of this log’s lanes, which are: %s"),
                                names);
  for (char **id = ids; *id != NULL; id++)
    if (!g_strv_contains ((const char **) known->pdata, *id))
      hec_cli_warn (_ ("This log has no lane “%s”. It has: %s"), *id, names);
  hec_timeline_show_only (timeline, (const char *const *) ids);
  return TRUE;
}

static gboolean
add_lanes (HecTimeline *timeline,
           HecAnswers *answers,
           const Options *options,
           HecLaneWishes wishes,
           GError **error)
{
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) bookmarks = load_bookmarks (hec_timeline_get_log (timeline));
  g_auto (GStrv) kinds = options->lanes != NULL ? g_strsplit (options->lanes, ",", -1) : NULL;

  for (char **id = kinds; id != NULL && *id != NULL; id++)
    g_strstrip (*id);
  wishes.kinds = (const char *const *) kinds;
  wishes.threads = options->threads != NULL ? threads : NULL;
  wishes.bookmarks = bookmarks;
  if (options->threads != NULL && !find_threads (answers, options->threads, threads, error))
    return FALSE;

  HecProgress *progress = hec_progress_start (_ ("Drawing"));
  gboolean ok = hec_timeline_add_all_lanes (timeline, answers, &wishes,
                                            hec_progress_get_monitor (progress), error);

  /* The message about a missing kind lists all that the log has. */
  wishes.kinds = NULL;
  if (ok && kinds != NULL && count_missing_kinds (timeline, kinds) > 0)
    ok = hec_timeline_add_all_lanes (timeline, answers, &wishes,
                                     hec_progress_get_monitor (progress), error);
  hec_progress_stop (progress);

  HecSpans *spans =
      ok && options->spans ? hec_answers_get (answers, &hec_spans_answer, NULL, NULL) : NULL;
  if (spans != NULL && hec_spans_get_count (spans) == 0)
    hec_cli_warn ("%s", hec_spans_explain_none (spans));
  return ok && (kinds == NULL || choose_lanes (timeline, kinds, error));
}

static gboolean
draw (HecLog *log, const Options *options, HecRange range, GError **error)
{
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  g_autoptr (HecTimeline) timeline = hec_timeline_new (log, &options->picture.theme);
  HecLaneWishes wishes = { .thread_rows = options->rows, .highlighted_part = options->highlight };

  if (!find_selected (answers, options, range, &wishes.selected, error))
    return FALSE;

  HecRange view = choose_view (log, options, range, &wishes.selected);

  if (hec_range_overlap (view, log->range) < hec_range_length (log->range))
    wishes.detail = view;
  if (!add_lanes (timeline, answers, options, wishes, error))
    return FALSE;

  g_autoptr (GArray) callouts =
      hec_callouts_new (answers, options->no_callout ? &(HecPlace){ 0 } : &wishes.selected,
                        options->findings ? range : (HecRange){ 0 }, NULL, error);
  HecExportOptions export = {
    .width = options->picture.width,
    .height = options->height,
    .scale = options->picture.scale,
    .range = view,
    .duration = options->duration,
    .title = options->picture.title,
    .callouts = callouts,
  };

  return callouts != NULL &&
         hec_export_timeline (timeline, options->picture.output, &export, error);
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_auto (Options) options = { .pause = NOT_GIVEN, .id = HEC_NONE };

  if (!parse_options (cli, &options, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  if (!hec_log_has_time_axis (log))
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                   _ ("%s has no timeline. “costs -o FILE” draws its flame graph."), log->name);
      return FALSE;
    }

  HecRange range = hec_log_clip (log, cli->range);

  /* An empty range would stand for the whole run. */
  if (cli->has_range)
    range.to = MAX (range.to, range.from + 1);
  return draw (log, &options, range, error);
}

const HecCommand hec_command_export = {
  .name = "export",
  .operands = "LOG",
  .summary = N_ ("Draw the timeline as PNG, SVG or PDF"),
  .example = "--pause 1 -o longest-pause.png program.eventlog",
  .options = HEC_OPTION_RANGE,
  .run = run,
};
