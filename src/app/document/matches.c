#include "config.h"

#include "app/document/matches.h"

#include "app/document/indexer.h"

struct _HecMatches
{
  GObject parent_instance;

  HecDocument *document;
  HecIndexer *detail_indexer;

  HecMarksLane *lane; /* Nullable, and owned by the timeline. */
};

G_DEFINE_FINAL_TYPE (HecMatches, hec_matches, G_TYPE_OBJECT)

static void
on_log_changed (HecMatches *self, HecLogChange change)
{
  if (change == HEC_LOG_GREW)
    return;
  self->lane = NULL;
  hec_indexer_cancel (self->detail_indexer);
}

static void
sharpen (HecMatches *self)
{
  HecMarksLane *lane = self->lane;
  HecRange range;

  if (lane != NULL &&
      hec_marks_lane_needs_detail (lane, hec_document_get_view (self->document), &range))
    {
      HecQuery query = *hec_event_index_get_query (lane->whole);

      query.selection.range = range;
      hec_indexer_submit (self->detail_indexer, &query, FALSE);
    }
}

/* If the file has changed, the marks stay as they were. */
static void
on_detail (gpointer owner, HecEventIndex *index, const GError *error)
{
  HecMatches *self = owner;

  if (index == NULL || self->lane == NULL)
    return;
  g_clear_pointer (&self->lane->detail, hec_event_index_unref);
  self->lane->detail = hec_event_index_ref (index);
  hec_document_lanes_changed (self->document);
}

void
hec_matches_set_index (HecMatches *self, HecEventIndex *index)
{
  HecTimeline *timeline = hec_document_get_timeline (self->document);

  if (index == NULL && self->lane == NULL)
    return;

  if (self->lane == NULL)
    {
      self->lane = hec_lane_new (&hec_matches_lane_class, hec_document_get_log (self->document));
      hec_timeline_add_lane (timeline, &self->lane->lane);
    }
  hec_indexer_cancel (self->detail_indexer);
  g_clear_pointer (&self->lane->whole, hec_event_index_unref);
  g_clear_pointer (&self->lane->detail, hec_event_index_unref);
  if (index != NULL)
    self->lane->whole = hec_event_index_ref (index);
  else
    hec_timeline_remove_lane (timeline, (HecLane *) g_steal_pointer (&self->lane));
  hec_document_lanes_changed (self->document);
  sharpen (self);
}

HecMatches *
hec_matches_new (HecDocument *document)
{
  HecMatches *self = g_object_new (HEC_TYPE_MATCHES, NULL);

  self->document = g_object_ref (document);
  self->detail_indexer = hec_indexer_new (document, on_detail, self);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  hec_document_connect (document, "view-changed", sharpen, self);
  return self;
}

static void
hec_matches_dispose (GObject *object)
{
  HecMatches *self = HEC_MATCHES (object);

  g_clear_pointer (&self->detail_indexer, hec_indexer_free);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_matches_parent_class)->dispose (object);
}

static void
hec_matches_class_init (HecMatchesClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_matches_dispose;
}

static void
hec_matches_init (HecMatches *self)
{
}
