#include "config.h"

#include "import/lines.h"

#include "base/input-limits.h"
#include "eventlog/decoder.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define FILL_SIZE (64 << 10)
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

#define REPORT(self, kind, offset, ...)                                                            \
  ((self)->job->problems != NULL                                                                   \
       ? hec_problems_add ((self)->job->problems, kind, offset, __VA_ARGS__)                       \
       : (void) 0)

struct HecLines
{
  HecSource *source;
  gboolean owns_source;
  HecDecoder *decoder;
  char *name;
  HecTextJob *job;
  goffset limit;
  goffset consumed; /* On disk. */
  goffset reported; /* The part of that which the job has been told of. */
  goffset produced;
  gboolean drained;
  gboolean is_cut;
  GError *error;
  HecLine line;
  const guint8 *input; /* The part of @raw that is yet to be decoded. */
  gsize input_size;
  gsize at, end; /* The part of @buffer that is yet to be taken. */
  char buffer[HEC_MAX_LINE_LENGTH + FILL_SIZE + 1];
  guint8 raw[FILL_SIZE];
};

HecLines *
hec_lines_new (HecSource *source, const char *name, goffset limit, HecTextJob *job)
{
  HecLines *self = g_malloc (sizeof *self);

  memset (self, 0, offsetof (HecLines, buffer));
  self->source = source;
  self->name = g_strdup (name);
  self->job = job;
  self->limit = limit;
  return self;
}

HecLines *
hec_lines_open (const char *path, goffset limit, HecTextJob *job, GError **error)
{
  HecSource *source = hec_source_open_file (path, error);
  g_autofree char *name = g_filename_display_basename (path);
  HecLines *self = source != NULL ? hec_lines_new (source, name, limit, job) : NULL;

  if (self != NULL)
    self->owns_source = TRUE;
  return self;
}

void
hec_lines_free (HecLines *self)
{
  if (self->owns_source)
    hec_source_free (self->source);
  g_clear_pointer (&self->decoder, hec_decoder_free);
  g_clear_error (&self->error);
  g_free (self->name);
  g_free (self);
}

const char *
hec_lines_get_name (const HecLines *self)
{
  return self->name;
}

/* Returns: whether there is more to decode */
static gboolean
read_input (HecLines *self)
{
  gsize size = MIN (FILL_SIZE, self->source->size - self->consumed);
  g_autoptr (GError) error = NULL;

  self->input = self->raw;
  if (size > 0 && hec_source_read (self->source, self->consumed, self->raw, size, &error))
    {
      self->input_size = size;
      self->consumed += (goffset) size;
      if (self->decoder == NULL)
        self->decoder = hec_decoder_new (self->raw, size);
      return TRUE;
    }

  self->is_cut = error != NULL || (self->decoder != NULL && !hec_decoder_can_end (self->decoder));
  if (error != NULL)
    REPORT (self, HEC_PROBLEM_TRUNCATED, self->produced,
            _ ("“%s” could not be read to its end: %s."), self->name, error->message);
  else if (self->is_cut)
    REPORT (self, HEC_PROBLEM_TRUNCATED, self->produced,
            _ ("The compressed file “%s” is cut short."), self->name);
  return FALSE;
}

/* Adds at most @room bytes to the buffer. Returns: how many, which is 0 at the end of the input */
static gsize
decode (HecLines *self, gsize room)
{
  for (;;)
    {
      gsize before = self->input_size;
      gssize made = self->decoder == NULL
                        ? 0
                        : hec_decoder_run (self->decoder, &self->input, &self->input_size,
                                           (guint8 *) self->buffer + self->end, room, NULL);

      if (made > 0)
        return made;
      if (made < 0 || (before > 0 && self->input_size == before))
        {
          self->is_cut = TRUE;
          REPORT (self, HEC_PROBLEM_GARBAGE, self->produced,
                  _ ("The compressed file “%s” is damaged: its end is lost, and its last records "
                     "may be wrong."),
                  self->name);
          return 0;
        }
      if (before == 0 && !read_input (self))
        return 0;
    }
}

static void
check_limits (HecLines *self)
{
  if (self->produced > self->limit)
    {
      g_autofree char *limit = g_format_size_full (self->limit, G_FORMAT_SIZE_IEC_UNITS);
      g_set_error (&self->error, HEC_ERROR, HEC_ERROR_LIMIT,
                   _ ("“%s” holds more text than the limit of %s"), self->name, limit);
    }
  else if (self->produced > HEC_ANY_EXPANSION_SIZE &&
           self->produced / HEC_MAX_EXPANSION > self->consumed)
    g_set_error (
        &self->error, HEC_ERROR, HEC_ERROR_LIMIT,
        _ ("“%s” expands to more than the limit of %d times its size. Decompress it first"),
        self->name, HEC_MAX_EXPANSION);
}

static void
report_progress (HecLines *self)
{
  HecTextJob *job = self->job;

  job->done += self->consumed - self->reported;
  self->reported = self->consumed;
  if (hec_monitor_report (job->monitor, job->done, job->total, &self->error))
    check_limits (self);
  if (self->error != NULL)
    {
      self->drained = TRUE;
      self->at = self->end;
    }
}

