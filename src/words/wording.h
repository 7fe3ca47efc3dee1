/* The program's text is written in GHC's words. A wording lists what another runtime says instead.
 *
 * Every @self may be %NULL, which changes nothing. */
#pragma once

#include "table/table.h"

/* Both are untranslated. An array of these ends in one with no @usual. */
typedef struct
{
  const char *usual;
  const char *own; /* %NULL for a column that means nothing there, and is hidden. */
} HecWording;

/* @text and the result are translated. */
const char *hec_wording_apply (const HecWording *self, const char *text);

/* Returns: (transfer full): @table as people should see it. It is not for JSON or CSV. */
HecTable *hec_wording_apply_to_table (const HecWording *self, HecTable *table);
