/* hecscope-writer: writes eventlogs that Hecscope, ThreadScope and ghc-events read.
 * SPDX-License-Identifier: BSD-3-Clause
 *
 *   HecscopeWriter *log = hecscope_writer_open ("pool.eventlog");
 *
 *   HecscopeCap *cap = hecscope_writer_add_cap (log);           // once in each worker
 *   uint32_t job = hecscope_thread_create (cap, "resize");      // for each job
 *   hecscope_thread_run (cap, job);
 *   hecscope_thread_stop (cap, job, HECSCOPE_STOP_FINISHED);
 *
 *   hecscope_writer_close (log);
 *
 * A "capability" is a lane of the timeline, usually one worker. A "thread" is what runs on it: a
 * job, a fiber, a request. Times are in nanoseconds, sizes in bytes, and text is UTF-8.
 *
 * These rules hold for every function:
 * - Given a NULL writer or capability, it does nothing and returns 0 or NULL. Defining
 *   HECSCOPE_DISABLE before including this file makes every call so, with nothing to link.
 * - A result of type int is 0 or an errno value. Nothing aborts, prints or raises a signal.
 * - Strings and payloads are copied. A NULL string is an empty one, and a NULL structure
 *   records nothing.
 * - A capability is used by one OS thread at a time, and takes no lock until its buffer is full.
 *   A writer may be used by any number at once, except where noted.
 * - Events are ignored while the writer is stopped. None is async-signal-safe.
 */
#ifndef HECSCOPE_WRITER_H
#define HECSCOPE_WRITER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Not part of the interface: these turn each declaration into an empty function on request. */
#ifdef HECSCOPE_DISABLE
#define HECSCOPE_API static inline
#define HECSCOPE_VOID                                                                              \
  {                                                                                                \
  }                                                                                                \
  struct HecscopeWriter
#define HECSCOPE_ZERO                                                                              \
  {                                                                                                \
    return 0;                                                                                      \
  }                                                                                                \
  struct HecscopeWriter
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#else
#ifdef __cplusplus
#define HECSCOPE_API extern "C" __attribute__ ((visibility ("default")))
#else
#define HECSCOPE_API __attribute__ ((visibility ("default")))
#endif
#define HECSCOPE_VOID
#define HECSCOPE_ZERO
#endif

typedef struct HecscopeWriter HecscopeWriter;
typedef struct HecscopeCap HecscopeCap;

/* ---- Opening and closing ---- */

/** Flags for hecscope_writer_new(). */
enum
{
  /** Leaves out what differs between runs: process ids, program name and wall clock. */
  HECSCOPE_NO_PROCESS_EVENTS = 1 << 0,
  /** Writes only the events that the caller asks for, not even the creation of capabilities. */
  HECSCOPE_NO_AUTOMATIC_EVENTS = 1 << 1,
  /** Begins with no event type declared but the block marker. Implies no automatic events. */
  HECSCOPE_NO_BUILTIN_TYPES = 1 << 2
};

/** Makes a writer with the default settings and starts it on @path.
 * Returns NULL with errno set on failure. A NULL @path gives NULL too, so that
 * `hecscope_writer_open (getenv ("MY_LOG"))` traces on demand. */
HECSCOPE_API HecscopeWriter *hecscope_writer_open (const char *path) HECSCOPE_ZERO;

/** Makes a stopped writer, to be set up and then started. @flags is 0 or a sum of the above.
 * Returns NULL with errno set on failure. */
HECSCOPE_API HecscopeWriter *hecscope_writer_new (unsigned flags) HECSCOPE_ZERO;

/** Stops @writer and frees it and its capabilities, which no thread may still be using.
 * Returns what hecscope_writer_stop() does. */
HECSCOPE_API int hecscope_writer_close (HecscopeWriter *writer) HECSCOPE_ZERO;

/* ---- Settings ----
 * Change these while the writer is stopped (EBUSY otherwise) and no other thread is using it. */

/** Returns the present time of the log. Called by every thread that records an event. */
typedef uint64_t (*HecscopeClockFunc) (void *data);

/** Names the runtime in the log, in place of "hecscope-writer" and its version. */
HECSCOPE_API int hecscope_writer_set_identifier (HecscopeWriter *writer,
                                                 const char *identifier) HECSCOPE_ZERO;

