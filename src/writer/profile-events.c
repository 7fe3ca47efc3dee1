/* Heap profiles, time profiles and perf counters. */
#include "writer/emit.h"

#include <stdio.h>

/* The format numbers its heap profiles, but has only ever had one. */
#define PROFILE 0

typedef struct
{
  uint8_t bytes[1 + UINT8_MAX * sizeof (uint32_t)];
} StackBuffer;

static Part
stack_part (StackBuffer *buffer, const uint32_t *stack, size_t depth)
{
  if (depth > UINT8_MAX)
    depth = UINT8_MAX;

  uint8_t *out = buffer->bytes;
  *out++ = U8 (depth);
  for (size_t i = 0; i < depth; i++)
    out = put_bytes (out, (const uint8_t[]){ U32 (stack[i]) }, sizeof (uint32_t));
  return (Part){ buffer->bytes, (size_t) (out - buffer->bytes) };
}

void
hecscope_cost_centre (HecscopeWriter *writer,
                      uint32_t id,
                      const char *label,
                      const char *module_name,
                      const char *location)
{
  EMIT_PARTS (global_of (writer), ID_COST_CENTRE, FIELDS (U32 (id)), string_part (label),
              string_part (module_name), string_part (location), FIELDS (U8 (0)));
}

void
hecscope_info_table (HecscopeWriter *writer,
                     uint64_t address,
                     const char *name,
                     unsigned closure_type,
                     const char *type,
                     const char *label,
                     const char *module_name,
                     const char *location)
{
  char number[sizeof "4294967295"];
  (void) snprintf (number, sizeof number, "%u", closure_type);
  EMIT_PARTS (global_of (writer), ID_INFO_TABLE, FIELDS (U64 (address)), string_part (name),
              string_part (number), string_part (type), string_part (label),
              string_part (module_name), string_part (location));
}

void
hecscope_heap_profile_begin (HecscopeWriter *writer,
                             HecscopeBreakdown breakdown,
                             uint64_t period_ns)
{
  static const char empty_filters[7] = { 0 };
  if (accepts (global_of (writer),
               breakdown >= HECSCOPE_BY_COST_CENTRE && breakdown <= HECSCOPE_BY_ERA))
    EMIT_PARTS (global_of (writer), ID_HEAP_PROFILE_BEGIN,
                FIELDS (U8 (PROFILE), U64 (period_ns), U32 (breakdown)),
                { empty_filters, sizeof empty_filters });
}

void
hecscope_census_begin (HecscopeWriter *writer)
{
  EMIT (global_of (writer), ID_CENSUS_BEGIN, U64 (0));
}

void
hecscope_census_label (HecscopeWriter *writer, const char *label, uint64_t size)
{
  EMIT_PARTS (global_of (writer), ID_CENSUS_LABEL, FIELDS (U8 (PROFILE), U64 (size)),
              string_part (label));
}

void
hecscope_census_stack (HecscopeWriter *writer, const uint32_t *stack, size_t depth, uint64_t size)
{
  StackBuffer buffer;
  if (accepts (global_of (writer), stack != NULL || depth == 0))
    EMIT_PARTS (global_of (writer), ID_CENSUS_STACK, FIELDS (U8 (PROFILE), U64 (size)),
                stack_part (&buffer, stack, depth));
}

void
hecscope_census_end (HecscopeWriter *writer)
{
  EMIT (global_of (writer), ID_CENSUS_END, U64 (0));
}

void
hecscope_time_profile_begin (HecscopeWriter *writer, uint64_t period_ns)
{
  EMIT (global_of (writer), ID_TIME_PROFILE_BEGIN, U64 (period_ns));
}

void
hecscope_time_sample (
    HecscopeWriter *writer, unsigned cap, uint64_t tick, const uint32_t *stack, size_t depth)
{
  StackBuffer buffer;
  if (accepts (global_of (writer), stack != NULL || depth == 0))
    EMIT_PARTS (global_of (writer), ID_TIME_SAMPLE, FIELDS (U32 (cap), U64 (tick)),
                stack_part (&buffer, stack, depth));
}

void
hecscope_perf_name (HecscopeWriter *writer, uint32_t counter, const char *name)
{
  EMIT_PARTS (global_of (writer), ID_PERF_NAME, FIELDS (U32 (counter)), text_part (name));
}

void
hecscope_perf_counter (HecscopeWriter *writer,
                       uint32_t counter,
                       uint64_t kernel_thread,
                       uint64_t period)
{
  EMIT (global_of (writer), ID_PERF_COUNTER, U32 (counter), U64 (kernel_thread), U64 (period));
}

void
hecscope_perf_tracepoint (HecscopeWriter *writer, uint32_t counter, uint64_t kernel_thread)
{
  EMIT (global_of (writer), ID_PERF_TRACEPOINT, U32 (counter), U64 (kernel_thread));
}
