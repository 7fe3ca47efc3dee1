#include "config.h"

#include "events/validate/rules.h"

// clang-format off
#define RULE(from, inputs, to, guard) \
  { HEC_SUBJECT_##from, HEC_INPUT_##inputs, HEC_SUBJECT_##to, HEC_GUARD_##guard }

const HecMachine hec_machines[HEC_N_MACHINES] = {
  { "threads", "thread", {
    RULE (ABSENT,  CREATE,       QUEUED,   NONE),
    RULE (QUEUED,  RUN,          RUNNING,  CAPABILITY_FREE),
    RULE (QUEUED,  WAKE,         QUEUED,   NONE),
    RULE (STOPPED, RUN,          RUNNING,  CAPABILITY_FREE),
    RULE (STOPPED, WAKE,         QUEUED,   NONE),
    RULE (RUNNING, REQUEUE,      QUEUED,   NONE),
    RULE (RUNNING, BLOCK,        STOPPED,  NONE),
    RULE (RUNNING, FINISH, FINISHED, NONE),
    RULE (FINISHED, WAKE, FINISHED, NONE), /* A wake-up can arrive just too late. */
  } },
  { "threadpool", "thread", {
    RULE (ABSENT,  CREATE,       PRESENT,  NONE),
    RULE (PRESENT, MIGRATE,      PRESENT,  NONE),
    RULE (PRESENT, FINISH,       ABSENT,   NONE),
  } },
  { "threadrun", "thread", {
    RULE (ABSENT,  RUN,          RUNNING,  CAPABILITY_FREE),
    RULE (RUNNING, STOP,         ABSENT,   NONE),
  } },
  { "tasks", "task", {
    RULE (ABSENT,  TASK_CREATE,  PRESENT,  KERNEL_THREAD_FREE),
    RULE (PRESENT, TASK_MIGRATE, PRESENT,  NONE),
    RULE (PRESENT, TASK_DELETE,  ABSENT,   NONE),
  } },
  { "taskpool", "task", {
    RULE (ABSENT,  TASK_CREATE,  PRESENT,  NONE),
    RULE (PRESENT, TASK_MIGRATE, PRESENT,  ON_OLD_CAPABILITY),
    RULE (PRESENT, TASK_DELETE,  ABSENT,   NONE),
  } },
  /* Threads that evaluate no sparks stay absent. */
  { "sparks", "thread", {
    RULE (ABSENT,  RUN,          ABSENT,   CAPABILITY_FREE),
    RULE (ABSENT,  STOP,         ABSENT,   NONE),
    RULE (ABSENT,  SPARK_THREAD, NEW,      NONE),
    RULE (NEW,     RUN,          STARTED,  CAPABILITY_FREE),
    RULE (STARTED, SPARK,        WORKING,  NONE),
    RULE (STARTED, FINISH,       FINISHED, NONE),
    RULE (WORKING, SPARK,        WORKING,  NONE),
    RULE (WORKING, FINISH,       FINISHED, NONE),
    RULE (WORKING, STOP,         PAUSED,   NONE),
    RULE (PAUSED,  RUN,          WORKING,  CAPABILITY_FREE),
  } },
};

static const char *const state_names[HEC_N_SUBJECT_STATES] = {
  "absent", "present", "queued", "running", "stopped", "new", "started", "working", "paused",
  "finished",
};
// clang-format on

const HecMachine *
hec_machine_find (const char *name)
{
  for (guint i = 0; i < HEC_N_MACHINES; i++)
    if (g_str_equal (hec_machines[i].name, name))
      return &hec_machines[i];
  return NULL;
}

const char *
hec_subject_state_name (HecSubjectState state)
{
  return state_names[state];
}