/** Gives the command line to record, in place of the program's name alone. */
HECSCOPE_API int
hecscope_writer_set_arguments (HecscopeWriter *writer, int argc, char *const *argv) HECSCOPE_ZERO;

/** Sets the size of each capability's buffer, from 64 bytes to 1 GiB (EINVAL otherwise); 512 KiB
 * by default. A buffer is allocated at its first event, and grows for an event larger than it. */
HECSCOPE_API int hecscope_writer_set_buffer_size (HecscopeWriter *writer,
                                                  size_t size) HECSCOPE_ZERO;

/** Has a thread of the library flush every @interval_ns of real time. 0, the default, is never.
 */
HECSCOPE_API int hecscope_writer_set_flush_interval (HecscopeWriter *writer,
                                                     uint64_t interval_ns) HECSCOPE_ZERO;

/** Takes timestamps from @clock, which must not go backwards, and must count from about the start
 * of the run, not from 1970: Hecscope takes 2^59 ns (18 years) or more for damage. NULL restores
 * the library's monotonic clock, which counts from the creation of @writer. */
HECSCOPE_API int hecscope_writer_set_clock (HecscopeWriter *writer,
                                            HecscopeClockFunc clock,
                                            void *data) HECSCOPE_ZERO;

/** Replaces the clock by one that reads @time_ns until the next call, for simulations and logs
 * that must be the same every time. Unlike the other settings, it is allowed while started. */
HECSCOPE_API void hecscope_writer_set_time (HecscopeWriter *writer, uint64_t time_ns) HECSCOPE_VOID;

/* ---- Starting and stopping ----
 * Call the start functions and hecscope_writer_stop() from one thread at a time; others may go on
 * recording. Each start begins a whole log, with a header, the process and the capabilities. The
 * clock and ids carry on. Starting a started writer gives EBUSY; any other failure leaves it
 * stopped.
 *
 * In the child of a fork() a writer is stopped, and never touches its parent's log. Start it, or
 * close it, before the child makes threads of its own. */

/** Receives the header, one whole block or the end marker, on any thread but one call at a time.
 * It must not use the writer. Returns 0, or an errno value that ends the output. */
typedef int (*HecscopeWriteFunc) (const void *bytes, size_t size, void *data);

/** Starts a log in the file @path, which is created or truncated. */
HECSCOPE_API int hecscope_writer_start_path (HecscopeWriter *writer,
                                             const char *path) HECSCOPE_ZERO;

/** Starts a log on a file, pipe or socket. The caller closes @fd, after stopping. */
HECSCOPE_API int hecscope_writer_start_fd (HecscopeWriter *writer, int fd) HECSCOPE_ZERO;

/** Starts a log whose bytes are handed to @func. */
HECSCOPE_API int hecscope_writer_start_callback (HecscopeWriter *writer,
                                                 HecscopeWriteFunc func,
                                                 void *data) HECSCOPE_ZERO;

/** Writes out every buffer, also those in use by other threads.
 * Returns what hecscope_writer_get_error() does. */
HECSCOPE_API int hecscope_writer_flush (HecscopeWriter *writer) HECSCOPE_ZERO;

/** Writes out the buffer of @cap alone, so that its next event begins a new block.
 * Returns what hecscope_writer_get_error() does. */
HECSCOPE_API int hecscope_cap_flush (HecscopeCap *cap) HECSCOPE_ZERO;

/** Flushes and ends the log, if there is one. Returns what hecscope_writer_get_error() does. */
HECSCOPE_API int hecscope_writer_stop (HecscopeWriter *writer) HECSCOPE_ZERO;

/** Returns 0 if the latest log has lost nothing. Otherwise it is the error that ended its output
 * (such as ENOSPC or EPIPE) or else the first reason for dropping an event: EMSGSIZE for over
 * 65535 bytes, EINVAL for a type or size that is not declared, an enum out of range or a null
 * pointer with a count, ECHILD in a forked child that has not started a log of its own, ENOMEM. */
HECSCOPE_API int hecscope_writer_get_error (HecscopeWriter *writer) HECSCOPE_ZERO;

/** Returns the number of events written out to the latest log, not counting block markers. */
HECSCOPE_API uint64_t hecscope_writer_get_written (HecscopeWriter *writer) HECSCOPE_ZERO;

/** Returns the number of events that the latest log has lost. A block written in part is lost. */
HECSCOPE_API uint64_t hecscope_writer_get_dropped (HecscopeWriter *writer) HECSCOPE_ZERO;

