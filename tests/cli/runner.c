#include "config.h"

#include "cli/runner.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static GStrv
make_environment (void)
{
  g_autofree char *sample = test_source_path ("data/gc-heavy.eventlog");
  const char *settings[][2] = {
    { "ASAN_OPTIONS", "fast_unwind_on_malloc=1" }, /* Only a test's own leaks need whole stacks. */
    { "CLI", CLI_PATH },
    { "G_DEBUG", "fatal-warnings" },
    { "SAMPLE", sample },
    { "XDG_CACHE_HOME", g_get_user_data_dir () },
    { "XDG_DATA_HOME", g_get_user_data_dir () },
  };
  GStrv environment = g_get_environ ();

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    environment = g_environ_setenv (environment, settings[i][0], settings[i][1], TRUE);
  return g_environ_unsetenv (g_environ_unsetenv (environment, "DISPLAY"), "WAYLAND_DISPLAY");
}

CliResult *
cli_run (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *body = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *script =
      g_strconcat ("set -o pipefail; cli() { \"$CLI\" \"$@\"; }; ", body, NULL);
  g_autofree char *folder = test_temp_path (".");
  g_auto (GStrv) environment = make_environment ();
  g_autoptr (GError) error = NULL;
  const char *argv[] = { "bash", "-c", script, NULL };
  CliResult *self = g_new0 (CliResult, 1);
  int wait_status = 0;

  g_test_message ("%s", body);
  g_spawn_sync (folder, (char **) argv, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, &self->out,
                &self->err, &wait_status, &error);
  g_assert_no_error (error);

  self->status = WIFEXITED (wait_status) ? WEXITSTATUS (wait_status) : 128;
  if (self->status >= 128 || strstr (self->err, "Sanitizer") != NULL ||
      strstr (self->err, "runtime error:") != NULL)
    g_error ("crashed with status %d: %s", self->status, self->err);
  return self;
}

void
cli_result_free (CliResult *self)
{
  g_free (self->out);
  g_free (self->err);
  g_free (self);
}

gboolean
cli_copy_reference (const char *relative, const char *name)
{
  g_autofree char *path = test_reference_path (relative);
  if (path == NULL)
    return FALSE;

  g_autofree char *copy = test_temp_path (name);
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  g_assert_true (g_file_set_contents (copy, data, (gssize) size, NULL));
  return TRUE;
}

char *
cli_output (const char *script)
{
  g_autoptr (CliResult) result = cli_run ("%s", script);

  g_assert_cmpstr (result->err, ==, "");
  g_assert_cmpint (result->status, ==, 0);
  return g_steal_pointer (&result->out);
}

JsonNode *
cli_json (const char *script)
{
  g_autofree char *text = cli_output (script);
  g_autoptr (GError) error = NULL;
  JsonNode *root = json_from_string (text, &error);

  g_assert_no_error (error);
  return root;
}

void
cli_assert_contains (const char *text, const char *part)
{
  if (strstr (text, part) == NULL)
    g_error ("expected \"%s\" in: %s", part, text);
}

void
cli_assert_fails (const char *script, int status, const char *message)
{
  g_autoptr (CliResult) result = cli_run ("%s", script);

  cli_assert_contains (result->err, message);
  g_assert_cmpint (result->status, ==, status);
  g_assert_cmpstr (result->out, ==, "");
}

JsonNode *
cli_json_at (JsonNode *root, const char *path)
{
  g_auto (GStrv) steps = g_strsplit (path, ".", -1);
  JsonNode *node = root;

  for (guint i = 0; steps[i] != NULL; i++)
    {
      if (JSON_NODE_HOLDS_ARRAY (node))
        node = json_array_get_element (json_node_get_array (node),
                                       g_ascii_strtoull (steps[i], NULL, 10));
      else
        node = json_object_get_member (json_node_get_object (node), steps[i]);
      if (node == NULL)
        g_error ("the JSON has no %s", path);
    }
  return node;
}

gint64
cli_json_int (JsonNode *root, const char *path)
{
  JsonNode *node = cli_json_at (root, path);

  g_assert_cmpstr (json_node_type_name (node), ==, "Integer");
  return json_node_get_int (node);
}
