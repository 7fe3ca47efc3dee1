/* What each runtime calls things. The program's text is written in GHC's words, and that text,
 * untranslated, is the key to what another runtime says instead.
 *
 * Every @self may be %NULL, which changes nothing. */
#pragma once

#include "model/log.h"
#include "table/table.h"

/* Both are untranslated. */
typedef struct
{
  const char *key;
  const char *own; /* %NULL for a column that means nothing there, and is hidden. */
} HecWord;

typedef struct
{
  const char *runtime;                    /* How its name begins. */
  const HecWord *words;                   /* Up to one with no key. */
  const char *(*capabilities) (gulong n); /* The translated noun that follows a count. */
  gboolean takes_rts_flags;
  HecEventClass classes; /* Those that it has any notion of. */
} HecWording;

const HecWording *hec_log_wording (const HecLog *log);

/* Returns: the runtime's word for @key, translated */
const char *hec_wording_get (const HecWording *self, const char *key) G_GNUC_FORMAT (2);

/* The same, for @text that is translated already. */
const char *hec_wording_apply (const HecWording *self, const char *text);

/* Returns: (transfer full): @table as people should see it. It is not for JSON or CSV. */
HecTable *hec_wording_apply_to_table (const HecWording *self, HecTable *table);
