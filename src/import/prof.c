#include "config.h"

#include "import/prof.h"

#include "base/input-limits.h"
#include "eventlog/event.h"
#include "import/prof-report.h"
#include "import/translation.h"

#include <glib/gi18n-lib.h>

/* A share is rounded to a tenth of a percent, so less than this may be no loss at all. */
#define LEAST_LOSS 0.001

static gboolean
read_report (HecProfReport *report, HecImport *import, HecMonitor *monitor, GError **error)
{
  guint8 start[HEC_FORMAT_SAMPLE_SIZE + 1] = { 0 };
  gsize size = MIN (import->original->size, HEC_FORMAT_SAMPLE_SIZE);

  if (import->original->size > HEC_MAX_REPORT_SIZE)
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
                   _ ("It is larger than the limit of %d GiB for a .prof file"),
                   (int) (HEC_MAX_REPORT_SIZE >> 30));
      return FALSE;
    }
  if (!hec_source_read (import->original, 0, start, size, error))
    return FALSE;
  return *hec_skip_to_text (start, size) == '{'
             ? hec_prof_read_json (report, import, monitor, error)
             : hec_prof_read_text (report, import, monitor, error);
}

/* Returns: whether the rows of @call's callees are missing, having added a call in their place */
static gboolean
add_missing_shares (HecProfReport *report, guint call, const gint64 found[HEC_PROF_N_AMOUNTS])
{
  gboolean is_short = FALSE;

  for (guint amount = 0; amount < HEC_PROF_N_AMOUNTS; amount++)
    is_short |= 2 * hec_prof_report_call (report, call)->inherited[amount] - 1 > found[amount];
  if (is_short)
    hec_prof_report_add_call (report, call, hec_prof_report_use_lost_centre (report));
  return is_short;
}

/* Compares what each call inherits with the most that its own and its callees' shares can be,
 * counted in twentieths of a percent. Returns: whether any rows are missing */
static gboolean
account_for_shares (HecProfReport *report)
{
  guint n_calls = report->calls->len;
  g_autofree gint64 *found = g_new0 (gint64, (gsize) n_calls * HEC_PROF_N_AMOUNTS);
  gboolean is_short = FALSE;

  for (guint i = n_calls; i-- > 0;)
    {
      const HecProfCall *call = hec_prof_report_call (report, i);

      for (gsize amount = 0; amount < HEC_PROF_N_AMOUNTS; amount++)
        {
          gboolean is_known = call->own[amount] != HEC_NONE;

          found[(gsize) i * HEC_PROF_N_AMOUNTS + amount] += 2 * call->own[amount] + 1;
          if (i > 0)
            found[(gsize) call->parent * HEC_PROF_N_AMOUNTS + amount] +=
                is_known ? 2 * call->inherited[amount] + 1 : G_MAXINT16;
        }
      if (call->own[HEC_PROF_TICKS] != HEC_NONE)
        is_short |= add_missing_shares (report, i, found + (gsize) i * HEC_PROF_N_AMOUNTS);
    }
  return is_short;
}

/* What the rows lack of the totals is kept apart, so that every percentage stays as it was.
 * Returns: whether they lack any */
static gboolean
account_for_amounts (HecProfReport *report)
{
  gint64 missing[HEC_PROF_N_AMOUNTS];
  gboolean is_short = FALSE;

  for (guint amount = 0; amount < HEC_PROF_N_AMOUNTS; amount++)
    {
      missing[amount] = MAX (report->totals[amount], 0);
      for (guint i = 0; i < report->calls->len; i++)
        missing[amount] -= MIN (hec_prof_report_call (report, i)->amounts[amount], missing[amount]);
      is_short |= (double) missing[amount] > LEAST_LOSS * (double) MAX (report->totals[amount], 0);
    }

  if (is_short)
    {
      guint lost = hec_prof_report_add_call (report, 0, hec_prof_report_use_lost_centre (report));

      memcpy (hec_prof_report_call (report, lost)->amounts, missing, sizeof missing);
    }
  return is_short;
}

static void
write_call (HecscopeWriter *writer, const HecProfCall *call)
{
  const guint32 ids[] = { GUINT32_TO_BE (call->parent), GUINT32_TO_BE (call->centre) };
  const guint64 counts[] = { GUINT64_TO_BE (call->entries),
                             GUINT64_TO_BE (call->amounts[HEC_PROF_TICKS]),
                             GUINT64_TO_BE (call->amounts[HEC_PROF_BYTES]) };
  guint8 payload[HEC_OFFSET (CALL, end)];

  memcpy (payload + HEC_OFFSET (CALL, parent), ids, sizeof ids);
  memcpy (payload + HEC_OFFSET (CALL, entries), counts, sizeof counts);
  hecscope_event (hecscope_writer_get_cap (writer, HECSCOPE_GLOBAL), HEC_OWN_ID (HEC_EVENT_CALL),
                  payload, sizeof payload);
}

static HecSource *
write_report (const HecProfReport *report, GError **error)
{
  g_autoptr (HecTranslation) translation = hec_translation_new_for_profile (error);

  if (translation == NULL)
    return NULL;

  hec_translation_start_profile (translation, HEC_FORMAT_PROF, report->has_only_shares,
                                 report->command, report->date);
  if (report->interval > 0)
    hecscope_time_profile_begin (translation->writer, report->interval);
  for (guint i = 0; i < report->centres->len; i++)
    {
      gsize size;
      const char *label = (const char *) hec_interner_get (report->names, i, &size);
      const char *module = label + strlen (label) + 1;

      hecscope_cost_centre (translation->writer, i, label, module, module + strlen (module) + 1);
    }
  for (guint i = 0; i < report->calls->len; i++)
    write_call (translation->writer, hec_prof_report_call (report, i));
  return hec_translation_finish (translation, TRUE, error);
}

HecSource *
hec_prof_translate (HecImport *import, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecProfReport) report = hec_prof_report_new ();

  if (!read_report (report, import, monitor, error))
    return NULL;

  gboolean is_short =
      report->has_only_shares ? account_for_shares (report) : account_for_amounts (report);

  if (is_short && import->problems->len == 0)
    hec_problems_add (import->problems, HEC_PROBLEM_TRUNCATED, import->original->size,
                      _ ("The report’s rows do not add up to its totals: it was cut short or "
                         "edited. What they lack is listed as “(missing from the file)”."));
  if (report->has_only_shares)
    hec_prof_estimate (report);
  return write_report (report, error);
}
