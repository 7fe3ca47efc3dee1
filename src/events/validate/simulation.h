/* Runs machines over a log's events in time order. A finished thread costs about a bit. */
#pragma once

#include "eventlog/event.h"
#include "events/validate/rules.h"
#include "model/log.h"

/* A thread or a task. */
typedef struct
{
  guint64 id;
  HecSubjectState state;
  gint capability;
  guint64 kernel_thread;
  HecTime since;    /* Its latest transition. */
  guint64 n_sparks; /* That it has taken. */
  HecTime spark_start;
  HecTime spark_paused; /* For how long the latest has been set aside. */
} HecSubject;

typedef struct
{
  const HecEvent *event;
  HecInput input;
  const HecSubject *subject; /* As it was before. */
  HecSubjectState to;
} HecTransition;

/* Returns: %FALSE to stop */
typedef gboolean (*HecTransitionFunc) (const HecTransition *transition, gpointer user_data);

typedef struct
{
  const HecMachine *machine;
  guint64 n_transitions;

  /* The first violation, at which the machine stopped. @message is %NULL if there is none. */
  char *message;
  char *line; /* The event, as a listing has it. */
  HecTime time;
  goffset offset;
  guint64 subject;
  HecSubjectState state;
} HecVerdict;

void hec_verdict_clear (HecVerdict *self);

/* Fills in @verdicts, which must have their machines and otherwise be zero, in one pass. @func may
 * be %NULL. Returns: %FALSE if the log could not be read; a violation is no failure */
gboolean hec_simulate (const HecLog *log,
                       HecVerdict *verdicts,
                       guint n_verdicts,
                       HecTransitionFunc func,
                       gpointer user_data,
                       HecMonitor *monitor,
                       GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecVerdict, hec_verdict_clear)
