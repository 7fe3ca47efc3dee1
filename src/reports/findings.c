#include "config.h"

#include "findings/findings.h"
#include "reports/report.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* The result's data is the HecDiagnosis. */
static gboolean
run (const HecRequest *request, HecResult *result, GError **error)
{
  HecDiagnosis *diagnosis =
      hec_diagnosis_new (request->answers, request->range, request->monitor, error);

  if (diagnosis == NULL)
    return FALSE;

  result->table = hec_findings_table_new (diagnosis->findings);
  result->data = diagnosis;
  result->free_data = (GDestroyNotify) hec_diagnosis_free;
  if (diagnosis->findings->len == 0)
    {
      const char *checked = diagnosis->checked != NULL ? diagnosis->checked : diagnosis->unchecked;

      result->if_empty = g_strjoin ("\n", _ ("No findings."), checked,
                                    diagnosis->checked != NULL ? diagnosis->unchecked : NULL, NULL);
      result->text = g_strdup (result->if_empty);
    }
  return TRUE;
}

static const HecFinding *
get_finding (const HecResult *result, const HecTable *rows, gsize row)
{
  const HecDiagnosis *diagnosis = result->data;

  return &g_array_index (diagnosis->findings, HecFinding, hec_table_get_item (rows, row));
}

static void
write_text (const HecResult *result, const HecTable *rows, GString *out)
{
  for (gsize i = 0; i < hec_table_get_n_rows (rows); i++)
    {
      const HecFinding *finding = get_finding (result, rows, i);
      g_autofree char *range = hec_range_describe (finding->place.range);
      const char *cause = hec_cause_name (finding->cause);

      g_string_append_printf (out, "%s%s · %s", i > 0 ? "\n" : "", finding->kind, range);
      if (cause != NULL)
        g_string_append_printf (out, _ (" · cause: %s"), cause);
      if (finding->lost != HEC_NONE)
        g_string_append_printf (out, _ (" · costs about %s"),
                                hec_format_duration (finding->lost).text);
      g_string_append_printf (out, "\n  %s\n  → %s\n", finding->message, finding->advice);
    }
}

/* This differs from the table only in that the flags are an array. */
static void
write_json (const HecResult *result, const HecTable *rows, HecJson *json, HecSink *sink)
{
  const HecTableSource *source = hec_table_get_source (rows);

  json->line_depth = 1;
  hec_json_begin_array (json, NULL);
  for (gsize i = 0; i < hec_table_get_n_rows (rows); i++)
    {
      hec_json_begin_object (json, NULL);
      for (guint j = 0; j < source->n_columns; j++)
        {
          const HecColumn *column = &source->columns[j];
          HecCell cell = hec_table_get_cell (rows, i, j);

          if (g_str_equal (column->key, "flags"))
            {
              hec_json_begin_array (json, column->key);
              for (char **flag = get_finding (result, rows, i)->flags; *flag != NULL; flag++)
                hec_json_string (json, NULL, *flag);
              hec_json_end_array (json);
            }
          else if (column->type != HEC_COLUMN_TEXT)
            hec_json_number (json, column->key, cell.known ? cell.number : HEC_NONE);
          else if (!(column->flags & HEC_COLUMN_DISPLAY_ONLY))
            hec_json_string (json, column->key, cell.known ? cell.text : NULL);
        }
      hec_json_end_object (json);
    }
  hec_json_end_array (json);
}

const HecReport hec_report_findings = {
  .name = "findings",
  .title = N_ ("Findings"),
  .summary = N_ ("Say what is wrong with the run, worst first, and what to try"),
  .activity = N_ ("Examining"),
  .flags = HEC_REPORT_NO_TAB,
  .run = run,
  .write_text = write_text,
  .write_json = write_json,
};
