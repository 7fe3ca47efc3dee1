/* Events written out as ghc-events writes them, or as one JSON object a line. */
#pragma once

#include "events/search/query.h"
#include "output/sink.h"

typedef enum
{
  HEC_LISTING_BY_TIME,
  HEC_LISTING_BY_THREAD,
  HEC_LISTING_BY_CAPABILITY,
} HecListingOrder;

typedef struct HecListing HecListing;

/* Borrows its arguments. Writing stops early if @sink fails, which is left for its owner to find.
 */
HecListing *
hec_listing_new (const HecLog *log, const HecQuery *query, gboolean json, HecSink *sink);
void hec_listing_free (HecListing *self);

/* Writes the events once. With @headings, the log's event types come first. */
gboolean hec_listing_write (HecListing *self,
                            HecListingOrder order,
                            gboolean headings,
                            HecMonitor *monitor,
                            GError **error);

/* Writes, in the order of the file, the events that it has not written yet. Call it again when the
 * log has been extended. */
gboolean hec_listing_write_new (HecListing *self, GError **error);

/* Returns: how many events are left out because the regular expression gave up on them */
guint64 hec_listing_count_undecided (const HecListing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecListing, hec_listing_free)
