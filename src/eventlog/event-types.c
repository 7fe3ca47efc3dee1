#include "config.h"

#include "eventlog/event-types.h"

// clang-format off
#define U8(name) { name, HEC_FIELD_U8 }
#define U16(name) { name, HEC_FIELD_U16 }
#define U32(name) { name, HEC_FIELD_U32 }
#define U64(name) { name, HEC_FIELD_U64 }
#define THREAD(name) { name, HEC_FIELD_THREAD }
#define CAP(name) { name, HEC_FIELD_CAPABILITY }
#define WIDE_CAP(name) { name, HEC_FIELD_WIDE_CAPABILITY }
#define CAPSET { "capset", HEC_FIELD_CAPSET }
#define TASK { "task", HEC_FIELD_TASK }
#define STRING_ID(name) { name, HEC_FIELD_STRING_ID }
#define COST_CENTRE(name) { name, HEC_FIELD_COST_CENTRE }
#define STRING(name) { name, HEC_FIELD_STRING }
#define TEXT(name) { name, HEC_FIELD_TEXT }
#define STRINGS(name) { name, HEC_FIELD_STRINGS }
#define STACK(name) { name, HEC_FIELD_STACK }
#define BYTES(name) { name, HEC_FIELD_BYTES }
#define OPTIONAL(type, name) { name, HEC_FIELD_##type, TRUE }

/* A log's own header sets each payload's size, not this table. Surplus bytes are skipped, and a
 * type that has no row, or is declared too short for it, is stepped over. */
