/* The text is replaced in a copy of the log, before any analysis has seen it, so that no sentence
 * or tooltip can let a word through. Each text keeps its length. The blocks, the flushes and any
 * damage therefore stay as they were, and so do the findings.
 *
 * Every field of text is replaced, but for the parts that are named here as the runtime's own. */
#include "config.h"

#include "rewrite/anonymise.h"

#include "eventlog/merge.h"
#include "eventlog/reader.h"
#include "load/load.h"
#include "output/output-file.h"
#include "rewrite/convert.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/mman.h>

/* An event begins with its type and its time, and then with its size if that can vary. */
#define EVENT_HEAD 10
#define SIZE_FIELD 2

typedef enum
{
  KEEP_NOTHING,
  KEEP_IN_MESSAGE,
  KEEP_IN_LABEL,
  KEEP_IN_BAND,
  KEEP_IN_RUNTIME,
  KEEP_IN_RTS_FLAG,
  N_KEEPS,
} Keep;

/* What matches at the start of a text is kept. */
static const char *const patterns[N_KEEPS] = {
  [KEEP_NOTHING] = "",
  [KEEP_IN_MESSAGE] = "START |STOP |GHC:(started:|finished:|allocs:-?\\d+$)"
                      "|ot2 ((begin span|end span|set tag|add event) \\d+"
                      "|(set (traceid|spanid|parent)|metric capture)[-0-9a-f ]+$"
                      "|metric create \\w+ [0-9a-f]+)",
  [KEEP_IN_LABEL] = "IOManager( on cap \\d+$|Thread|$)|Sample Profiler Thread |Stack Sampler "
                    "|(TimerManager|weak finalizer thread|spark evaluator)$",
  [KEEP_IN_BAND] = "(0x[0-9a-f]+|(THUNK|FUN)(_[012]_[012]|_SELECTOR)?|AP(_STACK)?|PAP|BLACKHOLE"
                   "|ARR_WORDS|STACK|TSO|WEAK|TVAR|PINNED|VOID|LAG|DRAG|(INHERENT_)?USE"
                   "|(MVAR|MUT_VAR|(SMALL_)?MUT_ARR_PTRS(_FROZEN)?)_(CLEAN|DIRTY))$",
  [KEEP_IN_RUNTIME] = "(GHC|mmc)-(DEV|[0-9.]+)( rts\\w*)?|Charm\\+\\+",
  [KEEP_IN_RTS_FLAG] = "-l[-a-zA-Z]{0,8}$|--[-a-z]+(=[0-9.]+[a-zA-Z]?$)?"
                       "|-[a-zA-Z]{1,2}([0-9.]+[a-zA-Z]?)?$|-(ol|po|h?[a-zA-Z])",
};

typedef struct
{
  HecPseudonyms *pseudonyms;
  GRegex *keeps[N_KEEPS];
} Anonymiser;

static void
replace (Anonymiser *self, Keep keep, guint8 *text, gsize size)
{
  g_autoptr (GMatchInfo) match = NULL;
  gint n_kept = 0;

  if (keep != KEEP_NOTHING &&
      g_regex_match_full (self->keeps[keep], (char *) text, (gssize) size, 0, 0, &match, NULL))
    g_match_info_fetch_pos (match, 0, NULL, &n_kept);
  hec_pseudonyms_apply (self->pseudonyms, text + n_kept, size - n_kept);
}

static gboolean
is_text (const guint8 *data, gsize size, const char *text)
{
  return size == strlen (text) && memcmp (data, text, size) == 0;
}

/* The runtime's flags stay, because the advice depends on them. */
static void
replace_arguments (Anonymiser *self, guint8 *text, gsize size)
{
  gboolean is_for_runtime = FALSE, has_ended = FALSE;

  for (gsize at = 0, length; at < size; at += length + 1)
    {
      length = strnlen ((char *) text + at, size - at);
      if (is_text (text + at, length, "+RTS") || is_text (text + at, length, "-RTS"))
        is_for_runtime = text[at] == '+';
      else if (is_text (text + at, length, "--RTS") || is_text (text + at, length, "--"))
        has_ended = TRUE;
      else
        replace (self, is_for_runtime && !has_ended ? KEEP_IN_RTS_FLAG : KEEP_NOTHING, text + at,
                 length);
    }
}

static void
replace_from (Anonymiser *self, guint8 *bytes, gsize from, gsize to)
{
  if (from < to)
    replace (self, KEEP_NOTHING, bytes + from, to - from);
}

/* The offsets are those of docs/formats.md. A message of no known kind is wiped. */
static void
replace_binary (Anonymiser *self, guint8 *bytes, gsize size)
{
  enum
  {
    SPAN_BEGIN = 1,
    TAG = 3,
    NOTE = 4,
    METRIC = 8,
    STACK_STRING = 0xCC,
  };
  gboolean is_telemetry = size >= 12 && memcmp (bytes, "OT\x03", 3) == 0;
  gboolean is_stack = size >= 2 && bytes[0] == 0xFF && (bytes[1] & 0xF0) == 0xC0;

  if (!is_telemetry && !is_stack)
    memset (bytes, 0, size);
  else if (is_stack ? bytes[1] == STACK_STRING : bytes[3] == SPAN_BEGIN)
    replace_from (self, bytes, 12, size);
  else if (is_telemetry && bytes[3] == METRIC)
    replace_from (self, bytes, 13, size);
  else if (is_telemetry && (bytes[3] == TAG || bytes[3] == NOTE) && size >= 20)
    {
      gsize value = MIN (20 + (gsize) GUINT32_SWAP_LE_BE (hec_read_u32 (bytes + 12)), size);

      replace_from (self, bytes, 20, value);
      replace_from (self, bytes, value, size);
    }
}

