/* Spans that are marked by the messages "START label" and "STOP label", or "START 12 label" and
 * "STOP 12 label". */

#include "config.h"

#include "analysis/spans/conventions.h"
#include "analysis/spans/message-text.h"

#include <glib/gi18n-lib.h>

/* The first message that seemed to end a span of some label, but with another word than STOP. */
typedef struct
{
  guint label;
  gint64 id;
  char word[sizeof "completed:"];
  goffset offset;
} WrongEnd;

/* Returns: the number that stands before the label as a word of its own, or HEC_NONE. One
 * from 2^63 up is negative, which pairs spans but is not shown. */
static gint64
skip_number (HecMessageText *text)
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
  hec_message_text_trim (text);
  return (gint64) number;
}

/* Returns: whether @text begins with a word that people write in place of STOP, and moves past it
 */
static gboolean
skip_wrong_word (HecMessageText *text)
{
  static const char *const words[] = { "end",  "ended",   "finish", "finished", "done",     "close",
                                       "stop", "stopped", "exit",   "complete", "completed" };
  const char *at = text->at;

  while (at < text->end && g_ascii_isalpha (*at))
    at++;

  gsize length = at - text->at;
  for (gsize i = 0; at < text->end && i < G_N_ELEMENTS (words); i++)
    if (strlen (words[i]) == length && g_ascii_strncasecmp (text->at, words[i], length) == 0)
      {
        text->at = at + (*at == ':');
        return TRUE;
      }
  return FALSE;
}

static void
watch_for_wrong_end (GHashTable *wrong_ends, HecSpanBuilder *builder, const HecEvent *event)
{
  HecSpans *spans = hec_span_builder_get_spans (builder);
  HecMessageText text = hec_message_text (event);

  if (spans->rows.length == 0 || !skip_wrong_word (&text))
    return;

  gssize word_length = text.at - (const char *) event->payload;

  hec_message_text_trim (&text);
  gint64 id = skip_number (&text);
  gint label = hec_interner_find (spans->labels, text.at, text.end - text.at);

  if (label == HEC_NONE || !hec_span_builder_is_open (builder, label, id))
    return;

  WrongEnd end = { label, id, .offset = event->offset };

  memcpy (end.word, event->payload, MIN ((gsize) word_length, sizeof end.word - 1));
  if (!g_hash_table_contains (wrong_ends, GINT_TO_POINTER (label)))
    g_hash_table_insert (wrong_ends, GINT_TO_POINTER (label), g_memdup2 (&end, sizeof end));
}

/* What seemed a wrong end was only a remark if its span has since had its STOP. */
static void
forget_remark (GHashTable *wrong_ends, const HecSpanBuilder *builder, guint label)
{
  const WrongEnd *end = g_hash_table_lookup (wrong_ends, GUINT_TO_POINTER (label));

  if (end != NULL && !hec_span_builder_is_open (builder, label, end->id))
    g_hash_table_remove (wrong_ends, GUINT_TO_POINTER (label));
}

static void
read_message (gpointer state, HecSpanBuilder *builder, const HecEvent *event)
{
  HecMessageText text = hec_message_text (event);
  gboolean starts = hec_message_text_skip (&text, "START ");

  if (!starts && !hec_message_text_skip (&text, "STOP "))
    {
      watch_for_wrong_end (state, builder, event);
      return;
    }

  hec_message_text_trim (&text);
  gint64 id = skip_number (&text);
  guint label = hec_span_builder_intern (builder, text.at, text.end - text.at);

  if (starts)
    hec_span_builder_start (builder, label, id);
  else if (hec_span_builder_stop (builder, label, id) == HEC_NONE)
    hec_span_builder_report_unmatched (builder);
  else if (g_hash_table_size (state) > 0)
    forget_remark (state, builder, label);
}

static void
hint_at_wrong_ends (gpointer state, HecSpanBuilder *builder)
{
  HecSpans *spans = hec_span_builder_get_spans (builder);
  GHashTableIter iter;
  const WrongEnd *end;

  g_hash_table_iter_init (&iter, state);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &end))
    {
      g_autofree char *label = hec_printable_brief (hec_spans_get_label (spans, end->label));
      hec_problems_add (spans->problems, HEC_PROBLEM_UNMATCHED, end->offset,
                        _ ("The span “%s” never ends: its message begins with “%s”, but only "
                           "“STOP ” ends a span."),
                        label, end->word);
    }
}

static gpointer
wrong_ends_new (const HecLog *log)
{
  return g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

static gpointer
wrong_ends_copy (gpointer state)
{
  GHashTable *copy = g_hash_table_new_similar (state);
  GHashTableIter iter;
  gpointer label, end;

  g_hash_table_iter_init (&iter, state);
  while (g_hash_table_iter_next (&iter, &label, &end))
    g_hash_table_insert (copy, label, g_memdup2 (end, sizeof (WrongEnd)));
  return copy;
}

static const HecEventKind kinds[] = { HEC_EVENT_USER_MESSAGE };

const HecSpanConvention hec_start_stop_convention = {
  .kinds = kinds,
  .n_kinds = G_N_ELEMENTS (kinds),
  .new_state = wrong_ends_new,
  .free_state = (GDestroyNotify) g_hash_table_unref,
  .copy_state = wrong_ends_copy,
  .read = read_message,
  .finish = hint_at_wrong_ends,
};
