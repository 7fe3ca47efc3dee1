#include "config.h"

#include "analysis/profiles/ticky.h"

#include "containers/interner.h"
#include "model/reading.h"
#include "table/rows.h"

#include <glib/gi18n-lib.h>

enum
{
  ENTRIES,
  ALLOCS,
  ALLOCD,
  N_AMOUNTS
};

typedef struct
{
  const char *name;
  const char *kinds; /* nullable */
  gint arity;        /* or HEC_NONE */
  guint process;
} Counter;

/* The growth since the sample before. A counter that did not grow has none. */
typedef struct
{
  HecTime time;
  guint counter;
  gint64 amounts[N_AMOUNTS];
} Sample;

struct HecTicky
{
  GArray *counters;
  GArray *samples;
  HecInterner *texts;
  gboolean was_sampled;
  gboolean has_several_processes;
};

typedef struct
{
  const HecLog *log;
  HecTicky *ticky;
  HecInterner *ids;
} Loader;

static guint
find_counter (Loader *self, const HecEvent *event)
{
  const guint64 key[] = { HEC_READ (event, TICKY_DEFINITION, counter),
                          hec_profile_process_of (self->log, event) };
  guint index = hec_interner_add (self->ids, key, sizeof key);

  if (index == self->ticky->counters->len)
    {
      g_autofree char *name = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", key[0]);
      Counter counter = { hec_interner_keep (self->ticky->texts, name, -1), NULL, HEC_NONE,
                          key[1] };

      g_array_append_val (self->ticky->counters, counter);
    }
  return index;
}

static void
define (Loader *self, const HecEvent *event)
{
  guint index = find_counter (self, event);
  Counter *counter = &g_array_index (self->ticky->counters, Counter, index);
  HecField fields[HEC_MAX_FIELDS] = { 0 };

  hec_event_get_fields (event, fields);
  counter->arity = HEC_READ (event, TICKY_DEFINITION, arity);

  /* One development release put its JSON here. */
  if (fields[2].size == 0 || fields[2].data[0] != '{')
    counter->kinds = hec_profile_keep_text (self->ticky->texts, &fields[2]);
  if (fields[3].size > 0)
    counter->name = hec_profile_keep_text (self->ticky->texts, &fields[3]);
}

static void
add_event (gpointer data, const HecEvent *event)
{
  Loader *self = data;

  if (event->kind == HEC_EVENT_TICKY_DEFINITION)
    {
      define (self, event);
      return;
    }

  self->ticky->was_sampled = TRUE;
  if (event->kind == HEC_EVENT_TICKY_SAMPLE)
    {
      Sample sample = { event->time, find_counter (self, event) };

      for (gsize i = 0; i < N_AMOUNTS; i++)
        sample.amounts[i] = hec_event_quantity (event, (i + 1) * sizeof (guint64));
      g_array_append_val (self->ticky->samples, sample);
    }
}

HecTicky *
hec_ticky_load (const HecLog *log, HecMonitor *monitor, GError **error)
{
  static const HecEventKind kinds[] = { HEC_EVENT_TICKY_DEFINITION, HEC_EVENT_TICKY_SAMPLE,
                                        HEC_EVENT_TICKY_SAMPLE_BEGIN };
  g_autoptr (HecTicky) self = g_atomic_rc_box_new0 (HecTicky);
  g_autoptr (HecInterner) ids = hec_interner_new ();

  self->counters = g_array_new (FALSE, FALSE, sizeof (Counter));
  self->samples = g_array_new (FALSE, FALSE, sizeof (Sample));
  self->texts = hec_interner_new ();
  self->has_several_processes = log->processes->len > 1;
  if (!hec_profile_read (log, kinds, G_N_ELEMENTS (kinds), add_event, &(Loader){ log, self, ids },
                         monitor, error))
    return NULL;
  return g_steal_pointer (&self);
}

static void
clear_ticky (gpointer data)
{
  HecTicky *self = data;

  g_array_unref (self->counters);
  g_array_unref (self->samples);
  hec_interner_free (self->texts);
}

void
hec_ticky_unref (HecTicky *self)
{
  g_atomic_rc_box_release_full (self, clear_ticky);
}

HecTable *
hec_ticky_table_new (HecTicky *self, HecRange range)
{
  static const HecColumn columns[] = {
    { "label", N_ ("Counter"), HEC_COLUMN_TEXT,
      .help = N_ ("The function or thunk that is counted.") },
    [1 + ENTRIES] = { "entries", N_ ("Entries"), HEC_COLUMN_COUNT,
                      .help = N_ ("How many times it was called or evaluated.") },
    [1 + ALLOCS] = { "allocated_bytes", N_ ("Allocated by it"), HEC_COLUMN_BYTES,
                     .help = N_ ("What its own code allocated.") },
    [1 + ALLOCD] = { "own_bytes", N_ ("Allocated for it"), HEC_COLUMN_BYTES,
                     .help = N_ ("What was allocated to hold closures of it.") },
    { "arity", N_ ("Arity"), HEC_COLUMN_COUNT, .help = N_ ("How many arguments it takes.") },
    { "argument_kinds", N_ ("Arguments"), HEC_COLUMN_TEXT,
      .help = N_ ("The kind of each argument, as GHC’s ticky report writes it.") },
    { "process", N_ ("Process"), HEC_COLUMN_ID,
      .help = N_ ("The process that it belongs to, in a log of several.") },
  };
  HecRows *rows = hec_rows_new (columns, G_N_ELEMENTS (columns), g_atomic_rc_box_acquire (self),
                                (GDestroyNotify) hec_ticky_unref);
  g_autofree Sample *sums = g_new0 (Sample, self->counters->len + 1);
  gsize end = HEC_ARRAY_COUNT_BEFORE (self->samples, Sample, time, range.to);

  for (gsize i = HEC_ARRAY_COUNT_BEFORE (self->samples, Sample, time, range.from); i < end; i++)
    {
      const Sample *sample = &g_array_index (self->samples, Sample, i);
      Sample *sum = &sums[sample->counter];

      sum->time = sample->time;
      for (guint j = 0; j < N_AMOUNTS; j++)
        sum->amounts[j] = hec_profile_add (sum->amounts[j], sample->amounts[j]);
    }

  for (guint i = 0; i < self->counters->len; i++)
    {
      const Counter *counter = &g_array_index (self->counters, Counter, i);
      const HecCell cells[] = {
        hec_cell_text (counter->name),
        hec_cell_signed (sums[i].amounts[ENTRIES], self->was_sampled),
        hec_cell_signed (sums[i].amounts[ALLOCS], self->was_sampled),
        hec_cell_signed (sums[i].amounts[ALLOCD], self->was_sampled),
        hec_cell_number (counter->arity),
        hec_cell_text (counter->kinds),
        hec_cell_number (counter->process),
      };

      hec_rows_add (rows, cells, (HecRange){ range.from, sums[i].time });
    }
  if (!self->has_several_processes)
    hec_rows_hide (rows, G_N_ELEMENTS (columns) - 1);
  return hec_rows_finish (rows, 1 + ALLOCS);
}
