/* GHC's runtime answers --info and exits before `main`, having complained of any flag before it
 * that it refuses. That is how all is learnt here. Any other program would run, with arguments that
 * were never meant for it, so a file is asked only if it holds GHC's runtime. */

#include "config.h"

#include "record/program.h"

#include "model/runtime.h"
#include "record/build-tools.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define ANSWER_TIMEOUT (20 * HEC_SECOND)
#define INFO_HEADING "[(\"GHC RTS\""

/* No file can have this path, so a runtime that is told to log to it stops before `main`. */
#define IMPOSSIBLE_LOG "/dev/null/eventlog"

/* These run the command that follows their own options, and are no Haskell programs. */
static const char *const launchers[] = {
  "chrt", "env", "ionice", "nice", "nohup", "numactl", "stdbuf", "taskset", "time", "timeout", NULL,
};

typedef enum
{
  FILE_OTHER,
  FILE_SCRIPT,
  FILE_HASKELL,
} FileKind;

static gboolean fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

static gboolean
fail (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (HEC_ERROR, HEC_ERROR_FAILED, format, arguments));
  va_end (arguments);
  return FALSE;
}

static gboolean
fail_to_rebuild (const char *reason, const char *options, GError **error)
{
  /* Translators: a sentence that gives the reason, and then twice the compiler's flags. */
  return fail (error,
               _ ("%s Rebuild it with “ghc %s”, or add “%s” to ghc-options in its .cabal file or "
                  "package.yaml"),
               reason, options, options);
}

static gboolean
fail_for_lack_of_options (const HecProgram *self, GError **error)
{
  g_autofree char *reason = g_strdup_printf (
      _ ("“%s” was built to take no RTS flags. (Before GHC 9.4, a log also needs -eventlog.)"),
      self->name);

  return fail_to_rebuild (reason, "-rtsopts", error);
}

/* Returns: (transfer full) (nullable): the executable file that the command @word stands for */
static char *
find_executable (const char *word, const char *folder)
{
  g_autofree char *path =
      strchr (word, '/') != NULL ? g_canonicalize_filename (word, folder) : g_strdup (word);

  return g_find_program_in_path (path);
}

static gboolean
explain_missing (const HecProgram *self, GError **error)
{
  const char *word = self->argv[self->index];
  g_autofree char *path = g_canonicalize_filename (word, self->folder);

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return fail (error, _ ("There is no program “%s”"), self->name);
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && g_file_test (path, G_FILE_TEST_IS_EXECUTABLE))
    return fail (error, _ ("“%s” is not on the PATH; write “./%s”"), self->name, self->name);
  return fail (error, _ ("“%s” is not an executable file"), self->name);
}

/* Finds the program in the command, behind any launchers. */
static gboolean
locate (HecProgram *self, GError **error)
{
  for (guint i = 0; self->argv[i] != NULL; i++)
    {
      g_autofree char *base = g_path_get_basename (self->argv[i]);
      g_autofree char *path = find_executable (self->argv[i], self->folder);

      if (!hec_refuse_build_tool ((const char *const *) self->argv + i, error))
        return FALSE;
      if (i > 0 && path == NULL)
        continue;

      self->index = i;
      g_free (self->path);
      self->path = g_steal_pointer (&path);
      if (!g_strv_contains (launchers, base))
        break;
    }

  self->name = g_filename_display_name (self->argv[self->index]);
  return self->path != NULL || explain_missing (self, error);
}

static gboolean
contains (GMappedFile *file, const char *text)
{
  return g_mapped_file_get_length (file) > 0 &&
         memmem (g_mapped_file_get_contents (file), g_mapped_file_get_length (file), text,
                 strlen (text)) != NULL;
}

static gboolean
inspect_file (const HecProgram *self, FileKind *kind, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (self->path, FALSE, error);

  if (file == NULL)
    return FALSE;

  const char *bytes = g_mapped_file_get_contents (file);
  gsize size = g_mapped_file_get_length (file);

  /* GHC notes in the file how it was linked. Asking this program anything would run it. */
  if (contains (file, ",RtsOptsIgnoreAll,"))
    return fail_for_lack_of_options (self, error);

  if (contains (file, "GHC RTS") || contains (file, "libHSrts"))
    *kind = FILE_HASKELL;
  else
    *kind = size > 2 && memcmp (bytes, "#!", 2) == 0 ? FILE_SCRIPT : FILE_OTHER;

  return *kind != FILE_SCRIPT || hec_refuse_build_tool_in_script (self->name, bytes, size, error);
}

/* Runs the program with `+RTS @flags --info` and nothing else.
 * Returns: (transfer full): all that it prints */