/** Returns the time that an event recorded now would bear. */
HECSCOPE_API uint64_t hecscope_writer_get_time (HecscopeWriter *writer) HECSCOPE_ZERO;

/* ---- Capabilities ----
 * They belong to the writer, and last until it is closed. Hecscope shows up to 8192, so workers
 * that come and go should reuse numbers, with hecscope_writer_get_cap(). */

/** The number of the global buffer, which holds the events of no capability. */
#define HECSCOPE_GLOBAL 0xFFFFu

/** Creates a capability, numbered one above the highest so far, starting at 0.
 * Returns NULL with errno set if memory or the 65535 numbers have run out. */
HECSCOPE_API HecscopeCap *hecscope_writer_add_cap (HecscopeWriter *writer) HECSCOPE_ZERO;

/** Returns capability @number, creating it if need be, or NULL with errno set. HECSCOPE_GLOBAL
 * gives the global buffer, which is locked, so that any thread may write messages to it. */
HECSCOPE_API HecscopeCap *hecscope_writer_get_cap (HecscopeWriter *writer,
                                                   unsigned number) HECSCOPE_ZERO;

/** Returns the number of @cap, by which other capabilities' events refer to it. */
HECSCOPE_API unsigned hecscope_cap_get_number (const HecscopeCap *cap) HECSCOPE_ZERO;

/** Records that @cap is taken out of service or put back, so that the gap is not seen as idle. */
HECSCOPE_API void hecscope_cap_set_enabled (HecscopeCap *cap, bool enabled) HECSCOPE_VOID;

/** Creates a set of capabilities and returns its id. Sets 0 (the process) and 1 (its clock) are
 * automatic. */
HECSCOPE_API uint32_t hecscope_capset_create (HecscopeWriter *writer) HECSCOPE_ZERO;

/** Puts @cap in @capset. */
HECSCOPE_API void hecscope_capset_assign (HecscopeCap *cap, uint32_t capset) HECSCOPE_VOID;

/** Takes @cap out of @capset. */
HECSCOPE_API void hecscope_capset_remove (HecscopeCap *cap, uint32_t capset) HECSCOPE_VOID;

/** Deletes @capset. */
HECSCOPE_API void hecscope_capset_delete (HecscopeWriter *writer, uint32_t capset) HECSCOPE_VOID;

/* ---- Threads ----
 * A thread is created, then runs and stops any number of times, and last stops as finished. A
 * capability runs one at a time. Record a stop before another capability can take the thread. */

/** Why a thread stops. From HECSCOPE_STOP_LOCK on it is blocked, until hecscope_thread_wake(). */
typedef enum
{
  HECSCOPE_STOP_HEAP_OVERFLOW = 1,  /**< It needs a collection. */
  HECSCOPE_STOP_STACK_OVERFLOW = 2, /**< Its stack must grow. */
  HECSCOPE_STOP_YIELDING = 3,       /**< It could go on, but gives way. */
  HECSCOPE_STOP_FINISHED = 5,       /**< It never runs again. */
  HECSCOPE_STOP_FOREIGN_CALL = 6,   /**< It calls code that is not traced. */
  HECSCOPE_STOP_LOCK = 7,           /**< It waits for a lock or a queue: an MVar to GHC. */
  HECSCOPE_STOP_RESULT = 8,         /**< It waits for another's result: a black hole to GHC. */
  HECSCOPE_STOP_READ = 9,           /**< It waits for input. */
  HECSCOPE_STOP_WRITE = 10,         /**< It waits for output. */
  HECSCOPE_STOP_SLEEP = 11,         /**< It waits for a timer. */
  HECSCOPE_STOP_TRANSACTION = 12,   /**< It waits to retry a transaction. */
  HECSCOPE_STOP_THROW_TO = 18,      /**< It waits for an exception to be delivered. */
  HECSCOPE_STOP_READ_LOCK = 20      /**< It waits to read what a lock guards. */
} HecscopeStopReason;

/** Creates a thread, labelled unless @label is NULL, and returns its id. Ids count from 1. */
HECSCOPE_API uint32_t hecscope_thread_create (HecscopeCap *cap, const char *label) HECSCOPE_ZERO;

/** The same for a program that numbers its own threads. Use one way or the other throughout. */
HECSCOPE_API void
hecscope_thread_create_with_id (HecscopeCap *cap, uint32_t thread, const char *label) HECSCOPE_VOID;

