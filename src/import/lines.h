/* The lines of a text file, plain or compressed, in constant memory. */
#pragma once

#include "eventlog/problems.h"
#include "eventlog/source.h"

/* What the files of one job share. */
typedef struct
{
  HecMonitor *monitor;
  GArray *problems; /* nullable, to report nothing */
  goffset done;     /* Of @total, in bytes on disk. */
  goffset total;
} HecTextJob;

typedef struct
{
  char *text; /* Without blanks before it or a line end after it. Never empty. */
  guint64 number;
  goffset offset;  /* After decompression. */
  gboolean is_cut; /* The file ends in it. */
  gsize length;
  gsize indent;            /* How many blanks were before it. */
  gboolean follows_damage; /* A line was skipped just before it. */
} HecLine;

typedef struct HecLines HecLines;

/* Refuses to read more than @limit bytes, after decompression. */
HecLines *hec_lines_open (const char *path, goffset limit, HecTextJob *job, GError **error);

/* The same for a @source that the caller keeps open, and that messages call @name. */
HecLines *hec_lines_new (HecSource *source, const char *name, goffset limit, HecTextJob *job);
void hec_lines_free (HecLines *self);

/* Returns: the file's name, for display */
const char *hec_lines_get_name (const HecLines *self);

/* Returns: whether the first thing in the file is @prefix. Call it before the first line. */
gboolean hec_lines_begin_with (HecLines *self, const char *prefix);

/* Returns: whether the start of the file is not text. Call it before the first line. */
gboolean hec_lines_are_binary (HecLines *self);

/* Blank lines are skipped. Damaged ones are too, and are reported.
 * Returns: (nullable): the next line, which may be modified and lasts until the next call */
HecLine *hec_lines_next (HecLines *self);

/* For a source that grows and is not compressed. The first leaves the latest line, which is cut, to
 * be read again. The second goes on after the source has been refreshed. */
void hec_lines_put_back (HecLines *self);
void hec_lines_resume (HecLines *self);

/* Reports that the latest line makes no sense. */
void hec_lines_report_damage (HecLines *self);

/* Reports, unless that has been explained already, that the file lacks its closing line. */
void hec_lines_report_early_end (HecLines *self);

/* Returns: the bytes read so far, after decompression */
goffset hec_lines_get_size (const HecLines *self);

/* Returns: whether the end of the file is known to be lost */
gboolean hec_lines_are_cut (const HecLines *self);

/* Call after the last line. Returns: %FALSE if it was cancelled or went past the limit */
gboolean hec_lines_check (HecLines *self, GError **error);

/* Reads @length bytes of the string @text as a number, with a decimal point or a decimal comma. */
gboolean hec_parse_decimal (const char *text, gsize length, double *number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecLines, hec_lines_free)
