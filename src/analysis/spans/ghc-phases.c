/* The compiler's own phases. It writes "GHC:started: Simplifier [Main]" and "GHC:finished: ..." as
 * messages, and just after each a marker with its thread's allocation counter, which counts down.
 * It may repeat the messages as markers, which are not read. */

#include "config.h"

#include "analysis/spans/conventions.h"
#include "analysis/spans/message-text.h"
#include "containers/key-map.h"

#define NO_READING G_MININT64

typedef struct
{
  HecKeyMap latest;       /* One more than the span that each owner last started or ended. */
  HecKeyMap modules;      /* The one that each owner last named. */
  GArray *start_readings; /* A gint64 for each span up to the last phase. */
} Phases;

static gpointer
phases_new (const HecLog *log)
{
  Phases *self = g_new (Phases, 1);

  hec_key_map_init (&self->latest);
  hec_key_map_init (&self->modules);
  self->start_readings = g_array_new (FALSE, FALSE, sizeof (gint64));
  return self;
}

static void
phases_free (gpointer data)
{
  Phases *self = data;

  hec_key_map_clear (&self->latest, NULL);
  hec_key_map_clear (&self->modules, NULL);
  g_array_unref (self->start_readings);
  g_free (self);
}

/* Returns: whether @subject is a file, such as the "dist/Data/Tree.dyn_hi" of WriteIface */
static gboolean
is_path (const char *subject)
{
  const char *dot = strrchr (subject, '.');

  return strpbrk (subject, "/\\") != NULL || (dot != NULL && g_ascii_islower (dot[1]));
}

/* Phases have spaces and braces in them, so the module is what follows the last " [". A file's
 * name need not be its module's, so it stands for the module that its thread last named. */
static void
split_label (Phases *self, HecSpanBuilder *builder, guint span, const char *label)
{
  HecSpans *spans = hec_span_builder_get_spans (builder);
  HecSpanDetails *details = hec_spans_edit_details (spans, span);
  const char *bracket = g_str_has_suffix (label, "]") ? g_strrstr (label, " [") : NULL;
  HecKey owner = { hec_span_builder_get_owner (builder) };

  details->phase = hec_interner_keep (spans->texts, label, bracket != NULL ? bracket - label : -1);
  if (bracket == NULL)
    return;

  g_autofree char *subject = g_strndup (bracket + 2, strlen (bracket) - strlen (" []"));

  if (!is_path (subject))
    hec_key_map_set (&self->modules, owner,
                     (gpointer) hec_interner_keep (spans->texts, subject, -1));
  details->module = hec_key_map_get (&self->modules, owner);
}

static gint
read_message (Phases *self, HecSpanBuilder *builder, HecMessageText text, gboolean starts)
{
  hec_message_text_trim (&text);

  HecSpans *spans = hec_span_builder_get_spans (builder);
  guint label = hec_span_builder_intern (builder, text.at, text.end - text.at);
  gint span = starts ? hec_span_builder_start (builder, label, HEC_NONE)
                     : hec_span_builder_stop (builder, label, HEC_NONE);

  if (span == HEC_NONE && !starts)
    hec_span_builder_report_unmatched (builder);
  if (span == HEC_NONE || !starts)
    return span;

  split_label (self, builder, span, hec_spans_get_label (spans, label));
  g_array_set_size (self->start_readings, span + 1);
  g_array_index (self->start_readings, gint64, span) = NO_READING;
  return span;
}

static void
read_counter (Phases *self, HecSpans *spans, guint span, HecMessageText text)
{
  g_autofree char *digits = g_strndup (text.at, text.end - text.at);
  gint64 *start = &g_array_index (self->start_readings, gint64, span), reading;
  const HecSpanRow *row = hec_spans_edit_row (spans, span);

  if (!g_ascii_string_to_signed (digits, 10, -HEC_TIME_MAX, HEC_TIME_MAX, &reading, NULL))
    return;

  /* Each thread has a counter of its own. */
  if (!row->finished)
    {
      *start = reading;
    }
  else if (*start != NO_READING && *start >= reading && !row->is_handed_off)
    {
      hec_spans_edit_details (spans, span)->has_allocated = TRUE;
      hec_spans_edit_details (spans, span)->allocated = MIN (*start - reading, HEC_QUANTITY_MAX);
    }
}

static void
phases_read (gpointer state, HecSpanBuilder *builder, const HecEvent *event)
{
  Phases *self = state;
  HecMessageText text = hec_message_text (event);
  HecKey owner = { hec_span_builder_get_owner (builder) };

  if (event->kind == HEC_EVENT_USER_MESSAGE)
    {
      gboolean starts = hec_message_text_skip (&text, "GHC:started:");

      if (starts || hec_message_text_skip (&text, "GHC:finished:"))
        hec_key_map_set (&self->latest, owner,
                         GINT_TO_POINTER (read_message (self, builder, text, starts) + 1));
    }
  else if (hec_message_text_skip (&text, HEC_GHC_ALLOCS_PREFIX))
    {
      gint span = GPOINTER_TO_INT (hec_key_map_set (&self->latest, owner, NULL)) - 1;

      if (span != HEC_NONE)
        read_counter (self, hec_span_builder_get_spans (builder), span, text);
    }
}

static const HecEventKind kinds[] = { HEC_EVENT_USER_MESSAGE, HEC_EVENT_USER_MARKER };

const HecSpanConvention hec_ghc_phase_convention = {
  .kinds = kinds,
  .n_kinds = G_N_ELEMENTS (kinds),
  .dialect = HEC_DIALECT_GHC_PHASES,
  .new_state = phases_new,
  .free_state = phases_free,
  .read = phases_read,
};
