#pragma once

#include "analysis/gc/nonmoving.h"

/* The segments for one size of block. */
typedef struct
{
  HecTime time;
  guint32 block_size;
  guint32 active;
  guint32 filled;
  guint32 live_blocks;
} HecSegmentCensus;

typedef struct
{
  HecTime time;
  guint32 pruned;
  guint32 free;
} HecPruning;
