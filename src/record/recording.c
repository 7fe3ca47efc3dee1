#include "config.h"

#include "record/recording.h"

#include "output/output-file.h"
#include "record/scratch.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define FLUSH_FLAG "--eventlog-flush-interval"

struct HecRecording
{
  HecChild *child;
  char *name; /* The program's. */
  gboolean is_script;
  char *path;
  char *earlier;       /* Where the log that was at @path waits; nullable. */
  char *written;       /* Where a runtime that has no -ol writes the log; nullable. */
  HecScratch *scratch; /* nullable */
};

static char *
get_conventional_path (const HecProgram *program)
{
  g_autofree char *base = g_path_get_basename (program->argv[program->index]);

  return g_strconcat (base, ".eventlog", NULL);
}

char *
hec_recording_default_path (const HecProgram *program)
{
  const char *own = hec_program_find_rts_flag (program, "-ol");
  g_autofree char *path = own != NULL ? g_strdup (own) : get_conventional_path (program);

  return program->folder != NULL ? g_canonicalize_filename (path, program->folder)
                                 : g_steal_pointer (&path);
}

static gboolean
has_flag (const HecProgram *program, const HecRecordOptions *options, const char *prefix)
{
  for (const char *const *flag = options->flags; flag != NULL && *flag != NULL; flag++)
    if (g_str_has_prefix (*flag, prefix))
      return TRUE;

  return hec_program_find_rts_flag (program, prefix) != NULL;
}

/* A flush stops every capability, and one that falls within the runtime's exit can hang it. Only
 * someone who is watching has reason to pay that price. */
gboolean
hec_recording_will_flush (const HecProgram *program, const HecRecordOptions *options)
{
  return options->is_watched && hec_program_ghc_version (program) >= 902 &&
         hec_program_has_way (program, "thr") && !has_flag (program, options, FLUSH_FLAG);
}

/* Returns: (transfer full): every flag but the one that names the file */
static GStrv
list_flags (const HecProgram *program, const HecRecordOptions *options)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  /* A second -l would bring back the events that one such as -l-agu leaves out. */
  if (program->needs_ghcrts || !has_flag (program, options, "-l"))
    g_strv_builder_add (builder, "-l");
  if (options->heap && !has_flag (program, options, "-h"))
    g_strv_builder_add (builder, hec_program_has_way (program, "p") ? "-hc" : "-hT");

  if (hec_recording_will_flush (program, options))
    g_strv_builder_add (builder, FLUSH_FLAG "=1");

  if (options->flags != NULL)
    g_strv_builder_addv (builder, (const char **) options->flags);
  return g_strv_builder_end (builder);
}

gboolean
hec_recording_check (const HecProgram *program, const HecRecordOptions *options, GError **error)
{
  g_auto (GStrv) flags = list_flags (program, options);

  if (!hec_program_check_flags (program, (const char *const *) flags, error))
    return FALSE;

  if (program->runtime != NULL && !hec_program_has_way (program, "thr") &&
      has_flag (program, options, FLUSH_FLAG))
    {
      g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED,
                   _ ("%s would corrupt the log, since “%s” was built without -threaded. Leave the "
                      "flag out, or rebuild with “ghc -threaded”"),
                   FLUSH_FLAG, program->name);
      return FALSE;
    }

  /* The runtime takes each of these alone, but crashes when it has both. */
  if (options->heap &&
      (has_flag (program, options, "-xn") || has_flag (program, options, "--nonmoving-gc")))
    {
      g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FAILED,
                           _ ("GHC cannot take a heap profile with the non-moving collector"));
      return FALSE;
    }
  return TRUE;
}

/* Fails if the log cannot be written, or would replace the program or a file that it is given. */
static gboolean
check_path (const HecProgram *program, const char *path, const char *input, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (char **word = program->argv; *word != NULL; word++)
    {
      g_autofree char *file = g_canonicalize_filename (*word, program->folder);

      g_strv_builder_add (builder, file);
    }
  g_strv_builder_add_many (builder, program->path, input != NULL ? input : "-", NULL);

  g_auto (GStrv) inputs = g_strv_builder_end (builder);
  g_autoptr (HecOutputFile) file = hec_output_file_open (path, (const char *const *) inputs, error);

  return file != NULL;
}

static gboolean
is_pipe_or_device (const char *path)
{
  return g_file_test (path, G_FILE_TEST_EXISTS) &&
         !g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
}

