/* The report of +RTS -p, -P and -pa: a heading, a flat table of the costliest centres, and a tree
 * whose depth is its indentation. Columns have changed over the years, and a source may hold
 * spaces, so each table's header says what its rows have, and a row is read from both ends. */

#include "config.h"

#include "base/input-limits.h"
#include "eventlog/event.h"
#include "import/lines.h"
#include "import/prof-report.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define TITLE "Time and Allocation Profiling Report"
#define BLANKS " \t"

typedef enum
{
  BEFORE_TITLE,
  IN_HEADING,
  IN_FLAT_TABLE,
  IN_TREE,
  AFTER_TREE,
} Part;

/* A row on the way from the root to the latest. */
typedef struct
{
  gsize indent;
  guint call;
} Ancestor;

typedef struct
{
  HecProfReport *report;
  HecLines *lines;
  Part part;
  gboolean has_source; /* These two are as the latest header says. */
  gboolean has_amounts;
  gboolean has_retainers;
  guint n_rows;
  GArray *path; /* Ancestor, without the root */
} Parser;

/* What is left of a row to read. */
typedef struct
{
  char *at;
  char *end;
} Row;

/* Returns: the last word of @row, which is cut off it; empty if there is none */
static char *
take_last_word (Row *row)
{
  while (row->end > row->at && g_ascii_isspace (row->end[-1]))
    row->end--;

  char *word = row->end;
  *word = '\0';
  while (word > row->at && !g_ascii_isspace (word[-1]))
    word--;
  row->end = word > row->at ? word - 1 : word;
  return word;
}

static gboolean
take_count (Row *row, gint64 *count)
{
  guint64 value;

  if (!g_ascii_string_to_unsigned (take_last_word (row), 10, 0, G_MAXUINT64, &value, NULL))
    return FALSE;
  *count = (gint64) MIN (value, (guint64) HEC_QUANTITY_MAX);
  return row->end > row->at;
}

/* Takes a percentage of time and one of allocation. Each has a decimal, unless the row is cut. */
static gboolean
take_shares (Row *row, HecProfShare shares[HEC_PROF_N_AMOUNTS])
{
  for (guint amount = HEC_PROF_N_AMOUNTS; amount-- > 0;)
    {
      const char *word = take_last_word (row);
      gsize length = strlen (word);
      double percent;

      if (length < 3 || !strpbrk (word, ".,") || !g_ascii_isdigit (word[length - 1]) ||
          !hec_parse_decimal (word, length, &percent) || percent < 0 || percent > 100.1 ||
          row->end == row->at)
        return FALSE;
      shares[amount] = (HecProfShare) lround (10 * percent);
    }
  return TRUE;
}

/* In some versions a long module runs into the number of its stack, which is not needed. */
static gboolean
drop_stack_number (Row *row)
{
  char *end;

  while (row->end > row->at && g_ascii_isspace (row->end[-1]))
    row->end--;
  for (end = row->end; row->end > row->at && g_ascii_isdigit (row->end[-1]);)
    row->end--;
  return row->end < end;
}

/* Returns: the centre that is all that is left of @row, or HEC_NONE */
static gint
take_centre (Parser *self, Row *row)
{
  char *label = row->at, *module, *location = row->end;

  *row->end = '\0';
  if (self->has_source)
    {
      module = label + strcspn (label, BLANKS);
      module += strspn (module, BLANKS);
      location = module + strcspn (module, BLANKS);
      location += strspn (location, BLANKS);
      module[strcspn (module, BLANKS)] = '\0';
      label[strcspn (label, BLANKS)] = '\0';
      g_strchomp (location);
    }
  else
    {
      module = take_last_word (row);
      *row->end = '\0';
      g_strchomp (label);
    }

  if (*label == '\0' || *module == '\0')
    return HEC_NONE;
  return (gint) hec_prof_report_use_centre (self->report, label, module, location);
}

static gboolean
take_amounts (const Parser *self, Row *row, gint64 amounts[HEC_PROF_N_AMOUNTS])
{
  return !self->has_amounts ||
         (take_count (row, &amounts[HEC_PROF_BYTES]) && take_count (row, &amounts[HEC_PROF_TICKS]));
}