static char *
ask (const HecProgram *self, const char *ghcrts, const char *const *flags, GError **error)
{
  const HecChildOptions options = { self->folder, NULL, HEC_CHILD_OUTPUT_KEEP_ALL, TRUE };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, self->path, "+RTS", NULL);
  if (flags != NULL)
    g_strv_builder_addv (builder, (const char **) flags);
  g_strv_builder_add (builder, "--info");

  g_auto (GStrv) argv = g_strv_builder_end (builder);
  g_autoptr (HecChild) child =
      hec_child_spawn ((const char *const *) argv, ghcrts, &options, error);
  if (child == NULL)
    return NULL;

  hec_child_wait (child, ANSWER_TIMEOUT);
  return hec_child_read_output (child);
}

/* Returns: (transfer full) (nullable): the value in a line such as `,("RTS way", "rts_thr")` */
static char *
find_info (const char *answer, const char *key)
{
  g_autofree char *opening = g_strdup_printf ("(\"%s\", \"", key);
  const char *found = strstr (answer, opening);

  if (found == NULL)
    return NULL;
  found += strlen (opening);
  return g_strndup (found, strcspn (found, "\""));
}

static gboolean
check_can_log (const HecProgram *self, const char *version, GError **error)
{
  if (hec_program_ghc_version (self) >= 904 || hec_program_has_way (self, "l") ||
      hec_program_has_way (self, "p") || hec_program_has_way (self, "debug"))
    return TRUE;

  g_autofree char *reason =
      g_strdup_printf (_ ("“%s” cannot write a log, since GHC %s linked it without -eventlog."),
                       self->name, version);

  return fail_to_rebuild (reason, "-eventlog -rtsopts", error);
}

static gboolean
identify_runtime (HecProgram *self, GError **error)
{
  g_autofree char *answer = ask (self, "--info", NULL, error);

  if (answer == NULL)
    return FALSE;

  g_autofree char *version = find_info (answer, "GHC version");
  g_autofree char *way = find_info (answer, "RTS way");

  if (strstr (answer, "RTS options are disabled") != NULL)
    return fail_for_lack_of_options (self, error);
  if (version == NULL || way == NULL)
    return fail (error,
                 _ ("“%s” does not answer “+RTS --info” as a program built by GHC with -rtsopts "
                    "does. It says: %.*s"),
                 self->name, (int) strcspn (answer, "\n"), answer);

  self->runtime = g_strdup_printf ("GHC-%s %s", version, way);
  if (!check_can_log (self, version, error))
    return FALSE;
  if (hec_program_ghc_version (self) < 808)
    return TRUE;

  /* With -rtsopts=ignore, the runtime reads GHCRTS but leaves the arguments to the program. It then
   * misses the --info, and goes on to open the log. */
  g_autofree char *second = ask (self, "-l -ol" IMPOSSIBLE_LOG, NULL, error);

  self->needs_ghcrts = second != NULL && strstr (second, IMPOSSIBLE_LOG) != NULL;
  return second != NULL;
}

HecProgram *
hec_program_new (const char *const *argv, const char *folder, GError **error)
{
  g_return_val_if_fail (argv != NULL && argv[0] != NULL, NULL);

  g_autoptr (HecProgram) self = g_new0 (HecProgram, 1);
  FileKind kind = FILE_OTHER;

  self->argv = g_strdupv ((char **) argv);
  self->folder = g_strdup (folder);
  if (!locate (self, error) || !inspect_file (self, &kind, error))
    return NULL;

  if (kind == FILE_OTHER)
    {
      fail (error, _ ("“%s” is not a Haskell program built by GHC, so it cannot write an eventlog"),
            self->name);
      return NULL;
    }

  self->needs_ghcrts = kind == FILE_SCRIPT;
  if (kind == FILE_HASKELL && !identify_runtime (self, error))
    return NULL;

  return g_steal_pointer (&self);
}

void
hec_program_free (HecProgram *self)
{
  g_strfreev (self->argv);
  g_free (self->folder);
  g_free (self->path);
  g_free (self->name);
  g_free (self->runtime);
  g_free (self);
}

guint
hec_program_ghc_version (const HecProgram *self)
{
  return hec_process_ghc_version (&(HecProcess){ .runtime = self->runtime });
}

gboolean
hec_program_has_way (const HecProgram *self, const char *part)
{
  return hec_process_has_way (&(HecProcess){ .runtime = self->runtime }, part);
}

const char *
hec_program_find_rts_flag (const HecProgram *self, const char *prefix)
{
  return hec_process_find_rts_flag (&(HecProcess){ .arguments = self->argv + self->index }, prefix);
}