static const HecEventSpec specs[HEC_N_EVENT_KINDS] = {
  [HEC_EVENT_CREATE_THREAD] = { "create-thread", HEC_CLASS_SCHEDULER, { THREAD ("thread") } },
  [HEC_EVENT_RUN_THREAD] = { "run-thread", HEC_CLASS_SCHEDULER, { THREAD ("thread") } },
  [HEC_EVENT_STOP_THREAD] = { "stop-thread", HEC_CLASS_SCHEDULER,
    { THREAD ("thread"), U16 ("status"), OPTIONAL (U32, "info") } },
  [HEC_EVENT_THREAD_RUNNABLE] = { "thread-runnable", HEC_CLASS_SCHEDULER, { THREAD ("thread") } },
  [HEC_EVENT_MIGRATE_THREAD] = { "migrate-thread", HEC_CLASS_SCHEDULER,
    { THREAD ("thread"), CAP ("new_capability") } },
  [HEC_EVENT_RUN_SPARK] = { "run-spark", HEC_CLASS_SPARKS,
    { THREAD ("thread"), OPTIONAL (U32, "spark") } },
  [HEC_EVENT_STEAL_SPARK] = { "steal-spark", HEC_CLASS_SPARKS,
    { THREAD ("thread"), CAP ("victim"), OPTIONAL (U32, "spark") } },
  [HEC_EVENT_SHUTDOWN] = { "shutdown", HEC_CLASS_NONE },
  [HEC_EVENT_THREAD_WAKEUP] = { "thread-wakeup", HEC_CLASS_SCHEDULER,
    { THREAD ("thread"), CAP ("other_capability") } },
  [HEC_EVENT_GC_START] = { "gc-start", HEC_CLASS_GC },
  [HEC_EVENT_GC_END] = { "gc-end", HEC_CLASS_GC },
  [HEC_EVENT_REQUEST_SEQ_GC] = { "request-seq-gc", HEC_CLASS_GC },
  [HEC_EVENT_REQUEST_PAR_GC] = { "request-par-gc", HEC_CLASS_GC },
  [HEC_EVENT_CREATE_SPARK_THREAD] = { "create-spark-thread", HEC_CLASS_NONE,
    { THREAD ("thread") } },
  [HEC_EVENT_LOG_MESSAGE] = { "log-message", HEC_CLASS_NONE, { TEXT ("message") } },
  [HEC_EVENT_STARTUP] = { "startup", HEC_CLASS_NONE, { U16 ("capabilities") } },
  [HEC_EVENT_BLOCK_MARKER] = { "block-marker", HEC_CLASS_NONE,
    { U32 ("size"), U64 ("end_time"), CAP ("owner") } },
  [HEC_EVENT_USER_MESSAGE] = { "user-message", HEC_CLASS_USER, { TEXT ("message") } },
  [HEC_EVENT_GC_IDLE] = { "gc-idle", HEC_CLASS_GC },
  [HEC_EVENT_GC_WORK] = { "gc-work", HEC_CLASS_GC },
  [HEC_EVENT_GC_DONE] = { "gc-done", HEC_CLASS_GC },
  [HEC_EVENT_VERSION] = { "version", HEC_CLASS_NONE, { TEXT ("version") } },
  [HEC_EVENT_PROGRAM_INVOCATION] = { "program-invocation", HEC_CLASS_NONE,
    { TEXT ("command_line") } },
  [HEC_EVENT_CAPSET_CREATE] = { "capset-create", HEC_CLASS_NONE, { CAPSET, U16 ("type") } },
  [HEC_EVENT_CAPSET_DELETE] = { "capset-delete", HEC_CLASS_NONE, { CAPSET } },
  [HEC_EVENT_CAPSET_ASSIGN_CAP] = { "capset-assign-cap", HEC_CLASS_NONE,
    { CAPSET, CAP ("member") } },
  [HEC_EVENT_CAPSET_REMOVE_CAP] = { "capset-remove-cap", HEC_CLASS_NONE,
    { CAPSET, CAP ("member") } },
  [HEC_EVENT_RTS_IDENTIFIER] = { "rts-identifier", HEC_CLASS_NONE, { CAPSET, TEXT ("runtime") } },
  [HEC_EVENT_PROGRAM_ARGS] = { "program-args", HEC_CLASS_NONE, { CAPSET, STRINGS ("arguments") } },
  [HEC_EVENT_PROGRAM_ENV] = { "program-env", HEC_CLASS_NONE, { CAPSET, STRINGS ("environment") } },
  [HEC_EVENT_PROCESS_PID] = { "process-pid", HEC_CLASS_NONE, { CAPSET, U32 ("pid") } },
  [HEC_EVENT_PROCESS_PARENT_PID] = { "process-parent-pid", HEC_CLASS_NONE,
    { CAPSET, U32 ("parent_pid") } },
  [HEC_EVENT_SPARK_COUNTERS] = { "spark-counters", HEC_CLASS_SPARK_COUNTERS,
    { U64 ("created"), U64 ("dud"), U64 ("overflowed"), U64 ("converted"), U64 ("gcd"),
      U64 ("fizzled"), U64 ("remaining") } },
  [HEC_EVENT_SPARK_CREATE] = { "spark-create", HEC_CLASS_SPARKS },
  [HEC_EVENT_SPARK_DUD] = { "spark-dud", HEC_CLASS_SPARKS },
  [HEC_EVENT_SPARK_OVERFLOW] = { "spark-overflow", HEC_CLASS_SPARKS },
  [HEC_EVENT_SPARK_RUN] = { "spark-run", HEC_CLASS_SPARKS },
  [HEC_EVENT_SPARK_STEAL] = { "spark-steal", HEC_CLASS_SPARKS, { CAP ("victim") } },
  [HEC_EVENT_SPARK_FIZZLE] = { "spark-fizzle", HEC_CLASS_SPARKS },
  [HEC_EVENT_SPARK_GC] = { "spark-gc", HEC_CLASS_SPARKS },
  [HEC_EVENT_INTERN_STRING] = { "intern-string", HEC_CLASS_NONE,
    { TEXT ("text"), STRING_ID ("string") } },
  [HEC_EVENT_WALL_CLOCK_TIME] = { "wall-clock-time", HEC_CLASS_NONE,
    { CAPSET, U64 ("seconds"), U32 ("nanoseconds") } },
  [HEC_EVENT_THREAD_LABEL] = { "thread-label", HEC_CLASS_NONE,
    { THREAD ("thread"), TEXT ("label") } },
  [HEC_EVENT_CAP_CREATE] = { "cap-create", HEC_CLASS_NONE, { CAP ("subject") } },
  [HEC_EVENT_CAP_DELETE] = { "cap-delete", HEC_CLASS_NONE, { CAP ("subject") } },
  [HEC_EVENT_CAP_DISABLE] = { "cap-disable", HEC_CLASS_NONE, { CAP ("subject") } },
  [HEC_EVENT_CAP_ENABLE] = { "cap-enable", HEC_CLASS_NONE, { CAP ("subject") } },
  [HEC_EVENT_HEAP_ALLOCATED] = { "heap-allocated", HEC_CLASS_GC,
    { CAPSET, U64 ("allocated_bytes") } },
  [HEC_EVENT_HEAP_SIZE] = { "heap-size", HEC_CLASS_NONE, { CAPSET, U64 ("size_bytes") } },
  [HEC_EVENT_HEAP_LIVE] = { "heap-live", HEC_CLASS_GC, { CAPSET, U64 ("live_bytes") } },
  [HEC_EVENT_HEAP_INFO] = { "heap-info", HEC_CLASS_GC,
    { CAPSET, U16 ("generations"), U64 ("max_heap_bytes"), U64 ("nursery_bytes"),
      U64 ("megablock_bytes"), U64 ("block_bytes") } },
  [HEC_EVENT_GC_STATS] = { "gc-stats", HEC_CLASS_GC,
    { CAPSET, U16 ("generation"), U64 ("copied_bytes"), U64 ("slop_bytes"),
      U64 ("fragmentation_bytes"), U32 ("threads"), U64 ("max_copied_bytes"),
      U64 ("total_copied_bytes"), OPTIONAL (U64, "balanced_bytes") } },
  [HEC_EVENT_GC_GLOBAL_SYNC] = { "gc-global-sync", HEC_CLASS_GC },
  [HEC_EVENT_TASK_CREATE] = { "task-create", HEC_CLASS_NONE,
    { TASK, CAP ("on_capability"), U64 ("kernel_thread") } },
  [HEC_EVENT_TASK_MIGRATE] = { "task-migrate", HEC_CLASS_NONE,
    { TASK, CAP ("old_capability"), CAP ("new_capability") } },
  [HEC_EVENT_TASK_DELETE] = { "task-delete", HEC_CLASS_NONE, { TASK } },
  [HEC_EVENT_USER_MARKER] = { "user-marker", HEC_CLASS_USER, { TEXT ("label") } },
  [HEC_EVENT_STOP_CODES_FIXED] = { "stop-codes-fixed", HEC_CLASS_NONE },
  [HEC_EVENT_EDEN_START_RECEIVE] = { "eden-start-receive", HEC_CLASS_NONE },
  [HEC_EVENT_EDEN_END_RECEIVE] = { "eden-end-receive", HEC_CLASS_NONE },
  [HEC_EVENT_CREATE_PROCESS] = { "create-process", HEC_CLASS_NONE, { U32 ("process") } },
  [HEC_EVENT_KILL_PROCESS] = { "kill-process", HEC_CLASS_NONE, { U32 ("process") } },
  [HEC_EVENT_ASSIGN_THREAD_TO_PROCESS] = { "assign-thread-to-process", HEC_CLASS_NONE,
    { THREAD ("thread"), U32 ("process") } },
  [HEC_EVENT_CREATE_MACHINE] = { "create-machine", HEC_CLASS_NONE,
    { U16 ("machine"), U64 ("start_time") } },
  [HEC_EVENT_KILL_MACHINE] = { "kill-machine", HEC_CLASS_NONE, { U16 ("machine") } },
  [HEC_EVENT_SEND_MESSAGE] = { "send-message", HEC_CLASS_NONE,
    { U8 ("tag"), U32 ("sender_process"), THREAD ("sender_thread"), U16 ("receiver_machine"),
      U32 ("receiver_process"), U32 ("receiver_port") } },
  [HEC_EVENT_RECEIVE_MESSAGE] = { "receive-message", HEC_CLASS_NONE,
    { U8 ("tag"), U32 ("receiver_process"), U32 ("receiver_port"), U16 ("sender_machine"),
      U32 ("sender_process"), U32 ("sender_thread"), U32 ("size") } },
  [HEC_EVENT_LOCAL_MESSAGE] = { "local-message", HEC_CLASS_NONE,
    { U8 ("tag"), U32 ("sender_process"), THREAD ("sender_thread"), U32 ("receiver_process"),
      U32 ("receiver_port") } },
  [HEC_EVENT_MEM_RETURN] = { "mem-return", HEC_CLASS_GC,
    { CAPSET, U32 ("current_megablocks"), U32 ("needed_megablocks"),
      U32 ("returned_megablocks") } },
  [HEC_EVENT_BLOCKS_SIZE] = { "blocks-size", HEC_CLASS_GC, { CAPSET, U64 ("size_bytes") } },
  [HEC_EVENT_START_CONJUNCTION] = { "start-conjunction", HEC_CLASS_NONE,
    { U64 ("conjunction"), STRING_ID ("name") } },
  [HEC_EVENT_END_CONJUNCTION] = { "end-conjunction", HEC_CLASS_NONE, { U64 ("conjunction") } },
  [HEC_EVENT_END_CONJUNCT] = { "end-conjunct", HEC_CLASS_NONE, { U64 ("conjunction") } },
  [HEC_EVENT_CONJUNCTION_SPARK] = { "conjunction-spark", HEC_CLASS_SPARKS,
    { U64 ("conjunction"), U32 ("spark") } },
  [HEC_EVENT_FUTURE_CREATE] = { "future-create", HEC_CLASS_NONE,
    { U64 ("future"), STRING_ID ("name") } },
  [HEC_EVENT_FUTURE_WAIT_NO_SUSPEND] = { "future-wait-no-suspend", HEC_CLASS_NONE,
    { U64 ("future") } },
  [HEC_EVENT_FUTURE_WAIT_SUSPENDED] = { "future-wait-suspended", HEC_CLASS_NONE,
    { U64 ("future") } },
  [HEC_EVENT_FUTURE_SIGNAL] = { "future-signal", HEC_CLASS_NONE, { U64 ("future") } },
  [HEC_EVENT_LOOKING_FOR_CONTEXT] = { "looking-for-context", HEC_CLASS_NONE },
  [HEC_EVENT_WORK_STEALING] = { "work-stealing", HEC_CLASS_NONE },
  [HEC_EVENT_RELEASE_CONTEXT] = { "release-context", HEC_CLASS_NONE, { THREAD ("thread") } },
  [HEC_EVENT_ENGINE_SLEEPING] = { "engine-sleeping", HEC_CLASS_NONE },
  [HEC_EVENT_LOOKING_FOR_LOCAL_SPARK] = { "looking-for-local-spark", HEC_CLASS_NONE },
  [HEC_EVENT_CALLING_MAIN] = { "calling-main", HEC_CLASS_NONE },
  [HEC_EVENT_NUMBERED_SPARK_RUN] = { "numbered-spark-run", HEC_CLASS_SPARKS, { U32 ("spark") } },
  [HEC_EVENT_NUMBERED_SPARK_STEAL] = { "numbered-spark-steal", HEC_CLASS_SPARKS,
    { CAP ("victim"), U32 ("spark") } },
  [HEC_EVENT_REUSE_CONTEXT] = { "reuse-context", HEC_CLASS_SCHEDULER,
    { THREAD ("thread"), THREAD ("old_thread") } },
  [HEC_EVENT_PERF_NAME] = { "perf-name", HEC_CLASS_NONE, { U32 ("counter"), TEXT ("name") } },
  [HEC_EVENT_PERF_COUNTER] = { "perf-counter", HEC_CLASS_NONE,
    { U32 ("counter"), U64 ("kernel_thread"), U64 ("period") } },
  [HEC_EVENT_PERF_TRACEPOINT] = { "perf-tracepoint", HEC_CLASS_NONE,
    { U32 ("counter"), U64 ("kernel_thread") } },
  [HEC_EVENT_HEAP_PROFILE_BEGIN] = { "heap-profile-begin", HEC_CLASS_HEAP_PROFILE,
    { U8 ("profile"), U64 ("period_ns"), U32 ("breakdown"), STRING ("module_filter"),
      STRING ("description_filter"), STRING ("type_filter"), STRING ("cost_centre_filter"),
      STRING ("stack_filter"), STRING ("retainer_filter"), STRING ("biography_filter") } },
  [HEC_EVENT_COST_CENTRE] = { "cost-centre", HEC_CLASS_NONE,
    { COST_CENTRE ("cost_centre"), STRING ("label"), STRING ("module"), STRING ("location"),
      OPTIONAL (U8, "flags") } },
  [HEC_EVENT_HEAP_SAMPLE_BEGIN] = { "heap-sample-begin", HEC_CLASS_HEAP_PROFILE, { U64 ("era") } },
  [HEC_EVENT_HEAP_SAMPLE_COST_CENTRE] = { "heap-sample-cost-centre", HEC_CLASS_HEAP_PROFILE,
    { U8 ("profile"), U64 ("bytes"), U8 ("depth"), STACK ("stack") } },
  [HEC_EVENT_HEAP_SAMPLE_STRING] = { "heap-sample-string", HEC_CLASS_HEAP_PROFILE,
    { U8 ("profile"), U64 ("bytes"), STRING ("label") } },
  [HEC_EVENT_HEAP_SAMPLE_END] = { "heap-sample-end", HEC_CLASS_HEAP_PROFILE, { U64 ("era") } },
  [HEC_EVENT_HEAP_BIOGRAPHY_SAMPLE_BEGIN] = { "heap-biography-sample-begin", HEC_CLASS_HEAP_PROFILE,
    { U64 ("era"), U64 ("sample_time_ns") } },
  [HEC_EVENT_TIME_SAMPLE] = { "time-sample", HEC_CLASS_TIME_PROFILE,
    { WIDE_CAP ("on_capability"), U64 ("tick"), U8 ("depth"), STACK ("stack") } },
  [HEC_EVENT_TIME_PROFILE_BEGIN] = { "time-profile-begin", HEC_CLASS_TIME_PROFILE,
    { U64 ("interval_ns") } },
  [HEC_EVENT_INFO_TABLE] = { "info-table", HEC_CLASS_NONE,
    { U64 ("address"), STRING ("name"), STRING ("closure_type"), STRING ("type"), STRING ("label"),
      STRING ("module"), STRING ("location") } },
  [HEC_EVENT_USER_BINARY_MESSAGE] = { "user-binary-message", HEC_CLASS_USER, { BYTES ("bytes") } },
  /* GHC writes these with or without -lg. */
  [HEC_EVENT_CONCURRENT_MARK_BEGIN] = { "concurrent-mark-begin", HEC_CLASS_NONE },
  [HEC_EVENT_CONCURRENT_MARK_END] = { "concurrent-mark-end", HEC_CLASS_NONE, { U32 ("marked") } },
  [HEC_EVENT_CONCURRENT_SYNC_BEGIN] = { "concurrent-sync-begin", HEC_CLASS_NONE },
  [HEC_EVENT_CONCURRENT_SYNC_END] = { "concurrent-sync-end", HEC_CLASS_NONE },
  [HEC_EVENT_CONCURRENT_SWEEP_BEGIN] = { "concurrent-sweep-begin", HEC_CLASS_NONE },
  [HEC_EVENT_CONCURRENT_SWEEP_END] = { "concurrent-sweep-end", HEC_CLASS_NONE },
  [HEC_EVENT_REMEMBERED_SET_FLUSH] = { "remembered-set-flush", HEC_CLASS_NONE, { CAP ("subject") } },
  [HEC_EVENT_NONMOVING_CENSUS] = { "nonmoving-census", HEC_CLASS_CENSUS,
    { U16 ("block_bytes"), U32 ("active_segments"), U32 ("filled_segments"),
      U32 ("live_blocks") } },
  [HEC_EVENT_NONMOVING_PRUNED] = { "nonmoving-pruned", HEC_CLASS_CENSUS,
    { U32 ("pruned_segments"), U32 ("free_segments") } },
  [HEC_EVENT_TICKY_DEFINITION] = { "ticky-definition", HEC_CLASS_TICKY,
    { U64 ("counter"), U16 ("arity"), STRING ("argument_kinds"), STRING ("name"),
      OPTIONAL (U64, "address"), OPTIONAL (STRING, "json") } },
  [HEC_EVENT_TICKY_SAMPLE] = { "ticky-sample", HEC_CLASS_TICKY,
    { U64 ("counter"), U64 ("entries"), U64 ("allocs"), U64 ("allocd") } },
  [HEC_EVENT_TICKY_SAMPLE_BEGIN] = { "ticky-sample-begin", HEC_CLASS_TICKY },
  [HEC_EVENT_NONMOVING_CENSUS_LOG2] = { "nonmoving-census-log2", HEC_CLASS_CENSUS,
    { U8 ("log2_block_bytes"), U32 ("active_segments"), U32 ("filled_segments"),
      U32 ("live_blocks") } },
  [HEC_EVENT_REST_STATE] = { "rest-state", HEC_CLASS_SCHEDULER, { U8 ("state") } },
  [HEC_EVENT_SEND] = { "send", HEC_CLASS_NONE,
    { THREAD ("receiver"), U32 ("destinations"), U32 ("size_bytes") } },
  [HEC_EVENT_UNSIZED_SEND] = { "unsized-send", HEC_CLASS_NONE,
    { THREAD ("receiver"), U32 ("destinations") } },
  [HEC_EVENT_LOST] = { "events-lost", HEC_CLASS_NONE },
  [HEC_EVENT_EXCERPT] = { "excerpt", HEC_CLASS_NONE,
    { U64 ("from_ns"), U64 ("to_ns"), U32 ("classes"), U8 ("open_ended") } },
};
// clang-format on

