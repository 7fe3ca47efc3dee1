/* What is particular to a runtime: a module reads its events, and says what they mean with the
 * functions here. To add one, define a HecRuntimeModule and list it in modules.c. */
#pragma once

#include "analysis/runtimes/annotations.h"
#include "analysis/runtimes/tables.h"
#include "eventlog/event.h"

struct HecRuntimeModule
{
  const HecEventKind *kinds;
  gsize n_kinds;
  gsize n_telling; /* It is used only on a log that has one of so many of the first @kinds. */

  gpointer (*new_state) (HecAnnotations *out);
  void (*read) (gpointer state, const HecEvent *event); /* In time order. */
  void (*finish) (gpointer state);                      /* nullable */
  GDestroyNotify free_state;                            /* The state lasts for its its tables. */

  HecDialect dialect; /* If set, it is also used on a log that has this. */
};

/* Returns: the modules, up to a %NULL */
const HecRuntimeModule *const *hec_runtime_modules (void);
gboolean hec_runtime_module_applies (const HecRuntimeModule *self, const HecLog *log);

/* Returns: (nullable): the state of @module, if it was used */
gconstpointer hec_annotations_get_state (const HecAnnotations *self,
                                         const HecRuntimeModule *module);

/* Takes @text. Returns: a copy that lasts as long as @self */
const char *hec_annotations_keep (HecAnnotations *self, char *text);

/* The strings must last as long as @self. */
HecTerm *
hec_annotations_add_term (HecAnnotations *self, const char *name, const char *meaning, guint color);
HecCounter *hec_annotations_add_counter (HecAnnotations *self);
HecBarGroup *hec_annotations_add_bar_group (HecAnnotations *self, const char *name, guint process);

/* Ends @capability's phase at @time, and starts @term unless that is %NULL. */
void hec_annotations_enter (HecAnnotations *self, gint capability, HecTime time, HecTerm *term);
void hec_annotations_mark (HecAnnotations *self, gint capability, HecTime time, HecTerm *term);

/* Returns: @to, or the earlier time after @from at which @capability's events are lost */
HecTime hec_annotations_known_until (const HecAnnotations *self,
                                     guint capability,
                                     HecTime from,
                                     HecTime to);

/* Bars are added in the order in which they start. */
void hec_bar_group_add (HecBarGroup *self, HecRange range, const char *label);

/* Returns: how many of @times, an ascending array of HecTime, lie in @range */
static inline gint64
hec_times_count (const GArray *times, HecRange range)
{
  return (gint64) (hec_count_before (times->data, times->len, sizeof (HecTime), 0, range.to) -
                   hec_count_before (times->data, times->len, sizeof (HecTime), 0, range.from));
}

static inline gboolean
hec_range_holds (HecRange range, HecTime time)
{
  return time >= range.from && time < range.to;
}
