#include "compare/longest-pause.h"

#include "analysis/gc/triggers.h"

HecRange
hec_find_longest_pause (const HecLog *log, HecRange range)
{
  HecRange counting = hec_log_counting_range (log, range);
  gsize end = hec_log_count_collections_before (log, counting.to);
  HecRange longest = { 0, 0 };

  for (gsize i = 0; i < end; i++)
    {
      const HecCollection *collection = hec_log_collection (log, i);
      HecRange pause = hec_collection_pause (collection);

      if (pause.to > counting.from && hec_range_length (pause) > hec_range_length (longest) &&
          !hec_collection_is_at_exit (log, collection))
        longest = pause;
    }
  return longest;
}
