/* Takes RTS flags as a program built by GHC does, so that the tests need no compiler. The script
 * with-ghc holds the real thing to the same behaviour.
 *
 * The environment says what it stands for: GHC_VERSION, GHC_WAY, RTSOPTS (all, some or ignore) and
 * SAMPLE, the log that it writes. Its first argument says what it does. */

#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct
{
  const char *name;
  GPtrArray *flags;
  GPtrArray *arguments;
} Program;

static const char *
get_setting (const char *name, const char *otherwise)
{
  return g_getenv (name) != NULL ? g_getenv (name) : otherwise;
}

static const char *
find_flag (const Program *self, const char *prefix)
{
  for (guint i = self->flags->len; i-- > 0;)
    if (g_str_has_prefix (self->flags->pdata[i], prefix))
      return (const char *) self->flags->pdata[i] + strlen (prefix);
  return NULL;
}

static void
take_flag (Program *self, const char *flag)
{
  const char *way = get_setting ("GHC_WAY", "rts_thr");

  if (g_str_equal (flag, "--info"))
    {
      printf (
          " [(\"GHC RTS\", \"YES\")\n ,(\"GHC version\", \"%s\")\n ,(\"RTS way\", \"%s\")\n ]\n",
          get_setting ("GHC_VERSION", "9.6.6"), way);
      exit (0);
    }

  if (g_str_has_prefix (flag, "-N") && strstr (way, "thr") == NULL)
    fprintf (stderr, "%s: the flag %s requires the program to be built with -threaded\n",
             self->name, flag);
  else if (g_str_equal (get_setting ("RTSOPTS", "all"), "some") && strchr ("Ah", flag[1]) != NULL)
    {
      fprintf (stderr, "%s: Most RTS options are disabled. Link with -rtsopts to enable them.\n",
               self->name);
      exit (1);
    }
  g_ptr_array_add (self->flags, g_strdup (flag));
}

static void
parse (Program *self, char **argv)
{
  g_auto (GStrv) inherited = g_strsplit (get_setting ("GHCRTS", ""), " ", -1);
  gboolean has_ended = g_str_equal (get_setting ("RTSOPTS", "all"), "ignore");
  gboolean is_for_runtime = FALSE;

  for (char **flag = inherited; *flag != NULL; flag++)
    take_flag (self, *flag);

  for (char **word = argv + 1; *word != NULL; word++)
    if (!has_ended && g_str_equal (*word, "--RTS"))
      has_ended = TRUE;
    else if (has_ended || g_str_equal (*word, "--"))
      {
        has_ended = TRUE;
        g_ptr_array_add (self->arguments, *word);
      }
    else if (g_str_equal (*word, "+RTS") || g_str_equal (*word, "-RTS"))
      is_for_runtime = **word == '+';
    else if (is_for_runtime)
      take_flag (self, *word);
    else
      g_ptr_array_add (self->arguments, *word);
}

static void
write_file (const char *path, const char *mode, const char *bytes, gsize size)
{
  FILE *file = fopen (path, mode);

  if (file == NULL)
    {
      fprintf (stderr, "initEventLogFileWriter: can't open %s\n", path);
      exit (1);
    }
  fwrite (bytes, 1, size, file);
  fclose (file);
}

static void
write_log (const Program *self, gboolean is_whole)
{
  g_autofree char *usual = g_strconcat (self->name, ".eventlog", NULL);
  g_autofree char *bytes = NULL;
  gsize size = 0;

  if (find_flag (self, "-l") != NULL &&
      g_file_get_contents (g_getenv ("SAMPLE"), &bytes, &size, NULL))
    write_file (find_flag (self, "-ol") != NULL ? find_flag (self, "-ol") : usual, "wb", bytes,
                is_whole ? size : size / 4);
}

/* As in GHC, one SIGINT ends the program in good order, and a second kills it. */
static void
serve (const Program *self)
{
  sigset_t interrupt;
  int number;

  sigemptyset (&interrupt);
  sigaddset (&interrupt, SIGINT);
  sigprocmask (SIG_BLOCK, &interrupt, NULL);
  write_file ("ready", "w", "", 0);
  sigwait (&interrupt, &number);
  sigprocmask (SIG_UNBLOCK, &interrupt, NULL);
  g_usleep (400 * G_TIME_SPAN_MILLISECOND);
  write_log (self, TRUE);
  raise (SIGINT);
}

static guint
count_run (const char *flag)
{
  g_autofree char *path = g_strconcat ("runs", flag, NULL);
  g_autofree char *marks = NULL;

  write_file (path, "a", "x", 1);
  return g_file_get_contents (path, &marks, NULL, NULL) ? (guint) strlen (marks) : 0;
}

/* Each argument is a rule such as "-A16m=20", and the last whose flag was given decides: so many
 * milliseconds, "fail", "hang", or "lucky" for quick at first and slow later. "-=60" always holds.
 */
static void
work (const Program *self)
{
  const char *effect = "0", *flag = "";

  for (guint i = 1; i < self->arguments->len; i++)
    {
      char *rule = self->arguments->pdata[i], *equals = strchr (rule, '=');

      *equals = '\0';
      if (g_str_equal (rule, "-") || find_flag (self, rule) != NULL)
        {
          flag = rule;
          effect = equals + 1;
        }
    }

  if (g_str_equal (effect, "fail"))
    {
      fputs ("heap overflow\n", stderr);
      exit (251);
    }
  if (g_str_equal (effect, "hang"))
    {
      fork ();

      g_autofree char *id = g_strdup_printf ("%d\n", (int) getpid ());

      write_file ("hung", "a", id, strlen (id));
      effect = "60000";
    }
  if (g_str_equal (effect, "lucky"))
    effect = count_run (flag) <= 2 ? "0" : "150";
  g_usleep (g_ascii_strtoull (effect, NULL, 10) * G_TIME_SPAN_MILLISECOND);
}

/* It claims two mebibytes more than its nursery. */
static void
write_statistics (const Program *self)
{
  const char *nursery = find_flag (self, "-A") != NULL ? find_flag (self, "-A") : "1";
  int size = find_flag (self, "-c") != NULL ? 1 : (int) g_ascii_strtoll (nursery, NULL, 10) + 2;
  g_autofree char *text = g_strdup_printf (" ,(\"peak_megabytes_allocated\", \"%d\")\n", size);

  if (find_flag (self, "-t") != NULL)
    write_file (find_flag (self, "-t"), "w", text, strlen (text));
}

static void
print_words (const GPtrArray *words)
{
  for (guint i = 0; i < words->len; i++)
    printf ("[%s]", (const char *) words->pdata[i]);
}

int
main (int argc, char **argv)
{
  g_autofree char *name = g_path_get_basename (argv[0]);
  g_autoptr (GPtrArray) flags = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) arguments = g_ptr_array_new ();
  Program self = { name, flags, arguments };

  parse (&self, argv);
  write_log (&self, FALSE);

  const char *task = arguments->len > 0 ? arguments->pdata[0] : "";

  count_run ("");
  if (g_str_equal (task, "arguments"))
    print_words (arguments);
  else if (g_str_equal (task, "flags"))
    print_words (flags);
  else if (g_str_equal (task, "serve"))
    serve (&self);
  else if (g_str_equal (task, "work"))
    work (&self);
  else if (g_str_equal (task, "cat"))
    for (int byte; (byte = getchar ()) != EOF;)
      putchar (byte);

  write_log (&self, TRUE);
  write_statistics (&self);
  return g_str_equal (task, "fail") ? 3 : 0;
}
