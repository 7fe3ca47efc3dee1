#include "config.h"

#include "model/revisions.h"

#include "eventlog/reader.h"
#include "model/labels.h"

guint
hec_log_get_revision (const HecLog *self)
{
  return self->revisions->len;
}

HecTime
hec_log_find_change (const HecLog *self, guint revision, const guint8 *kinds)
{
  const HecStream *global = hec_reader_stream (self->reader, HEC_NONE);
  gboolean wants_global = FALSE;
  HecTime change = HEC_TIME_MAX;

  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    wants_global |= kinds[kind] && global->counts[kind] > 0;

  for (guint i = revision; i < self->revisions->len; i++)
    {
      const HecRevision *later = &g_array_index (self->revisions, HecRevision, i);

      change = MIN (change, MIN (later->index, wants_global ? later->global_events : HEC_TIME_MAX));
    }
  return change;
}

GArray *
hec_log_list_relabelled (const HecLog *self, guint revision)
{
  const GArray *history = hec_labels_get_history (self->labels);
  gsize first = g_array_index (self->revisions, HecRevision, revision - 1).n_labelled;
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (gsize i = first; i < history->len; i++)
    g_array_append_vals (ids, &g_array_index (history, guint32, i), 1);
  return ids;
}
