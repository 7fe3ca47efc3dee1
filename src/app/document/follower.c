/* A log may be extended only while nothing else reads it, so that is done on the main thread,
 * between background jobs, in slices small enough to keep the window alive. A round is as many
 * slices as it takes to catch up, then the analyses that they made stale, then a rest. The
 * analyses read only the log's new tail: see hec_answers_new_after().
 *
 * The file is polled, because a GFileMonitor gets no events through the document portal. */
#include "config.h"

#include "app/document/follower.h"

#include "load/load.h"

#define WATCH_MS 1000
#define FOLLOW_MS 200
#define SLICE_SIZE (8 << 20)

/* Jobs get their turn after this long, even if the program writes faster than it is read. */
#define LONGEST_CATCH_UP (2 * G_TIME_SPAN_SECOND)

struct _HecFollower
{
  GObject parent_instance;

  HecDocument *document;
  GSimpleAction *action;
  HecSourceState reported;
  gboolean declined; /* The user stopped following, and knows that there is more. */

  guint timer;           /* 0 while waiting for the document's jobs */
  gint64 catch_up_start; /* or 0 */
  gint64 analysis_start; /* or 0 */
};

G_DEFINE_FINAL_TYPE (HecFollower, hec_follower, G_TYPE_OBJECT)

static guint source_changed_signal;

static void
on_timeout (gpointer data)
{
  HecFollower *self = data;

  self->timer = 0;
  hec_follower_poll (self);
}

/* Input and drawing go first. */
static void
poll_after (HecFollower *self, guint milliseconds)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_once (milliseconds, on_timeout, self);
  g_source_set_priority (g_main_context_find_source_by_id (NULL, self->timer),
                         G_PRIORITY_DEFAULT_IDLE);
}

static void
report (HecFollower *self, HecSourceState state)
{
  if (state == HEC_SOURCE_ENDED ||
      (state == HEC_SOURCE_GROWN && (self->declined || hec_follower_is_following (self))))
    state = HEC_SOURCE_UNCHANGED;
  if (state == self->reported)
    return;
  self->reported = state;
  g_signal_emit (self, source_changed_signal, 0, state);
}

static void
set_following (HecFollower *self, gboolean following)
{
  g_simple_action_set_state (self->action, g_variant_new_boolean (following));
}

static void
on_idle (HecFollower *self)
{
  if (self->analysis_start != 0)
    {
      gint64 cost = (g_get_monotonic_time () - self->analysis_start) / G_TIME_SPAN_MILLISECOND;

      self->analysis_start = 0;
      poll_after (self, MAX (FOLLOW_MS - cost, cost / 4));
    }
  else if (self->timer == 0)
    poll_after (self, 0);
}

static void
end_catch_up (HecFollower *self)
{
  self->catch_up_start = 0;
  self->analysis_start = g_get_monotonic_time ();
  hec_document_hold_jobs (self->document, FALSE);
  if (!hec_document_is_busy (self->document))
    on_idle (self);
}

/* Returns: whether a whole slice was waiting, so that more may be */
static gboolean
take_slice (HecFollower *self, HecLog *log)
{
  g_autoptr (GError) error = NULL;
  goffset taken = hec_log_extend_by (log, SLICE_SIZE, &error);

  /* The next poll tells of a re-run. */
  if (error != NULL && !g_error_matches (error, HEC_ERROR, HEC_ERROR_FILE_CHANGED))
    {
      self->declined = TRUE;
      set_following (self, FALSE);
      hec_document_report_failure (self->document, error->message);
    }
  return taken == SLICE_SIZE;
}

static void
extend (HecFollower *self, HecLog *log, gboolean has_grown)
{
  gint64 now = g_get_monotonic_time ();

  if (self->catch_up_start == 0)
    self->catch_up_start = now;
  hec_document_hold_jobs (self->document, TRUE);

  /* It must be live before it takes in a block that may be half written. */
  if (has_grown && !log->is_live)
    hec_log_set_live (log, TRUE);

  gboolean is_behind = has_grown && take_slice (self, log);
  hec_log_set_live (log, hec_follower_is_following (self) && hec_log_can_grow (log));
  hec_document_log_extended (self->document);

  if (is_behind && now - self->catch_up_start < LONGEST_CATCH_UP)
    poll_after (self, 0);
  else
    end_catch_up (self);
}

void
hec_follower_poll (HecFollower *self)
{
  HecLog *log = hec_document_get_log (self->document);

  if (log == NULL)
    return;

  HecSourceState state = hec_log_check_source (log);
  gboolean can_grow = hec_log_can_grow (log);

  g_simple_action_set_enabled (self->action, can_grow);
  if (!can_grow)
    set_following (self, FALSE);
  report (self, state);

  gboolean following = hec_follower_is_following (self);
  gboolean has_grown = following && state == HEC_SOURCE_GROWN;

  g_clear_handle_id (&self->timer, g_source_remove);
  if (has_grown || log->is_live != following)
    {
      if (!hec_document_is_busy (self->document))
        extend (self, log, has_grown);
    }
  else if (self->catch_up_start != 0)
    end_catch_up (self);
  else
    poll_after (self, following ? FOLLOW_MS : WATCH_MS);
}

void
hec_follower_restart (HecFollower *self)
{
  self->declined = FALSE;
  set_following (self, hec_document_get_log (self->document)->is_live);
  report (self, HEC_SOURCE_UNCHANGED);
  hec_follower_poll (self);
}

static void
on_toggled (HecFollower *self, GVariant *state)
{
  self->declined = !g_variant_get_boolean (state);
  set_following (self, !self->declined);
  hec_follower_poll (self);
}

HecFollower *
hec_follower_new (HecDocument *document)
{
  HecFollower *self = g_object_new (HEC_TYPE_FOLLOWER, NULL);

  self->document = g_object_ref (document);
  hec_document_connect (document, "idle", on_idle, self);
  return self;
}

GAction *
hec_follower_get_action (HecFollower *self)
{
  return G_ACTION (self->action);
}

gboolean
hec_follower_is_following (HecFollower *self)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (self->action));
  return g_variant_get_boolean (state);
}

static void
hec_follower_dispose (GObject *object)
{
  HecFollower *self = HEC_FOLLOWER (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  hec_document_release (&self->document, self);
  g_clear_object (&self->action);

  G_OBJECT_CLASS (hec_follower_parent_class)->dispose (object);
}

static void
hec_follower_class_init (HecFollowerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_follower_dispose;

  source_changed_signal = g_signal_new ("source-changed", HEC_TYPE_FOLLOWER, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_INT);
}

static void
hec_follower_init (HecFollower *self)
{
  self->action = g_simple_action_new_stateful ("follow", NULL, g_variant_new_boolean (FALSE));
  g_simple_action_set_enabled (self->action, FALSE);
  g_signal_connect_object (self->action, "change-state", G_CALLBACK (on_toggled), self,
                           G_CONNECT_SWAPPED);
}