/* At most HEC_MAX_LINE_LENGTH bytes may be waiting. */
static void
fill (HecLines *self)
{
  gboolean is_first = self->produced == 0;

  self->end -= self->at;
  memmove (self->buffer, self->buffer + self->at, self->end);
  self->at = 0;
  for (gsize room = FILL_SIZE; room > 0 && !self->drained;)
    {
      gsize made = decode (self, room);

      self->end += made;
      self->produced += (goffset) made;
      self->drained = made == 0;
      room -= made;
    }
  self->buffer[self->end] = '\0';
  if (is_first && g_str_has_prefix (self->buffer, BYTE_ORDER_MARK))
    self->at = strlen (BYTE_ORDER_MARK);
  for (char *at = self->buffer; (at = strchr (at, '\r')) != NULL; at++)
    if (at[1] != '\n' && at[1] != '\0')
      *at = '\n';
  report_progress (self);
}

static const char *
peek (HecLines *self)
{
  if (self->produced == 0 && !self->drained)
    fill (self);
  return self->buffer + self->at;
}

gboolean
hec_lines_begin_with (HecLines *self, const char *prefix)
{
  const char *start = peek (self);
  return g_str_has_prefix (start + strspn (start, " \t\r\n"), prefix);
}

gboolean
hec_lines_are_binary (HecLines *self)
{
  const char *start = peek (self);
  return memchr (start, '\0', MIN (self->end - self->at, 16)) != NULL;
}

/* Returns: (nullable): where the next line ends, which is within the buffer unless it is @too_long
 */
static char *
find_line_end (HecLines *self, gboolean *too_long)
{
  for (;;)
    {
      char *feed = memchr (self->buffer + self->at, '\n', self->end - self->at);

      if (feed != NULL)
        return feed;
      if (self->drained)
        return self->at < self->end || *too_long ? self->buffer + self->end : NULL;
      if (self->end - self->at > HEC_MAX_LINE_LENGTH)
        {
          *too_long = TRUE;
          self->at = self->end;
        }
      fill (self);
    }
}

HecLine *
hec_lines_next (HecLines *self)
{
  for (gboolean follows_damage = FALSE;;)
    {
      goffset offset = self->produced - (goffset) (self->end - self->at);
      gboolean too_long = FALSE;
      char *end = find_line_end (self, &too_long);
      char *start = self->buffer + self->at, *text = start;

      if (end == NULL)
        return NULL;
      self->line =
          (HecLine){ NULL, self->line.number + 1, offset, end == self->buffer + self->end };
      self->at = end - self->buffer + !self->line.is_cut;
      self->line.is_cut &= end == text || end[-1] != '\r';
      while (end > text && end[-1] == '\r')
        end--;
      *end = '\0';
      while (*text == ' ' || *text == '\t')
        text++;
      self->line.text = text;
      self->line.length = end - text;
      self->line.indent = text - start;

      gboolean has_nul = text + strlen (text) != end;

      too_long |= end - text > HEC_MAX_LINE_LENGTH;
      self->line.follows_damage = follows_damage;
      follows_damage |= too_long || has_nul;
      if (too_long)
        REPORT (self, HEC_PROBLEM_LIMIT, offset,
                _ ("Line %lu of “%s” is longer than the limit of %d bytes, and was skipped."),
                (gulong) self->line.number, self->name, HEC_MAX_LINE_LENGTH);
      else if (has_nul)
        hec_lines_report_damage (self);
      else if (text != end)
        return &self->line;
    }
}

void
hec_lines_put_back (HecLines *self)
{
  self->consumed = self->produced = self->line.offset;
  self->at = self->end = self->input_size = 0;
  self->line.number--;
}

void
hec_lines_resume (HecLines *self)
{
  self->drained = self->is_cut = FALSE;
}

void
hec_lines_report_damage (HecLines *self)
{
  const HecLine *line = &self->line;

  if (!line->is_cut)
    REPORT (self, HEC_PROBLEM_GARBAGE, line->offset,
            _ ("Line %lu of “%s” is damaged, and was skipped."), (gulong) line->number, self->name);
  else if (!self->is_cut)
    REPORT (self, HEC_PROBLEM_TRUNCATED, line->offset, _ ("“%s” is cut short in line %lu."),
            self->name, (gulong) line->number);
  self->is_cut |= line->is_cut;
}

void
hec_lines_report_early_end (HecLines *self)
{
  if (!self->is_cut)
    REPORT (self, HEC_PROBLEM_TRUNCATED, self->produced,
            _ ("“%s” ends early: it was cut short, or the program did not exit normally."),
            self->name);
  self->is_cut = TRUE;
}

goffset
hec_lines_get_size (const HecLines *self)
{
  return self->produced;
}

gboolean
hec_lines_are_cut (const HecLines *self)
{
  return self->is_cut;
}

gboolean
hec_lines_check (HecLines *self, GError **error)
{
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}

gboolean
hec_parse_decimal (const char *text, gsize length, double *number)
{
  char copy[G_ASCII_DTOSTR_BUF_SIZE];
  char *end;

  if (length == 0 || length >= sizeof copy || strspn (text, "0123456789.,+-eE") < length)
    return FALSE;
  memcpy (copy, text, length);
  copy[length] = '\0';
  *number = g_ascii_strtod (g_strdelimit (copy, ",", '.'), &end);
  return *end == '\0';
}
