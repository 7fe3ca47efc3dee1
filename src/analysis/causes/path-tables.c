#include "config.h"

#include "analysis/causes/path.h"

#include <glib/gi18n-lib.h>

/* Both tables have these columns, to say who is to blame. */
enum
{
  THREAD,
  LABEL,
  SPAN,
  STATE,
  STATE_TITLE,
  N_BLAME_COLUMNS
};

// clang-format off
#define BLAME_COLUMNS                                                                              \
  { "thread", N_ ("Thread"), HEC_COLUMN_ID },                                                      \
  { "label", N_ ("Label"), HEC_COLUMN_TEXT },                                                      \
  { "span", N_ ("Span"), HEC_COLUMN_TEXT },                                                        \
  { "state", NULL, HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },                                        \
  { "state_title", N_ ("State"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY }
// clang-format on

static HecCell
get_blame_cell (const HecPath *self, const HecPathStep *step, guint column)
{
  const HecLog *log = hec_threads_get_log (self->threads);

  switch (column)
    {
    case THREAD:
      return hec_cell_number (step->thread);
    case LABEL:
      return hec_cell_text (
          step->thread != HEC_NONE ? hec_log_thread_label (log, (guint32) step->thread) : NULL);
    case SPAN:
      return hec_cell_text (step->span != HEC_NONE ? hec_spans_get (self->spans, step->span).label
                                                   : NULL);
    case STATE:
      return hec_cell_text (hec_path_state_name (step->state));
    default:
      return hec_cell_text (hec_path_state_title (step->state));
    }
}

static gboolean
set_place (const HecPathStep *step, HecPlace *place)
{
  place->range = step->range;
  place->thread = step->thread;
  return TRUE;
}

static HecCell
get_step_cell (gconstpointer data, gsize item, guint column)
{
  const HecPath *self = data;
  const HecPathStep *step = &g_array_index (self->steps, HecPathStep, item);

  if (column < 2)
    return hec_cell_number (column == 0 ? step->range.from : step->range.to);
  return get_blame_cell (self, step, column - 2);
}

static gboolean
get_step_place (gconstpointer data, gsize item, HecPlace *place)
{
  return set_place (&g_array_index (((const HecPath *) data)->steps, HecPathStep, item), place);
}

HecTable *
hec_path_steps_table_new (HecPath *self)
{
  static const HecColumn columns[] = {
    { "from_ns", N_ ("From"), HEC_COLUMN_TIME },
    { "to_ns", N_ ("To"), HEC_COLUMN_TIME },
    BLAME_COLUMNS,
  };
  static const HecTableSource source = {
    columns,        G_N_ELEMENTS (columns),          get_step_cell,
    get_step_place, (GDestroyNotify) hec_path_unref, HEC_NONE
  };

  return hec_table_new (&source, hec_path_ref (self), self->steps->len);
}

static HecCell
get_share_cell (gconstpointer data, gsize item, guint column)
{
  const HecPath *self = data;
  const HecPathShare *share = &g_array_index (self->shares, HecPathShare, item);

  if (column < N_BLAME_COLUMNS)
    return get_blame_cell (self, &share->longest, column);
  if (column == N_BLAME_COLUMNS)
    return hec_cell_number (share->time);
  return hec_cell_percent (100 * (double) share->time / (double) hec_range_length (self->range));
}

static gboolean
get_share_place (gconstpointer data, gsize item, HecPlace *place)
{
  return set_place (&g_array_index (((const HecPath *) data)->shares, HecPathShare, item).longest,
                    place);
}

HecTable *
hec_path_shares_table_new (HecPath *self)
{
  static const HecColumn columns[] = {
    BLAME_COLUMNS,
    { "time_ns", N_ ("Time"), HEC_COLUMN_DURATION },
    { "percent", N_ ("Share"), HEC_COLUMN_PERCENT },
  };
  static const HecTableSource source = {
    columns,         G_N_ELEMENTS (columns),          get_share_cell,
    get_share_place, (GDestroyNotify) hec_path_unref, HEC_NONE
  };

  return hec_table_new (&source, hec_path_ref (self), self->shares->len);
}
