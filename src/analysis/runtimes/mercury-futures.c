#include "config.h"

#include "analysis/runtimes/mercury.h"
#include "containers/key-map.h"
#include "model/reading.h"

#include <glib/gi18n-lib.h>

/* All the futures that one variable of the source stands for. */
typedef struct
{
  const char *text;
  const char *link_label;
  GArray *created; /* HecTime, as are the next two. */
  GArray *signalled;
  GArray *ready;
  GPtrArray *waits; /* Wait, by start */
} Name;

typedef struct
{
  HecTime time; /* or HEC_NONE */
  gint capability;
} Moment;

typedef struct Wait Wait;
struct Wait
{
  Moment start;
  Moment signal;
  Moment resume;
  gint64 context; /* or HEC_NONE */
  Wait *earlier;  /* For the same signal. */
};

/* The latest future at an address. */
typedef struct
{
  Name *name;
  Moment signal;
  Wait *waits;
} Future;

typedef struct
{
  HecAnnotations *out;
  HecStrings *strings;
  GPtrArray *names;
  HecKeyMap names_by_id;
  HecKeyMap names_by_text;
  HecKeyMap futures;   /* By address and process. */
  HecKeyMap suspended; /* Wait, by context */
  gint64 *running;     /* The context on each strip's engine, or HEC_NONE. */
} Futures;

static const Moment never = { HEC_NONE, HEC_NONE };

static void
name_free (gpointer data)
{
  Name *name = data;

  g_array_unref (name->created);
  g_array_unref (name->signalled);
  g_array_unref (name->ready);
  g_ptr_array_unref (name->waits);
  g_free (name);
}

static gpointer
futures_new (HecAnnotations *out)
{
  Futures *self = g_new (Futures, 1);

  *self = (Futures){ out, hec_strings_new (out->log), g_ptr_array_new_with_free_func (name_free),
                     .running = g_new (gint64, out->strips->len) };
  for (guint i = 0; i < out->strips->len; i++)
    self->running[i] = HEC_NONE;
  hec_key_map_init (&self->names_by_id);
  hec_key_map_init (&self->names_by_text);
  hec_key_map_init (&self->futures);
  hec_key_map_init (&self->suspended);
  return self;
}

static void
futures_free (gpointer data)
{
  Futures *self = data;

  hec_key_map_clear (&self->suspended, NULL);
  hec_key_map_clear (&self->futures, g_free);
  hec_key_map_clear (&self->names_by_text, NULL);
  hec_key_map_clear (&self->names_by_id, NULL);
  g_ptr_array_unref (self->names);
  hec_strings_free (self->strings);
  g_free (self->running);
  g_free (self);
}

/* @text is one pointer for equal strings. */
static Name *
get_name_by_text (Futures *self, const char *text)
{
  HecKey key = { GPOINTER_TO_SIZE (text) };
  Name *name = hec_key_map_get (&self->names_by_text, key);

  if (name != NULL)
    return name;

  name = g_new (Name, 1);
  *name = (Name){
    .text = text,
    .link_label = hec_annotations_keep (
        self->out, g_strdup_printf (_ ("Future %s, from signal to wake-up"), text)),
    .created = g_array_new (FALSE, FALSE, sizeof (HecTime)),
    .signalled = g_array_new (FALSE, FALSE, sizeof (HecTime)),
    .ready = g_array_new (FALSE, FALSE, sizeof (HecTime)),
    .waits = g_ptr_array_new_with_free_func (g_free),
  };
  hec_key_map_set (&self->names_by_text, key, name);
  g_ptr_array_add (self->names, name);
  return name;
}

/* @id is HEC_NONE for a future whose creation is not in the log. */
static Name *
get_name (Futures *self, gint64 id)
{
  Name *name = hec_key_map_get (&self->names_by_id, (HecKey){ id });

  if (name == NULL)
    {
      const char *string =
          id != HEC_NONE ? hec_strings_lookup (self->strings, id) : _ ("(unknown)");
      char *text = string != NULL ? hec_printable (string, -1)
                                  : g_strdup_printf (_ ("future %u"), (guint) id);

      name = get_name_by_text (self, hec_annotations_keep (self->out, text));
      hec_key_map_set (&self->names_by_id, (HecKey){ id }, name);
    }
  return name;
}

static Future *
get_future (Futures *self, const HecEvent *event)
{
  HecKey key = { HEC_READ (event, FUTURE_CREATE, future),
                 hec_profile_process_of (self->out->log, event) };
  Future *future = hec_key_map_get (&self->futures, key);
  gboolean creates = event->kind == HEC_EVENT_FUTURE_CREATE;

  if (future != NULL && !creates)
    return future;
  if (future == NULL)
    hec_key_map_set (&self->futures, key, future = g_new (Future, 1));
  *future = (Future){
    get_name (self, creates ? (gint64) HEC_READ (event, FUTURE_CREATE, name) : HEC_NONE), never
  };
  return future;
}

/* The signal is logged before the future is locked, so a context can still suspend after it. */
static void
suspend (Futures *self, Future *future, Moment now)
{
  Wait *wait = g_new (Wait, 1);

  *wait = (Wait){ now, future->signal, never, self->running[now.capability + 1], future->waits };
  future->waits = wait;
  g_ptr_array_add (future->name->waits, wait);
  if (wait->context != HEC_NONE)
    hec_key_map_set (&self->suspended, (HecKey){ wait->context }, wait);
}

static void
give_signal (Future *future, Moment now)
{
  g_array_append_val (future->name->signalled, now.time);
  future->signal = now;
  for (Wait *wait = g_steal_pointer (&future->waits); wait != NULL; wait = wait->earlier)
    if (wait->resume.time == HEC_NONE || wait->resume.time == now.time)
      wait->signal = now;
}

