/* Turns what a heap sample calls its band into words: the last step in loading a heap profile. */
#pragma once

#include "analysis/profiles/heap-profile.h"
#include "containers/interner.h"

/* A band's key is this, then the stack or label as the log has it. */
typedef struct
{
  guint16 process;
  guint16 is_stack;
} HecBandKey;

gboolean hec_bands_name (HecHeapProfile *profile,
                         const HecInterner *keys,
                         const HecLog *log,
                         HecMonitor *monitor,
                         GError **error);
