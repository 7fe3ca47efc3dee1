/* Calls every function that records an event. It is a header so that it can be compiled both with
 * and without HECSCOPE_DISABLE. */
#pragma once

#include "writer/hecscope-writer.h"

static void
record_scheduler_events (HecscopeWriter *log, HecscopeCap *cap)
{
  hecscope_task_create (cap, 0xAB, 77);
  uint32_t thread = hecscope_thread_create (cap, "first");
  hecscope_thread_create_with_id (cap, 9, NULL);
  hecscope_thread_label (cap, 9, "ninth");
  hecscope_spark_thread (cap, 9);
  hecscope_thread_run (cap, thread);
  hecscope_thread_block_on (cap, thread, 9);
  hecscope_thread_wake (cap, thread, 2);
  hecscope_thread_migrate (cap, thread, 3);
  for (int reason = HECSCOPE_STOP_FINISHED; reason <= HECSCOPE_STOP_TRANSACTION; reason++)
    hecscope_thread_stop (cap, thread, (HecscopeStopReason) reason);
  hecscope_thread_stop (cap, thread, HECSCOPE_STOP_READ_LOCK);
  hecscope_task_migrate (cap, 0xAB, 4);
  hecscope_task_delete (cap, 0xAB);

  hecscope_message (cap, "hello");
  hecscope_marker (cap, "phase");
  hecscope_binary_message (cap, "abc", 3);
  hecscope_span_start (cap, "load", 0);
  hecscope_span_stop (cap, "load", UINT64_MAX);
  hecscope_span_start (cap, "3 mice", 0);

  HecscopeSparkCounters counters = { 1, 2, 3, 4, 5, 6, 7 };
  hecscope_spark (cap, HECSCOPE_SPARK_CREATED);
  hecscope_spark (cap, HECSCOPE_SPARK_DUD);
  hecscope_spark (cap, HECSCOPE_SPARK_OVERFLOWED);
  hecscope_spark (cap, HECSCOPE_SPARK_RUN);
  hecscope_spark (cap, HECSCOPE_SPARK_FIZZLED);
  hecscope_spark (cap, HECSCOPE_SPARK_COLLECTED);
  hecscope_spark_steal (cap, 5);
  hecscope_spark_counters (cap, &counters);

  uint32_t name = hecscope_intern_string (log, "map");
  hecscope_conjunction_start (cap, 0x10, name);
  hecscope_conjunct_spark (cap, 0x10, 6);
  hecscope_future_create (cap, 0x20, name);
  hecscope_future (cap, 0x20, HECSCOPE_FUTURE_SUSPENDED);
  hecscope_future (cap, 0x20, HECSCOPE_FUTURE_SIGNALLED);
  hecscope_future (cap, 0x20, HECSCOPE_FUTURE_READY);
  hecscope_conjunct_end (cap, 0x10);
  hecscope_conjunction_end (cap, 0x10);
}

static void
record_memory_events (HecscopeWriter *log, HecscopeCap *cap)
{
  HecscopeGcStats stats = { 1, 2, 1000, 600, 800, 30, 40 };
  hecscope_heap_info (log, 2, 5000, 100);
  hecscope_gc_request (cap, false);
  hecscope_gc_request (cap, true);
  hecscope_gc_start (cap);
  hecscope_gc_phase (cap, HECSCOPE_GC_WORKING);
  hecscope_gc_phase (cap, HECSCOPE_GC_IDLE);
  hecscope_gc_phase (cap, HECSCOPE_GC_DONE);
  hecscope_gc_sync (cap);
  hecscope_gc_stats (cap, &stats);
  hecscope_gc_end (cap);
  hecscope_heap_allocated (cap, UINT64_C (1) << 40);
  hecscope_heap_size (cap, 12);
  hecscope_heap_live (cap, 11);
  for (int phase = HECSCOPE_CONCURRENT_MARK; phase <= HECSCOPE_CONCURRENT_SWEEP; phase += 2)
    {
      hecscope_concurrent_begin (log, (HecscopeConcurrentPhase) phase);
      hecscope_concurrent_end (log, (HecscopeConcurrentPhase) phase, 42);
    }
}

static void
record_profile_events (HecscopeWriter *log)
{
  const uint32_t stack[] = { 8, 7 };
  hecscope_cost_centre (log, 7, "go", "Main", "Main.hs:3");
  hecscope_info_table (log, 0x4A10, "go_info", 15, "Int", "go", "Main", "Main.hs:4");
  hecscope_heap_profile_begin (log, HECSCOPE_BY_TYPE, 1000);
  hecscope_census_begin (log);
  hecscope_census_label (log, "Map", 64);
  hecscope_census_stack (log, stack, 2, 32);
  hecscope_census_end (log);
  hecscope_time_profile_begin (log, 500);
  hecscope_time_sample (log, 1, 3, stack, 2);
  hecscope_perf_name (log, 2, "cycles");
  hecscope_perf_counter (log, 2, 77, 900);
  hecscope_perf_tracepoint (log, 2, 77);
}

static void
record_every_event (HecscopeWriter *log)
{
  HecscopeCap *cap = hecscope_writer_add_cap (log);
  char variable[] = "HOME=/home/me";
  char *environment[] = { variable, NULL };

  uint32_t capset = hecscope_capset_create (log);
  hecscope_capset_assign (cap, capset);
  hecscope_capset_remove (cap, capset);
  hecscope_capset_delete (log, capset);
  hecscope_cap_set_enabled (cap, false);
  hecscope_cap_set_enabled (cap, true);
  hecscope_environment (log, environment);
  record_scheduler_events (log, cap);
  record_memory_events (log, cap);
  record_profile_events (log);
}
