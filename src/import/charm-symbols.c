#include "config.h"

#include "import/charm-symbols.h"

#include "base/input-limits.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BLANKS " \t"

/* From this version of the format on, a chare's name is followed by its dimensions. */
#define VERSION_WITH_DIMENSIONS 9

typedef struct
{
  HecCharmSymbols *symbols;
  double version;
  gboolean ended;
} Parser;

/* The words of a line are taken from both its ends, since the name between them has blanks. */
static char *
take_first (char **line)
{
  char *word = *line + strspn (*line, BLANKS);

  *line = word + strcspn (word, BLANKS);
  if (**line != '\0')
    *(*line)++ = '\0';
  return word;
}

static char *
take_last (char *line)
{
  char *word = line + strlen (g_strchomp (line));

  while (word > line && !g_ascii_isspace (word[-1]))
    word--;
  if (word == line)
    return line + strlen (line);
  word[-1] = '\0';
  return word;
}

static gboolean
parse_id (const char *word, guint32 *id)
{
  gint64 value = 0;
  gboolean valid = g_ascii_string_to_signed (word, 10, G_MININT32, G_MAXUINT32, &value, NULL);

  *id = (guint32) value;
  return valid;
}

static gboolean
parse_count (const char *word, guint64 *count)
{
  return g_ascii_string_to_unsigned (word, 10, 1, G_MAXUINT64, count, NULL);
}

static char *
unquote (char *text)
{
  gsize length = strlen (g_strstrip (text));

  if (length < 2 || text[0] != '"' || text[length - 1] != '"')
    return text;
  text[length - 1] = '\0';
  return text + 1;
}

static char *
copy_text (const char *text)
{
  return g_strndup (text, MIN (strlen (text), HEC_MAX_TEXT_LENGTH));
}

static gboolean
set_text (char **field, char *text)
{
  g_free (*field);
  *field = copy_text (unquote (text));
  return TRUE;
}

static gboolean
add_name (HecCharmSymbols *self, HecCharmTable table, const char *number, const char *name)
{
  guint32 id;

  if (!parse_id (number, &id))
    return FALSE;
  if (*name != '\0')
    g_hash_table_insert (self->names[table], GUINT_TO_POINTER (id), copy_text (name));
  return TRUE;
}

static gboolean
parse_chare (Parser *parser, char *line)
{
  const char *id = take_first (&line);
  char *quote = strrchr (line, '"');

  if (quote != NULL)
    quote[1] = '\0';
  else if (parser->version >= VERSION_WITH_DIMENSIONS)
    take_last (line);
  return add_name (parser->symbols, HEC_CHARM_CHARES, id, unquote (line));
}

static gboolean
parse_entry (HecCharmSymbols *self, char *line)
{
  guint32 id, chare, message;
  const char *number;

  take_first (&line);
  number = take_first (&line);
  if (!parse_id (number, &id) || !parse_id (take_last (line), &message) ||
      !parse_id (take_last (line), &chare))
    return FALSE;
  g_hash_table_insert (self->chares, GUINT_TO_POINTER (id), GUINT_TO_POINTER (chare));
  return add_name (self, HEC_CHARM_ENTRIES, number, unquote (line));
}

static gboolean
parse_named (HecCharmSymbols *self, HecCharmTable table, char *line)
{
  const char *id = take_first (&line);
  return add_name (self, table, id, g_strstrip (line));
}

static gboolean
parse_line (Parser *parser, char *line)
{
  HecCharmSymbols *self = parser->symbols;
  const char *keyword = take_first (&line);

  if (g_str_equal (keyword, "ENTRY"))
    return parse_entry (self, line);
  if (g_str_equal (keyword, "CHARE"))
    return parse_chare (parser, line);
  if (g_str_equal (keyword, "EVENT"))
    return parse_named (self, HEC_CHARM_EVENTS, line);
  if (g_str_equal (keyword, "STAT"))
    return parse_named (self, HEC_CHARM_STATISTICS, line);
  if (g_str_equal (keyword, "PROCESSORS"))
    return parse_count (take_first (&line), &self->n_pes);
  if (g_str_equal (keyword, "SMPMODE"))
    return parse_count (take_first (&line), &self->pes_per_process) &&
           parse_count (take_first (&line), &self->n_processes);
  if (g_str_equal (keyword, "CHARMVERSION"))
    return set_text (&self->version, line);
  if (g_str_equal (keyword, "COMMANDLINE"))
    return set_text (&self->command_line, line);
  if (g_str_equal (keyword, "VERSION"))
    parser->version = g_ascii_strtod (line, NULL);
  parser->ended |= g_str_equal (keyword, "END");
  return TRUE;
}