/** Names or renames @thread. */
HECSCOPE_API void
hecscope_thread_label (HecscopeCap *cap, uint32_t thread, const char *label) HECSCOPE_VOID;

/** @thread starts or resumes running on @cap. */
HECSCOPE_API void hecscope_thread_run (HecscopeCap *cap, uint32_t thread) HECSCOPE_VOID;

/** @thread stops running on @cap. */
HECSCOPE_API void
hecscope_thread_stop (HecscopeCap *cap, uint32_t thread, HecscopeStopReason reason) HECSCOPE_VOID;

/** @thread stops with HECSCOPE_STOP_RESULT, to wait for the thread @owner. */
HECSCOPE_API void
hecscope_thread_block_on (HecscopeCap *cap, uint32_t thread, uint32_t owner) HECSCOPE_VOID;

/** @cap makes the blocked @thread, which lives on capability @home, ready to run. */
HECSCOPE_API void
hecscope_thread_wake (HecscopeCap *cap, uint32_t thread, unsigned home) HECSCOPE_VOID;

/** @thread, which is not running, moves to capability @destination. */
HECSCOPE_API void
hecscope_thread_migrate (HecscopeCap *cap, uint32_t thread, unsigned destination) HECSCOPE_VOID;

/* ---- Messages and spans ---- */

/** Records a line of text. */
HECSCOPE_API void hecscope_message (HecscopeCap *cap, const char *text) HECSCOPE_VOID;

/** Records a landmark, such as the start of a phase, which viewers draw across the timeline. */
HECSCOPE_API void hecscope_marker (HecscopeCap *cap, const char *text) HECSCOPE_VOID;

/** Records @size bytes that mean something to the program's own tools. */
HECSCOPE_API void
hecscope_binary_message (HecscopeCap *cap, const void *bytes, size_t size) HECSCOPE_VOID;

/** Begins a named interval. @id tells apart those of one @label that overlap; 0 is none.
 * @label must not be empty. */
HECSCOPE_API void
hecscope_span_start (HecscopeCap *cap, const char *label, uint64_t id) HECSCOPE_VOID;

/** Ends the interval with this @label and @id, on whichever capability it began. */
HECSCOPE_API void
hecscope_span_stop (HecscopeCap *cap, const char *label, uint64_t id) HECSCOPE_VOID;

/** Records "NAME=value" strings, up to a NULL. Never automatic, as they may hold secrets. */
HECSCOPE_API void hecscope_environment (HecscopeWriter *writer,
                                        char *const *variables) HECSCOPE_VOID;

/* ---- Tasks: the OS threads that serve capabilities ---- */

/** The task @task, any number not in use, starts to serve @cap. @kernel_thread is its id in the
 * kernel, or 0 for that of the calling thread. */
HECSCOPE_API void
hecscope_task_create (HecscopeCap *cap, uint64_t task, uint64_t kernel_thread) HECSCOPE_VOID;

/** @task leaves @cap for capability @destination. */
HECSCOPE_API void
hecscope_task_migrate (HecscopeCap *cap, uint64_t task, unsigned destination) HECSCOPE_VOID;

/** @task, last on @cap, ends. */
HECSCOPE_API void hecscope_task_delete (HecscopeCap *cap, uint64_t task) HECSCOPE_VOID;

/* ---- Garbage collection ----
 * The capability that leads a collection records: request, start once all have stopped, phases,
 * sync, stats, end. Others that take part record: start, phases, end. */

/** What a capability is doing within a collection. */
typedef enum
{
  HECSCOPE_GC_IDLE = 20,    /**< It is out of work. */
  HECSCOPE_GC_WORKING = 21, /**< It marks or copies. */
  HECSCOPE_GC_DONE = 22     /**< It has finished, and waits for the others. */
} HecscopeGcPhase;

/** The figures of one collection. */
typedef struct
{
  unsigned generation;      /**< The oldest collected; 0 is the youngest. */
  unsigned threads;         /**< More than 1 makes the collection parallel. */
  uint64_t copied;          /**< By all the threads. */
  uint64_t max_copied;      /**< By the busiest thread, if parallel. */
  uint64_t balanced_copied; /**< If parallel: 0 when one did it all, @copied when shared evenly. */
  uint64_t slop;            /**< Unused at the ends of blocks. */
  uint64_t fragmentation;   /**< Held from the OS, but in no block. */
} HecscopeGcStats;

