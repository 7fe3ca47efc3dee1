#include "config.h"

#include "eventlog/damage.h"

#include <glib/gi18n-lib.h>

#define SAMPLE_SIZE 4096

void
hec_damage_report_skip (GArray *problems, HecFrameType found, goffset offset, goffset resumed)
{
  g_autofree char *size = g_format_size (resumed - offset);

  if (found == HEC_FRAME_ZEROS)
    hec_problems_add_loss (problems, HEC_PROBLEM_ZERO_FILL, offset, resumed - offset,
                           _ ("The log is filled with zeros from byte %lu, as after a crash of the "
                              "machine; %s could not be read."),
                           (gulong) offset, size);
  else
    hec_problems_add_loss (problems, HEC_PROBLEM_GARBAGE, offset, resumed - offset,
                           _ ("The log is damaged at byte %lu; %s could not be read."),
                           (gulong) offset, size);
}

/* Returns: the size of an event at @at in the payload, if its time could follow the payload's own
 */
static gsize
measure_inner_event (const HecEvent *outer, gsize at)
{
  HecEventRule rule;
  guint64 time;

  if (at + HEC_EVENT_HEAD_SIZE > outer->size)
    return 0;
  rule = outer->header->rules[hec_event_u16 (outer, at)];
  time = hec_event_u64 (outer, at + 2);
  if (rule.framing < HEC_FRAMING_FIXED || time == 0 || time - outer->time > 60 * HEC_SECOND)
    return 0;
  if (rule.framing == HEC_FRAMING_FIXED)
    return HEC_EVENT_HEAD_SIZE + rule.size;
  at += HEC_EVENT_HEAD_SIZE;
  return at + 2 <= outer->size ? HEC_EVENT_HEAD_SIZE + 2 + hec_event_u16 (outer, at) : 0;
}

void
hec_damage_check_length (GArray *problems, const HecEvent *event)
{
  for (gsize start = 0, steps = 0; start < event->size && steps < event->size; start++)
    {
      gsize at = start;

      for (gsize size; (size = measure_inner_event (event, at)) > 0; steps++)
        at += size;
      if (at == event->size)
        {
          hec_problems_add (problems, HEC_PROBLEM_GARBAGE, event->offset,
                            _ ("The event at byte %lu has a damaged length, and the few events "
                               "after it could not be read."),
                            (gulong) event->offset);
          return;
        }
    }
}

static gboolean
begins (const guint8 *data, gsize size, const char *prefix)
{
  return size >= strlen (prefix) && memcmp (data, prefix, strlen (prefix)) == 0;
}

/* Every header has a byte 10: as the id of GC_END, if nowhere else. */
static gboolean
has_changed_line_ends (const guint8 *data, gsize size)
{
  const guint8 *feed = memchr (data, '\n', MIN (size, SAMPLE_SIZE));
  return feed != NULL && feed > data && feed[-1] == '\r';
}

/* xz, bzip2, lz4, zip, 7z, gzip within gzip, and tar. */
static gboolean
is_packed (const guint8 *data, gsize size)
{
  static const char *const magics[] = { "\3757zXZ",   "BZh",        "\004\"M\030",
                                        "PK\003\004", "7z\274\257", "\037\213" };
  const gsize tar_magic_at = 257;

  for (gsize i = 0; i < G_N_ELEMENTS (magics); i++)
    if (begins (data, size, magics[i]))
      return TRUE;
  return size > tar_magic_at && begins (data + tar_magic_at, size - tar_magic_at, "ustar");
}

static const char *
explain (const guint8 *data, gsize size)
{
  if (size == 0)
    return _ ("The file is empty. The program may have been killed before it wrote anything");
  if (begins (data, size, HEC_HEADER_MAGIC))
    return has_changed_line_ends (data, size) ? _ ("It was copied in text mode, which changed its "
                                                   "line ends. Copy it again as a binary file")
                                              : NULL;
  if (size < strlen (HEC_HEADER_MAGIC) && memcmp (data, HEC_HEADER_MAGIC, size) == 0)
    return NULL;
  if (begins (data, size, "version https://git-lfs"))
    return _ ("It is a Git LFS pointer, not the log itself. Fetch that with “git lfs pull”");
  if (begins (data, size, "PROJECTIONS-RECORD") || begins (data, size, "PROJECTOR-RECORD"))
    return _ ("It is one log of a Charm++ trace, which is read only from plain or gzip files. Name "
              "the file or its folder");
  if (is_packed (data, size))
    return _ ("It is an archive, or is compressed with something other than gzip or zstd. Unpack "
              "it first");
  if (begins (data, size, "\xFF\xFE") || begins (data, size, "\xFE\xFF"))
    return _ ("It is text in UTF-16. If it is a profile, use the file as GHC wrote it, or save it "
              "as UTF-8");
  if (memchr (data, 0, MIN (size, SAMPLE_SIZE)) == NULL)
    return _ ("It is text, but no .hp or .prof profile. Run a program with “+RTS -l” to record an "
              "eventlog");
  return _ ("It is not an eventlog. Run a program with “+RTS -l” to record one");
}

void
hec_damage_explain_file (const guint8 *data, gsize size, GError **error)
{
  const char *message = explain (data, size);

  if (message == NULL)
    return;
  g_clear_error (error);
  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG, message);
}