static Keep
choose_keep (HecEventKind kind)
{
  switch (kind)
    {
    case HEC_EVENT_USER_MESSAGE:
    case HEC_EVENT_USER_MARKER:
      return KEEP_IN_MESSAGE;
    case HEC_EVENT_THREAD_LABEL:
      return KEEP_IN_LABEL;
    case HEC_EVENT_HEAP_SAMPLE_STRING:
      return KEEP_IN_BAND;
    case HEC_EVENT_RTS_IDENTIFIER:
      return KEEP_IN_RUNTIME;
    default:
      return KEEP_NOTHING;
    }
}

/* @payload is that of @event in the copy. */
static void
replace_fields (Anonymiser *self, const HecEvent *event, guint8 *payload)
{
  HecField fields[HEC_MAX_FIELDS];
  guint n_fields = hec_event_get_fields (event, fields);

  /* These are the cost centres of the runtime, such as GC. */
  for (guint i = 0; i < n_fields && event->kind == HEC_EVENT_COST_CENTRE; i++)
    if (is_text (fields[i].data, fields[i].size, "<built-in>"))
      return;

  for (const HecField *field = fields; field < fields + n_fields; field++)
    {
      guint8 *data = payload + (field->data - event->payload);
      HecFieldType type = field->spec->type;

      if (event->kind == HEC_EVENT_PROGRAM_ARGS && type == HEC_FIELD_STRINGS)
        replace_arguments (self, data, field->size);
      else if (type == HEC_FIELD_BYTES)
        replace_binary (self, data, field->size);
      else if (hec_field_type_size (type) == 0 && type != HEC_FIELD_STACK &&
               !g_str_equal (field->spec->name, "closure_type"))
        replace (self, choose_keep (event->kind), data, field->size);
    }
}

static gboolean
has_text (HecEventKind kind)
{
  const HecEventSpec *spec = hec_event_spec (kind);

  for (guint i = 0; spec != NULL && spec->fields[i].name != NULL; i++)
    if (hec_field_type_size (spec->fields[i].type) == 0 && spec->fields[i].type != HEC_FIELD_STACK)
      return TRUE;
  return FALSE;
}

static gboolean
replace_all (
    const HecLog *log, HecPseudonyms *pseudonyms, guint8 *copy, HecMonitor *monitor, GError **error)
{
  Anonymiser self = { pseudonyms };
  HecSelection selection = { .range = { 0, HEC_TIME_MAX } };
  const HecEvent *event;

  for (guint i = 0; i < N_KEEPS; i++)
    self.keeps[i] = g_regex_new (patterns[i], G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    selection.kinds[kind] = has_text (kind);

  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, &selection, monitor);
  while ((event = hec_merge_next (merge)) != NULL)
    {
      gboolean varies = hec_event_get_type (event)->size == HEC_VARIABLE_SIZE;

      replace_fields (&self, event, copy + event->offset + EVENT_HEAD + (varies ? SIZE_FIELD : 0));
    }

  for (guint i = 0; i < N_KEEPS; i++)
    g_regex_unref (self.keeps[i]);
  return hec_merge_check (merge, error);
}

static gboolean
replace_in_file (const HecLog *log,
                 HecPseudonyms *pseudonyms,
                 const char *path,
                 HecMonitor *monitor,
                 GError **error)
{
  gsize size = log->reader->source->size;
  int fd = g_open (path, O_RDWR | O_CLOEXEC, 0);
  guint8 *copy =
      fd >= 0 ? mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0) : MAP_FAILED;
  gboolean is_done = copy != MAP_FAILED ? replace_all (log, pseudonyms, copy, monitor, error)
                                        : hec_set_error_from_errno (error);

  if (copy != MAP_FAILED)
    munmap (copy, size);
  if (fd >= 0)
    g_close (fd, NULL);
  return is_done;
}

HecLog *
hec_log_anonymise (const HecLog *log,
                   HecPseudonyms *pseudonyms,
                   HecMonitor *monitor,
                   GError **error)
{
  g_autofree char *folder = hec_temporary_template ();
  HecLog *copy = NULL;

  if (g_mkdtemp (folder) == NULL)
    {
      hec_set_error_from_errno (error);
      g_prefix_error_literal (error,
                              _ ("A temporary copy could not be written (TMPDIR says where): "));
      return NULL;
    }

  g_autofree char *path = g_build_filename (folder, "anonymous.eventlog", NULL);
  if (hec_convert_to_eventlog (log, path, monitor, error) &&
      replace_in_file (log, pseudonyms, path, monitor, error))
    copy = hec_log_load (path, monitor, error);

  g_unlink (path);
  g_rmdir (folder);
  if (copy == NULL)
    return NULL;

  /* The copy is an eventlog, but it must show no more than the original could. */
  copy->format = log->format;
  copy->is_estimated = log->is_estimated;
  g_free (copy->path);
  copy->path = g_strdup (copy->name);
  return copy;
}
