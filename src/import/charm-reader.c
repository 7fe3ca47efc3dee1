#include "config.h"

#include "import/charm-reader.h"

#include "base/input-limits.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  gboolean is_filled;
  HecCharmRecord record;
  HecLine line;
  char text[HEC_MAX_TEXT_LENGTH + 1];
} Slot;

/* One file. It is read a record ahead, which shows up a time that is far too late. */
typedef struct
{
  HecLines *lines; /* nullable */
  HecCharmLanguage language;
  Slot slots[2];
  guint head;
  HecTime time;   /* Of the latest record to be the head. */
  gboolean ended; /* It has told of the end of the computation. */
} Log;

struct HecCharmReader
{
  HecCharmFormat format;
  GArray *problems; /* nullable */
  Log logs[HEC_CHARM_N_LANGUAGES];
  Log *taken; /* Whose head was the last record. */
};

static gboolean
parse (const HecCharmReader *self, const Log *log, HecLine *line, HecCharmRecord *record)
{
  if (self->format == HEC_CHARM_PROJECTOR)
    return hec_charm_parse_projector (line->text, log->language, record);

  /* Nothing shows that a line is whole, but the last of a log is known, and has the latest time. */
  return hec_charm_parse_projections (line->text, record) &&
         (!line->is_cut || (record->kind == HEC_CHARM_END_COMPUTATION &&
                            record->time >= MAX (log->time, log->slots[log->head].record.time)));
}

static void
fill_slot (const HecCharmReader *self, Log *log, Slot *slot)
{
  HecCharmRecord record;

  for (HecLine *line; (line = hec_lines_next (log->lines)) != NULL;)
    {
      if (line->text[0] == 'P' && (g_str_has_prefix (line->text, HEC_PROJECTIONS_MAGIC) ||
                                   g_str_has_prefix (line->text, HEC_PROJECTOR_MAGIC)))
        continue;
      if (!parse (self, log, line, &record))
        hec_lines_report_damage (log->lines);
      else if (record.kind != HEC_CHARM_UNKNOWN)
        {
          slot->is_filled = TRUE;
          slot->record = record;
          slot->line = *line;
          if (record.text != NULL)
            slot->record.text = memcpy (slot->text, record.text, strlen (record.text) + 1);
          log->ended |= record.kind == HEC_CHARM_END_COMPUTATION;
          return;
        }
    }
  slot->is_filled = FALSE;
  if (log->language == HEC_CHARM_LANGUAGE_CHARM && !log->ended)
    hec_lines_report_early_end (log->lines);
}

static gboolean
is_out_of_order (HecTime before, HecTime time, HecTime after)
{
  return time < before ||
         (after != HEC_NONE && after >= before && time - after > after - MAX (before, 0));
}

static void
advance (const HecCharmReader *self, Log *log)
{
  Slot *ahead = &log->slots[log->head];
  Slot *head = &log->slots[log->head ^= 1];
  HecTime *time = &head->record.time;
  HecTime after;

  ahead->is_filled = FALSE;
  if (!head->is_filled)
    return;
  fill_slot (self, log, ahead);
  after = ahead->is_filled ? ahead->record.time : HEC_NONE;

  if (*time == HEC_NONE)
    *time = log->time;
  else if (is_out_of_order (log->time, *time, after))
    {
      *time = log->time != HEC_NONE ? log->time : after;
      if (self->problems != NULL)
        hec_problems_add (self->problems, HEC_PROBLEM_TIMESTAMP, head->line.offset,
                          _ ("The time in line %lu of “%s” is out of order, and was replaced by "
                             "its neighbour’s."),
                          (gulong) head->line.number, hec_lines_get_name (log->lines));
    }
  log->time = *time;
}

static void
report_missing (GArray *problems,
                const HecCharmFiles *files,
                guint pe,
                HecCharmLanguage language,
                const GError *cause)
{
  g_autofree char *name = hec_charm_files_name_log (files, pe, language);

  if (cause != NULL)
    hec_problems_add (problems, HEC_PROBLEM_MISSING_FILE, 0,
                      _ ("“%s”, a log of PE %u, cannot be read: %s."), name, pe, cause->message);
  else if (language == HEC_CHARM_LANGUAGE_MACHINE)
    hec_problems_add (problems, HEC_PROBLEM_MISSING_FILE, 0,
                      _ ("“%s” is missing, so the idle time of PE %u is unknown."), name, pe);
  else if (language == HEC_CHARM_LANGUAGE_CHARM)
    hec_problems_add (problems, HEC_PROBLEM_MISSING_FILE, 0,
                      _ ("“%s” is missing, so what PE %u ran is unknown."), name, pe);
}

