#include "config.h"

#include "app/document/marks.h"

#include "app/document/indexer.h"

struct _HecMarks
{
  GObject parent_instance;

  HecDocument *document;
  const HecLaneClass *klass;
  HecIndexer *whole_indexer;
  HecIndexer *detail_indexer;

  /* The timeline owns the lane, and takes it along when the document gets another. */
  HecTimeline *timeline;
  HecMarksLane *lane;
};

G_DEFINE_FINAL_TYPE (HecMarks, hec_marks, G_TYPE_OBJECT)

/* Returns: (nullable): the lane, if it is on the timeline that the document has now */
static HecMarksLane *
get_lane (HecMarks *self)
{
  if (self->timeline != hec_document_get_timeline (self->document))
    {
      self->timeline = hec_document_get_timeline (self->document);
      self->lane = NULL;
      hec_indexer_cancel (self->whole_indexer);
      hec_indexer_cancel (self->detail_indexer);
    }
  return self->lane;
}

static void
ensure_lane (HecMarks *self)
{
  if (get_lane (self) != NULL)
    return;
  self->lane = hec_lane_new (self->klass, hec_document_get_log (self->document));
  hec_timeline_add_lane (self->timeline, &self->lane->lane);
}

static void
sharpen (HecMarks *self)
{
  HecMarksLane *lane = get_lane (self);
  HecRange range;

  if (lane != NULL &&
      hec_marks_lane_needs_detail (lane, hec_document_get_view (self->document), &range))
    {
      HecQuery query = *hec_event_index_get_query (lane->whole);

      query.selection.range = range;
      hec_indexer_submit (self->detail_indexer, &query);
    }
}

/* If the file has changed, the marks stay as they were. */
static void
on_detail (gpointer owner, HecEventIndex *index, const GError *error)
{
  HecMarks *self = owner;

  if (index == NULL || get_lane (self) == NULL)
    return;
  g_clear_pointer (&self->lane->detail, hec_event_index_unref);
  self->lane->detail = hec_event_index_ref (index);
  hec_document_lanes_changed (self->document);
}

void
hec_marks_set_index (HecMarks *self, HecEventIndex *index)
{
  if (index == NULL && get_lane (self) == NULL)
    return;

  ensure_lane (self);
  hec_indexer_cancel (self->detail_indexer);
  g_clear_pointer (&self->lane->whole, hec_event_index_unref);
  g_clear_pointer (&self->lane->detail, hec_event_index_unref);
  if (index != NULL)
    self->lane->whole = hec_event_index_ref (index);
  else
    hec_timeline_remove_lane (self->timeline, (HecLane *) g_steal_pointer (&self->lane));
  hec_document_lanes_changed (self->document);
  sharpen (self);
}

static void
on_whole (gpointer owner, HecEventIndex *index, const GError *error)
{
  hec_marks_set_index (owner, index);
}

static void
find_instants (HecMarks *self)
{
  g_auto (HecQuery) query;

  if (!hec_instants_query_init (&query, hec_document_get_log (self->document)))
    return;
  ensure_lane (self);
  hec_document_lanes_changed (self->document);
  hec_indexer_submit (self->whole_indexer, &query);
}

static HecMarks *
marks_new (HecDocument *document, const HecLaneClass *klass)
{
  HecMarks *self = g_object_new (HEC_TYPE_MARKS, NULL);

  self->document = g_object_ref (document);
  self->klass = klass;
  self->whole_indexer = hec_indexer_new (document, on_whole, self);
  self->detail_indexer = hec_indexer_new (document, on_detail, self);
  hec_document_connect (document, "log-changed", get_lane, self);
  hec_document_connect (document, "view-changed", sharpen, self);
  return self;
}

HecMarks *
hec_marks_new_instants (HecDocument *document)
{
  HecMarks *self = marks_new (document, &hec_instants_lane_class);

  hec_document_connect (document, "log-changed", find_instants, self);
  find_instants (self);
  return self;
}

HecMarks *
hec_marks_new_matches (HecDocument *document)
{
  return marks_new (document, &hec_matches_lane_class);
}

static void
hec_marks_dispose (GObject *object)
{
  HecMarks *self = HEC_MARKS (object);

  g_clear_pointer (&self->whole_indexer, hec_indexer_free);
  g_clear_pointer (&self->detail_indexer, hec_indexer_free);
  hec_document_release (&self->document, self);

  G_OBJECT_CLASS (hec_marks_parent_class)->dispose (object);
}

static void
hec_marks_class_init (HecMarksClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_marks_dispose;
}

static void
hec_marks_init (HecMarks *self)
{
}