/** The steps of a collector that runs beside the program. Only the sync stops the world. */
typedef enum
{
  HECSCOPE_CONCURRENT_MARK = 200,
  HECSCOPE_CONCURRENT_SYNC = 202,
  HECSCOPE_CONCURRENT_SWEEP = 204
} HecscopeConcurrentPhase;

/** @cap asks every capability to stop for a collection. The pause begins. */
HECSCOPE_API void hecscope_gc_request (HecscopeCap *cap, bool parallel) HECSCOPE_VOID;

/** @cap enters the collection. */
HECSCOPE_API void hecscope_gc_start (HecscopeCap *cap) HECSCOPE_VOID;

/** @cap enters @phase. */
HECSCOPE_API void hecscope_gc_phase (HecscopeCap *cap, HecscopeGcPhase phase) HECSCOPE_VOID;

/** Marks a moment at which every participant is between its start and its end. */
HECSCOPE_API void hecscope_gc_sync (HecscopeCap *cap) HECSCOPE_VOID;

/** Records the figures of the collection that @cap leads. Readers count collections by these. */
HECSCOPE_API void hecscope_gc_stats (HecscopeCap *cap, const HecscopeGcStats *stats) HECSCOPE_VOID;

/** @cap leaves the collection. The leader's call ends the pause. */
HECSCOPE_API void hecscope_gc_end (HecscopeCap *cap) HECSCOPE_VOID;

/** The concurrent, non-moving collector begins @phase. */
HECSCOPE_API void hecscope_concurrent_begin (HecscopeWriter *writer,
                                             HecscopeConcurrentPhase phase) HECSCOPE_VOID;

/** It ends @phase. @marked is the number of objects marked, and is ignored in other phases. */
HECSCOPE_API void hecscope_concurrent_end (HecscopeWriter *writer,
                                           HecscopeConcurrentPhase phase,
                                           uint32_t marked) HECSCOPE_VOID;

/* ---- The heap ---- */

/** Describes the heap, once. @max_size is 0 for no limit, and @nursery_size is per capability. */
HECSCOPE_API void hecscope_heap_info (HecscopeWriter *writer,
                                      unsigned generations,
                                      uint64_t max_size,
                                      uint64_t nursery_size) HECSCOPE_VOID;

/** Records the total that @cap has allocated since it was created. */
HECSCOPE_API void hecscope_heap_allocated (HecscopeCap *cap, uint64_t total) HECSCOPE_VOID;

/** Records how much memory the whole heap holds from the OS. */
HECSCOPE_API void hecscope_heap_size (HecscopeCap *cap, uint64_t size) HECSCOPE_VOID;

/** Records how much of the whole heap is live, after a collection of every generation. */
HECSCOPE_API void hecscope_heap_live (HecscopeCap *cap, uint64_t size) HECSCOPE_VOID;

/* ---- Sparks: pieces of work offered to any idle capability ---- */

/** What becomes of a spark, short of being stolen. */
typedef enum
{
  HECSCOPE_SPARK_CREATED = 35,    /**< Added to this capability's pool. */
  HECSCOPE_SPARK_DUD = 36,        /**< Not added: its work was already done. */
  HECSCOPE_SPARK_OVERFLOWED = 37, /**< Not added: the pool was full. */
  HECSCOPE_SPARK_RUN = 38,        /**< Taken from this capability's pool, to be run. */
  HECSCOPE_SPARK_FIZZLED = 40,    /**< Discarded: its work was done meanwhile. */
  HECSCOPE_SPARK_COLLECTED = 41   /**< Discarded: nothing needs its result. */
} HecscopeSparkEvent;

/** One capability's running totals, and the size of its pool. */
typedef struct
{
  uint64_t created, dud, overflowed;
  uint64_t converted; /**< Run or stolen by this capability. */
  uint64_t collected, fizzled;
  uint64_t remaining; /**< In the pool now. */
} HecscopeSparkCounters;

/** Records what becomes of one spark. */
HECSCOPE_API void hecscope_spark (HecscopeCap *cap, HecscopeSparkEvent event) HECSCOPE_VOID;

/** @cap takes a spark from the pool of capability @victim, to run it. */
HECSCOPE_API void hecscope_spark_steal (HecscopeCap *cap, unsigned victim) HECSCOPE_VOID;

