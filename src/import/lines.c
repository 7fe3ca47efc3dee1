#include "config.h"

#include "import/lines.h"

#include "base/input-limits.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define FILL_SIZE (64 << 10)
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* zlib discards the whole of a read that meets damage, so its reads are kept short. */
#define INFLATE_SIZE 2048

#define REPORT(self, kind, offset, ...)                                                            \
  ((self)->reading->problems != NULL                                                               \
       ? hec_problems_add ((self)->reading->problems, kind, offset, __VA_ARGS__)                   \
       : (void) 0)

struct HecLines
{
  gzFile file;
  char *name;
  HecReading *reading;
  goffset limit;
  goffset consumed; /* On disk. */
  goffset produced;
  gboolean drained;
  gboolean is_cut;
  GError *error;
  HecLine line;
  gsize at, end; /* The part of @buffer that is yet to be taken. */
  char buffer[HEC_MAX_LINE_LENGTH + FILL_SIZE + 1];
};

static int
open_regular_file (const char *path, GError **error)
{
  struct stat status;
  int fd = -1;

  /* Opening a FIFO, even without reading, would disturb its writer. */
  if (stat (path, &status) == 0 && !S_ISREG (status.st_mode))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE, _ ("Not a regular file"));
  else if ((fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)) < 0)
    {
      int code = errno;
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
    }
  return fd;
}

HecLines *
hec_lines_open (const char *path, goffset limit, HecReading *reading, GError **error)
{
  int fd = open_regular_file (path, error);
  HecLines *self;

  if (fd < 0)
    return NULL;
  self = g_malloc (sizeof *self);
  memset (self, 0, offsetof (HecLines, buffer));
  self->file = gzdopen (fd, "rb");
  self->name = g_filename_display_basename (path);
  self->reading = reading;
  self->limit = limit;
  gzbuffer (self->file, INFLATE_SIZE / 2);
  return self;
}

void
hec_lines_free (HecLines *self)
{
  gzclose (self->file);
  g_clear_error (&self->error);
  g_free (self->name);
  g_free (self);
}

const char *
hec_lines_get_name (const HecLines *self)
{
  return self->name;
}

static void
end_input (HecLines *self)
{
  int system_code = errno, code;

  gzerror (self->file, &code);
  self->drained = TRUE;
  self->is_cut = code != Z_OK;
  if (code == Z_ERRNO)
    REPORT (self, HEC_PROBLEM_TRUNCATED, self->produced,
            _ ("“%s” could not be read to its end: %s."), self->name, g_strerror (system_code));
  else if (code == Z_BUF_ERROR)
    REPORT (self, HEC_PROBLEM_TRUNCATED, self->produced,
            _ ("The compressed file “%s” is cut short."), self->name);
  else if (code != Z_OK)
    REPORT (self, HEC_PROBLEM_GARBAGE, self->produced,
            _ ("The compressed file “%s” is damaged: its end is lost, and its last records may be "
               "wrong."),
            self->name);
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
  HecReading *reading = self->reading;
  goffset consumed = MAX (gzoffset (self->file), self->consumed);

  reading->done += consumed - self->consumed;
  self->consumed = consumed;
  if (hec_monitor_report (reading->monitor, reading->done, reading->total, &self->error))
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
  guint step = gzdirect (self->file) ? FILL_SIZE : INFLATE_SIZE;
  gboolean is_first = self->produced == 0;

  self->end -= self->at;
  memmove (self->buffer, self->buffer + self->at, self->end);
  self->at = 0;
  for (guint asked = 0; asked < FILL_SIZE && !self->drained; asked += step)
    {
      int got = gzread (self->file, self->buffer + self->end, step);

      self->end += MAX (got, 0);
      self->produced += MAX (got, 0);
      if (got <= 0)
        end_input (self);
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
  for (;;)
    {
      goffset offset = self->produced - (goffset) (self->end - self->at);
      gboolean too_long = FALSE;
      char *end = find_line_end (self, &too_long);
      char *text = self->buffer + self->at;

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

      if (too_long || end - text > HEC_MAX_LINE_LENGTH)
        REPORT (self, HEC_PROBLEM_LIMIT, offset,
                _ ("Line %lu of “%s” is longer than the limit of %d bytes, and was skipped."),
                (gulong) self->line.number, self->name, HEC_MAX_LINE_LENGTH);
      else if (text + strlen (text) != end)
        hec_lines_report_damage (self);
      else if (text != end)
        return &self->line;
    }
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
