#include "config.h"

#include "import/charm-record.h"

#include "base/input-limits.h"
#include "eventlog/frame.h"

#include <string.h>

/* A letter for each leading field; releases differ only in what follows those.
 *   t  time, in microseconds      i  id        -  an integer of no use     w  a word, as the text
 *   f  the start of the span      a  amount    _  a word of no use         n  a note, as the text
 *   e  the end of the span        c  count     ?  the rest may be absent */
typedef struct
{
  HecCharmKind kind;
  const char *fields;
} Layout;

#define N_TYPES 101

// clang-format off
static const Layout projections[N_TYPES] = {
  [1] = { HEC_CHARM_SEND, "-it?--a" },
  [2] = { HEC_CHARM_BEGIN, "-it" },
  [3] = { HEC_CHARM_END, "--t" },
  [4] = { HEC_CHARM_OTHER, "-t" },
  [5] = { HEC_CHARM_OTHER, "-t" },
  [6] = { HEC_CHARM_OTHER, "t" },
  [7] = { HEC_CHARM_END_COMPUTATION, "t" },
  [8] = { HEC_CHARM_BEGIN_FLUSH, "t" },
  [9] = { HEC_CHARM_END_FLUSH, "t" },
  [11] = { HEC_CHARM_TRACING_ON, "t" },
  [12] = { HEC_CHARM_TRACING_OFF, "t" },
  [13] = { HEC_CHARM_USER_EVENT, "it" },
  [14] = { HEC_CHARM_BEGIN_IDLE, "t" },
  [15] = { HEC_CHARM_END_IDLE, "t" },
  [16] = { HEC_CHARM_OTHER, "t" },
  [17] = { HEC_CHARM_OTHER, "t" },
  [18] = { HEC_CHARM_OTHER, "t" },
  [19] = { HEC_CHARM_OTHER, "t" },
  [20] = { HEC_CHARM_SEND, "-it?--a-c" },
  [21] = { HEC_CHARM_SEND, "-it?--a-c" },
  [26] = { HEC_CHARM_VALUE, "at" },
  [27] = { HEC_CHARM_MEMORY, "at" },
  [28] = { HEC_CHARM_NOTE, "tn" },
  [29] = { HEC_CHARM_LATE_NOTE, "fein" },
  [30] = { HEC_CHARM_END_PHASE, "it" },
  [32] = { HEC_CHARM_STATISTIC, "t_w-i" },
  [98] = { HEC_CHARM_BEGIN_SPAN, "it?--c" },
  [99] = { HEC_CHARM_END_SPAN, "it?--c" },
  [100] = { HEC_CHARM_LATE_SPAN, "ifc" },
};

/* Of the integers that end a line. */
static const Layout projector[HEC_CHARM_N_LANGUAGES][N_TYPES] = {
  [HEC_CHARM_LANGUAGE_CONVERSE] = {
    [4] = { HEC_CHARM_HANDLER, "i" },
  },
  [HEC_CHARM_LANGUAGE_CHARM] = {
    [1] = { HEC_CHARM_SEND, "-i?--a" },
    [2] = { HEC_CHARM_BEGIN, "-i" },
    [3] = { HEC_CHARM_END, "" },
    [7] = { HEC_CHARM_END_COMPUTATION, "" },
    [13] = { HEC_CHARM_USER_EVENT, "i" },
    [100] = { HEC_CHARM_LATE_SPAN, "ic" },
  },
  [HEC_CHARM_LANGUAGE_MACHINE] = {
    [6] = { HEC_CHARM_BEGIN_IDLE, "" },
    [7] = { HEC_CHARM_END_IDLE, "" },
  },
};
// clang-format on

static inline gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

/* Returns: whether anything is left */
static inline gboolean
skip_blanks (char **at)
{
  while (is_blank (**at))
    ++*at;
  return **at != '\0';
}

/* Returns: whether there are any. A number that is too large becomes a very large one. */
static inline gboolean
take_digits (char **at, gint64 *value)
{
  const char *start = *at;

  for (*value = 0; **at >= '0' && **at <= '9'; ++*at)
    *value = MIN (*value, G_MAXINT64 / 10 - 1) * 10 + (**at - '0');
  return *at != start;
}

static inline gboolean
take_integer (char **at, gint64 *value)
{
  gboolean negative = skip_blanks (at) && **at == '-';

  *at += negative;
  if (!take_digits (at, value))
    return FALSE;
  *value = negative ? -*value : *value;
  return is_blank (**at) || **at == '\0';
}

static gboolean
take_microseconds (char **at, HecTime *time)
{
  if (!take_integer (at, time) || *time < 0 || *time >= (HecTime) HEC_PLAUSIBLE_TIME / HEC_US)
    return FALSE;
  *time *= HEC_US;
  return TRUE;
}