const HecEventSpec *
hec_event_spec (HecEventKind kind)
{
  return specs[kind].name != NULL ? &specs[kind] : NULL;
}

gint
hec_event_kind_from_name (const char *name)
{
  for (gint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    if (g_strcmp0 (specs[kind].name, name) == 0)
      return kind;
  return HEC_NONE;
}

/* Today's Mercury says this in its header, but that of 2011 does not. */
HecEventKind
hec_event_kind_base (HecEventKind kind)
{
  switch (kind)
    {
    case HEC_EVENT_CONJUNCTION_SPARK:
      return HEC_EVENT_SPARK_CREATE;
    case HEC_EVENT_NUMBERED_SPARK_RUN:
      return HEC_EVENT_SPARK_RUN;
    case HEC_EVENT_NUMBERED_SPARK_STEAL:
      return HEC_EVENT_SPARK_STEAL;
    case HEC_EVENT_REUSE_CONTEXT:
      return HEC_EVENT_CREATE_THREAD;
    default:
      return kind;
    }
}

gsize
hec_field_type_size (HecFieldType type)
{
  switch (type)
    {
    case HEC_FIELD_U8:
      return 1;
    case HEC_FIELD_U16:
    case HEC_FIELD_CAPABILITY:
      return 2;
    case HEC_FIELD_U32:
    case HEC_FIELD_THREAD:
    case HEC_FIELD_WIDE_CAPABILITY:
    case HEC_FIELD_CAPSET:
    case HEC_FIELD_STRING_ID:
    case HEC_FIELD_COST_CENTRE:
      return 4;
    case HEC_FIELD_U64:
    case HEC_FIELD_TASK:
      return 8;
    default:
      return 0;
    }
}

gsize
hec_event_spec_min_size (const HecEventSpec *self)
{
  gsize size = 0;

  for (const HecFieldSpec *field = self->fields; field->name != NULL && !field->optional; field++)
    size += hec_field_type_size (field->type);
  return size;
}

gboolean
hec_event_spec_is_variable (const HecEventSpec *self)
{
  for (const HecFieldSpec *field = self->fields; field->name != NULL; field++)
    if (hec_field_type_size (field->type) == 0)
      return TRUE;
  return FALSE;
}
