#include "config.h"

#include "analysis/runtimes/module.h"
#include "analysis/threads/gaps.h"
#include "model/reading.h"

typedef struct
{
  const HecRuntimeModule *module;
  gpointer state;
  guint8 wants[HEC_N_EVENT_KINDS];
} Reader;

static void
strip_free (gpointer data)
{
  HecStrip *strip = data;

  for (guint i = 0; i < strip->n_phases; i++)
    hec_range_set_free (strip->phases[i].ranges);
  g_array_unref (strip->marks);
  g_free (strip);
}

static void
counter_free (gpointer data)
{
  HecCounter *counter = data;

  for (guint i = 0; i < counter->parts->len; i++)
    hec_series_free (g_array_index (counter->parts, HecCounterPart, i).total);
  g_array_unref (counter->parts);
  g_free (counter);
}

static void
bar_group_free (gpointer data)
{
  HecBarGroup *group = data;

  for (guint i = 0; i < group->n_rows; i++)
    g_array_unref (group->rows[i]);
  g_free (group);
}

static void
annotations_clear (gpointer data)
{
  HecAnnotations *self = data;

  for (guint i = 0; i < self->readers->len; i++)
    {
      const Reader *reader = &g_array_index (self->readers, Reader, i);
      reader->module->free_state (reader->state);
    }
  g_array_unref (self->readers);
  g_clear_pointer (&self->losses, g_ptr_array_unref);
  g_string_chunk_free (self->texts);
  hec_links_free (self->links);
  g_ptr_array_unref (self->bar_groups);
  g_ptr_array_unref (self->counters);
  g_ptr_array_unref (self->terms);
  g_ptr_array_unref (self->strips);
  hec_log_unref (self->log);
}

