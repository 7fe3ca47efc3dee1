#include "config.h"

#include "analysis/gc/pauses.h"
#include "bookmarks/bookmarks.h"
#include "cli/picture-options.h"
#include "cli/progress.h"
#include "render/lanes/lane-list.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

#define NOT_GIVEN G_MININT

typedef struct
{
  HecPictureOptions picture;
  int pause;
  gboolean spans;
  GStrv threads;
} Options;

static void
options_clear (Options *self)
{
  hec_picture_options_clear (&self->picture);
  g_strfreev (self->threads);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static gboolean
parse_options (HecCli *cli, Options *self, GError **error)
{
  const GOptionEntry entries[] = {
    { "pause", 0, 0, G_OPTION_ARG_INT, &self->pause, N_ ("Frame the Nth longest pause"), "N" },
    { "spans", 0, 0, G_OPTION_ARG_NONE, &self->spans, N_ ("Add lanes for spans") },
    { "thread", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->threads,
      N_ ("Add a lane for thread ID; may be repeated"), N_ ("ID") },
    G_OPTION_ENTRY_NULL,
  };

  if (!hec_picture_options_parse (&self->picture, cli, entries, error))
    return FALSE;
  if (self->picture.output == NULL)
    return hec_cli_usage_error (error, _ ("Name the picture with -o FILE"));
  if (self->pause != NOT_GIVEN && self->pause < 1)
    return hec_cli_usage_error (error, _ ("--pause counts from 1, the longest"));
  return TRUE;
}

/* Narrows @range to the @rank-th longest pause in it. */
static gboolean
frame_pause (const HecLog *log, int rank, HecRange *range, GError **error)
{
  const HecCollection *collection = hec_pauses_find_longest (log, *range, rank);
  HecViewport view;

  if (!hec_log_records (log, HEC_CLASS_GC))
    {
      g_autofree char *message = hec_not_recorded_message (log, HEC_CLASS_GC);

      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED, "%s: %s", log->name, message);
      return FALSE;
    }
  if (collection == NULL)
    {
      HecRange counting = hec_log_counting_range (log, *range);
      gsize n = hec_log_count_collections_before (log, counting.to) -
                hec_log_count_collections_before (log, counting.from);

      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                   g_dngettext (GETTEXT_PACKAGE, "%s: there is no pause %d; the range has %s pause",
                                "%s: there is no pause %d; the range has %s pauses", n),
                   log->name, rank, hec_format_count ((gint64) n).text);
      return FALSE;
    }

  hec_viewport_init (&view, log->range, HEC_EXPORT_DEFAULT_WIDTH);
  hec_viewport_frame (&view, hec_collection_pause (collection));
  *range = hec_viewport_range (&view);
  return TRUE;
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

static gboolean
add_lanes (HecTimeline *timeline, const Options *options, HecRange range, GError **error)
{
  HecLog *log = hec_timeline_get_log (timeline);
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  g_autoptr (GArray) threads = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) bookmarks = load_bookmarks (log);
  HecLaneWishes wishes = { .threads = options->threads != NULL ? threads : NULL, .bookmarks = bookmarks };

  if (hec_range_length (range) < hec_range_length (log->range))
    wishes.detail = range;
  if (options->threads != NULL && !find_threads (answers, options->threads, threads, error))
    return FALSE;

  HecProgress *progress = hec_progress_start (_ ("Drawing"));
  gboolean ok = hec_timeline_add_all_lanes (timeline, answers, &wishes, hec_progress_get_monitor (progress), error);

  hec_progress_stop (progress);

  HecSpans *spans = ok && options->spans ? hec_answers_get (answers, &hec_spans_answer, NULL, NULL) : NULL;
  if (spans != NULL && hec_spans_get_count (spans) == 0)
    hec_cli_warn ("%s", hec_spans_explain_none (spans));
  return ok;
}

static gboolean
run (HecCli *cli, GError **error)
{
  g_auto (Options) options = { .pause = NOT_GIVEN };

  if (!parse_options (cli, &options, error))
    return FALSE;

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  HecRange range = hec_log_clip (log, cli->range);
  if (options.pause != NOT_GIVEN && !frame_pause (log, options.pause, &range, error))
    return FALSE;

  /* An empty range would stand for the whole run. */
  if (cli->has_range)
    range.to = MAX (range.to, range.from + 1);

  g_autoptr (HecTimeline) timeline = hec_timeline_new (log, &options.picture.theme);
  if (!add_lanes (timeline, &options, range, error))
    return FALSE;

  HecExportOptions export = { .width = options.picture.width,
                              .scale = options.picture.scale,
                              .range = range,
                              .title = options.picture.title };
  return hec_export_timeline (timeline, options.picture.output, &export, error);
}

const HecCommand hec_command_export = {
  .name = "export",
  .operands = "LOG",
  .summary = N_ ("Draw the timeline as PNG, SVG or PDF"),
  .example = "--pause 1 -o longest-pause.png program.eventlog",
  .options = HEC_OPTION_RANGE,
  .run = run,
};
