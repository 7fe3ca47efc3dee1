#include "config.h"

#include "base/locations.h"
#include "base/os.h"
#include "cli/cli.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define EXIT_USAGE 2

static void
append_help (GString *out, const GArray *commands)
{
  g_string_append (out, _ ("Usage:\n"
                           "  hecscope-cli COMMAND [OPTION...] LOG\n\n"
                           "Shows where the time went in the eventlog of a parallel program.\n\n"
                           "Commands:\n"));
  for (guint i = 0; i < commands->len; i++)
    {
      const HecCommand *command = &g_array_index (commands, HecCommand, i);

      g_string_append_printf (out, "  %-12s%s\n", command->name, _ (command->summary));
    }
  g_string_append (out,
                   _ ("\nOptions:\n"
                      "  -h, --help  Show this help; after a command, its options and an example\n"
                      "  --version   Show the version\n\n"
                      "A LOG of - is standard input. To record one:\n"
                      "  ghc -threaded -eventlog -rtsopts Main.hs && ./Main +RTS -N -l\n"));
}

static const HecCommand *
find_command (const GArray *commands, const char *name)
{
  for (guint i = 0; i < commands->len; i++)
    if (g_str_equal (g_array_index (commands, HecCommand, i).name, name))
      return &g_array_index (commands, HecCommand, i);
  return NULL;
}

static gboolean
dispatch (HecCli *cli, const GArray *commands, GError **error)
{
  const char *name = cli->argv[0];

  /* "help COMMAND" is "COMMAND --help". */
  if (g_str_equal (name, "help") && cli->argv[1] != NULL)
    {
      g_free (cli->argv[0]);
      name = cli->argv[0] = cli->argv[1];
      cli->argv[1] = g_strdup ("--help");
    }

  cli->command = find_command (commands, name);
  if (cli->command != NULL)
    return cli->command->run (cli, error);

  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, name))
    append_help (cli->out->text, commands);
  else if (g_str_equal (name, "--version"))
    g_string_append (cli->out->text, "hecscope-cli " PACKAGE_VERSION "\n");
  else if (g_file_test (name, G_FILE_TEST_IS_REGULAR) || (name[0] == '-' && cli->argv[1] != NULL))
    return hec_cli_usage_error (error, _ ("A command comes first, as in: hecscope-cli summary %s"),
                                name);
  else
    return hec_cli_usage_error (error, _ ("“%s” is not a command"), name);
  return TRUE;
}

/* Returns: the exit status */
static int
report (const HecCli *cli, const GError *error)
{
  /* A reader such as `head` closes the pipe when it has seen enough. */
  if (error == NULL || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    return cli->check_failed ? EXIT_FAILURE : cli->exit_status;

  hec_cli_print_error (error);
  if (error->domain != G_OPTION_ERROR)
    return EXIT_FAILURE;

  fprintf (stderr, _ ("Try “%s --help”.\n"), g_get_prgname ());
  return EXIT_USAGE;
}

/* GOption's help would otherwise have question marks in the C locale. */
static void
print_utf8 (const char *text)
{
  fputs (text, stdout);
}

/* Otherwise the next file to be opened would take the place of one that is closed. */
static void
reserve_standard_streams (void)
{
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (fcntl (fd, F_GETFD) < 0)
      open ("/dev/null", O_RDONLY);
}

int
main (int argc, char **argv)
{
  reserve_standard_streams ();
  hec_keep_memory_compact ();
  hec_init_translations ();
  g_set_prgname ("hecscope-cli");
  g_set_print_handler (print_utf8);

  /* As errors from write(), these let an unfinished file be removed. */
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);

  g_autoptr (GArray) commands = hec_cli_list_commands ();
  if (argc < 2)
    {
      g_autoptr (GString) help = g_string_new (NULL);

      append_help (help, commands);
      fputs (help->str, stderr);
      return EXIT_USAGE;
    }

  g_autoptr (GError) error = NULL;
  g_autoptr (HecSink) out = hec_sink_open ("-", NULL, &error);
  HecCli cli = { .argv = g_strdupv (argv + 1), .out = out };

  if (out != NULL && dispatch (&cli, commands, &error) &&
      (error = g_steal_pointer (&cli.error)) == NULL)
    hec_sink_finish (out, &error);

  hec_cli_clear (&cli);
  return report (&cli, error);
}
