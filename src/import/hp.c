/* A .hp file is a short header, and then samples:
 *
 *   BEGIN_SAMPLE 0.012930
 *   THUNK<tab>3782848
 *   END_SAMPLE 0.012930
 *
 * A sample is held back until its end is read, so one that is cut or damaged is never taken for a
 * smaller heap. GHC opens and closes the file with empty samples that are not censuses. */

#include "config.h"

#include "import/hp.h"

#include "base/input-limits.h"
#include "eventlog/event.h"
#include "import/hp-breakdown.h"
#include "import/hp-names.h"
#include "import/lines.h"
#include "import/translation.h"
#include "output/append.h"
#include "output/units.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LATEST_SECONDS 5e8 /* As for an eventlog, under 18 years. */
#define MAX_DIGITS 15      /* Any more could be past HEC_QUANTITY_MAX many times over. */

struct HecHpReader
{
  HecImport *import;
  HecTranslation *translation;
  HecTextJob job;
  HecLines *lines;
  char *command;
  char *date;

  gboolean is_started; /* The header has been written. */
  gboolean has_second_run;
  guint64 n_samples;
  guint64 n_censuses;
  HecTime latest;
  HecTime empty_time; /* That of the last sample if it was empty, or HEC_NONE. */

  /* The sample that is being read. */
  gboolean in_sample;
  gboolean is_damaged;
  HecTime time;
  GString *time_text;
  GString *bands; /* For each, a guint16 size and then the payload of its event. */
};

HecHpReader *
hec_hp_reader_new (HecImport *import, GError **error)
{
  HecTranslation *translation = hec_translation_new_for_profile (error);

  if (translation == NULL)
    return NULL;

  HecHpReader *self = g_new (HecHpReader, 1);
  *self = (HecHpReader){ import,
                         translation,
                         { .problems = import->problems },
                         .empty_time = HEC_NONE,
                         .time_text = g_string_new (NULL),
                         .bands = g_string_new (NULL) };
  self->lines = hec_lines_new (import->original, import->name, HEC_MAX_SPOOL_SIZE, &self->job);
  return self;
}

void
hec_hp_reader_free (HecHpReader *self)
{
  hec_lines_free (self->lines);
  hec_translation_free (self->translation);
  g_string_free (self->time_text, TRUE);
  g_string_free (self->bands, TRUE);
  g_free (self->command);
  g_free (self->date);
  g_free (self);
}

/* Writing */

static void
start (HecHpReader *self)
{
  if (!self->is_started)
    hec_translation_start_profile (self->translation, HEC_FORMAT_HP, FALSE, self->command,
                                   self->date);
  self->is_started = TRUE;
}

/* Returns: the payload of the band at @at in the sample, having moved @at past it */
static inline const guint8 *
next_band (const HecHpReader *self, gsize *at, guint16 *size)
{
  memcpy (size, self->bands->str + *at, sizeof *size);
  *at += sizeof *size + *size;
  return (const guint8 *) self->bands->str + *at - *size;
}

/* The file does not say what kind of profile it is, so that waits for the first census. */
static void
describe_profile (HecHpReader *self)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  guint64 total = 0;
  guint16 size;

  for (gsize at = 0; at < self->bands->len;)
    {
      const guint8 *payload = next_band (self, &at, &size);

      total += hec_read_u64 (payload + HEC_OFFSET (HEAP_SAMPLE_STRING, bytes));
      g_ptr_array_add (labels, (gpointer) (payload + HEC_OFFSET (HEAP_SAMPLE_STRING, label)));
    }

  if (hec_hp_write_breakdown (self->translation->writer, self->command, labels) ==
      HECSCOPE_BY_INFO_TABLE)
    hec_hp_copy_info_tables (self->import, self->command, total, self->translation->writer,
                             self->job.monitor);
}

