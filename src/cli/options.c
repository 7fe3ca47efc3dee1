#include "config.h"

#include "cli/cli.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <string.h>

gboolean
hec_cli_usage_error (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
  va_end (arguments);
  return FALSE;
}

gboolean
hec_cli_blame_usage (GError **error)
{
  if (error != NULL && *error != NULL)
    {
      (*error)->domain = G_OPTION_ERROR;
      (*error)->code = G_OPTION_ERROR_BAD_VALUE;
    }
  return FALSE;
}

gboolean
hec_cli_parse_time (const char *name, const char *text, HecTime *time, GError **error)
{
  if (text == NULL || hec_parse_time (text, time, error))
    return TRUE;

  g_prefix_error (error, "%s: ", name);
  return hec_cli_blame_usage (error);
}

static gboolean
parse_range (HecCli *self, const char *from, const char *to, GError **error)
{
  self->range = (HecRange){ 0, HEC_TIME_MAX };
  self->has_range =
      from != NULL || to != NULL || self->from_marker != NULL || self->to_marker != NULL;

  if ((from != NULL && self->from_marker != NULL) || (to != NULL && self->to_marker != NULL))
    return hec_cli_usage_error (error, _ ("Give each end as a time or as a marker, not both"));

  if (!hec_cli_parse_time ("--from", from, &self->range.from, error) ||
      !hec_cli_parse_time ("--to", to, &self->range.to, error))
    return FALSE;
  if (self->range.from >= self->range.to)
    return hec_cli_usage_error (error, _ ("--to must be later than --from"));
  return TRUE;
}

static gboolean
parse_top (HecCli *self, const char *text, GError **error)
{
  guint64 top = G_MAXSIZE;

  if (text == NULL)
    return TRUE;
  if (!g_str_equal (text, "all") &&
      !g_ascii_string_to_unsigned (text, 10, 1, G_MAXSIZE, &top, NULL))
    return hec_cli_usage_error (error, _ ("--top takes a number from 1 up, or “all”"));
  self->top = top;
  return TRUE;
}

static gboolean
parse_duration (HecCli *self, const char *text, GError **error)
{
  if (!hec_cli_parse_time ("--for", text, &self->duration, error))
    return FALSE;
  return text == NULL || self->duration > 0 ||
         hec_cli_usage_error (error, _ ("--for must be longer than zero"));
}

static gboolean
check_operands (HecCli *self, GError **error)
{
  const char *expected = self->command->operands;
  g_auto (GStrv) words = g_strsplit (expected, " ", -1);
  guint most = strstr (expected, "...") != NULL ? G_MAXUINT : g_strv_length (words);
  guint least = 0;

  for (guint i = 0; words[i] != NULL; i++)
    least += words[i][0] != '[';

  self->n_operands = self->operands != NULL ? g_strv_length (self->operands) : 0;
  if (self->n_operands < least)
    return hec_cli_usage_error (error, _ ("Missing argument: %s takes %s"), self->command->name,
                                expected);
  if (self->n_operands > most)
    return hec_cli_usage_error (error, _ ("Too many arguments: %s takes %s"), self->command->name,
                                expected);
  return TRUE;
}

static void
add_entry (GOptionContext *context, GOptionEntry entry)
{
  g_option_context_add_main_entries (context, (GOptionEntry[]){ entry, G_OPTION_ENTRY_NULL },
                                     GETTEXT_PACKAGE);
}

static void
add_report_options (HecCli *self, const HecReport *report, GOptionContext *context)
{
  g_assert (report->n_options <= HEC_MAX_REPORT_OPTIONS);

  for (guint i = 0; i < report->n_options; i++)
    {
      const HecReportOption *option = &report->options[i];

      if (option->argument == NULL)
        add_entry (context, (GOptionEntry){ option->name, 0, 0, G_OPTION_ARG_NONE,
                                            &self->values[i].given, option->help });
      else
        add_entry (context,
                   (GOptionEntry){ option->name, 0, 0, G_OPTION_ARG_FILENAME,
                                   (void *) &self->texts[i], option->help, option->argument });
    }
}

/* Replaces @text by the same in valid UTF-8, as the labels of a log are. */
static gboolean
parse_value (const HecReportOption *option, char **text, HecReportValue *value, GError **error)
{
  g_autofree char *flag = g_strconcat ("--", option->name, NULL);
  g_autofree char *typed = *text;

  *text = g_utf8_make_valid (typed, -1);
  *value = (HecReportValue){ .given = TRUE, .text = *text };
  if (option->type == HEC_REPORT_OPTION_TIME)
    return hec_cli_parse_time (flag, typed, &value->number, error);
  if (option->type == HEC_REPORT_OPTION_NUMBER &&
      !g_ascii_string_to_signed (typed, 10, 0, G_MAXINT64, &value->number, NULL))
    return hec_cli_usage_error (error, _ ("%s takes a whole number"), flag);
  return TRUE;
}

