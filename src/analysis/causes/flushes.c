/* The runtime stamps the end of a block, writes it, and then stamps the start of the next. So the
 * gap between two blocks of one capability is the time that the writing took. Our own writer leaves
 * no such gap, so a log that has been rewritten shows no flushes. */
#include "config.h"

#include "analysis/causes/flushes.h"

#include "eventlog/reader.h"
#include "words/names.h"

/* GHC's buffer for each capability. A larger block was written by some other tool. */
#define BUFFER_SIZE (2 << 20)

static void
add_flushes (HecRangeSet *flushes, const HecStream *stream)
{
  HecTime latest = 0;

  for (guint i = 1; i < stream->blocks->len; i++)
    {
      const HecBlock *before = hec_stream_block (stream, i - 1);
      const HecBlock *after = hec_stream_block (stream, i);

      if (before->closed >= latest && after->opened > before->closed && !after->after_gap &&
          !before->cut && before->header == after->header &&
          before->end - before->start <= BUFFER_SIZE)
        {
          hec_range_set_add (flushes, (HecRange){ before->closed, after->opened });
          latest = after->opened;
        }
    }
}

GPtrArray *
hec_flushes_find (const HecLog *log)
{
  GPtrArray *all = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_range_set_free);
  gboolean is_ghc = hec_log_is_ghc (log);

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecStream *stream = hec_reader_stream (log->reader, (gint) id);

      g_ptr_array_add (all, hec_range_set_new ());
      if (is_ghc && stream != NULL)
        add_flushes (g_ptr_array_index (all, id), stream);
    }
  return all;
}

gboolean
hec_flushes_hold_up (const GPtrArray *flushes, gint capability, const HecCollection *collection)
{
  HecRange sync = { collection->request, collection->start };

  return capability != HEC_NONE && hec_range_set_overlap (g_ptr_array_index (flushes, capability),
                                                          sync) > hec_range_length (sync) / 2;
}