/* A census with no end is known downstream as one that was lost. */
static void
write_census (HecHpReader *self, HecTime time, gboolean with_bands, gboolean with_end)
{
  HecscopeWriter *writer = self->translation->writer;
  HecscopeCap *global = hecscope_writer_get_cap (writer, HECSCOPE_GLOBAL);
  guint16 size;

  hecscope_writer_set_time (writer, time);
  if (with_bands && self->n_censuses++ == 0)
    describe_profile (self);

  hecscope_census_begin (writer);
  for (gsize at = 0; with_bands && at < self->bands->len;)
    {
      const guint8 *payload = next_band (self, &at, &size);

      hecscope_event_at (global, HEC_EVENT_HEAP_SAMPLE_STRING, time, payload, size);
    }
  if (with_end)
    hecscope_census_end (writer);
}

/* Samples */

static void
end_sample (HecHpReader *self, gboolean is_whole)
{
  /* An empty sample is a census after all if another follows, as a filter can make it. */
  if (self->empty_time != HEC_NONE && self->n_samples > 1)
    write_census (self, self->empty_time, FALSE, TRUE);

  self->empty_time = HEC_NONE;
  if (!is_whole)
    write_census (self, self->latest, FALSE, FALSE);
  else if (self->bands->len == 0)
    self->empty_time = self->latest = MAX (self->latest, self->time);
  else
    write_census (self, self->latest = MAX (self->latest, self->time), TRUE, TRUE);

  self->n_samples++;
  self->in_sample = FALSE;
}

static void
report_damage (HecHpReader *self)
{
  if (!self->is_damaged)
    hec_lines_report_damage (self->lines);
  self->is_damaged = TRUE;
}

/* Returns: (nullable): what follows @keyword and the blanks after it */
static char *
after_keyword (const HecLine *line, const char *keyword)
{
  if (!g_str_has_prefix (line->text, keyword))
    return NULL;

  char *rest = line->text + strlen (keyword);
  return *rest == ' ' || *rest == '\t' ? rest + strspn (rest, " \t") : NULL;
}

static HecTime
parse_time (const char *text)
{
  double seconds;

  if (!hec_parse_decimal (text, strlen (text), &seconds) || seconds > LATEST_SECONDS)
    return HEC_NONE;
  return llround (MAX (seconds, 0) * HEC_SECOND);
}

static void
begin_sample (HecHpReader *self, const HecLine *line, const char *time)
{
  start (self);
  if (self->in_sample)
    {
      if (!self->is_damaged)
        hec_problems_add (self->job.problems, HEC_PROBLEM_UNMATCHED, line->offset,
                          _ ("The sample before line %lu has no end, and was left out."),
                          (gulong) line->number);
      end_sample (self, FALSE);
    }

  self->in_sample = TRUE;
  self->is_damaged = FALSE;
  self->time = parse_time (time);
  g_string_assign (self->time_text, time);
  g_string_truncate (self->bands, 0);
  if (self->time == HEC_NONE)
    report_damage (self);
}

static void
close_sample (HecHpReader *self, const HecLine *line, const char *time)
{
  if (!self->in_sample ||
      (!g_str_equal (time, self->time_text->str) && parse_time (time) != self->time))
    report_damage (self);
  else if (!self->is_damaged && self->time < self->latest && self->bands->len > 0)
    hec_problems_add (self->job.problems, HEC_PROBLEM_TIMESTAMP, line->offset,
                      _ ("The sample that ends at line %lu goes back in time, and was given the "
                         "time of the one before it."),
                      (gulong) line->number);

  start (self);
  end_sample (self, !self->is_damaged);
  self->is_damaged = FALSE;
}

static inline void
add_band (HecHpReader *self, const char *label, gsize length, guint64 bytes)
{
  const gsize label_at = HEC_OFFSET (HEAP_SAMPLE_STRING, label);
  guint16 size = label_at + MIN (length, HEC_MAX_TEXT_LENGTH) + 1;
  char *payload = hec_reserve (self->bands, sizeof size + size) + sizeof size;

  memcpy (payload - sizeof size, &size, sizeof size);
  bytes = GUINT64_TO_BE (bytes);
  payload[HEC_OFFSET (HEAP_SAMPLE_STRING, profile)] = 0;
  memcpy (payload + HEC_OFFSET (HEAP_SAMPLE_STRING, bytes), &bytes, sizeof bytes);

  /* GCC would turn this memcpy() into an instruction that is slow for short texts. */
  memmove (payload + label_at, label, size - label_at - 1);
  payload[size - 1] = '\0';
  hec_commit (self->bands, payload + size);
}