/** @thread, created but not yet run, exists to run sparks. */
HECSCOPE_API void hecscope_spark_thread (HecscopeCap *cap, uint32_t thread) HECSCOPE_VOID;

/** Samples the counters of @cap: at its start, now and then, and at its end. */
HECSCOPE_API void hecscope_spark_counters (HecscopeCap *cap,
                                           const HecscopeSparkCounters *counters) HECSCOPE_VOID;

/* ---- Profiles ----
 * A stack lists cost centres, innermost first, without the root. The first 255 are kept. */

/** What the bands of a heap profile stand for. */
typedef enum
{
  HECSCOPE_BY_COST_CENTRE = 1, /**< Bands are stacks. In all the others they are labels. */
  HECSCOPE_BY_MODULE = 2,
  HECSCOPE_BY_DESCRIPTION = 3,
  HECSCOPE_BY_TYPE = 4,
  HECSCOPE_BY_RETAINER = 5,
  HECSCOPE_BY_BIOGRAPHY = 6,
  HECSCOPE_BY_CLOSURE_TYPE = 7,
  HECSCOPE_BY_INFO_TABLE = 8, /**< Labels are the addresses of info tables, as "0x4a10". */
  HECSCOPE_BY_ERA = 9
} HecscopeBreakdown;

/** Defines the cost centre @id: a place in the program to which time and memory are charged. */
HECSCOPE_API void hecscope_cost_centre (HecscopeWriter *writer,
                                        uint32_t id,
                                        const char *label,
                                        const char *module_name,
                                        const char *location) HECSCOPE_VOID;

/** Says where the objects with the info table at @address come from. @closure_type is GHC's
 * number for their kind, or 0; @type is their type and @label the definition that holds them. */
HECSCOPE_API void hecscope_info_table (HecscopeWriter *writer,
                                       uint64_t address,
                                       const char *name,
                                       unsigned closure_type,
                                       const char *type,
                                       const char *label,
                                       const char *module_name,
                                       const char *location) HECSCOPE_VOID;

/** Begins a heap profile, with a census about every @period_ns. */
HECSCOPE_API void hecscope_heap_profile_begin (HecscopeWriter *writer,
                                               HecscopeBreakdown breakdown,
                                               uint64_t period_ns) HECSCOPE_VOID;

/** Begins a census of the heap. Take one at a time. */
HECSCOPE_API void hecscope_census_begin (HecscopeWriter *writer) HECSCOPE_VOID;

/** In this census, the band @label holds @size bytes. */
HECSCOPE_API void
hecscope_census_label (HecscopeWriter *writer, const char *label, uint64_t size) HECSCOPE_VOID;

/** In this census, @size bytes are charged to the @depth cost centres of @stack. */
HECSCOPE_API void hecscope_census_stack (HecscopeWriter *writer,
                                         const uint32_t *stack,
                                         size_t depth,
                                         uint64_t size) HECSCOPE_VOID;

/** Ends the census. */
HECSCOPE_API void hecscope_census_end (HecscopeWriter *writer) HECSCOPE_VOID;

/** Begins a time profile, with a tick every @period_ns. */
HECSCOPE_API void hecscope_time_profile_begin (HecscopeWriter *writer,
                                               uint64_t period_ns) HECSCOPE_VOID;

/** At the tick numbered @tick, capability @cap was in the @depth cost centres of @stack. */
HECSCOPE_API void hecscope_time_sample (HecscopeWriter *writer,
                                        unsigned cap,
                                        uint64_t tick,
                                        const uint32_t *stack,
                                        size_t depth) HECSCOPE_VOID;

/** Names the hardware counter or tracepoint @counter. */
HECSCOPE_API void
hecscope_perf_name (HecscopeWriter *writer, uint32_t counter, const char *name) HECSCOPE_VOID;

/** One sample, worth @period counts of @counter, of the task with the kernel id @kernel_thread. */
HECSCOPE_API void hecscope_perf_counter (HecscopeWriter *writer,
                                         uint32_t counter,
                                         uint64_t kernel_thread,
                                         uint64_t period) HECSCOPE_VOID;

/** The task whose kernel id is @kernel_thread has passed the tracepoint @counter. */
HECSCOPE_API void hecscope_perf_tracepoint (HecscopeWriter *writer,
                                            uint32_t counter,
                                            uint64_t kernel_thread) HECSCOPE_VOID;

