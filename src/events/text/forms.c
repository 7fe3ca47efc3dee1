#include "config.h"

#include "events/text/forms.h"

// clang-format off
#define STOP(reason, text) [HEC_FORM_FIRST_STOP + (reason)] = "stopping thread {0} (" text ")"
#define GC_STATS \
  "GC stats for heap capset {0}: generation {1}, {2} bytes copied, {3} bytes slop, " \
  "{4} bytes fragmentation, {5} par threads, {6} bytes max par copied, {7} bytes total par copied"
#define SEGMENTS "{1} active segments, {2} filled segments, {3} live blocks"

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const templates[HEC_N_FORMS] = {
  [HEC_EVENT_CREATE_THREAD] = "creating thread {0}",
  [HEC_EVENT_RUN_THREAD] = "running thread {0}",
  [HEC_EVENT_STOP_THREAD] = "stopping thread {0} (unknown status {1})",
  [HEC_EVENT_THREAD_RUNNABLE] = "thread {0} is runnable",
  [HEC_EVENT_MIGRATE_THREAD] = "migrating thread {0} to cap {1}",
  [HEC_EVENT_RUN_SPARK] = "running a local spark",
  [HEC_EVENT_STEAL_SPARK] = "stealing a spark from cap {1}",
  [HEC_EVENT_SHUTDOWN] = "shutting down",
  [HEC_EVENT_THREAD_WAKEUP] = "waking up thread {0} on cap {1}",
  [HEC_EVENT_GC_START] = "starting GC",
  [HEC_EVENT_GC_END] = "finished GC",
  [HEC_EVENT_REQUEST_SEQ_GC] = "requesting sequential GC",
  [HEC_EVENT_REQUEST_PAR_GC] = "requesting parallel GC",
  [HEC_EVENT_CREATE_SPARK_THREAD] = "creating spark thread {0}",
  [HEC_EVENT_LOG_MESSAGE] = "{0}",
  [HEC_EVENT_STARTUP] = "startup: {0} capabilities",
  [HEC_EVENT_USER_MESSAGE] = "{0}",
  [HEC_EVENT_GC_IDLE] = "GC idle",
  [HEC_EVENT_GC_WORK] = "GC working",
  [HEC_EVENT_GC_DONE] = "GC done",
  [HEC_EVENT_VERSION] = "compiler version is {0}",
  [HEC_EVENT_PROGRAM_INVOCATION] = "program invocation: {0}",
  [HEC_EVENT_CAPSET_CREATE] = "created capset {0} of type {1c}",
  [HEC_EVENT_CAPSET_DELETE] = "deleted capset {0}",
  [HEC_EVENT_CAPSET_ASSIGN_CAP] = "assigned cap {1} to capset {0}",
  [HEC_EVENT_CAPSET_REMOVE_CAP] = "removed cap {1} from capset {0}",
  [HEC_EVENT_RTS_IDENTIFIER] = "capset {0}: RTS version \"{1}\"",
  [HEC_EVENT_PROGRAM_ARGS] = "capset {0}: args: {1}",
  [HEC_EVENT_PROGRAM_ENV] = "capset {0}: env: {1}",
  [HEC_EVENT_PROCESS_PID] = "capset {0}: pid {1}",
  [HEC_EVENT_PROCESS_PARENT_PID] = "capset {0}: parent pid {1}",
  [HEC_EVENT_SPARK_COUNTERS] =
    "spark stats: {0} created, {3} converted, {6} remaining ({2} overflowed, {1} dud, {4} "
    "GC'd, {5} fizzled)",
  [HEC_EVENT_SPARK_CREATE] = "spark created",
  [HEC_EVENT_SPARK_DUD] = "dud spark discarded",
  [HEC_EVENT_SPARK_OVERFLOW] = "overflowed spark discarded",
  [HEC_EVENT_SPARK_RUN] = "running a local spark",
  [HEC_EVENT_SPARK_STEAL] = "stealing a spark from cap {0}",
  [HEC_EVENT_SPARK_FIZZLE] = "spark fizzled",
  [HEC_EVENT_SPARK_GC] = "spark GCed",
  [HEC_EVENT_INTERN_STRING] = "Interned string: \"{0}\" with id {1}",
  [HEC_EVENT_WALL_CLOCK_TIME] = "capset {0}: wall clock time {1}s {2}ns (unix epoch)",
  [HEC_EVENT_THREAD_LABEL] = "thread {0} has label \"{1}\"",
  [HEC_EVENT_CAP_CREATE] = "created cap {0}",
  [HEC_EVENT_CAP_DELETE] = "deleted cap {0}",
  [HEC_EVENT_CAP_DISABLE] = "disabled cap {0}",
  [HEC_EVENT_CAP_ENABLE] = "enabled cap {0}",
  [HEC_EVENT_HEAP_ALLOCATED] = "allocated on heap capset {0}: {1} total bytes till now",
  [HEC_EVENT_HEAP_SIZE] = "size of heap capset {0}: {1} bytes",
  [HEC_EVENT_HEAP_LIVE] = "live data in heap capset {0}: {1} bytes",
  [HEC_EVENT_HEAP_INFO] =
    "heap stats for heap capset {0}: generations {1}, {2} bytes max heap size, {3} bytes "
    "alloc area size, {4} bytes mblock size, {5} bytes block size",
  [HEC_EVENT_GC_GLOBAL_SYNC] = "all caps stopped for GC",
  [HEC_EVENT_TASK_CREATE] = "task 0x{0x} created on cap {1} with OS kernel thread {2}",
  [HEC_EVENT_TASK_MIGRATE] = "task 0x{0x} migrated from cap {1} to cap {2}",
  [HEC_EVENT_TASK_DELETE] = "task 0x{0x} deleted",
  [HEC_EVENT_USER_MARKER] = "marker: {0}",
  [HEC_EVENT_EDEN_START_RECEIVE] = "starting to receive",
  [HEC_EVENT_EDEN_END_RECEIVE] = "stop receiving",
  [HEC_EVENT_CREATE_PROCESS] = "creating process {0}",
  [HEC_EVENT_KILL_PROCESS] = "killing process {0}",
  [HEC_EVENT_ASSIGN_THREAD_TO_PROCESS] = "assigning thread {0} to process {1}",
  [HEC_EVENT_CREATE_MACHINE] = "creating machine {0} at {1}",
  [HEC_EVENT_KILL_MACHINE] = "killing machine {0}",
  [HEC_EVENT_SEND_MESSAGE] =
    "sending message with tag {0t} from process {1}, thread {2} to machine {3}, process {4} "
    "on inport {5}",
  [HEC_EVENT_RECEIVE_MESSAGE] =
    "receiving message with tag {0t} at process {1}, inport {2} from machine {3}, process "
    "{4}, thread {5} with size {6}",
  [HEC_EVENT_LOCAL_MESSAGE] =
    "sending/receiving message with tag {0t} from process {1}, thread {2} to process {3} on "
    "inport {4}",
  [HEC_EVENT_MEM_RETURN] = "memory returned (mblocks): current({1}) needed({2}) returned({3})",
  [HEC_EVENT_BLOCKS_SIZE] = "blocks size of heap capset {0}: {1} bytes",
  [HEC_EVENT_START_CONJUNCTION] = "Start a parallel conjunction 0x{0x}, static_id: {1}",
  [HEC_EVENT_END_CONJUNCTION] = "End par conjunction: 0x{0x}",
  [HEC_EVENT_END_CONJUNCT] = "End par conjunct: 0x{0x}",
  [HEC_EVENT_CONJUNCTION_SPARK] = "Create spark for conjunction: 0x{0x} spark: 0x{1x}",
  [HEC_EVENT_FUTURE_CREATE] = "Create future 0x{0x} named {1}",
  [HEC_EVENT_FUTURE_WAIT_NO_SUSPEND] = "Wait didn't suspend for future: 0x{0x}",
  [HEC_EVENT_FUTURE_WAIT_SUSPENDED] = "Wait suspended on future: 0x{0x}",
  [HEC_EVENT_FUTURE_SIGNAL] = "Signaled future 0x{0x}",
  [HEC_EVENT_LOOKING_FOR_CONTEXT] = "Looking for global thread to resume",
  [HEC_EVENT_WORK_STEALING] = "Trying to steal a spark",
  [HEC_EVENT_RELEASE_CONTEXT] = "Releasing thread {0} to the free pool",
  [HEC_EVENT_ENGINE_SLEEPING] = "Capability going to sleep",
  [HEC_EVENT_LOOKING_FOR_LOCAL_SPARK] = "Looking for a local spark to execute",
  [HEC_EVENT_CALLING_MAIN] = "About to call the program entry point",
  [HEC_EVENT_PERF_NAME] = "perf event {0} named \"{1}\"",
  [HEC_EVENT_PERF_COUNTER] = "perf event counter {0} incremented by {2+} in OS thread {1}",
  [HEC_EVENT_PERF_TRACEPOINT] = "perf event tracepoint {0} reached in OS thread {1}",
  [HEC_EVENT_HEAP_PROFILE_BEGIN] =
    "start heap profiling {0} at sampling period {1} broken down by {2b}",
  [HEC_EVENT_COST_CENTRE] = "cost centre {0} {1} in {2} at {3}{4f}",
  [HEC_EVENT_HEAP_SAMPLE_BEGIN] = "start heap prof sample {0}",
  [HEC_EVENT_HEAP_SAMPLE_COST_CENTRE] =
    "heap prof sample {0}, residency {1}, cost centre stack {3}",
  [HEC_EVENT_HEAP_SAMPLE_STRING] = "heap prof sample {0}, residency {1}, label {2}",
  [HEC_EVENT_HEAP_SAMPLE_END] = "end prof sample {0}",
  [HEC_EVENT_HEAP_BIOGRAPHY_SAMPLE_BEGIN] = "start heap prof sample {0} at time {1}",
  [HEC_EVENT_TIME_SAMPLE] = "cap no {0}, prof sample {1}, cost centre stack {3}",
  [HEC_EVENT_TIME_PROFILE_BEGIN] = "start time profiling, tick interval {0} (ns)",
  [HEC_EVENT_INFO_TABLE] = "Info Table: {0x}:{2}:{1} - {6}",
  [HEC_EVENT_USER_BINARY_MESSAGE] = "binary message {0}",
  [HEC_EVENT_CONCURRENT_MARK_BEGIN] = "concurrent mark began",
  [HEC_EVENT_CONCURRENT_MARK_END] = "concurrent mark ended: marked {0} objects",
  [HEC_EVENT_CONCURRENT_SYNC_BEGIN] = "post-mark synchronization began",
  [HEC_EVENT_CONCURRENT_SYNC_END] = "post-mark synchronization ended",
  [HEC_EVENT_CONCURRENT_SWEEP_BEGIN] = "concurrent sweep began",
  [HEC_EVENT_CONCURRENT_SWEEP_END] = "concurrent sweep ended",
  [HEC_EVENT_REMEMBERED_SET_FLUSH] = "update remembered set flushed by {0}",
  [HEC_EVENT_NONMOVING_PRUNED] = "nonmoving segments pruned: {0} pruned segments, {1} free segments retained",
  [HEC_EVENT_TICKY_DEFINITION] =
    "ticky counter definition {0}, arity: {1}, def kinds: {2}, name: {3}, itbl: {4x}",
  [HEC_EVENT_TICKY_SAMPLE] = "ticky counter sample {0}: entry count: {1}, {2} allocs, {3} allocd",
  [HEC_EVENT_TICKY_SAMPLE_BEGIN] = "ticky begin counter sample",
  [HEC_EVENT_NONMOVING_CENSUS] = "nonmoving heap census {0}: " SEGMENTS,
  [HEC_EVENT_NONMOVING_CENSUS_LOG2] = "nonmoving heap census {0^}: " SEGMENTS,
  [HEC_EVENT_GC_STATS] = GC_STATS ", {8} bytes balanced par copied",
  [HEC_FORM_SHORT_GC_STATS] = GC_STATS,
  [HEC_FORM_DESCRIPTION] = "{0d}",
  STOP (0, "No stop thread status"),
  STOP (HEC_STOP_HEAP_OVERFLOW, "heap overflow"),
  STOP (HEC_STOP_STACK_OVERFLOW, "stack overflow, size {2}"),
  STOP (HEC_STOP_YIELD, "thread yielding"),
  STOP (HEC_STOP_BLOCKED, "thread blocked"),
  STOP (HEC_STOP_FINISHED, "thread finished"),
  STOP (HEC_STOP_FOREIGN_CALL, "making a foreign call"),
  STOP (HEC_STOP_MVAR, "blocked on an MVar"),
  STOP (HEC_STOP_BLACK_HOLE, "blocked on black hole owned by thread {2}"),
  STOP (HEC_STOP_READ, "blocked on I/O read"),
  STOP (HEC_STOP_WRITE, "blocked on I/O write"),
  STOP (HEC_STOP_DELAY, "blocked on threadDelay"),
  STOP (HEC_STOP_STM, "blocked in STM retry"),
  STOP (HEC_STOP_DO_PROC, "blocked on asyncDoProc"),
  STOP (HEC_STOP_THROW_TO, "blocked in throwTo"),
  STOP (HEC_STOP_MVAR_READ, "blocked reading an MVar"),
  STOP (HEC_STOP_IO_COMPLETION, "blocked on I/O completion"),
};
// NOLINTEND(bugprone-suspicious-missing-comma)
// clang-format on

const char *
hec_form_template (guint form)
{
  if (templates[form] != NULL)
    return templates[form];
  return templates[form >= HEC_FORM_FIRST_STOP ? HEC_EVENT_STOP_THREAD : HEC_FORM_DESCRIPTION];
}

HecEventKind
hec_form_layout (guint form)
{
  if (form >= HEC_FORM_FIRST_STOP)
    return HEC_EVENT_STOP_THREAD;
  return form == HEC_FORM_SHORT_GC_STATS ? HEC_EVENT_GC_STATS : form;
}
