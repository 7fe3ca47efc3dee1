#include "config.h"

#include "record/tune.h"

#include "compare/statistics.h"
#include "table/rows.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const struct
{
  const char *name;
  const char *title;
} goals[HEC_N_GOALS] = {
  { "time", N_ ("Time") },
  { "pause", N_ ("Longest pause") },
  { "memory", N_ ("Memory") },
};

const char *
hec_goal_name (HecGoal goal)
{
  return goals[goal].name;
}

static char *
describe_verdict (const HecTrial *trial)
{
  if (trial->failure != NULL)
    return g_strdup_printf (_ ("lost: %s"), trial->failure);

  /* Translators: flags that fell behind in the search, and so were not tested to the end. */
  return g_strdup (trial->is_finalist ? hec_change_verdict_title (trial->change.verdict)
                                      : _ ("dropped"));
}

HecTable *
hec_tuning_table_new (const HecTuning *self)
{
  gboolean is_memory = self->goal == HEC_GOAL_MEMORY;
  const HecColumn columns[] = {
    { "flags", N_ ("Flags"), HEC_COLUMN_TEXT },
    { "runs", N_ ("Runs"), HEC_COLUMN_COUNT },
    { "median", goals[self->goal].title, is_memory ? HEC_COLUMN_BYTES : HEC_COLUMN_DURATION },
    { "change", N_ ("Change"), HEC_COLUMN_TEXT, HEC_COLUMN_ALIGN_END },
    { "elapsed_ns", N_ ("Time"), HEC_COLUMN_DURATION,
      self->goal == HEC_GOAL_TIME ? HEC_COLUMN_DATA_ONLY : 0 },
    { "max_size_bytes", N_ ("Memory"), HEC_COLUMN_BYTES, is_memory ? HEC_COLUMN_DATA_ONLY : 0 },
    { "verdict", N_ ("Verdict"), HEC_COLUMN_TEXT, HEC_COLUMN_WIDE },
  };
  GStringChunk *texts = g_string_chunk_new (256);
  HecRows *rows =
      hec_rows_new (columns, G_N_ELEMENTS (columns), texts, (GDestroyNotify) g_string_chunk_free);

  for (guint i = 0; i < self->trials->len; i++)
    {
      const HecTrial *trial = self->trials->pdata[i];
      g_autofree char *flags = i > 0 ? g_strjoinv (" ", trial->flags) : g_strdup (_ ("(default)"));
      g_autofree char *verdict = describe_verdict (trial);
      const HecCell cells[] = {
        hec_cell_text (g_string_chunk_insert (texts, flags)),
        hec_cell_number (trial->values->len),
        hec_cell_number (trial->change.after),
        hec_cell_text (g_string_chunk_insert (
            texts, i > 0 ? hec_format_change (trial->change.percent).text : "")),
        hec_cell_number (hec_median (trial->elapsed)),
        hec_cell_number (trial->max_size),
        hec_cell_text (g_string_chunk_insert (texts, i > 0 ? verdict : "")),
      };

      hec_rows_add (rows, cells, (HecRange){ 0 });
    }
  return hec_rows_finish (rows, HEC_NONE);
}

static void say (GStrvBuilder *lines, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
say (GStrvBuilder *lines, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_strv_builder_add (lines, line);
}

static void
say_change (GStrvBuilder *lines, HecGoal goal, gint64 before, gint64 after)
{
  HecMetric metric = hec_goal_get_metric (goal);

  /* Translators: such as "Time: 410 ms in place of 820 ms (-50.0%)." */
  if (before > 0 && after >= 0)
    say (lines, _ ("%s: %s in place of %s (%s)."), _ (goals[goal].title),
         hec_metric_format (metric, after).text, hec_metric_format (metric, before).text,
         hec_format_change (100 * (double) (after - before) / (double) before).text);
}

static void
explain_winner (const HecTuning *self, GStrvBuilder *lines)
{
  const HecTrial *usual = self->trials->pdata[0], *winner = self->winner;
  g_autofree char *flags = g_strjoinv (" ", winner->flags);

  say (lines, _ ("Run it with: +RTS %s -RTS"), flags);
  say (lines, _ ("Or build that in, with ghc-options: \"-with-rtsopts=%s\""), flags);
  say_change (lines, self->goal, winner->change.before, winner->change.after);
  if (self->goal != HEC_GOAL_TIME)
    say_change (lines, HEC_GOAL_TIME, hec_median (usual->elapsed), hec_median (winner->elapsed));
  if (self->goal != HEC_GOAL_MEMORY)
    say_change (lines, HEC_GOAL_MEMORY, usual->max_size, winner->max_size);
  say (lines,
       _ ("That was confirmed on %u fresh runs of each. Keep any RTS flags that it has now."),
       winner->values->len);
  if (g_strv_contains ((const char *const *) winner->flags, "-I0"))
    say (lines, _ ("With -I0, an idle program runs no finalizers and detects no deadlocks."));
}

GStrv
hec_tuning_explain (const HecTuning *self)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();

  if (self->outcome == HEC_TUNING_FOUND)
    explain_winner (self, lines);
  else if (self->outcome == HEC_TUNING_OUT_OF_TIME)
    say (lines, _ ("The budget allows too few runs to tell whether any flags beat the default."));
  else if (self->outcome == HEC_TUNING_UNCONFIRMED)
    say (lines, _ ("Nothing beat the default by more than noise, so keep it. A quieter machine "
                   "could tell smaller gains."));
  else if (self->trials->len == 1)
    say (lines, _ ("Nothing beat the default, so keep it: the program’s log shows no loss that a "
                   "flag could win back."));
  else
    say (lines, _ ("Nothing beat the default by enough to matter, so keep it."));

  if (self->advised_budget != HEC_NONE)
    say (lines, _ ("For a full search, give --budget %.0fs, or a smaller input."),
         ceil ((double) self->advised_budget / HEC_SECOND));
  return g_strv_builder_end (lines);
}