/* ---- Parallel conjunctions and futures, as in Mercury ----
 * Each is known by any number not in use, such as its address. */

/** What happens to a future. */
typedef enum
{
  HECSCOPE_FUTURE_READY = 105,     /**< Its value was wanted, and was there. */
  HECSCOPE_FUTURE_SUSPENDED = 106, /**< Its value was wanted, and the thread must wait. */
  HECSCOPE_FUTURE_SIGNALLED = 107  /**< Its value was produced. */
} HecscopeFutureEvent;

/** Records @text and returns a new id for it, to serve as a name in the present log. */
HECSCOPE_API uint32_t hecscope_intern_string (HecscopeWriter *writer,
                                              const char *text) HECSCOPE_ZERO;

/** The running thread begins a group of parallel computations. @name is an interned string. */
HECSCOPE_API void
hecscope_conjunction_start (HecscopeCap *cap, uint64_t conjunction, uint32_t name) HECSCOPE_VOID;

/** Offers a part of @conjunction as the spark @spark. It stands for HECSCOPE_SPARK_CREATED too.
 */
HECSCOPE_API void
hecscope_conjunct_spark (HecscopeCap *cap, uint64_t conjunction, uint32_t spark) HECSCOPE_VOID;

/** One part of @conjunction is done. */
HECSCOPE_API void hecscope_conjunct_end (HecscopeCap *cap, uint64_t conjunction) HECSCOPE_VOID;

/** All the parts of @conjunction are done. */
HECSCOPE_API void hecscope_conjunction_end (HecscopeCap *cap, uint64_t conjunction) HECSCOPE_VOID;

/** Creates a value to be produced later. @name is an interned string. */
HECSCOPE_API void
hecscope_future_create (HecscopeCap *cap, uint64_t future, uint32_t name) HECSCOPE_VOID;

/** Records what happens to @future. */
HECSCOPE_API void
hecscope_future (HecscopeCap *cap, uint64_t future, HecscopeFutureEvent event) HECSCOPE_VOID;

/* ---- Event types of your own, and raw events ----
 * Types are settings: the header lists them, so they come before the start. */

/** The size of a type whose events each have their own, from 0 to 65535 bytes. */
#define HECSCOPE_VARIABLE_SIZE 0xFFFFu

/** The base of a type that extends no other. */
#define HECSCOPE_NO_BASE 0xFFFFu

/** Declares a type with an unused id, which it returns; or 0, with errno set. Viewers show its
 * events under @description. If it extends the type @base, its payload begins with that type's,
 * and Hecscope counts its events as events of that type. Other readers only skip them. The
 * error is EINVAL if @base is not declared, is the block marker, or is longer than @size. */
HECSCOPE_API unsigned hecscope_writer_add_type (HecscopeWriter *writer,
                                                const char *description,
                                                size_t size,
                                                unsigned base) HECSCOPE_ZERO;

/** Declares the type @type, below 65535, replacing any with that id. The functions above cut or
 * zero-pad their payloads to a replaced size. The block marker (18) keeps its size, and the
 * marker (58) brings type 59 with it, without which readers shift the stop reasons. */
HECSCOPE_API int hecscope_writer_declare_type (HecscopeWriter *writer,
                                               unsigned type,
                                               const char *description,
                                               size_t size,
                                               unsigned base) HECSCOPE_ZERO;

/** Leaves @type, any but the block marker, out of the header. Its events are then dropped. */
HECSCOPE_API int hecscope_writer_remove_type (HecscopeWriter *writer, unsigned type) HECSCOPE_ZERO;

/** Records an event of any declared @type but the block marker. @size must be the declared one,
 * unless that is variable. By custom, the integers in a @payload are big-endian.
 * Returns the reason if this event is dropped or the output has failed. */
HECSCOPE_API int
hecscope_event (HecscopeCap *cap, unsigned type, const void *payload, size_t size) HECSCOPE_ZERO;

/** The same, stamped @time_ns. Readers expect each capability's events in order of time. */
HECSCOPE_API int hecscope_event_at (HecscopeCap *cap,
                                    unsigned type,
                                    uint64_t time_ns,
                                    const void *payload,
                                    size_t size) HECSCOPE_ZERO;

#ifdef HECSCOPE_DISABLE
#pragma GCC diagnostic pop
#endif
#undef HECSCOPE_API
#undef HECSCOPE_VOID
#undef HECSCOPE_ZERO

#endif
