/* Turns the records of one PE into the events of a capability. */
#pragma once

#include "import/charm-survey.h"
#include "import/translation.h"

/* What the PEs of a trace share. */
typedef struct
{
  const HecCharmFiles *files;
  const HecCharmSymbols *symbols;
  HecTranslation *translation;
  HecTextJob job;
  GHashTable *entries; /* The ids of those that have a name and have been met. */
  gboolean has_memory;
} HecCharmTrace;

/* The PE must have records. */
gboolean hec_charm_pe_translate (HecCharmTrace *trace,
                                 guint pe,
                                 const HecCharmSurvey *survey,
                                 GError **error);

/* Returns: whether the PE's begin records are missing, so that its busy time is unknown */
gboolean hec_charm_lacks_begins (const HecCharmSurvey *survey);

/* Returns: the number of the OS process that @pe is in */
guint hec_charm_process_of (const HecCharmSymbols *symbols, guint pe);
