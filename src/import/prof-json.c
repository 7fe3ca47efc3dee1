/* The report of +RTS -pj. It looks like JSON, but some versions of GHC leave quotes and backslashes
 * unescaped, and a locale can put a comma in a number, so a JSON parser would refuse it. This one
 * goes from key to key, and ends a string only at a quote that the structure goes on from. */

#include "config.h"

#include "base/input-limits.h"
#include "containers/key-map.h"
#include "eventlog/event.h"
#include "eventlog/format.h"
#include "import/prof-report.h"

#include <glib/gi18n-lib.h>

#define SPACES " \t\r\n"
#define KEY_LETTERS "abcdefghijklmnopqrstuvwxyz_"
#define PROGRESS_INTERVAL 4096 /* keys and brackets */

typedef enum
{
  AT_TOP,
  IN_CENTRES,
  IN_TREE,
} Part;

typedef struct
{
  HecProfReport *report;
  GArray *problems;
  const char *start;
  const char *at;
  const char *end; /* There is a NUL here. */
  Part part;
  gboolean has_tree;
  gboolean is_lost; /* Nothing has made sense since the last damage. */

  GString *arguments;
  GString *flags;

  /* The centre that is being read. */
  gint64 id;
  GString *label;
  GString *module;
  GString *location;

  HecKeyMap centres; /* One more than the index of each, by its id. */
  GArray *path;      /* The index of each call that is open. */
} Parser;

static const char *
skip_spaces (const char *at)
{
  return at + strspn (at, SPACES);
}

/* Returns: (nullable): what follows the colon, if a key such as "label": is at @at */
static const char *
skip_key (const char *at)
{
  const char *quote = *at == '"' ? at + 1 + strspn (at + 1, KEY_LETTERS) : at;
  const char *colon = quote > at + 1 && *quote == '"' ? skip_spaces (quote + 1) : "";

  return *colon == ':' ? skip_spaces (colon + 1) : NULL;
}

static gboolean
ends_string (const char *quote, gboolean is_escaped, gboolean in_array)
{
  const char *next = skip_spaces (quote + 1);

  if (*next == ',' && in_array)
    return *skip_spaces (next + 1) == '"' && !is_escaped;
  if (*next == ',')
    return skip_key (skip_spaces (next + 1)) != NULL;
  return *next == (in_array ? ']' : '}') && strchr (",]}", *skip_spaces (next + 1)) != NULL;
}

/* Returns: how many bytes the escape at @at has, having appended what it stands for; or 0 */
static gsize
append_escape (GString *out, const char *at, gboolean is_path)
{
  static const char letters[] = "\\\"/nt", meanings[] = "\\\"/\n\t";
  const char *letter = at[1] != '\0' ? strchr (letters, at[1]) : NULL;
  gunichar character = 0;

  if (letter != NULL && !(is_path && g_ascii_isalpha (*letter)))
    {
      g_string_append_c (out, meanings[letter - letters]);
      return 2;
    }

  for (gsize i = 2; at[1] == 'u' && g_ascii_isxdigit (at[i]); i++)
    {
      character = character * 16 + g_ascii_xdigit_value (at[i]);
      if (i == 5)
        {
          g_string_append_unichar (out, g_unichar_validate (character) ? character : 0xFFFD);
          return 6;
        }
    }
  return 0;
}

/* Appends the string at the parser. A backslash that begins no escape stands for itself, as in the
 * Windows paths of old versions. */
static void
read_string (Parser *self, GString *out, gboolean in_array, gboolean is_path)
{
  const char *at = self->at + 1;
  gsize size;

  while (*at != '\0' && *at != '\n' && !(*at == '"' && ends_string (at, FALSE, in_array)))
    if (at[0] == '\\' && !(at[1] == '"' && ends_string (at + 1, TRUE, in_array)) &&
        (size = append_escape (out, at, is_path)) > 0)
      at += size;
    else
      g_string_append_c (out, *at++);
  self->at = at + (*at == '"');
}