static gboolean
read_sts (HecCharmSymbols *self, const HecCharmFiles *files, HecTextJob *job, GError **error)
{
  g_autofree char *program = g_filename_display_name (files->program);
  g_autoptr (GError) cause = NULL;
  g_autoptr (HecLines) lines =
      files->sts != NULL ? hec_lines_open (files->sts, HEC_MAX_SYMBOLS_SIZE, job, &cause) : NULL;
  Parser parser = { self };

  if (lines == NULL && cause == NULL)
    hec_problems_add (
        job->problems, HEC_PROBLEM_MISSING_FILE, 0,
        _ ("“%s.sts” is missing, so entry methods and user events have numbers in place of names."),
        program);
  else if (lines == NULL)
    hec_problems_add (job->problems, HEC_PROBLEM_MISSING_FILE, 0,
                      _ ("“%s.sts” cannot be read (%s), so entry methods and user events have "
                         "numbers in place of names."),
                      program, cause->message);
  if (lines == NULL)
    return TRUE;

  for (HecLine *line; (line = hec_lines_next (lines)) != NULL;)
    if ((line->is_cut && !g_str_has_prefix (line->text, "END")) ||
        !parse_line (&parser, line->text))
      hec_lines_report_damage (lines);
  if (!parser.ended)
    hec_lines_report_early_end (lines);
  return hec_lines_check (lines, error);
}

/* It has nothing of use but the number of PEs, which the .sts has too. */
static gboolean
read_ptc (HecCharmSymbols *self, const char *path, HecMonitor *monitor, GError **error)
{
  HecTextJob quiet = { monitor };
  g_autoptr (HecLines) lines = hec_lines_open (path, HEC_MAX_SYMBOLS_SIZE, &quiet, NULL);
  HecLine *line = lines != NULL ? hec_lines_next (lines) : NULL;

  if (line != NULL && !line->is_cut)
    parse_count (take_first (&line->text), &self->n_pes);
  return lines == NULL || hec_lines_check (lines, error);
}

HecCharmSymbols *
hec_charm_symbols_read (const HecCharmFiles *files, HecTextJob *job, GError **error)
{
  g_autoptr (HecCharmSymbols) self = g_new0 (HecCharmSymbols, 1);

  for (guint table = 0; table < HEC_CHARM_N_TABLES; table++)
    self->names[table] = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->chares = g_hash_table_new (NULL, NULL);

  if (!read_sts (self, files, job, error))
    return NULL;
  if (files->format == HEC_CHARM_PROJECTOR && files->ptc != NULL &&
      !read_ptc (self, files->ptc, job->monitor, error))
    return NULL;
  return hec_charm_check_pe_count (self->n_pes, error) ? g_steal_pointer (&self) : NULL;
}

void
hec_charm_symbols_free (HecCharmSymbols *self)
{
  for (guint table = 0; table < HEC_CHARM_N_TABLES; table++)
    g_hash_table_unref (self->names[table]);
  g_hash_table_unref (self->chares);
  g_free (self->version);
  g_free (self->command_line);
  g_free (self);
}

const char *
hec_charm_symbols_lookup (const HecCharmSymbols *self, HecCharmTable table, guint32 id)
{
  return g_hash_table_lookup (self->names[table], GUINT_TO_POINTER (id));
}

const char *
hec_charm_symbols_name (const HecCharmSymbols *self,
                        HecCharmTable table,
                        gint64 id,
                        HecCharmNumberName *buffer)
{
  const char *name = hec_charm_symbols_lookup (self, table, (guint32) id);

  if (name != NULL)
    return name;
  g_snprintf (buffer->text, sizeof buffer->text, "%s %" G_GINT64_FORMAT,
              table == HEC_CHARM_EVENTS ? "event" : "statistic", id);
  return buffer->text;
}

char *
hec_charm_symbols_label_entry (const HecCharmSymbols *self, guint32 entry)
{
  guint32 owner = GPOINTER_TO_UINT (g_hash_table_lookup (self->chares, GUINT_TO_POINTER (entry)));
  const char *name = hec_charm_symbols_lookup (self, HEC_CHARM_ENTRIES, entry);
  const char *chare = hec_charm_symbols_lookup (self, HEC_CHARM_CHARES, owner);

  return name != NULL && chare != NULL ? g_strconcat (chare, "::", name, NULL) : g_strdup (name);
}
