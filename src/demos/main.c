/* hecscope-demo: runs a demo and writes its log. */
#include "config.h"

#include "base/locations.h"
#include "demos/demo.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>
#include <unistd.h>

#define EXIT_USAGE 2
#define FLUSH_INTERVAL_NS 100000000

typedef struct
{
  const char *name;
  const char *description;
  void (*run) (HecscopeWriter *log, unsigned n_workers, unsigned n_rounds);
} Demo;

static const Demo demos[] = {
  { "sparks", N_ ("A work-stealing scheduler solves N queens with sparks"), demo_sparks },
  { "collector", N_ ("Mutators share a small heap with a stop-the-world collector"),
    demo_collector },
  { "server", N_ ("A request server with spans and a contended lock"), demo_server },
};

static const Demo *
find_demo (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (demos); i++)
    if (g_str_equal (demos[i].name, name))
      return &demos[i];
  return NULL;
}

static int
list_demos (void)
{
  for (size_t i = 0; i < G_N_ELEMENTS (demos); i++)
    g_print ("%-10s %s\n", demos[i].name, _ (demos[i].description));
  return EXIT_SUCCESS;
}

static int
usage_error (const char *message)
{
  g_printerr ("hecscope-demo: %s\n%s\n", message, _ ("Try “hecscope-demo --help”."));
  return EXIT_USAGE;
}

static int
write_error (const char *path, int error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_printerr (_ ("hecscope-demo: cannot write %s: %s\n"), name, g_strerror (error));
  return EXIT_FAILURE;
}

static int
run_demo (
    const Demo *demo, unsigned n_workers, unsigned n_rounds, const char *path, char **command_line)
{
  HecscopeWriter *log = hecscope_writer_new (0);
  if (log == NULL)
    return write_error (path, errno);

  bool to_stdout = g_str_equal (path, "-");
  hecscope_writer_set_identifier (log, "hecscope-demo-" PACKAGE_VERSION);
  hecscope_writer_set_arguments (log, (int) g_strv_length (command_line), command_line);
  hecscope_writer_set_flush_interval (log, FLUSH_INTERVAL_NS);

  int error = to_stdout ? hecscope_writer_start_fd (log, STDOUT_FILENO)
                        : hecscope_writer_start_path (log, path);
  if (error == 0)
    {
      demo->run (log, n_workers, n_rounds);
      error = hecscope_writer_stop (log);
    }
  unsigned long events = hecscope_writer_get_written (log);
  hecscope_writer_close (log);

  if (error != 0)
    return write_error (path, error);
  if (!to_stdout)
    g_print (ngettext ("%lu event written\n", "%lu events written\n", events), events);
  return EXIT_SUCCESS;
}

int
main (int argc, char **argv)
{
  hec_init_translations ();

  g_auto (GStrv) command_line = g_strdupv (argv);
  g_autofree char *output = NULL;
  gboolean list = FALSE;
  gboolean version = FALSE;
  int n_workers = (int) CLAMP (g_get_num_processors (), 2, 8);
  int n_rounds = 1;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, (void *) &output,
      N_ ("Write the log to this file, or - for standard output"), N_ ("LOG") },
    { "workers", 'j', 0, G_OPTION_ARG_INT, &n_workers, N_ ("Use this many worker threads"), "N" },
    { "rounds", 'n', 0, G_OPTION_ARG_INT, &n_rounds,
      N_ ("Do the work this many times, for a longer run"), "N" },
    { "list", 'l', 0, G_OPTION_ARG_NONE, &list, N_ ("List the demos"), NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, &version, N_ ("Print the version"), NULL },
    G_OPTION_ENTRY_NULL
  };

  g_autoptr (GError) error = NULL;
  g_autoptr (GOptionContext) context = g_option_context_new (_ ("NAME -o LOG"));
  g_option_context_set_summary (context,
                                _ ("Runs a threaded program that writes its own eventlog."));
  g_option_context_set_description (context,
                                    _ ("Example:\n  hecscope-demo server -o server.eventlog\n"));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    return usage_error (error->message);

  if (version)
    {
      g_print ("hecscope-demo %s\n", PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }
  if (list)
    return list_demos ();

  const Demo *demo = argc == 2 ? find_demo (argv[1]) : NULL;
  if (demo == NULL)
    return usage_error (_ ("name one of the demos that --list shows"));
  if (output == NULL)
    return usage_error (_ ("say where to write the log, with -o LOG"));
  if (g_str_equal (output, "-") && isatty (STDOUT_FILENO))
    return usage_error (_ ("a log is binary, and standard output is a terminal"));
  if (n_workers < 1 || n_workers > DEMO_MAX_WORKERS)
    {
      g_autofree char *message =
          g_strdup_printf (_ ("--workers must be from 1 to %d"), DEMO_MAX_WORKERS);
      return usage_error (message);
    }
  if (n_rounds < 1)
    return usage_error (_ ("--rounds must be at least 1"));

  return run_demo (demo, (unsigned) n_workers, (unsigned) n_rounds, output, command_line);
}