static void
read_words (Parser *self, GString *out)
{
  for (self->at++; *(self->at += strspn (self->at, SPACES ",")) == '"';)
    read_string (self, g_string_append_c (out, ' '), TRUE, TRUE);
  self->at += *self->at == ']';
}

/* A number that the file ends in may be cut, and counts for nothing. */
static gint64
read_count (Parser *self)
{
  char *end;
  guint64 count = g_ascii_strtoull (self->at, &end, 10);

  self->at = end;
  return end < self->end ? (gint64) MIN (count, (guint64) HEC_QUANTITY_MAX) : 0;
}

static gboolean
is_key (const char *key, const char *name)
{
  return strncmp (key, name, strlen (name)) == 0 && key[strlen (name)] == '"';
}

static void
read_text (Parser *self, const char *key)
{
  g_autoptr (GString) text = g_string_new (NULL);

  read_string (self, text, FALSE, is_key (key, "src_loc"));
  g_string_truncate (text, HEC_MAX_TEXT_LENGTH);
  if (is_key (key, "label"))
    g_string_assign (self->label, text->str);
  else if (is_key (key, "module"))
    g_string_assign (self->module, text->str);
  else if (is_key (key, "src_loc"))
    g_string_assign (self->location, text->str);
  else if (is_key (key, "end_time") && self->report->date == NULL)
    self->report->date = g_strdup (text->str);
}

static void
read_call_member (Parser *self, const char *key)
{
  HecProfCall *call =
      hec_prof_report_call (self->report, g_array_index (self->path, guint, self->path->len - 1));

  /* Until every centre has been read, this is its id. */
  if (is_key (key, "id"))
    call->centre = (guint) read_count (self);
  else if (is_key (key, "entries"))
    call->entries = read_count (self);
  else if (is_key (key, "ticks"))
    call->amounts[HEC_PROF_TICKS] = read_count (self);
  else if (is_key (key, "alloc"))
    call->amounts[HEC_PROF_BYTES] = read_count (self);
}

/* The parser is at the value of @key. A value that is not read here is passed over later. */
static void
read_member (Parser *self, const char *key)
{
  HecProfReport *report = self->report;

  if (*self->at == '"')
    read_text (self, key);
  else if (self->path->len > 0)
    read_call_member (self, key);
  else if (is_key (key, "id"))
    self->id = read_count (self);
  else if (is_key (key, "cost_centres"))
    self->part = IN_CENTRES;
  else if (is_key (key, "profile") && !self->has_tree)
    self->part = IN_TREE;
  else if (is_key (key, "total_ticks"))
    report->totals[HEC_PROF_TICKS] = read_count (self);
  else if (is_key (key, "total_alloc"))
    report->totals[HEC_PROF_BYTES] = read_count (self);
  else if (is_key (key, "tick_interval"))
    report->interval = (gint32) read_count (self) * HEC_US;
  else if (is_key (key, "arguments") && *self->at == '[')
    read_words (self, self->arguments);
  else if (is_key (key, "rts_arguments") && *self->at == '[')
    read_words (self, self->flags);
}

static gboolean
open_object (Parser *self, GError **error)
{
  GArray *path = self->path;

  self->id = HEC_NONE;
  g_string_truncate (self->label, 0);
  g_string_truncate (self->module, 0);
  g_string_truncate (self->location, 0);
  if (self->part != IN_TREE)
    return TRUE;

  guint parent = path->len > 0 ? g_array_index (path, guint, path->len - 1) : 0;
  guint call = self->has_tree ? hec_prof_report_add_call (self->report, parent, G_MAXUINT) : 0;

  self->has_tree = TRUE;
  g_array_append_val (path, call);
  return hec_prof_check_depth (path->len - 1, error);
}

static void
close_object (Parser *self)
{
  if (self->path->len > 0)
    {
      g_array_set_size (self->path, self->path->len - 1);
      self->part = self->path->len > 0 ? IN_TREE : AT_TOP;
    }
  else if (self->part == IN_CENTRES && self->id != HEC_NONE && self->label->len > 0)
    {
      guint centre = hec_prof_report_use_centre (self->report, self->label->str, self->module->str,
                                                 self->location->str);

      hec_key_map_set (&self->centres, (HecKey){ self->id }, GUINT_TO_POINTER (centre + 1));
    }
}