/* The tree has all that this table does, so a row that cannot be read loses nothing. */
static void
read_flat_row (Parser *self, Row row)
{
  gint64 amounts[HEC_PROF_N_AMOUNTS];
  HecProfCentre shares;
  gint centre;

  if (take_amounts (self, &row, amounts) && take_shares (&row, shares.own) &&
      (centre = take_centre (self, &row)) != HEC_NONE)
    g_array_index (self->report->centres, HecProfCentre, centre) = shares;
}

static gboolean
parse_call (Parser *self, Row row, HecProfCall *call)
{
  gint centre;

  if (!take_amounts (self, &row, call->amounts) || !take_shares (&row, call->inherited) ||
      !take_shares (&row, call->own) || !take_count (&row, &call->entries) ||
      !drop_stack_number (&row) || (centre = take_centre (self, &row)) == HEC_NONE)
    return FALSE;
  call->centre = centre;
  return TRUE;
}

/* A damaged row keeps its place, so that its callees are not taken for its neighbour's. */
static gboolean
read_tree_row (Parser *self, const HecLine *line, GError **error)
{
  GArray *path = self->path;
  HecProfCall call = { 0 };
  gboolean is_sound = parse_call (self, (Row){ line->text, line->text + line->length }, &call);

  if (!is_sound)
    hec_lines_report_damage (self->lines);
  if (!is_sound && line->indent == 0)
    return TRUE;

  if (is_sound && self->n_rows++ == 0 && call.centre == 0)
    {
      *hec_prof_report_call (self->report, 0) = call;
      return TRUE;
    }

  while (path->len > 0 && g_array_index (path, Ancestor, path->len - 1).indent >= line->indent)
    g_array_set_size (path, path->len - 1);
  call.parent = path->len > 0 ? g_array_index (path, Ancestor, path->len - 1).call : 0;

  Ancestor added = { line->indent,
                     hec_prof_report_add_call (
                         self->report, call.parent,
                         is_sound ? 0 : hec_prof_report_use_lost_centre (self->report)) };

  if (is_sound)
    *hec_prof_report_call (self->report, added.call) = call;
  g_array_append_val (path, added);
  return hec_prof_check_depth (path->len, error);
}

/* Returns: the digits at @text, whatever groups them, up to @word; or HEC_NONE */
static gint64
read_grouped (const char *text, const char *word)
{
  const char *end = text != NULL ? strstr (text, word) : NULL;
  gint64 number = HEC_NONE;

  for (; end != NULL && text < end; text++)
    if (g_ascii_isdigit (*text))
      number = MIN (MAX (number, 0) * 10 + (*text - '0'), HEC_QUANTITY_MAX);
  return number;
}

static void
read_heading (Parser *self, const HecLine *line)
{
  HecProfReport *report = self->report;

  if (g_str_has_prefix (line->text, "total time"))
    {
      const char *interval = strchr (line->text, '@');
      gint64 microseconds = read_grouped (interval, "us");
      gint64 milliseconds = read_grouped (interval, "ms");

      report->totals[HEC_PROF_TICKS] = read_grouped (strchr (line->text, '('), "tick");
      report->interval = microseconds != HEC_NONE ? MIN (microseconds, G_MAXINT32) * HEC_US
                                                  : MIN (milliseconds, G_MAXINT32) * HEC_MS;
    }
  else if (g_str_has_prefix (line->text, "total alloc"))
    {
      report->totals[HEC_PROF_BYTES] = read_grouped (line->text, "bytes");
    }
  else if (report->command == NULL)
    {
      report->command = g_strchomp (g_strndup (line->text, HEC_MAX_TEXT_LENGTH));
    }
}

static void
read_header (Parser *self, const HecLine *line)
{
  self->part = strstr (line->text, "entries") != NULL ? IN_TREE : IN_FLAT_TABLE;
  self->has_source = strstr (line->text, "SRC") != NULL;
  self->has_amounts = strstr (line->text, "ticks") != NULL;
  self->report->has_only_shares = !self->has_amounts;
}

