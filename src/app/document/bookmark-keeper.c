#include "config.h"

#include "app/document/bookmark-keeper.h"

#include "render/lanes/bookmark-lane.h"

struct _HecBookmarkKeeper
{
  GObject parent_instance;

  HecDocument *document;
  GArray *bookmarks;
  char *file;
  GError *no_file; /* Why @file is %NULL. */
  GFileMonitor *monitor;

  HecTimeline *timeline; /* The one that owns @lane. */
  HecLane *lane;
};

G_DEFINE_FINAL_TYPE (HecBookmarkKeeper, hec_bookmark_keeper, G_TYPE_OBJECT)

static guint changed_signal;

/* Takes @bookmarks, and adds to them those that are inherited. */
static void
show (HecBookmarkKeeper *self, GArray *bookmarks)
{
  for (guint i = 0; i < self->bookmarks->len; i++)
    if (g_array_index (self->bookmarks, HecBookmark, i).inherited)
      hec_bookmarks_insert (bookmarks, &g_array_index (self->bookmarks, HecBookmark, i));
  g_array_unref (self->bookmarks);
  self->bookmarks = bookmarks;

  if (self->lane != NULL)
    hec_timeline_remove_lane (self->timeline, g_steal_pointer (&self->lane));
  if (bookmarks->len > 0)
    {
      self->lane = hec_bookmark_lane_new (hec_timeline_get_log (self->timeline), bookmarks);
      hec_timeline_add_lane (self->timeline, self->lane);
    }
  hec_document_lanes_changed (self->document);
  g_signal_emit (self, changed_signal, 0);
}

static void
load (HecBookmarkKeeper *self)
{
  g_autoptr (GError) error = NULL;
  GArray *bookmarks = self->file != NULL ? hec_bookmarks_load (self->file, &error) : NULL;

  if (error != NULL)
    hec_document_report_failure (self->document, error->message);
  show (self, bookmarks != NULL ? bookmarks : hec_bookmarks_new ());
}

static void
watch_file (HecBookmarkKeeper *self)
{
  g_autoptr (GFile) file = self->file != NULL ? g_file_new_for_path (self->file) : NULL;

  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  if (file != NULL)
    self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (load), self, G_CONNECT_SWAPPED);
}

static void
on_log_changed (HecBookmarkKeeper *self, HecLogChange change)
{
  const HecLog *log = hec_document_get_log (self->document);
  g_autofree char *old_file = self->file;

  g_clear_error (&self->no_file);
  self->file = hec_bookmarks_locate (log, &self->no_file);

  gboolean same_run = g_strcmp0 (old_file, self->file) == 0;
  if (same_run && change == HEC_LOG_GREW)
    return;
  if (change != HEC_LOG_GREW)
    self->lane = NULL;
  self->timeline = hec_document_get_timeline (self->document);

  /* A reload keeps the view, so it keeps the bookmarks in sight too, though not as this run's. */
  if (change == HEC_LOG_OPENED)
    {
      g_array_unref (self->bookmarks);
      self->bookmarks = hec_bookmarks_new ();
    }
  for (guint i = 0; change == HEC_LOG_RELOADED && !same_run && i < self->bookmarks->len; i++)
    g_array_index (self->bookmarks, HecBookmark, i).inherited = TRUE;

  watch_file (self);
  load (self);
}

HecBookmarkKeeper *
hec_bookmark_keeper_new (HecDocument *document)
{
  HecBookmarkKeeper *self = g_object_new (HEC_TYPE_BOOKMARK_KEEPER, NULL);

  self->document = g_object_ref (document);
  hec_document_connect (document, "log-changed", on_log_changed, self);
  return self;
}

const GArray *
hec_bookmark_keeper_list (HecBookmarkKeeper *self)
{
  return self->bookmarks;
}

void
hec_bookmark_keeper_set (HecBookmarkKeeper *self, HecRange range, const char *name)
{
  g_autoptr (GError) error = NULL;
  gint index = hec_bookmarks_find (self->bookmarks, range.from);

  if (self->file == NULL || !hec_bookmarks_store_range (self->file, range, name, &error))
    {
      hec_document_report_failure (self->document,
                                   (error != NULL ? error : self->no_file)->message);
      return;
    }
  if (index != HEC_NONE)
    g_array_index (self->bookmarks, HecBookmark, index).inherited = FALSE;
  load (self);
}

static void
hec_bookmark_keeper_finalize (GObject *object)
{
  HecBookmarkKeeper *self = HEC_BOOKMARK_KEEPER (object);

  g_clear_pointer (&self->file, g_free);
  watch_file (self);
  hec_document_release (&self->document, self);
  g_array_unref (self->bookmarks);
  g_clear_error (&self->no_file);

  G_OBJECT_CLASS (hec_bookmark_keeper_parent_class)->finalize (object);
}

static void
hec_bookmark_keeper_class_init (HecBookmarkKeeperClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_bookmark_keeper_finalize;
  changed_signal = g_signal_new ("changed", HEC_TYPE_BOOKMARK_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
hec_bookmark_keeper_init (HecBookmarkKeeper *self)
{
  self->bookmarks = hec_bookmarks_new ();
}
