#include "config.h"

#include "eventlog/stream.h"

#include "eventlog/problems.h"

static const HecCheckpoint beginning = { .latest = HEC_NONE };

HecStream *
hec_stream_new (gint capability)
{
  HecStream *self = g_new0 (HecStream, 1);

  self->capability = capability;
  self->blocks = g_array_new (FALSE, FALSE, sizeof (HecBlock));
  self->checkpoints = g_array_new (FALSE, FALSE, sizeof (HecCheckpoint));
  self->skips = g_array_new (FALSE, FALSE, sizeof (HecSkip));
  self->indexed = beginning;
  self->problems = hec_problems_new ();
  self->first_time = HEC_NONE;
  self->changed = self->lost_from = HEC_TIME_MAX;
  self->gaps = hec_range_set_new ();
  return self;
}

void
hec_stream_free (HecStream *self)
{
  g_array_unref (self->blocks);
  g_array_unref (self->checkpoints);
  g_array_unref (self->skips);
  g_array_unref (self->problems);
  hec_range_set_free (self->gaps);
  g_free (self);
}

HecCheckpoint
hec_stream_find_checkpoint (const HecStream *self, HecTime time)
{
  gsize before = HEC_ARRAY_COUNT_BEFORE (self->checkpoints, HecCheckpoint, latest, time);

  return before > 0 ? g_array_index (self->checkpoints, HecCheckpoint, before - 1) : beginning;
}

goffset
hec_stream_count_unindexed (const HecStream *self)
{
  goffset size = 0;

  for (guint i = self->indexed.block; i < self->blocks->len; i++)
    {
      const HecBlock *block = hec_stream_block (self, i);
      size += block->end - MAX (block->start, self->indexed.offset);
    }
  return size;
}

gboolean
hec_stream_is_damaged_between (const HecStream *self, goffset from, goffset to)
{
  gsize block = HEC_ARRAY_COUNT_BEFORE (self->blocks, HecBlock, start, from + 1);

  if (HEC_ARRAY_COUNT_BEFORE (self->skips, HecSkip, from, to) >
      HEC_ARRAY_COUNT_BEFORE (self->skips, HecSkip, from, from))
    return TRUE;

  for (; block < self->blocks->len && hec_stream_block (self, block)->start <= to; block++)
    if (hec_stream_block (self, block)->after_gap ||
        (block > 0 && hec_stream_block (self, block - 1)->cut))
      return TRUE;

  return FALSE;
}