static gboolean
read_line (Parser *self, HecLine *line, GArray *problems, GError **error)
{
  const char *title = strstr (line->text, TITLE);

  self->has_retainers |= g_str_has_prefix (line->text, "Retainer ");

  if (title != NULL && self->part == BEFORE_TITLE)
    {
      self->report->date =
          g_strchomp (g_strndup (line->text, MIN (title - line->text, HEC_MAX_TEXT_LENGTH)));
      self->part = IN_HEADING;
    }
  else if (title != NULL)
    {
      hec_problems_add (problems, HEC_PROBLEM_GARBAGE, line->offset,
                        _ ("A second run begins at line %lu, and was left out."),
                        (gulong) line->number);
      self->part = AFTER_TREE;
    }
  else if (self->part != BEFORE_TITLE && g_str_has_prefix (line->text, "COST CENTRE"))
    read_header (self, line);
  else if (self->part == IN_HEADING)
    read_heading (self, line);
  else if (self->part == IN_FLAT_TABLE)
    read_flat_row (self, (Row){ line->text, line->text + line->length });
  else if (self->part == IN_TREE && g_str_has_prefix (line->text, "Retainer "))
    self->part = AFTER_TREE;
  else if (self->part == IN_TREE)
    return read_tree_row (self, line, error);
  return TRUE;
}

/* A report that is cut or pasted without its tree still has its flat table. */
static void
use_flat_table (Parser *self)
{
  HecProfReport *report = self->report;

  report->has_only_shares = TRUE;
  for (guint centre = 0, n = report->centres->len; centre < n; centre++)
    {
      const HecProfShare *own = g_array_index (report->centres, HecProfCentre, centre).own;

      if (own[HEC_PROF_TICKS] == HEC_NONE)
        continue;

      guint index = centre > 0 ? hec_prof_report_add_call (report, 0, centre) : 0;
      HecProfCall *call = hec_prof_report_call (report, index);

      memcpy (call->own, own, sizeof call->own);
      if (index > 0)
        memcpy (call->inherited, own, sizeof call->inherited);
      self->n_rows++;
    }
}

static gboolean
check_report (Parser *self, GError **error)
{
  const HecProfReport *report = self->report;
  const char *fault = NULL;

  if (self->part == BEFORE_TITLE && !self->has_retainers)
    fault = _ ("Its first line is damaged");
  else if (self->part == BEFORE_TITLE)
    fault = _ ("It holds only the retainer sets of +RTS -hr. Open the .hp file beside it, or add "
               "-p for a time profile");
  else if (self->n_rows == 0)
    fault = _ ("The report ends before its first cost centre: it was cut short");
  else if (report->has_only_shares && (report->totals[HEC_PROF_TICKS] == HEC_NONE ||
                                       report->totals[HEC_PROF_BYTES] == HEC_NONE))
    fault = _ ("Its lines “total time” and “total alloc” are missing or damaged");

  if (fault != NULL)
    g_set_error_literal (error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG, fault);
  return fault == NULL;
}

gboolean
hec_prof_read_text (HecProfReport *report, HecImport *import, HecMonitor *monitor, GError **error)
{
  HecTextJob job = { monitor, import->problems, 0, import->original->size };
  g_autoptr (HecLines) lines =
      hec_lines_new (import->original, import->name, HEC_MAX_REPORT_SIZE, &job);
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Ancestor));
  Parser self = { report, lines, .path = path };

  for (HecLine *line; self.part != AFTER_TREE && (line = hec_lines_next (lines)) != NULL;)
    if (!read_line (&self, line, import->problems, error))
      return FALSE;
  if (!hec_lines_check (lines, error))
    return FALSE;

  if (self.n_rows == 0)
    {
      use_flat_table (&self);
      hec_prof_report_add_call (report, 0, hec_prof_report_use_lost_centre (report));
      hec_lines_report_early_end (lines);
    }
  return check_report (&self, error);
}
