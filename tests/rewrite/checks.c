#include "rewrite/checks.h"

#include "eventlog/merge.h"
#include "writer/generator.h"

static CliResult *run_valist (const char *format, va_list arguments) G_GNUC_PRINTF (1, 0);

static CliResult *
run_valist (const char *format, va_list arguments)
{
  g_autofree char *script = g_strdup_vprintf (format, arguments);
  CliResult *result = cli_run ("%s", script);

  if (result->status != 0)
    g_error ("%s: %s%s", script, result->out, result->err);
  return result;
}

void
run_ok (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  cli_result_free (run_valist (format, arguments));
  va_end (arguments);
}

JsonNode *
run_json (const char *format, ...)
{
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, format);
  g_autoptr (CliResult) result = run_valist (format, arguments);
  va_end (arguments);

  JsonNode *root = json_from_string (result->out, &error);
  g_assert_no_error (error);
  return root;
}

HecLog *
load_named (const char *name)
{
  g_autofree char *path = test_temp_path (name);
  return test_load (path);
}

void
generate_log (const char *name, guint64 seed, guint n_caps)
{
  g_autofree char *path = test_temp_path (name);
  GeneratorOptions options = {
    .seed = seed, .size = 100000, .n_caps = n_caps, .n_bands = 3, .n_censuses = 8
  };

  g_assert_cmpint (generator_write (path, &options, NULL), ==, 0);
}

HecscopeWriter *
bare_writer_new (void)
{
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);

  hecscope_writer_set_time (writer, 100);
  return writer;
}

void
start_named (HecscopeWriter *writer, const char *name)
{
  g_autofree char *path = test_temp_path (name);
  g_assert_cmpint (hecscope_writer_start_path (writer, path), ==, 0);
}

void
assert_valid (const char *name)
{
  g_autofree char *ghc_events = g_find_program_in_path ("ghc-events");

  run_ok ("cli validate %s", name);
  if (ghc_events == NULL)
    g_test_message ("ghc-events is not installed");
  else
    run_ok ("for machine in threads threadpool threadrun tasks taskpool sparks; do"
            "  '%s' validate $machine %s > verdict && grep -q '^Valid' verdict || { cat verdict; "
            "exit 1; };"
            "done",
            ghc_events, name);
}

char *
list_field (const HecLog *log, HecEventKind kind, const char *field)
{
  GString *list = g_string_new (NULL);
  HecField fields[HEC_MAX_FIELDS];
  HecSelection selection;
  const HecEvent *event;

  hec_selection_init_kinds (&selection, &kind, 1);
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, &selection, NULL);
  while ((event = hec_merge_next (merge)) != NULL)
    for (guint i = 0, n = hec_event_get_fields (event, fields); i < n; i++)
      if (g_str_equal (fields[i].spec->name, field))
        g_string_append_printf (list, "%s%" G_GUINT64_FORMAT, list->len > 0 ? " " : "",
                                fields[i].number);
  return g_string_free (list, FALSE);
}

void
assert_field (const HecLog *log, HecEventKind kind, const char *field, const char *expected)
{
  g_autofree char *list = list_field (log, kind, field);
  g_assert_cmpstr (list, ==, expected);
}
