/* Collections and the heap. */
#include "writer/emit.h"

/* The units in which readers expect other events to count: GHC's. */
#define MEGABLOCK_SIZE 0x100000
#define BLOCK_SIZE 4096

void
hecscope_gc_request (HecscopeCap *cap, bool parallel)
{
  EMIT_EMPTY (cap, parallel ? ID_REQUEST_PARALLEL_GC : ID_REQUEST_SEQUENTIAL_GC);
}

void
hecscope_gc_start (HecscopeCap *cap)
{
  EMIT_EMPTY (cap, ID_GC_START);
}

void
hecscope_gc_phase (HecscopeCap *cap, HecscopeGcPhase phase)
{
  if (accepts (cap, phase >= HECSCOPE_GC_IDLE && phase <= HECSCOPE_GC_DONE))
    EMIT_EMPTY (cap, U8 (phase));
}

void
hecscope_gc_sync (HecscopeCap *cap)
{
  EMIT_EMPTY (cap, ID_GC_SYNC);
}

void
hecscope_gc_stats (HecscopeCap *cap, const HecscopeGcStats *stats)
{
  if (cap == NULL || stats == NULL)
    return;

  unsigned threads = stats->threads > 0 ? stats->threads : 1;
  EMIT (cap, ID_GC_STATS, U32 (PROCESS_CAPSET), U16 (stats->generation), U64 (stats->copied),
        U64 (stats->slop), U64 (stats->fragmentation), U32 (threads), U64 (stats->max_copied),
        U64 (stats->copied), U64 (stats->balanced_copied));
}

void
hecscope_gc_end (HecscopeCap *cap)
{
  EMIT_EMPTY (cap, ID_GC_END);
}

static bool
is_concurrent_phase (HecscopeConcurrentPhase phase)
{
  return phase == HECSCOPE_CONCURRENT_MARK || phase == HECSCOPE_CONCURRENT_SYNC ||
         phase == HECSCOPE_CONCURRENT_SWEEP;
}

void
hecscope_concurrent_begin (HecscopeWriter *writer, HecscopeConcurrentPhase phase)
{
  if (accepts (global_of (writer), is_concurrent_phase (phase)))
    EMIT_EMPTY (global_of (writer), U8 (phase));
}

void
hecscope_concurrent_end (HecscopeWriter *writer, HecscopeConcurrentPhase phase, uint32_t marked)
{
  if (phase == HECSCOPE_CONCURRENT_MARK)
    EMIT (global_of (writer), ID_CONCURRENT_MARK_END, U32 (marked));
  else if (accepts (global_of (writer), is_concurrent_phase (phase)))
    EMIT_EMPTY (global_of (writer), U8 (phase + 1));
}

void
hecscope_heap_info (HecscopeWriter *writer,
                    unsigned generations,
                    uint64_t max_size,
                    uint64_t nursery_size)
{
  EMIT (global_of (writer), ID_HEAP_INFO, U32 (PROCESS_CAPSET), U16 (generations), U64 (max_size),
        U64 (nursery_size), U64 (MEGABLOCK_SIZE), U64 (BLOCK_SIZE));
}

void
hecscope_heap_allocated (HecscopeCap *cap, uint64_t total)
{
  EMIT (cap, ID_HEAP_ALLOCATED, U32 (PROCESS_CAPSET), U64 (total));
}

void
hecscope_heap_size (HecscopeCap *cap, uint64_t size)
{
  EMIT (cap, ID_HEAP_SIZE, U32 (PROCESS_CAPSET), U64 (size));
}

void
hecscope_heap_live (HecscopeCap *cap, uint64_t size)
{
  EMIT (cap, ID_HEAP_LIVE, U32 (PROCESS_CAPSET), U64 (size));
}