HecAnnotations *
hec_annotations_ref (HecAnnotations *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_annotations_unref (HecAnnotations *self)
{
  g_atomic_rc_box_release_full (self, annotations_clear);
}

/* For modules */

const char *
hec_annotations_keep (HecAnnotations *self, char *text)
{
  g_autofree char *taken = text;
  return g_string_chunk_insert_const (self->texts, taken);
}

HecTerm *
hec_annotations_add_term (HecAnnotations *self, const char *name, const char *meaning, guint color)
{
  HecTerm *term = g_new (HecTerm, 1);

  *term = (HecTerm){ name, meaning, color };
  g_ptr_array_add (self->terms, term);
  return term;
}

HecCounter *
hec_annotations_add_counter (HecAnnotations *self)
{
  HecCounter *counter = g_new0 (HecCounter, 1);

  counter->parts = g_array_new (FALSE, FALSE, sizeof (HecCounterPart));
  g_ptr_array_add (self->counters, counter);
  return counter;
}

HecBarGroup *
hec_annotations_add_bar_group (HecAnnotations *self, const char *name, guint process)
{
  HecBarGroup *group = g_new (HecBarGroup, 1);

  *group = (HecBarGroup){ name, process };
  g_ptr_array_add (self->bar_groups, group);
  return group;
}

void
hec_bar_group_add (HecBarGroup *self, HecRange range, const char *label)
{
  HecBar bar = { range, label, 1 }, *last = NULL;

  for (guint i = 0; i < HEC_MAX_BAR_ROWS; i++)
    {
      if (i == self->n_rows)
        self->rows[self->n_rows++] = g_array_new (FALSE, FALSE, sizeof (HecBar));
      last = self->rows[i]->len > 0 ? &g_array_index (self->rows[i], HecBar, self->rows[i]->len - 1)
                                    : NULL;
      if (last == NULL || last->range.to <= range.from)
        {
          g_array_append_val (self->rows[i], bar);
          return;
        }
    }
  last->range.to = MAX (last->range.to, range.to);
  last->count++;
}

static HecRangeSet *
find_phase (const HecStrip *strip, const HecTerm *term)
{
  for (guint i = 0; i < strip->n_phases; i++)
    if (strip->phases[i].term == term)
      return strip->phases[i].ranges;
  return NULL;
}

HecTime
hec_annotations_known_until (const HecAnnotations *self, guint capability, HecTime from, HecTime to)
{
  if (self->losses == NULL)
    return to;

  const HecRangeSet *lost = g_ptr_array_index (self->losses, capability);
  gsize index = hec_range_set_find (lost, from, 0);
  return index < lost->items->len
             ? MIN (g_array_index (lost->items, HecRangeSetItem, index).range.from, to)
             : to;
}

void
hec_annotations_enter (HecAnnotations *self, gint capability, HecTime time, HecTerm *term)
{
  HecStrip *strip = hec_annotations_strip (self, capability);

  if (strip->capability == HEC_NONE || strip->current == term)
    return;
  if (strip->current != NULL)
    {
      HecTime end = hec_annotations_known_until (self, capability, strip->since, time);
      hec_range_set_add (find_phase (strip, strip->current), (HecRange){ strip->since, end });
    }
  if (term != NULL && find_phase (strip, term) == NULL)
    {
      g_assert (strip->n_phases < HEC_MAX_PHASES);
      strip->phases[strip->n_phases++] = (HecPhase){ term, hec_range_set_new () };
      term->is_used = TRUE;
    }
  strip->current = term;
  strip->since = time;
}

void
hec_annotations_mark (HecAnnotations *self, gint capability, HecTime time, HecTerm *term)
{
  HecMark mark = { time, term };

  term->is_used = TRUE;
  g_array_append_val (hec_annotations_strip (self, capability)->marks, mark);
}

HecTime
hec_strip_time_in (const HecStrip *self, const HecTerm *term, HecRange range)
{
  const HecRangeSet *ranges = find_phase (self, term);
  return ranges != NULL ? hec_range_set_overlap (ranges, range) : 0;
}

gconstpointer
hec_annotations_get_state (const HecAnnotations *self, const HecRuntimeModule *module)
{
  for (guint i = 0; i < self->readers->len; i++)
    if (g_array_index (self->readers, Reader, i).module == module)
      return g_array_index (self->readers, Reader, i).state;
  return NULL;
}

/* The pass */

typedef struct
{
  GArray *readers;
  HecTime now;
} Pass;

/* Modules may rely on time never going back, even in a damaged log. */
static void
dispatch (gpointer data, const HecEvent *event)
{
  Pass *pass = data;
  HecEvent steady = *event;

  steady.time = pass->now = MAX (pass->now, event->time);
  for (guint i = 0; i < pass->readers->len; i++)
    {
      const Reader *reader = &g_array_index (pass->readers, Reader, i);

      if (reader->wants[event->kind])
        reader->module->read (reader->state, &steady);
    }
}

static void
add_readers (HecAnnotations *self, GArray *kinds)
{
  for (const HecRuntimeModule *const *next = hec_runtime_modules (); *next != NULL; next++)
    if (hec_runtime_module_applies (*next, self->log))
      {
        Reader reader = { *next, (*next)->new_state (self) };

        for (gsize i = 0; i < (*next)->n_kinds; i++)
          reader.wants[(*next)->kinds[i]] = TRUE;
        g_array_append_vals (kinds, (*next)->kinds, (*next)->n_kinds);
        g_array_append_val (self->readers, reader);
      }
}

static void
finish (HecAnnotations *self)
{
  for (guint i = 0; i < self->readers->len; i++)
    {
      const Reader *reader = &g_array_index (self->readers, Reader, i);

      if (reader->module->finish != NULL)
        reader->module->finish (reader->state);
    }
  for (guint id = 0; id < self->log->capabilities->len; id++)
    hec_annotations_enter (self, (gint) id, self->range.to, NULL);
  hec_links_finish (self->links);
}

HecAnnotations *
hec_annotations_new (HecLog *log, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecAnnotations) self = g_atomic_rc_box_new (HecAnnotations);
  g_autoptr (GArray) kinds = g_array_new (FALSE, FALSE, sizeof (HecEventKind));

  *self = (HecAnnotations){
    .log = hec_log_ref (log),
    .strips = g_ptr_array_new_with_free_func (strip_free),
    .terms = g_ptr_array_new_with_free_func (g_free),
    .counters = g_ptr_array_new_with_free_func (counter_free),
    .bar_groups = g_ptr_array_new_with_free_func (bar_group_free),
    .links = hec_links_new (),
    .range = log->range,
    .texts = g_string_chunk_new (1024),
    .readers = g_array_new (FALSE, FALSE, sizeof (Reader)),
  };
  for (gint id = HEC_NONE; id < (gint) log->capabilities->len; id++)
    {
      HecStrip strip = { id, .marks = g_array_new (FALSE, FALSE, sizeof (HecMark)) };
      g_ptr_array_add (self->strips, g_memdup2 (&strip, sizeof strip));
    }

  add_readers (self, kinds);
  if (kinds->len == 0)
    return g_steal_pointer (&self);

  Pass pass = { self->readers };
  self->losses = hec_gaps_find (log);
  if (!hec_profile_read (log, (HecEventKind *) kinds->data, kinds->len, dispatch, &pass, monitor,
                         error))
    return NULL;
  finish (self);
  return g_steal_pointer (&self);
}
