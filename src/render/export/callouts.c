#include "config.h"

#include "render/export/callouts.h"

#include "analysis/causes/mention.h"
#include "answers/profiles.h"
#include "findings/findings.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* A smaller part of a range is not worth a mention. */
#define LEAST_PERCENT 1.0

static void
callout_clear (gpointer data)
{
  HecCallout *self = data;

  g_free (self->title);
  g_free (self->text);
  g_free (self->advice);
}

/* Returns: (transfer full) (nullable): such as "Running: 41.0% · GC: 22.3%" */
static char *
describe_losses (HecAnswers *answers, HecRange range, HecMonitor *monitor, GError **error)
{
  HecAccounts *accounts = hec_answers_get (answers, &hec_accounts_answer, monitor, error);
  HecLosses losses;

  if (accounts == NULL || !hec_accounts_measure (accounts, range, &losses, monitor, error))
    return NULL;

  GString *text = g_string_new (NULL);
  for (HecLoss loss = 0; loss < HEC_N_LOSSES; loss++)
    {
      double percent =
          100 * (double) losses.time[loss] / (double) MAX (hec_losses_total (&losses), 1);

      if (percent < LEAST_PERCENT)
        continue;
      g_string_append (text, text->len > 0 ? " · " : "");
      g_string_append_printf (text, _ ("%s: %s"), hec_loss_title (loss),
                              hec_format_percent (percent).text);
    }
  return g_string_free (text, FALSE);
}

static gboolean
describe_band (HecCallout *self, HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  HecHeapProfile *profile = hec_answers_get (answers, &hec_heap_profile_answer, monitor, error);

  if (profile == NULL)
    return FALSE;

  const HecBand *band = hec_heap_profile_band (profile, self->place.index);

  self->title = g_strjoin (" · ", band->label, band->location, NULL);
  self->text = g_strdup_printf (_ ("At its peak it holds %s."), hec_format_bytes (band->peak).text);
  self->place.range = (HecRange){ 0 };
  return TRUE;
}

/* A thread is explained within the selected range, or else over its whole life. */
static gboolean
describe_path (HecCallout *self, HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  const HecLog *log = hec_answers_get_log (answers);
  HecPlace place = self->place;

  if (hec_range_length (place.range) == 0)
    place.range = log->range;

  g_autoptr (HecPath) path = hec_answers_explain (answers, &place, monitor, error);
  if (path == NULL)
    return FALSE;

  if (place.kind == HEC_PLACE_SPAN)
    {
      HecSpan span = hec_spans_get (path->spans, place.index);

      self->title = hec_mention_span (&span);
    }
  else if (place.kind == HEC_PLACE_PAUSE)
    self->title = hec_collection_describe (hec_log_collection (log, place.index));
  else
    self->title = hec_thread_name (log, place.thread);
  self->text = g_strdup (path->message);
  return TRUE;
}

static gboolean
describe_selection (HecCallout *self, HecAnswers *answers, HecMonitor *monitor, GError **error)
{
  const HecLog *log = hec_answers_get_log (answers);
  const HecPlace *place = &self->place;

  if (place->kind == HEC_PLACE_BAND)
    return describe_band (self, answers, monitor, error);
  if (place->kind != HEC_PLACE_RANGE && place->kind != HEC_PLACE_PHASE)
    return describe_path (self, answers, monitor, error);

  self->title = place->kind == HEC_PLACE_PHASE
                    ? g_strdup (g_array_index (log->markers, HecMarker, place->index).label)
                    : hec_range_describe (place->range);
  self->text = describe_losses (answers, place->range, monitor, error);
  return self->text != NULL;
}

static gboolean
add_findings (
    GArray *callouts, HecAnswers *answers, HecRange range, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecDiagnosis) diagnosis = hec_diagnosis_new (answers, range, monitor, error);

  if (diagnosis == NULL)
    return FALSE;

  if (diagnosis->findings->len == 0)
    g_array_append_vals (callouts,
                         &(HecCallout){ g_strdup (_ ("No findings")), g_strdup (diagnosis->checked),
                                        g_strdup (diagnosis->unchecked) },
                         1);
  for (guint i = 0; i < MIN (diagnosis->findings->len, HEC_MAX_FINDING_CALLOUTS); i++)
    {
      const HecFinding *finding = &g_array_index (diagnosis->findings, HecFinding, i);
      HecCallout callout = { g_strdup (finding->title), g_strdup (finding->message),
                             g_strdup (finding->advice), finding->place };

      g_array_append_val (callouts, callout);
    }
  return TRUE;
}

GArray *
hec_callouts_new (HecAnswers *answers,
                  const HecPlace *selected,
                  HecRange findings_in,
                  HecMonitor *monitor,
                  GError **error)
{
  g_autoptr (GArray) callouts = g_array_new (FALSE, FALSE, sizeof (HecCallout));

  g_array_set_clear_func (callouts, callout_clear);
  if (selected->kind != HEC_PLACE_RANGE || hec_range_length (selected->range) > 0)
    {
      g_array_append_vals (callouts, &(HecCallout){ .place = *selected, .is_selection = TRUE }, 1);
      if (!describe_selection (&g_array_index (callouts, HecCallout, 0), answers, monitor, error))
        return NULL;
    }
  if (hec_range_length (findings_in) > 0 &&
      !add_findings (callouts, answers, findings_in, monitor, error))
    return NULL;
  return g_steal_pointer (&callouts);
}