/* This takes a band as GHC writes it. A constructor may be called MARK, so the tab decides.
 * Returns: whether @line is one */
static inline gboolean
read_band (HecHpReader *self, const HecLine *line)
{
  const char *digits = line->text + line->length;
  guint64 bytes = 0, unit = 1;

  for (; digits > line->text && (guint8) (digits[-1] - '0') < 10; unit *= 10)
    bytes += unit * (*--digits - '0');

  gsize n_digits = line->text + line->length - digits;
  if (digits == line->text || digits[-1] != '\t' || n_digits == 0 || n_digits > MAX_DIGITS)
    return FALSE;
  add_band (self, line->text, digits - 1 - line->text, bytes);
  return TRUE;
}

/* Other writers set a band's size off with spaces, or give it a fraction. */
static void
read_loose_band (HecHpReader *self, const HecLine *line)
{
  const char *number = line->text + line->length, *end;
  double bytes;

  while (number > line->text && !g_ascii_isspace (number[-1]))
    number--;
  for (end = number; end > line->text && g_ascii_isspace (end[-1]);)
    end--;

  if (!self->in_sample || (number == line->text && line->indent == 0) ||
      !hec_parse_decimal (number, strlen (number), &bytes))
    report_damage (self);
  else if (bytes < 0 || bytes > (double) HEC_QUANTITY_MAX)
    hec_lines_report_damage (self->lines); /* The runtime miscounted this band alone. */
  else
    add_band (self, line->text, end - line->text, llround (bytes));
}

/* The header */

/* Old versions do not double the quotes within, so the text runs from the first to the last. */
static char *
unquote (const char *text)
{
  const char *first = strchr (text, '"'), *last = strrchr (text, '"');
  GString *inner = first < last ? g_string_new_len (first + 1, last - first - 1)
                                : g_string_new (first != NULL ? first + 1 : text);

  g_string_truncate (inner, HEC_MAX_TEXT_LENGTH);
  g_string_replace (inner, "\"\"", "\"", 0);
  return g_string_free (inner, FALSE);
}

static gboolean
check_unit (const char *quoted, const char *expected, GError **error)
{
  g_autofree char *unit = unquote (quoted);
  g_autofree char *shown = hec_printable_brief (unit);

  if (g_ascii_strcasecmp (unit, expected) == 0)
    return TRUE;
  g_set_error (error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
               _ ("It counts in “%s”, where a heap profile from GHC has “%s”"), shown, expected);
  return FALSE;
}

static gboolean
read_header_line (HecHpReader *self, const HecLine *line, GError **error)
{
  const char *rest;

  if (self->command == NULL && (rest = after_keyword (line, "JOB")) != NULL)
    self->command = unquote (rest);
  else if (self->date == NULL && (rest = after_keyword (line, "DATE")) != NULL)
    self->date = unquote (rest);
  else if ((rest = after_keyword (line, "SAMPLE_UNIT")) != NULL)
    return check_unit (rest, "seconds", error);
  else if ((rest = after_keyword (line, "VALUE_UNIT")) != NULL)
    return check_unit (rest, "bytes", error);
  else if (self->date != NULL) /* Before the date, it is an argument that holds a line feed. */
    report_damage (self);
  return TRUE;
}

static void
add_mark (HecHpReader *self, HecTime time)
{
  HecscopeWriter *writer = self->translation->writer;

  start (self);
  hecscope_writer_set_time (writer, time);
  hecscope_marker (hecscope_writer_get_cap (writer, HECSCOPE_GLOBAL), "MARK");
}

