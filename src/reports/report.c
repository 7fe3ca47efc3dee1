#include "config.h"

#include "reports/report.h"

#include "words/names.h"

#include <glib/gi18n-lib.h>

const HecReport *const *
hec_report_list (void)
{
  static const HecReport *const reports[] = {
#define HEC_REPORT(id) &hec_report_##id,
#include "reports/reports.def"
#undef HEC_REPORT
    NULL,
  };

  return reports;
}

const HecReport *
hec_report_named (const char *name)
{
  const HecReport *const *next = hec_report_list ();

  while (*next != NULL && !g_str_equal ((*next)->name, name))
    next++;
  return *next;
}

gint
hec_report_find_option (const HecReport *self, const char *name)
{
  for (guint i = 0; i < self->n_options; i++)
    if (g_str_equal (self->options[i].name, name))
      return (gint) i;
  return HEC_NONE;
}

gboolean
hec_report_applies_to (const HecReport *self, const HecLog *log)
{
  if (self->applies != NULL)
    return self->applies (log);
  return self->needs == HEC_CLASS_NONE || hec_log_records (log, self->needs);
}

static gboolean
check_choice (const HecReportOption *option, const char *text, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const HecReportChoice *choice = option->choices; choice->name != NULL; choice++)
    {
      if (g_str_equal (choice->name, text))
        return TRUE;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", choice->name);
    }
  g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT, _ ("--%s takes one of %s"),
               option->name, names->str);
  return FALSE;
}

gboolean
hec_report_check (const HecReport *self, const HecReportValue *values, GError **error)
{
  const char *view = NULL;

  for (guint i = 0; i < self->n_options; i++)
    {
      if (values[i].given && self->options[i].choices != NULL &&
          !check_choice (&self->options[i], values[i].text, error))
        return FALSE;
      if (self->options[i].type != HEC_REPORT_OPTION_VIEW || !values[i].given)
        continue;
      if (view != NULL)
        {
          g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                       _ ("Choose one of --%s and --%s"), view, self->options[i].name);
          return FALSE;
        }
      view = self->options[i].name;
    }
  return self->check == NULL || self->check (values, error);
}

static void
section_clear (gpointer data)
{
  hec_table_unref (((HecSection *) data)->table);
}

HecResult *
hec_report_run (const HecReport *self, const HecRequest *request, GError **error)
{
  g_autoptr (HecResult) result = g_new0 (HecResult, 1);

  result->warnings = g_ptr_array_new_with_free_func (g_free);
  result->sections = g_array_new (FALSE, FALSE, sizeof (HecSection));
  g_array_set_clear_func (result->sections, section_clear);

  if (!hec_report_check (self, request->values, error) || !self->run (request, result, error))
    return NULL;

  hec_result_require (result, hec_request_get_log (request), self->needs);
  return g_steal_pointer (&result);
}

void
hec_result_free (HecResult *self)
{
  g_clear_pointer (&self->table, hec_table_unref);
  g_array_unref (self->sections);
  g_ptr_array_unref (self->warnings);
  if (self->free_data != NULL)
    g_clear_pointer (&self->data, self->free_data);
  g_free (self->caption);
  g_free (self->if_empty);
  g_free (self->not_recorded);
  g_free (self->text);
  g_free (self->footnote);
  g_free (self);
}

void
hec_result_require (HecResult *self, const HecLog *log, HecEventClass classes)
{
  if (classes == HEC_CLASS_NONE || hec_log_records (log, classes) || self->not_recorded != NULL)
    return;

  /* Any one of the classes would do, so the message names the first. */
  self->not_recorded = hec_not_recorded_message (log, 1 << g_bit_nth_lsf (classes, -1));
}

void
hec_result_add_section (HecResult *self, const char *title, HecTable *table)
{
  if (hec_table_get_n_rows (table) > 0)
    g_array_append_vals (self->sections, &(HecSection){ title, table }, 1);
  else
    hec_table_unref (table);
}
