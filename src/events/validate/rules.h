/* The state machines that a sound log obeys, as tables. Each follows threads or tasks one by one.
 */
#pragma once

#include "base/basics.h"

typedef enum
{
  HEC_SUBJECT_ABSENT, /* Not met yet, or forgotten. */
  HEC_SUBJECT_PRESENT,
  HEC_SUBJECT_QUEUED,
  HEC_SUBJECT_RUNNING,
  HEC_SUBJECT_STOPPED,
  HEC_SUBJECT_NEW,
  HEC_SUBJECT_STARTED,
  HEC_SUBJECT_WORKING,
  HEC_SUBJECT_PAUSED,
  HEC_SUBJECT_FINISHED,
  HEC_N_SUBJECT_STATES,
} HecSubjectState;

typedef enum
{
  HEC_INPUT_CREATE = 1 << 0,
  HEC_INPUT_RUN = 1 << 1,
  HEC_INPUT_REQUEUE = 1 << 2, /* A stop for more heap or stack, or for a foreign call. */
  HEC_INPUT_BLOCK = 1 << 3,
  HEC_INPUT_FINISH = 1 << 4,
  HEC_INPUT_WAKE = 1 << 5,
  HEC_INPUT_MIGRATE = 1 << 6,
  HEC_INPUT_SPARK_THREAD = 1 << 7,
  HEC_INPUT_SPARK = 1 << 8,
  HEC_INPUT_TASK_CREATE = 1 << 9,
  HEC_INPUT_TASK_MIGRATE = 1 << 10,
  HEC_INPUT_TASK_DELETE = 1 << 11,
  HEC_INPUT_STOP = HEC_INPUT_REQUEUE | HEC_INPUT_BLOCK | HEC_INPUT_FINISH,
} HecInput;

typedef enum
{
  HEC_GUARD_NONE,
  HEC_GUARD_CAPABILITY_FREE,
  HEC_GUARD_ON_OLD_CAPABILITY,
  HEC_GUARD_KERNEL_THREAD_FREE,
} HecGuard;

typedef struct
{
  HecSubjectState from;
  HecInput inputs;
  HecSubjectState to;
  HecGuard guard;
} HecRule;

#define HEC_MAX_RULES 10

/* An input that some rule names is a violation in any state that has no rule for it. */
typedef struct
{
  const char *name;
  const char *subject;              /* "thread" or "task" */
  HecRule rules[HEC_MAX_RULES + 1]; /* Up to one with no inputs. */
} HecMachine;

#define HEC_N_MACHINES 6
extern const HecMachine hec_machines[HEC_N_MACHINES];

/* Returns: (nullable) */
const HecMachine *hec_machine_find (const char *name);

/* Returns: untranslated, such as "queued" */
const char *hec_subject_state_name (HecSubjectState state);