/* Returns: (nullable): the compiler's flags that the runtime's @complaint calls for */
static const char *
choose_remedy (const char *complaint)
{
  if (strstr (complaint, "-threaded") != NULL)
    return "-threaded -rtsopts";
  if (strstr (complaint, "-prof") != NULL)
    return "-prof -fprof-auto -rtsopts";
  return strstr (complaint, "-rtsopts") != NULL ? "-rtsopts" : NULL;
}

/* An older runtime's complaint about these would mislead: it asks for -prof when given -hi. */
static gboolean
check_version (const HecProgram *self, const char *flag, GError **error)
{
  gboolean is_by_info_table = g_str_equal (flag, "-hi");

  if (hec_program_ghc_version (self) >= 902 ||
      (!is_by_info_table && !g_str_has_prefix (flag, "--eventlog-flush-interval")))
    return TRUE;

  g_autofree char *reason = g_strdup_printf (
      _ ("“%s” refuses the RTS flag %s, which needs GHC 9.2 or later."), self->name, flag);

  return fail_to_rebuild (
      reason, is_by_info_table ? "-finfo-table-map -rtsopts" : "-threaded -rtsopts", error);
}

static gboolean
check_flag (const HecProgram *self, const char *flag, GError **error)
{
  g_autofree char *ghcrts =
      self->needs_ghcrts ? g_strconcat (flag, " --info", NULL) : g_strdup ("");
  g_autofree char *answer = ask (self, ghcrts, (const char *[]){ flag, NULL }, error);
  g_autofree char *base = g_path_get_basename (self->path);
  g_autofree char *prefix = g_strconcat (base, ": ", NULL);

  if (answer == NULL)
    return FALSE;

  /* The runtime puts the program's name before each complaint. */
  const char *found = strstr (answer, prefix);
  if (strstr (answer, INFO_HEADING) != NULL && (found == NULL || strstr (found, "Warning") != NULL))
    return TRUE;

  found = found != NULL ? found + strlen (prefix) : answer;

  g_autofree char *complaint = g_strndup (found, strcspn (found, "\n"));
  g_autofree char *reason = g_strdup_printf (_ ("“%s” refuses the RTS flag %s."), self->name, flag);

  if (choose_remedy (complaint) != NULL)
    return fail_to_rebuild (reason, choose_remedy (complaint), error);
  return fail (error, _ ("%s It says: %s"), reason, complaint);
}

gboolean
hec_program_check_flags (const HecProgram *self, const char *const *flags, GError **error)
{
  for (; self->runtime != NULL && flags != NULL && *flags != NULL; flags++)
    if (!check_version (self, *flags, error) || !check_flag (self, *flags, error))
      return FALSE;

  return TRUE;
}

/* The runtime reads no further than --RTS or --, and its last flag of a kind wins. */
static GStrv
insert_flags (const HecProgram *self, const char *const *flags)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  guint i = 0;

  for (; self->argv[i] != NULL; i++)
    {
      if (i > self->index &&
          (g_str_equal (self->argv[i], "--RTS") || g_str_equal (self->argv[i], "--")))
        break;
      g_strv_builder_add (builder, self->argv[i]);
    }

  if (flags[0] != NULL)
    {
      g_strv_builder_add (builder, "+RTS");
      g_strv_builder_addv (builder, (const char **) flags);
      g_strv_builder_add (builder, "-RTS");
    }
  g_strv_builder_addv (builder, (const char **) self->argv + i);
  return g_strv_builder_end (builder);
}

HecChild *
hec_program_start (const HecProgram *self,
                   const char *const *flags,
                   const HecChildOptions *options,
                   GError **error)
{
  HecChildOptions in_folder = *options;

  in_folder.folder = self->folder;

  /* Arguments are the better way: the log shows them, and no child of the program inherits them. */
  if (!self->needs_ghcrts)
    {
      g_auto (GStrv) argv = insert_flags (self, flags);

      return hec_child_spawn ((const char *const *) argv, NULL, &in_folder, error);
    }

  const char *inherited = g_getenv ("GHCRTS");
  g_autofree char *ours = g_strjoinv (" ", (char **) flags);
  g_autofree char *ghcrts = g_strjoin (" ", inherited != NULL ? inherited : "", ours, NULL);

  return hec_child_spawn ((const char *const *) self->argv, g_strstrip (ghcrts), &in_folder, error);
}

GStrv
hec_rts_flags_split (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text != NULL ? text : "", " \t\n", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (char **word = words; *word != NULL; word++)
    if (!g_strv_contains ((const char *[]){ "", "+RTS", "-RTS", "--RTS", "--", NULL }, *word))
      g_strv_builder_add (builder, *word);

  return g_strv_builder_end (builder);
}