/* Passes over what needs no reading, and reports what should not be there. */
static void
pass_over (Parser *self)
{
  gsize length = strncmp (self->at, "true", 4) == 0    ? strlen ("true")
                 : strncmp (self->at, "false", 5) == 0 ? strlen ("false")
                                                       : strspn (self->at, SPACES ",.[]0123456789");

  if (length == 0 && !self->is_lost)
    hec_problems_add (self->problems, HEC_PROBLEM_GARBAGE, self->at - self->start,
                      _ ("The report is damaged at byte %lu."), (gulong) (self->at - self->start));
  self->is_lost |= length == 0;
  self->at += MAX (length, 1);
}

static gboolean
parse (Parser *self, HecMonitor *monitor, GError **error)
{
  for (guint steps = 0; self->at < self->end; steps++)
    {
      const char *key = self->at + 1, *value = skip_key (self->at);

      if (steps % PROGRESS_INTERVAL == 0 &&
          !hec_monitor_report (monitor, self->at - self->start, self->end - self->start, error))
        return FALSE;

      if (value != NULL)
        {
          self->at = value;
          self->is_lost = FALSE;
          read_member (self, key);
        }
      else if (*self->at == '{')
        {
          self->at++;
          if (!open_object (self, error))
            return FALSE;
        }
      else if (*self->at == '}')
        {
          self->at++;
          close_object (self);
        }
      else
        {
          pass_over (self);
        }
    }
  return TRUE;
}

static gboolean
finish (Parser *self, GError **error)
{
  HecProfReport *report = self->report;

  if (!self->has_tree)
    {
      g_set_error_literal (
          error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
          report->totals[HEC_PROF_TICKS] != HEC_NONE
              ? _ ("The report ends before its first cost centre: it was cut short")
              : _ ("It is JSON, but not a whole report from +RTS -pj"));
      return FALSE;
    }
  if (self->path->len > 0)
    hec_problems_add (self->problems, HEC_PROBLEM_TRUNCATED, self->end - self->start,
                      _ ("The report is cut short. What it lacks is listed as “(missing from the "
                         "file)”."));

  hec_prof_report_call (report, 0)->centre = 0;
  for (guint i = 1; i < report->calls->len; i++)
    {
      HecProfCall *call = hec_prof_report_call (report, i);
      guint found = GPOINTER_TO_UINT (hec_key_map_get (&self->centres, (HecKey){ call->centre }));

      call->centre = found > 0 ? found - 1 : hec_prof_report_use_lost_centre (report);
    }

  if (self->flags->len > 0)
    g_string_append_printf (self->arguments, " +RTS%s", self->flags->str);
  report->command = g_strchug (g_strndup (self->arguments->str, HEC_MAX_TEXT_LENGTH));
  return TRUE;
}

gboolean
hec_prof_read_json (HecProfReport *report, HecImport *import, HecMonitor *monitor, GError **error)
{
  gsize size = import->original->size;
  g_autofree char *text = g_malloc (size + 1);
  g_autoptr (GString) arguments = g_string_new (NULL), flags = g_string_new (NULL),
                      label = g_string_new (NULL), module = g_string_new (NULL),
                      location = g_string_new (NULL);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint));

  if (!hec_source_read (import->original, 0, text, size, error))
    return FALSE;
  text[size] = '\0';

  Parser self = {
    .report = report,
    .problems = import->problems,
    .start = text,
    .at = hec_skip_to_text ((const guint8 *) text, size),
    .end = text + size,
    .arguments = arguments,
    .flags = flags,
    .label = label,
    .module = module,
    .location = location,
    .path = path,
  };

  hec_key_map_init (&self.centres);
  gboolean is_read = parse (&self, monitor, error) && finish (&self, error);
  hec_key_map_clear (&self.centres, NULL);
  return is_read;
}
