#include "config.h"

#include "import/charm-files.h"

#include "base/input-limits.h"
#include "eventlog/header.h"
#include "import/charm-name.h"
#include "import/lines.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define ZSTD_MAGIC "\x28\xB5\x2F\xFD"

typedef enum
{
  CONTENT_UNREADABLE,
  CONTENT_EVENTLOG,
  CONTENT_LOG,
  CONTENT_OTHER,
} Content;

typedef struct
{
  char *path;
  HecCharmName name;
} Entry;

static Content
sniff (const char *path)
{
  HecTextJob job = { 0 };
  g_autoptr (HecLines) lines = hec_lines_open (path, G_MAXINT64, &job, NULL);

  if (lines == NULL)
    return CONTENT_UNREADABLE;
  if (hec_lines_begin_with (lines, HEC_PROJECTIONS_MAGIC) ||
      hec_lines_begin_with (lines, HEC_PROJECTOR_MAGIC))
    return CONTENT_LOG;
  if (hec_lines_begin_with (lines, HEC_HEADER_MAGIC) || hec_lines_begin_with (lines, ZSTD_MAGIC))
    return CONTENT_EVENTLOG;
  return CONTENT_OTHER;
}

/* Returns: (transfer full): the folder of the whole trace, given that of one of its files */
static char *
leave_subfolder (const char *folder)
{
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  g_auto (HecCharmName) name = hec_charm_name_parse (absolute);

  return name.role == HEC_CHARM_ROLE_SUBFOLDER ? g_path_get_dirname (absolute) : g_strdup (folder);
}

char *
hec_charm_identify_trace (const char *path)
{
  g_auto (HecCharmName) name = hec_charm_name_parse (path);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *parent = g_path_get_dirname (absolute);
  g_autofree char *folder = leave_subfolder (parent);

  if (name.role == HEC_CHARM_ROLE_NONE)
    return NULL;
  return g_strconcat (folder, G_DIR_SEPARATOR_S, name.program, NULL);
}

static gboolean
has_sts (const char *path)
{
  g_autofree char *trace = hec_charm_identify_trace (path);
  g_autofree char *sts = g_strconcat (trace, ".sts", NULL);

  return g_file_test (sts, G_FILE_TEST_IS_REGULAR);
}

gboolean
hec_charm_is_trace_file (const char *path)
{
  g_auto (HecCharmName) name = hec_charm_name_parse (path);
  Content content = sniff (path);

  if (content != CONTENT_OTHER)
    return content == CONTENT_LOG;
  if (name.role == HEC_CHARM_ROLE_LOG)
    return has_sts (path);
  return name.role != HEC_CHARM_ROLE_NONE;
}

/* Listing a folder */

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  g_free (entry->path);
  hec_charm_name_clear (&entry->name);
}

static gboolean
add_entries (GArray *entries, const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);

  for (const char *child; dir != NULL && (child = g_dir_read_name (dir)) != NULL;)
    {
      Entry entry = { g_build_filename (folder, child, NULL), hec_charm_name_parse (child) };

      /* macOS leaves a "._" twin beside each file in an archive. */
      if (entry.name.role != HEC_CHARM_ROLE_NONE && !g_str_has_prefix (child, "._"))
        g_array_append_val (entries, entry);
      else
        clear_entry (&entry);
    }
  return dir != NULL;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return strcmp (((const Entry *) a)->path, ((const Entry *) b)->path);
}

static gboolean
list_folder (GArray *entries, const char *folder, GError **error)
{
  if (!add_entries (entries, folder, error))
    return FALSE;
  for (guint i = 0, n = entries->len; i < n; i++)
    if (g_array_index (entries, Entry, i).name.role == HEC_CHARM_ROLE_SUBFOLDER)
      add_entries (entries, g_array_index (entries, Entry, i).path, NULL);
  g_array_sort (entries, compare_entries);
  return TRUE;
}

/* Returns: (transfer full): the one program that has a trace among @entries */
static char *
choose_program (GArray *entries, GError **error)
{
  const Entry *chosen = NULL;

  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      if (entry->name.role != HEC_CHARM_ROLE_LOG ||
          (chosen != NULL && g_str_equal (entry->name.program, chosen->name.program)) ||
          !hec_charm_is_trace_file (entry->path))
        continue;
      if (chosen != NULL)
        {
          g_autofree char *one = g_filename_display_name (chosen->name.program);
          g_autofree char *other = g_filename_display_name (entry->name.program);

          g_set_error (error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
                       _ ("It is a folder with the Charm++ traces of several programs, such as "
                          "“%s” and “%s”. Open a file of the one you want"),
                       one, other);
          return NULL;
        }
      chosen = entry;
    }
  if (chosen != NULL)
    return g_strdup (chosen->name.program);
  g_set_error_literal (
      error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
      _ ("It is a folder, and holds no Charm++ logs. To read an eventlog, open the file itself"));
  return NULL;
}

/* Gathering a trace */

gboolean
hec_charm_check_pe_count (guint64 n_pes, GError **error)
{
  if (n_pes > HEC_MAX_CAPABILITIES)
    g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT, _ ("It has more PEs than the limit of %d"),
                 HEC_MAX_CAPABILITIES);
  return n_pes <= HEC_MAX_CAPABILITIES;
}

static GStatBuf
get_status (const char *path)
{
  GStatBuf status;
  return path != NULL && g_stat (path, &status) == 0 ? status : (GStatBuf){ 0 };
}

/* Of a file and its compressed twin, the older may be left from another run. */
static void
keep_newer (char **kept, const char *path)
{
  if (*kept != NULL && get_status (path).st_mtime <= get_status (*kept).st_mtime)
    return;
  g_free (*kept);
  *kept = g_strdup (path);
}

