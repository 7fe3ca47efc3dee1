/* Mercury, whose engines are capabilities and whose contexts are threads. */
#pragma once

#include "analysis/runtimes/module.h"

/* What engines do between contexts, and where their sparks come from. */
extern const HecRuntimeModule hec_engines_module;

/* Waits for futures, each with a link from the signal to the wake-up. */
extern const HecRuntimeModule hec_futures_module;

/* The interned strings. They are read beforehand, since one can be defined after its use. */
typedef struct HecStrings HecStrings;

HecStrings *hec_strings_new (const HecLog *log);
void hec_strings_free (HecStrings *self);

/* Returns: (nullable): valid UTF-8 */
const char *hec_strings_lookup (const HecStrings *self, guint32 id);