static HecLines *
open_lines (const char *path, HecTextJob *job, GError **error)
{
  g_autoptr (HecLines) lines =
      path != NULL ? hec_lines_open (path, HEC_MAX_SPOOL_SIZE, job, error) : NULL;

  if (lines == NULL || !hec_lines_are_binary (lines))
    return g_steal_pointer (&lines);
  g_set_error_literal (
      error, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
      _ ("It is binary or UTF-16. Record it without “+binary-trace”, and do not convert it"));
  return NULL;
}

HecCharmReader *
hec_charm_reader_new (const HecCharmFiles *files, guint pe, HecTextJob *job)
{
  HecCharmReader *self = g_new0 (HecCharmReader, 1);
  HecCharmPeFiles own = pe < files->pes->len ? g_array_index (files->pes, HecCharmPeFiles, pe)
                                             : (HecCharmPeFiles){ 0 };

  self->format = files->format;
  self->problems = job->problems;
  for (guint language = 0; language < HEC_CHARM_N_LANGUAGES; language++)
    {
      g_autoptr (GError) cause = NULL;
      Log *log = &self->logs[language];

      log->language = language;
      log->time = HEC_NONE;
      log->lines = open_lines (own.paths[language], job, &cause);
      if (log->lines != NULL)
        {
          fill_slot (self, log, &log->slots[1]);
          advance (self, log);
        }
      else if (self->problems != NULL &&
               (self->format == HEC_CHARM_PROJECTOR || language == HEC_CHARM_LANGUAGE_CHARM))
        report_missing (self->problems, files, pe, language, cause);
    }
  return self;
}

void
hec_charm_reader_free (HecCharmReader *self)
{
  for (guint language = 0; language < HEC_CHARM_N_LANGUAGES; language++)
    g_clear_pointer (&self->logs[language].lines, hec_lines_free);
  g_free (self);
}

static inline const HecCharmRecord *
get_head (const Log *log)
{
  return log->slots[log->head].is_filled ? &log->slots[log->head].record : NULL;
}

/* Most of Projector's files have no closing record. A link past the end of one shows it is cut. */
static void
check_link (Log *target, goffset offset)
{
  if (target->lines != NULL && get_head (target) == NULL &&
      offset >= hec_lines_get_size (target->lines))
    hec_lines_report_early_end (target->lines);
}

/* Time gives the order, so that a lost line or file does no harm. The links only break ties. */
const HecCharmRecord *
hec_charm_reader_next (HecCharmReader *self)
{
  Log *best = self->taken;

  if (best != NULL)
    {
      HecCharmLanguage linked = get_head (best)->next;

      advance (self, best);
      best = linked != HEC_CHARM_LANGUAGE_NONE ? &self->logs[linked] : best;
      best = get_head (best) != NULL ? best : NULL;
    }
  for (Log *log = self->logs; log < self->logs + HEC_CHARM_N_LANGUAGES; log++)
    if (get_head (log) != NULL && (best == NULL || log->time < best->time))
      best = log;
  self->taken = best;
  if (best == NULL)
    return NULL;
  check_link (&self->logs[get_head (best)->next], get_head (best)->next_offset);
  return get_head (best);
}

gboolean
hec_charm_reader_covers (const HecCharmReader *self, HecCharmLanguage language)
{
  const Log *log =
      &self->logs[self->format == HEC_CHARM_PROJECTOR ? language : HEC_CHARM_LANGUAGE_CHARM];
  gboolean has_more = log->slots[log == self->taken ? !log->head : log->head].is_filled;

  return has_more || (log->lines != NULL && !hec_lines_are_cut (log->lines));
}

gboolean
hec_charm_reader_check (HecCharmReader *self, GError **error)
{
  for (guint language = 0; language < HEC_CHARM_N_LANGUAGES; language++)
    if (self->logs[language].lines != NULL && !hec_lines_check (self->logs[language].lines, error))
      return FALSE;
  return TRUE;
}