static void
set_earlier_log_aside (HecRecording *self)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *unique = g_uuid_string_random ();

  self->earlier = g_strconcat (folder, "/.hecscope-", unique, NULL);
  if (g_rename (self->path, self->earlier) != 0)
    g_clear_pointer (&self->earlier, g_free);
}

/* Adds the flag that names the log, where the runtime has one. */
static gboolean
add_path (HecRecording *self, const HecProgram *program, GStrvBuilder *flags, GError **error)
{
  g_autofree char *link = NULL;

  if (program->runtime != NULL && hec_program_ghc_version (program) < 808)
    {
      g_autofree char *conventional = get_conventional_path (program);

      self->written = g_canonicalize_filename (conventional, program->folder);
      return TRUE;
    }

  /* The runtime splits GHCRTS at spaces, and knows no quoting. */
  if (program->needs_ghcrts && strpbrk (self->path, " \t\n\r\f\v") != NULL)
    {
      self->scratch = hec_scratch_new (error);
      if (self->scratch == NULL)
        return FALSE;

      link = hec_scratch_path (self->scratch, "log");
      if (symlink (self->path, link) != 0)
        return hec_set_error_from_errno (error);
    }

  g_autofree char *flag = g_strconcat ("-ol", link != NULL ? link : self->path, NULL);

  g_strv_builder_add (flags, flag);
  return TRUE;
}

/* The path must hold even if a script changes folder, and a link must stay a link. */
static char *
resolve (const char *path)
{
  g_autofree char *folder = g_get_current_dir ();
  char *real = realpath (path, NULL);

  if (real != NULL)
    return real;
  return g_path_is_absolute (path) ? g_strdup (path) : g_build_filename (folder, path, NULL);
}

HecRecording *
hec_recording_start (const HecProgram *program,
                     const char *path,
                     const HecRecordOptions *options,
                     GError **error)
{
  g_autoptr (HecRecording) self = g_new0 (HecRecording, 1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) chosen = list_flags (program, options);

  self->name = g_strdup (program->name);
  self->is_script = program->runtime == NULL;
  self->path = resolve (path);
  if (!is_pipe_or_device (path))
    {
      if (!check_path (program, path, options->child.input, error))
        return NULL;
      set_earlier_log_aside (self);
    }

  g_strv_builder_addv (builder, (const char **) chosen);
  if (!add_path (self, program, builder, error))
    return NULL;

  g_auto (GStrv) flags = g_strv_builder_end (builder);

  self->child = hec_program_start (program, (const char *const *) flags, &options->child, error);
  return self->child != NULL ? g_steal_pointer (&self) : NULL;
}

HecChild *
hec_recording_get_child (HecRecording *self)
{
  return self->child;
}

gboolean
hec_recording_poll (HecRecording *self)
{
  if (!g_file_test (self->path, G_FILE_TEST_EXISTS))
    return FALSE;

  if (self->earlier != NULL)
    g_unlink (self->earlier);
  g_clear_pointer (&self->earlier, g_free);
  return TRUE;
}

gboolean
hec_recording_finish (HecRecording *self, GError **error)
{
  if (self->written != NULL && !hec_recording_poll (self))
    {
      g_autoptr (GFile) from = g_file_new_for_path (self->written);
      g_autoptr (GFile) to = g_file_new_for_path (self->path);

      return g_file_move (from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, error);
    }

  if (hec_recording_poll (self))
    return TRUE;

  g_autofree char *end = hec_child_describe_end (self->child);

  g_set_error (
      error, HEC_ERROR, HEC_ERROR_FAILED,
      self->is_script
          ? _ ("“%s” ended with %s, and wrote no log. It must run a Haskell program that was "
               "built with “ghc -rtsopts”, adding -eventlog before GHC 9.4")
          : _ ("“%s” ended with %s before it began its log"),
      self->name, end);
  return FALSE;
}

void
hec_recording_free (HecRecording *self)
{
  g_clear_pointer (&self->child, hec_child_free);
  if (self->earlier != NULL && !hec_recording_poll (self))
    g_rename (self->earlier, self->path);

  g_clear_pointer (&self->scratch, hec_scratch_free);
  g_free (self->name);
  g_free (self->path);
  g_free (self->earlier);
  g_free (self->written);
  g_free (self);
}