static gboolean
parse_report_options (HecCli *self, const HecReport *report, GError **error)
{
  for (guint i = 0; i < report->n_options; i++)
    if (self->texts[i] != NULL &&
        !parse_value (&report->options[i], &self->texts[i], &self->values[i], error))
      return FALSE;
  return hec_report_check (report, self->values, error) || hec_cli_blame_usage (error);
}

static GOptionContext *
context_new (const HecCommand *command)
{
  GOptionContext *context = g_option_context_new (NULL);
  g_autofree char *example = g_strdup_printf ("%s\n  hecscope-cli %s %s\n", _ ("Example:"),
                                              command->name, command->example);
  g_autofree char *invocation = g_strconcat ("hecscope-cli ", command->name, NULL);

  g_set_prgname (invocation);
  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_set_description (context, example);

  /* Whatever follows a program's name is that program's, even with no -- before it. */
  g_option_context_set_strict_posix (context, g_str_has_prefix (command->operands, "PROGRAM"));
  return context;
}

void
hec_cli_stop_translating (void)
{
  (void) setlocale (LC_MESSAGES, "C");
  (void) setlocale (LC_NUMERIC, "C");
}

gboolean
hec_cli_parse (HecCli *self, const GOptionEntry *entries, GError **error)
{
  const HecReport *report = self->command->report;
  g_autoptr (GOptionContext) context = context_new (self->command);
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  g_autofree char *top = NULL;
  g_autofree char *duration = NULL;
  HecOptionFlags options = self->command->options |
                           (g_str_has_suffix (self->command->operands, "LOG") ? HEC_OPTION_FOR : 0);
  const struct
  {
    HecOptionFlags needs;
    GOptionEntry entry;
  } shared[] = {
    { HEC_OPTION_RANGE,
      { "from", 0, 0, G_OPTION_ARG_FILENAME, &from,
        N_ ("Start at TIME, such as 1.5s, 250ms, 30us or 1200ns"), N_ ("TIME") } },
    { HEC_OPTION_RANGE,
      { "to", 0, 0, G_OPTION_ARG_FILENAME, &to, N_ ("End at TIME"), N_ ("TIME") } },
    { HEC_OPTION_RANGE,
      { "from-marker", 0, 0, G_OPTION_ARG_FILENAME, &self->from_marker,
        N_ ("Start at the first marker with LABEL"), N_ ("LABEL") } },
    { HEC_OPTION_RANGE,
      { "to-marker", 0, 0, G_OPTION_ARG_FILENAME, &self->to_marker,
        N_ ("End at the next marker with LABEL"), N_ ("LABEL") } },
    { HEC_OPTION_FOR,
      { "for", 0, 0, G_OPTION_ARG_FILENAME, &duration,
        N_ ("Read a pipe or a socket for TIME, and then report"), N_ ("TIME") } },
    { HEC_OPTION_SORT,
      { "sort", 0, 0, G_OPTION_ARG_FILENAME, &self->sort,
        N_ ("Sort by the column with this JSON key, largest first"), N_ ("KEY") } },
    { HEC_OPTION_TOP,
      { "top", 0, 0, G_OPTION_ARG_FILENAME, &top, N_ ("Give only the N worst rows, or \"all\""),
        "N" } },
    { HEC_OPTION_JSON, { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_ ("Write JSON") } },
    { HEC_OPTION_CSV, { "csv", 0, 0, G_OPTION_ARG_NONE, &self->csv, N_ ("Write CSV") } },
    { HEC_OPTION_MARKDOWN,
      { "markdown", 0, 0, G_OPTION_ARG_NONE, &self->markdown,
        N_ ("Write Markdown, for an issue or a review") } },
    { 0,
      { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->operands, NULL,
        self->command->operands } },
  };

  if (report != NULL)
    add_report_options (self, report, context);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  for (gsize i = 0; i < G_N_ELEMENTS (shared); i++)
    if ((options & shared[i].needs) == shared[i].needs)
      add_entry (context, shared[i].entry);

  if (!g_option_context_parse_strv (context, &self->argv, error))
    return hec_cli_blame_usage (error);
  if (self->json && self->csv)
    return hec_cli_usage_error (error, _ ("Choose one of --json and --csv"));
  if (self->markdown && (self->json || self->csv))
    return hec_cli_usage_error (error, _ ("Choose one of --%s and --%s"),
                                self->json ? "json" : "csv", "markdown");
  if (!parse_range (self, from, to, error) || !parse_top (self, top, error) ||
      !parse_duration (self, duration, error) || !check_operands (self, error) ||
      (report != NULL && !parse_report_options (self, report, error)))
    return FALSE;

  if (self->json || self->csv)
    hec_cli_stop_translating ();
  return TRUE;
}