/* Not through a float, which would round. */
static gboolean
take_seconds (char **at, HecTime *time)
{
  if (!skip_blanks (at) || !take_digits (at, time) || **at != '.' ||
      *time >= (HecTime) HEC_PLAUSIBLE_TIME / HEC_SECOND)
    return FALSE;
  *time *= HEC_SECOND;
  for (HecTime unit = HEC_SECOND / 10; g_ascii_isdigit (*++*at); unit /= 10)
    *time += unit * (**at - '0');
  return is_blank (**at);
}

static char *
shorten (char *text)
{
  if (strlen (text) > HEC_MAX_TEXT_LENGTH)
    text[HEC_MAX_TEXT_LENGTH] = '\0';
  return text;
}

static gboolean
take_word (char **at, const char **word)
{
  char *start;

  if (!skip_blanks (at))
    return FALSE;
  start = *at;
  *at += strcspn (start, " \t");
  if (**at != '\0')
    *(*at)++ = '\0';
  *word = shorten (start);
  return TRUE;
}

/* Since Charm++ 7 nothing parts the length from the text, which may itself begin with digits. */
static gboolean
take_note (char **at, const char **note)
{
  gint64 length = 0;
  gint64 left = skip_blanks (at) ? (gint64) strlen (*at) : 0;

  if (!g_ascii_isdigit (**at))
    return FALSE;
  while (g_ascii_isdigit (**at) && length < left)
    {
      length = length * 10 + (*(*at)++ - '0');
      left--;
    }
  *at += length != left && **at == ' ';
  *note = shorten (*at);
  return TRUE;
}

static gboolean
take_field (char **at, char letter, HecCharmRecord *record)
{
  const char *word;
  gint64 number;

  switch (letter)
    {
    case 't':
      return take_microseconds (at, &record->time);
    case 'f':
      return take_microseconds (at, &record->span.from);
    case 'e':
      return take_microseconds (at, &record->span.to);
    case 'i':
      return take_integer (at, &record->id);
    case 'a':
      return take_integer (at, &record->amount);
    case 'c':
      return take_integer (at, &record->count);
    case 'w':
      return take_word (at, &record->text);
    case 'n':
      return take_note (at, &record->text);
    case '_':
      return take_word (at, &word);
    default:
      return take_integer (at, &number);
    }
}

static gboolean
take_fields (char *at, const Layout *layout, HecCharmRecord *record)
{
  gboolean optional = FALSE;

  record->kind = layout->kind;
  for (const char *letter = layout->fields; *letter != '\0'; letter++)
    if (*letter == '?')
      optional = TRUE;
    else if (optional && !skip_blanks (&at))
      break;
    else if (!take_field (&at, *letter, record))
      return FALSE;
  return TRUE;
}

static const HecCharmRecord blank_record = { .time = HEC_NONE,
                                             .amount = HEC_NONE,
                                             .count = HEC_NONE };

gboolean
hec_charm_parse_projections (char *line, HecCharmRecord *record)
{
  gint64 type;

  *record = blank_record;
  if (!take_integer (&line, &type) || type < 0)
    return FALSE;
  if (type >= N_TYPES || projections[type].fields == NULL)
    return TRUE;
  record->count = type == 1 ? 1 : HEC_NONE;
  return take_fields (line, &projections[type], record);
}

/* Either 0, or a language and an offset in its file. */
static gboolean
take_link (char **at, HecCharmLanguage *language, gint64 *offset)
{
  gint64 id;

  if (!take_integer (at, &id))
    return FALSE;
  *language = id > 0 && id < HEC_CHARM_N_LANGUAGES ? id : HEC_CHARM_LANGUAGE_NONE;
  return id == 0 || take_integer (at, offset);
}

/* Steps over a count and that many integers. Returns: (nullable): the first of them */
static char *
take_list (char **at)
{
  gint64 count, item;
  char *items;

  if (!take_integer (at, &count))
    return NULL;
  for (items = *at; count > 0; count--)
    if (!take_integer (at, &item))
      return NULL;
  return items;
}

gboolean
hec_charm_parse_projector (char *line, HecCharmLanguage language, HecCharmRecord *record)
{
  static const Layout other = { HEC_CHARM_OTHER, "" };
  const Layout *layout = &other;
  HecCharmLanguage previous;
  char *integers;
  gint64 type, previous_offset;

  *record = blank_record;
  if (!take_integer (&line, &type) || type < 0 || !take_seconds (&line, &record->time) ||
      !take_link (&line, &previous, &previous_offset) ||
      !take_link (&line, &record->next, &record->next_offset) || take_list (&line) == NULL)
    return FALSE;
  integers = take_list (&line);
  if (integers == NULL)
    return FALSE;

  if (type < N_TYPES && projector[language][type].fields != NULL)
    layout = &projector[language][type];
  if (layout->kind == HEC_CHARM_LATE_SPAN)
    {
      record->span.from = record->time;
      record->time = HEC_NONE;
    }
  record->count = 1;
  return take_fields (integers, layout, record);
}
