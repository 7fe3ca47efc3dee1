/* Nearly every line is short, and is settled within a few steps of backtracking. Any other is tried
 * a few starting positions at a time, so that the work can be cancelled in between. Its result is
 * remembered, because the window matches again whichever rows it shows. */

#include "config.h"

#include "events/search/regex.h"

#include <glib/gi18n-lib.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define SHORT_LINE 256

/* In steps of backtracking from one starting position. */
#define QUICK_LIMIT 2000
#define PATIENT_LIMIT 5000000

#define STARTS_AT_A_TIME 16

/* A repeated group takes stack for each repeat, and an escaped line can have 260,000 characters. */
#define MIN_STACK (32 << 10)
#define MAX_STACK (64 << 20)

#define MAX_REMEMBERED 1000000

struct HecRegex
{
  pcre2_code *code;
  GMutex lock;
  GHashTable *remembered; /* 1 more than a HecRegexResult, by the digest of a text. */
};

struct HecMatcher
{
  HecRegex *regex;
  GCancellable *cancellable;
  pcre2_match_data *data;
  pcre2_match_context *quick;
  pcre2_match_context *patient;
  pcre2_jit_stack *stack; /* %NULL until it is needed. */
};

HecRegex *
hec_regex_new (const char *pattern, gboolean ignore_case, GError **error)
{
  guint32 options =
      PCRE2_UTF | PCRE2_UCP | PCRE2_USE_OFFSET_LIMIT | (ignore_case ? PCRE2_CASELESS : 0);
  PCRE2_SIZE offset;
  int failure;
  pcre2_code *code =
      pcre2_compile ((PCRE2_SPTR) pattern, PCRE2_ZERO_TERMINATED, options, &failure, &offset, NULL);

  if (code == NULL)
    {
      PCRE2_UCHAR cause[256];

      pcre2_get_error_message (failure, cause, sizeof cause);
      g_set_error (error, G_REGEX_ERROR, G_REGEX_ERROR_COMPILE,
                   _ ("The regular expression “%s” is wrong at byte %lu: %s"), pattern,
                   (gulong) offset, (const char *) cause);
      return NULL;
    }

  HecRegex *self = g_new (HecRegex, 1);

  pcre2_jit_compile (code, PCRE2_JIT_COMPLETE);
  self->code = code;
  self->remembered = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_mutex_init (&self->lock);
  return self;
}

void
hec_regex_free (HecRegex *self)
{
  pcre2_code_free (self->code);
  g_hash_table_unref (self->remembered);
  g_mutex_clear (&self->lock);
  g_free (self);
}

HecMatcher *
hec_matcher_new (HecRegex *regex, GCancellable *cancellable)
{
  HecMatcher *self = g_new (HecMatcher, 1);

  *self = (HecMatcher){ regex, cancellable, pcre2_match_data_create (1, NULL),
                        pcre2_match_context_create (NULL), pcre2_match_context_create (NULL) };
  pcre2_set_match_limit (self->quick, QUICK_LIMIT);
  pcre2_set_match_limit (self->patient, PATIENT_LIMIT);
  return self;
}

void
hec_matcher_free (HecMatcher *self)
{
  pcre2_match_data_free (self->data);
  pcre2_match_context_free (self->quick);
  pcre2_match_context_free (self->patient);
  pcre2_jit_stack_free (self->stack);
  g_free (self);
}

static HecRegexResult
try_from (HecMatcher *self, const GString *text, gsize start, pcre2_match_context *context)
{
  int status = pcre2_match (self->regex->code, (PCRE2_SPTR) text->str, text->len, start,
                            PCRE2_NO_UTF_CHECK, self->data, context);

  if (status == PCRE2_ERROR_NOMATCH)
    return HEC_REGEX_NO_MATCH;

  return status >= 0 ? HEC_REGEX_MATCH : HEC_REGEX_UNDECIDED;
}

static HecRegexResult
match_patiently (HecMatcher *self, const GString *text)
{
  HecRegexResult result = HEC_REGEX_NO_MATCH;

  if (self->stack == NULL)
    {
      self->stack = pcre2_jit_stack_create (MIN_STACK, MAX_STACK, NULL);
      pcre2_jit_stack_assign (self->patient, NULL, self->stack);
    }

  for (gsize start = 0, next; start <= text->len && result == HEC_REGEX_NO_MATCH; start = next)
    {
      if (g_cancellable_is_cancelled (self->cancellable))
        return HEC_REGEX_UNDECIDED;

      /* A match cannot start in the middle of a character. */
      for (next = start + STARTS_AT_A_TIME; next < text->len && (text->str[next] & 0xC0) == 0x80;)
        next++;

      pcre2_set_offset_limit (self->patient, MIN (next - 1, text->len));
      result = try_from (self, text, start, self->patient);
    }

  return result;
}

static HecRegexResult
recall_or_match (HecMatcher *self, const GString *text)
{
  g_autofree char *digest =
      g_compute_checksum_for_string (G_CHECKSUM_MD5, text->str, (gssize) text->len);
  HecRegex *regex = self->regex;
  HecRegexResult result;
  guint known;

  g_mutex_lock (&regex->lock);
  known = GPOINTER_TO_UINT (g_hash_table_lookup (regex->remembered, digest));
  g_mutex_unlock (&regex->lock);
  if (known != 0)
    return known - 1;

  result = match_patiently (self, text);

  g_mutex_lock (&regex->lock);
  if (!g_cancellable_is_cancelled (self->cancellable) &&
      g_hash_table_size (regex->remembered) < MAX_REMEMBERED)
    g_hash_table_insert (regex->remembered, g_steal_pointer (&digest),
                         GUINT_TO_POINTER (result + 1));
  g_mutex_unlock (&regex->lock);
  return result;
}

HecRegexResult
hec_matcher_run (HecMatcher *self, const GString *text)
{
  HecRegexResult result =
      text->len <= SHORT_LINE ? try_from (self, text, 0, self->quick) : HEC_REGEX_UNDECIDED;

  if (result != HEC_REGEX_UNDECIDED || g_cancellable_is_cancelled (self->cancellable))
    return result;

  return recall_or_match (self, text);
}
