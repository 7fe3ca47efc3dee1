/* Inspects a stretch of time: a range, a phase or the whole run. */
#include "config.h"

#include "app/document/inspect-private.h"

#include "analysis/gc/pauses.h"
#include "analysis/profiles/heap-tables.h"
#include "answers/profiles.h"

#include <glib/gi18n-lib.h>

static gboolean
add_losses (HecInspecting *self, GError **error)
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
add_extremes (HecInspecting *self, GError **error)
{
  const HecCollection *pause = hec_pauses_find_longest (self->log, self->range, 1);
  g_autoptr (GArray) longest = NULL;
  HecSpans *spans = NULL;

  if (self->may_replay && hec_log_may_have_spans (self->log))
    {
      if ((spans = hec_answers_get (self->answers, &hec_spans_answer, self->monitor, error)) ==
          NULL)
        return FALSE;

      g_autoptr (HecSpanList) all = hec_span_list_new (spans, &(HecSpanQuery){ self->range });
      longest = hec_span_list_find_longest (all, HEC_MAX_LINKS / 2);
    }

  guint n_labels = longest != NULL ? longest->len : 0;
  if (pause == NULL && n_labels == 0)
    return TRUE;

  HecPlaceLinks *list = hec_inspection_add_list (self->out, _ ("The longest of each kind"));

  for (guint i = 0; i < n_labels; i++)
    hec_place_links_add_span (list, spans, g_array_index (longest, guint, i), NULL);
  if (pause != NULL)
    hec_place_links_add (list, g_strdup (_ ("GC pause")), NULL,
                         hec_pause_place (self->log, pause - hec_log_collection (self->log, 0)));
  return TRUE;
}

static gboolean
add_largest_bands (HecInspecting *self, GError **error)
{
  if (!self->may_replay || !hec_log_records (self->log, HEC_CLASS_HEAP_PROFILE))
    return TRUE;

  HecHeapProfile *profile =
      hec_answers_get (self->answers, &hec_heap_profile_answer, self->monitor, error);
  if (profile == NULL)
    return FALSE;

  g_autoptr (HecTable) bands = hec_heap_bands_table_new (profile, self->range);
  g_autoptr (HecTable) largest = hec_table_worst (bands, HEC_MAX_LINKS / 2, NULL);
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
      hec_place_links_add (list, hec_printable_brief (label.text), NULL, place)->amount =
          hec_format_bytes (peak.number);
    }
  return TRUE;
}

static void
add_phases (HecInspecting *self)
{
  gsize first = hec_log_count_markers_before (self->log, self->range.from);
  gsize end = hec_log_count_markers_before (self->log, self->range.to);

  /* The compiler's markers begin and end its spans, which say more. */
  if (first >= end || (self->log->dialects & HEC_DIALECT_GHC_PHASES))
    return;

  HecPlaceLinks *list = hec_inspection_add_list (self->out, _ ("Phases"));
  for (gsize i = first; i < MIN (end, first + 2 * (gsize) HEC_MAX_LINKS); i++)
    hec_place_links_add (
        list, hec_printable_brief (g_array_index (self->log->markers, HecMarker, i).label), NULL,
        hec_phase_place (self->log, i));
  hec_place_links_note_more (list, end - first);
}

gboolean
hec_inspect_range (HecInspecting *self, GError **error)
{
  gboolean is_selected = hec_range_length (self->place.range) > 0;

  hec_inspect_set_time (self, self->range);
  if (is_selected)
    {
      self->out->kind = _ ("Range");
      self->out->name = g_strdup (_ ("The selection"));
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

gboolean
hec_inspect_phase (HecInspecting *self, GError **error)
{
  gsize index = self->place.index;

  self->out->kind = _ ("Phase");
  self->out->name = hec_place_name_time (self->answers, &self->place);
  self->range = self->place.range;
  hec_inspect_set_time (self, self->range);
  if (index > 0)
    self->out->previous = hec_phase_place (self->log, index - 1);
  if (index + 1 < self->log->markers->len)
    self->out->next = hec_phase_place (self->log, index + 1);
  return (!self->may_replay || add_losses (self, error)) && add_extremes (self, error);
}