static gboolean
add_log (HecCharmFiles *self, const char *path, const HecCharmName *name, GError **error)
{
  char **kept;

  if (!hec_charm_check_pe_count (name->pe + 1, error))
    return FALSE;
  if (name->pe >= self->pes->len)
    g_array_set_size (self->pes, name->pe + 1);
  kept = &g_array_index (self->pes, HecCharmPeFiles, name->pe).paths[name->language];
  self->size -= get_status (*kept).st_size;
  keep_newer (kept, path);
  self->size += get_status (*kept).st_size;
  return TRUE;
}

static gboolean
gather (HecCharmFiles *self, GArray *entries, GError **error)
{
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      const HecCharmName *name = &entry->name;

      if (!g_str_equal (name->program, self->program))
        continue;
      if (name->role == HEC_CHARM_ROLE_STS)
        keep_newer (&self->sts, entry->path);
      else if (name->role == HEC_CHARM_ROLE_PTC)
        keep_newer (&self->ptc, entry->path);
      else if (name->role == HEC_CHARM_ROLE_LOG && name->format == self->format &&
               !add_log (self, entry->path, name, error))
        return FALSE;
    }
  return TRUE;
}

/* A log that was renamed stands alone. Only Projector's first line says whose it is. */
static gboolean
add_lone_log (HecCharmFiles *self, const char *path, GError **error)
{
  HecTextJob job = { 0 };
  g_autoptr (HecLines) lines = hec_lines_open (path, G_MAXINT64, &job, NULL);
  const HecLine *line = lines != NULL ? hec_lines_next (lines) : NULL;
  const char *owner = line != NULL ? strchr (line->text, ':') : NULL;
  g_autofree char *usual =
      g_strdup_printf (".%s.log", owner != NULL ? owner + 1 + (owner[1] == ' ') : "0");
  g_auto (HecCharmName) name = hec_charm_name_parse (usual);

  self->format = name.format;
  return add_log (self, path, &name, error);
}

static gboolean
gather_for (HecCharmFiles *self,
            const char *path,
            const HecCharmName *name,
            GArray *entries,
            GError **error)
{
  g_autofree char *program = g_filename_display_name (self->program);
  gboolean wants_projector =
      name->role == HEC_CHARM_ROLE_PTC || name->format == HEC_CHARM_PROJECTOR;

  self->format = wants_projector ? HEC_CHARM_PROJECTOR : HEC_CHARM_PROJECTIONS;
  if (!gather (self, entries, error))
    return FALSE;
  if (self->pes->len == 0 && name->role == HEC_CHARM_ROLE_LOG)
    return add_log (self, path, name, error);
  if (self->pes->len == 0)
    {
      self->format = wants_projector ? HEC_CHARM_PROJECTIONS : HEC_CHARM_PROJECTOR;
      if (!gather (self, entries, error))
        return FALSE;
    }

  if (self->pes->len > 0)
    return TRUE;
  if (name->role == HEC_CHARM_ROLE_SUMMARY)
    g_set_error_literal (error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
                         _ ("It belongs to a Charm++ summary, which has no timeline. Link the "
                            "program with “-tracemode projections” to record one"));
  else
    g_set_error (
        error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
        _ ("It belongs to a Charm++ trace, but none of the logs, such as “%s.0.log”, is beside it"),
        program);
  return FALSE;
}

static void
clear_pe_files (gpointer data)
{
  HecCharmPeFiles *files = data;

  for (guint language = 0; language < HEC_CHARM_N_LANGUAGES; language++)
    g_free (files->paths[language]);
}

HecCharmFiles *
hec_charm_files_find (const char *path, GPtrArray *inputs, GError **error)
{
  g_autoptr (HecCharmFiles) self = g_new0 (HecCharmFiles, 1);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  g_autofree char *parent = is_folder ? g_strdup (path) : g_path_get_dirname (path);
  g_autofree char *folder = leave_subfolder (parent);
  g_auto (HecCharmName) name = is_folder ? (HecCharmName){ 0 } : hec_charm_name_parse (path);

  g_array_set_clear_func (entries, clear_entry);
  self->pes = g_array_new (FALSE, TRUE, sizeof (HecCharmPeFiles));
  g_array_set_clear_func (self->pes, clear_pe_files);

  if (!list_folder (entries, folder, is_folder ? error : NULL) && is_folder)
    return NULL;
  self->program = is_folder ? choose_program (entries, error) : g_strdup (name.program);
  if (self->program == NULL)
    return NULL;

  for (guint i = 0; i < entries->len; i++)
    if (g_str_equal (g_array_index (entries, Entry, i).name.program, self->program))
      g_ptr_array_add (inputs, g_strdup (g_array_index (entries, Entry, i).path));

  if (!is_folder && name.role == HEC_CHARM_ROLE_NONE)
    return add_lone_log (self, path, error) ? g_steal_pointer (&self) : NULL;
  return gather_for (self, path, &name, entries, error) ? g_steal_pointer (&self) : NULL;
}

void
hec_charm_files_free (HecCharmFiles *self)
{
  g_array_unref (self->pes);
  g_free (self->program);
  g_free (self->sts);
  g_free (self->ptc);
  g_free (self);
}

char *
hec_charm_files_name_log (const HecCharmFiles *self, guint pe, HecCharmLanguage language)
{
  const char *path =
      pe < self->pes->len ? g_array_index (self->pes, HecCharmPeFiles, pe).paths[language] : NULL;
  g_autofree char *program = g_filename_display_name (self->program);

  if (path != NULL)
    return g_filename_display_basename (path);
  if (self->format == HEC_CHARM_PROJECTIONS)
    return g_strdup_printf ("%s.%u.log", program, pe);
  return g_strdup_printf ("%s.%u.%s.log", program, pe, hec_charm_language_name (language));
}