static void
resume (Futures *self, guint32 context, Moment now)
{
  Wait *wait = hec_key_map_set (&self->suspended, (HecKey){ context }, NULL);

  self->running[now.capability + 1] = context;
  if (wait != NULL)
    wait->resume = now;
}

static void
futures_read (gpointer state, const HecEvent *event)
{
  Futures *self = state;
  Moment now = { event->time, hec_annotations_strip (self->out, event->capability)->capability };

  if (event->kind == HEC_EVENT_RUN_THREAD)
    {
      resume (self, hec_event_thread (event), now);
      return;
    }

  Future *future = get_future (self, event);
  if (event->kind == HEC_EVENT_FUTURE_CREATE)
    g_array_append_val (future->name->created, now.time);
  else if (event->kind == HEC_EVENT_FUTURE_WAIT_NO_SUSPEND)
    g_array_append_val (future->name->ready, now.time);
  else if (event->kind == HEC_EVENT_FUTURE_WAIT_SUSPENDED)
    suspend (self, future, now);
  else
    give_signal (future, now);
}

static void
futures_finish (gpointer state)
{
  Futures *self = state;

  for (guint i = 0; i < self->names->len; i++)
    {
      const Name *name = g_ptr_array_index (self->names, i);

      for (guint w = 0; w < name->waits->len; w++)
        {
          const Wait *wait = g_ptr_array_index (name->waits, w);
          HecLink link = { wait->signal.time,      wait->resume.time,
                           name->link_label,       HEC_NONE,
                           wait->context,          wait->signal.capability,
                           wait->resume.capability };

          if (wait->signal.capability != HEC_NONE && wait->resume.capability != HEC_NONE)
            hec_links_add (self->out->links, &link);
        }
    }
}

static const HecEventKind kinds[] = {
  HEC_EVENT_FUTURE_CREATE,
  HEC_EVENT_FUTURE_WAIT_NO_SUSPEND,
  HEC_EVENT_FUTURE_WAIT_SUSPENDED,
  HEC_EVENT_FUTURE_SIGNAL,
  HEC_EVENT_RUN_THREAD,
};

const HecRuntimeModule hec_futures_module = {
  kinds,        G_N_ELEMENTS (kinds), .n_telling = 4, futures_new,
  futures_read, futures_finish,       futures_free,
};

static const HecColumn columns[] = {
  { "name", N_ ("Future"), HEC_COLUMN_TEXT,
    .help = N_ ("A value that one conjunct makes and another waits for.") },
  { "waiting_ns", N_ ("Waiting"), HEC_COLUMN_DURATION,
    .help = N_ ("The time that contexts waited for it.") },
  { "max_waiting_ns", N_ ("Longest"), HEC_COLUMN_DURATION,
    .help = N_ ("The longest single wait.") },
  { "waking_ns", N_ ("After the signal"), HEC_COLUMN_DURATION,
    .help = N_ ("The part of the waiting that came after the value was ready.") },
  { "created", N_ ("Created"), HEC_COLUMN_COUNT,
    .help = N_ ("How many futures of this name were made.") },
  { "signalled", N_ ("Signalled"), HEC_COLUMN_COUNT,
    .help = N_ ("How many of them got their value.") },
  { "waits", N_ ("Waits"), HEC_COLUMN_COUNT, .help = N_ ("How many times one was asked for.") },
  { "suspended", N_ ("Suspended"), HEC_COLUMN_COUNT,
    .help = N_ ("How many of those times it was not ready.") },
};

/* A wait lasts until its context runs again, or else to the end of the log. */
static void
add_row (const Name *name, HecRange range, HecRange run, HecRows *rows)
{
  HecPlace place = { { range.from, MIN (range.to, run.to) }, HEC_NONE, HEC_NONE };
  HecTime waiting = 0, longest = 0, waking = 0;
  gint64 suspended = 0;

  for (guint i = 0; i < name->waits->len; i++)
    {
      const Wait *wait = g_ptr_array_index (name->waits, i);
      HecRange whole = { wait->start.time, wait->resume.time };

      if (whole.to == HEC_NONE)
        whole.to =
            wait->context == HEC_NONE && wait->signal.time != HEC_NONE ? wait->signal.time : run.to;

      HecTime length = hec_range_overlap (whole, range);
      suspended += hec_range_holds (range, whole.from);
      hec_time_add (&waiting, length);
      if (wait->signal.time != HEC_NONE)
        hec_time_add (
            &waking,
            hec_range_overlap ((HecRange){ MAX (wait->signal.time, whole.from), whole.to }, range));
      if (length > longest)
        place = (HecPlace){ whole, wait->start.capability, wait->context };
      longest = MAX (longest, length);
    }

  gint64 created = hec_times_count (name->created, range);
  gint64 signalled = hec_times_count (name->signalled, range);
  gint64 waits = hec_times_count (name->ready, range) + suspended;
  const HecCell cells[] = {
    hec_cell_text (name->text), hec_cell_number (waiting),   hec_cell_number (longest),
    hec_cell_number (waking),   hec_cell_number (created),   hec_cell_number (signalled),
    hec_cell_number (waits),    hec_cell_number (suspended),
  };

  if (waiting > 0 || created + signalled + waits > 0)
    hec_rows_add_at (rows, cells, place);
}

static void
fill (gconstpointer state, HecRange range, HecRows *rows)
{
  const Futures *self = state;

  for (guint i = 0; i < self->names->len; i++)
    add_row (g_ptr_array_index (self->names, i), range, self->out->range, rows);
}

const HecRuntimeTable hec_futures_table = { &hec_futures_module, columns, G_N_ELEMENTS (columns), 1,
                                            fill };
