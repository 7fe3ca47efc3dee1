#include "config.h"

#include "analysis/spans/messages.h"

typedef struct
{
  const char *at;
  const char *end;
} Text;

static const HecEventKind kinds[] = { HEC_EVENT_USER_MESSAGE };

static inline gboolean
skip_prefix (Text *text, const char *prefix)
{
  gsize length = strlen (prefix);
  gboolean found =
      (gsize) (text->end - text->at) >= length && memcmp (text->at, prefix, length) == 0;

  text->at += found ? length : 0;
  return found;
}

static void
trim (Text *text)
{
  while (text->at < text->end && g_ascii_isspace (text->at[0]))
    text->at++;
  while (text->at < text->end && g_ascii_isspace (text->end[-1]))
    text->end--;
}

/* Returns: the number that stands before the label as a word of its own, or HEC_NONE. One
 * from 2^63 up is negative, which pairs spans but is not shown. */
static gint64
skip_number (Text *text)
{
  const char *at = text->at;
  guint64 number = 0;

  for (; at < text->end && g_ascii_isdigit (*at); at++)
    if (!g_uint64_checked_mul (&number, number, 10) ||
        !g_uint64_checked_add (&number, number, *at - '0'))
      return HEC_NONE;
  if (at == text->at || at == text->end || !g_ascii_isspace (*at))
    return HEC_NONE;
  text->at = at;
  trim (text);
  return (gint64) number;
}

static inline void
read_message (HecSpanBuilder *builder,
              const HecEvent *event,
              const char *start,
              const char *stop,
              gboolean numbered)
{
  Text text = { (const char *) event->payload, (const char *) event->payload + event->size };
  gboolean starts = skip_prefix (&text, start);
  gint64 id;
  guint label;

  if (!starts && !skip_prefix (&text, stop))
    return;
  trim (&text);
  id = numbered ? skip_number (&text) : HEC_NONE;
  label = hec_span_builder_intern (builder, text.at, text.end - text.at);
  if (starts)
    hec_span_builder_start (builder, label, id);
  else if (!hec_span_builder_stop (builder, label, id))
    hec_span_builder_report_unmatched (builder);
}

static void
read_start_stop (gpointer state, HecSpanBuilder *builder, const HecEvent *event)
{
  read_message (builder, event, "START ", "STOP ", TRUE);
}

static void
read_ghc_phase (gpointer state, HecSpanBuilder *builder, const HecEvent *event)
{
  read_message (builder, event, "GHC:started:", "GHC:finished:", FALSE);
}

const HecSpanConvention hec_start_stop_convention = { kinds, G_N_ELEMENTS (kinds),
                                                      .read = read_start_stop };
const HecSpanConvention hec_ghc_phase_convention = { kinds, G_N_ELEMENTS (kinds),
                                                     .read = read_ghc_phase };