static gboolean
read_line (HecHpReader *self, HecLine *line, GError **error)
{
  const char *rest;

  line->length = strlen (g_strchomp (line->text));
  if ((rest = after_keyword (line, "BEGIN_SAMPLE")) != NULL)
    begin_sample (self, line, rest);
  else if ((rest = after_keyword (line, "END_SAMPLE")) != NULL)
    close_sample (self, line, rest);
  else if (!self->in_sample && (rest = after_keyword (line, "MARK")) != NULL &&
           parse_time (rest) != HEC_NONE)
    add_mark (self, parse_time (rest));
  else if (self->n_samples == 0 && !self->in_sample)
    return read_header_line (self, line, error);
  else if (g_str_has_prefix (line->text, "JOB \""))
    self->has_second_run = TRUE;
  else
    read_loose_band (self, line);

  if (self->has_second_run)
    hec_problems_add (self->job.problems, HEC_PROBLEM_GARBAGE, line->offset,
                      _ ("A second run begins at line %lu, and was left out."),
                      (gulong) line->number);
  return TRUE;
}

/* Returns: whether a line that the file ends in is whole all the same */
static gboolean
is_whole (const HecHpReader *self, const HecLine *line)
{
  const char *time = after_keyword (line, "END_SAMPLE");

  return self->in_sample && time != NULL && g_str_equal (time, self->time_text->str);
}

/* Says how the file ends, for now. Returns: whether that is as a finished run leaves it */
static gboolean
report_end (HecHpReader *self, gboolean ends_in_line)
{
  goffset size = self->import->original->size;
  gboolean is_closed =
      !ends_in_line && !self->in_sample && self->empty_time != HEC_NONE && self->n_samples > 1;

  if (is_closed && self->n_censuses == 0)
    hec_problems_add (self->job.problems, HEC_PROBLEM_NO_EVENTS, size,
                      _ ("The profile has no census: the run ended before the first. +RTS -i0.001 "
                         "takes one every millisecond."));
  else if (self->n_censuses == 0)
    hec_problems_add (self->job.problems, HEC_PROBLEM_TRUNCATED, size,
                      _ ("The profile is cut short before its first census: the program was killed "
                         "or is still running. With -hb, every census is written at exit."));
  else if (!is_closed && !self->has_second_run)
    hec_problems_add (self->job.problems, HEC_PROBLEM_TRUNCATED, size,
                      _ ("The profile is cut short: the program was killed or is still running, or "
                         "the file was not copied whole. Every whole census is shown."));
  return is_closed;
}

gboolean
hec_hp_reader_run (HecHpReader *self, HecMonitor *monitor, GError **error)
{
  HecscopeWriter *writer = self->translation->writer;
  gboolean ends_in_line = FALSE;
  HecLine *line;

  self->job =
      (HecTextJob){ monitor, self->job.problems, self->job.done, self->import->original->size };
  hec_problems_remove_unfinished (self->job.problems);
  hec_lines_resume (self->lines);
  while (!self->has_second_run && (line = hec_lines_next (self->lines)) != NULL)
    {
      self->is_damaged |= line->follows_damage;
      ends_in_line = line->is_cut && !is_whole (self, line);
      if (ends_in_line)
        hec_lines_put_back (self->lines);
      else if (!(self->in_sample && read_band (self, line)) && !read_line (self, line, error))
        return FALSE;
    }
  if (!hec_lines_check (self->lines, error))
    return FALSE;

  start (self);
  gboolean is_closed = report_end (self, ends_in_line);
  if (is_closed)
    hecscope_event_at (hecscope_writer_get_cap (writer, HECSCOPE_GLOBAL), HEC_EVENT_SHUTDOWN,
                       self->latest, NULL, 0);
  return hec_translation_pause (self->translation, is_closed, error);
}

HecSource *
hec_hp_reader_open_translation (HecHpReader *self, GError **error)
{
  return hec_source_share (self->translation->source, error);
}
