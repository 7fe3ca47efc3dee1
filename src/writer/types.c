/* The table of event types, and the header that lists them. */
#include "writer/writer-private.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* A program's own types begin above the ids that GHC, Eden and Mercury have reserved. */
#define FIRST_OWN_TYPE 1000

/* As an id, the "hd" of a header tells readers that the log was restarted. */
#define RESTART_ID 0x6864

/* The types that are given by number have no function of their own, and serve raw events. */
static const struct
{
  uint16_t id;
  uint16_t size;
  const char *description;
} builtin_types[] = {
  { ID_CREATE_THREAD, 4, "Thread created" },
  { ID_RUN_THREAD, 4, "Thread runs" },
  { ID_STOP_THREAD, 10, "Thread stops" },
  { 3, 4, "Thread is runnable" },
  { ID_MIGRATE_THREAD, 6, "Thread migrates" },
  { ID_WAKE_THREAD, 6, "Thread woken" },
  { ID_GC_START, 0, "Collection starts" },
  { ID_GC_END, 0, "Collection ends" },
  { ID_REQUEST_SEQUENTIAL_GC, 0, "Sequential collection requested" },
  { ID_REQUEST_PARALLEL_GC, 0, "Parallel collection requested" },
  { ID_SPARK_THREAD, 4, "Thread is for sparks" },
  { 16, HECSCOPE_VARIABLE_SIZE, "Runtime message" },
  { ID_BLOCK_MARKER, 14, "Block marker" },
  { ID_MESSAGE, HECSCOPE_VARIABLE_SIZE, "User message" },
  { HECSCOPE_GC_IDLE, 0, "Collector out of work" },
  { HECSCOPE_GC_WORKING, 0, "Collector working" },
  { HECSCOPE_GC_DONE, 0, "Collector done" },
  { ID_CAPSET_CREATE, 6, "Capability set created" },
  { ID_CAPSET_DELETE, 4, "Capability set deleted" },
  { ID_CAPSET_ASSIGN, 6, "Capability joins set" },
  { ID_CAPSET_REMOVE, 6, "Capability leaves set" },
  { ID_IDENTIFIER, HECSCOPE_VARIABLE_SIZE, "Runtime identifier" },
  { ID_ARGUMENTS, HECSCOPE_VARIABLE_SIZE, "Program arguments" },
  { ID_ENVIRONMENT, HECSCOPE_VARIABLE_SIZE, "Program environment" },
  { ID_PID, 8, "Process id" },
  { ID_PARENT_PID, 8, "Parent process id" },
  { ID_SPARK_COUNTERS, 56, "Spark counters" },
  { HECSCOPE_SPARK_CREATED, 0, "Spark created" },
  { HECSCOPE_SPARK_DUD, 0, "Spark is a dud" },
  { HECSCOPE_SPARK_OVERFLOWED, 0, "Spark overflowed" },
  { HECSCOPE_SPARK_RUN, 0, "Spark run" },
  { ID_SPARK_STEAL, 2, "Spark stolen" },
  { HECSCOPE_SPARK_FIZZLED, 0, "Spark fizzled" },
  { HECSCOPE_SPARK_COLLECTED, 0, "Spark collected" },
  { ID_INTERN_STRING, HECSCOPE_VARIABLE_SIZE, "Interned string" },
  { ID_WALL_CLOCK, 16, "Wall clock" },
  { ID_THREAD_LABEL, HECSCOPE_VARIABLE_SIZE, "Thread label" },
  { ID_CAP_CREATE, 2, "Capability created" },
  { ID_CAP_DELETE, 2, "Capability deleted" },
  { ID_CAP_DISABLE, 2, "Capability disabled" },
  { ID_CAP_ENABLE, 2, "Capability enabled" },
  { ID_HEAP_ALLOCATED, 12, "Total allocated" },
  { ID_HEAP_SIZE, 12, "Heap size" },
  { ID_HEAP_LIVE, 12, "Live data" },
  { ID_HEAP_INFO, 38, "Heap parameters" },
  { ID_GC_STATS, 58, "Collection statistics" },
  { ID_GC_SYNC, 0, "Collectors in step" },
  { ID_TASK_CREATE, 18, "Task created" },
  { ID_TASK_MIGRATE, 12, "Task migrates" },
  { ID_TASK_DELETE, 8, "Task deleted" },
  { ID_MARKER, HECSCOPE_VARIABLE_SIZE, "User marker" },
  { ID_STOP_REASONS_FLAG, 0, "Stop reasons have their usual numbers" },
  { 90, 16, "Memory returned" },
  { 91, 12, "Size of blocks in use" },
  { ID_CONJUNCTION_START, 12, "Parallel conjunction starts" },
  { ID_CONJUNCTION_END, 8, "Parallel conjunction ends" },
  { ID_CONJUNCT_END, 8, "Parallel conjunct ends" },
  { ID_CONJUNCT_SPARK, 12, "Conjunct sparked" },
  { ID_FUTURE_CREATE, 12, "Future created" },
  { HECSCOPE_FUTURE_READY, 8, "Future was ready" },
  { HECSCOPE_FUTURE_SUSPENDED, 8, "Future awaited" },
  { HECSCOPE_FUTURE_SIGNALLED, 8, "Future signalled" },
  { ID_PERF_NAME, HECSCOPE_VARIABLE_SIZE, "Perf counter name" },
  { ID_PERF_COUNTER, 20, "Perf counter" },
  { ID_PERF_TRACEPOINT, 12, "Perf tracepoint" },
  { ID_HEAP_PROFILE_BEGIN, HECSCOPE_VARIABLE_SIZE, "Heap profile begins" },
  { ID_COST_CENTRE, HECSCOPE_VARIABLE_SIZE, "Cost centre" },
  { ID_CENSUS_BEGIN, 8, "Census begins" },
  { ID_CENSUS_STACK, HECSCOPE_VARIABLE_SIZE, "Census band by stack" },
  { ID_CENSUS_LABEL, HECSCOPE_VARIABLE_SIZE, "Census band by label" },
  { ID_CENSUS_END, 8, "Census ends" },
  { 166, 16, "Biographical census begins" },
  { ID_TIME_SAMPLE, HECSCOPE_VARIABLE_SIZE, "Time sample" },
  { ID_TIME_PROFILE_BEGIN, 8, "Time profile begins" },
  { ID_INFO_TABLE, HECSCOPE_VARIABLE_SIZE, "Info table" },
  { ID_BINARY_MESSAGE, HECSCOPE_VARIABLE_SIZE, "Binary user message" },
  { HECSCOPE_CONCURRENT_MARK, 0, "Concurrent mark begins" },
  { ID_CONCURRENT_MARK_END, 4, "Concurrent mark ends" },
  { HECSCOPE_CONCURRENT_SYNC, 0, "Concurrent sync begins" },
  { 203, 0, "Concurrent sync ends" },
  { HECSCOPE_CONCURRENT_SWEEP, 0, "Concurrent sweep begins" },
  { 205, 0, "Concurrent sweep ends" },
  { 206, 2, "Remembered set flushed" },
  { 207, 13, "Segment census" },
  { 208, 8, "Segments pruned" },
  { 210, HECSCOPE_VARIABLE_SIZE, "Ticky counter" },
  { 211, 32, "Ticky sample" },
  { 212, 0, "Ticky samples begin" },
};

static int
declare (HecscopeWriter *self, unsigned id, const char *description, size_t size, unsigned base)
{
  char *copy = strdup (or_empty (description));
  if (copy == NULL)
    return ENOMEM;

  free (self->types[id].description);
  self->types[id] = (EventType){ copy, (uint16_t) size, (uint16_t) base };
  if (id >= self->n_types)
    self->n_types = id + 1;
  return 0;
}

int
hec_writer_declare_builtin_types (HecscopeWriter *self)
{
  for (size_t i = 0; i < N_ELEMENTS (builtin_types); i++)
    {
      unsigned id = builtin_types[i].id;
      if ((self->flags & HECSCOPE_NO_BUILTIN_TYPES) && id != ID_BLOCK_MARKER)
        continue;

      unsigned base = id == ID_CONJUNCT_SPARK ? HECSCOPE_SPARK_CREATED : HECSCOPE_NO_BASE;
      int error = declare (self, id, builtin_types[i].description, builtin_types[i].size, base);
      if (error != 0)
        return error;
    }
  return 0;
}

int
hecscope_writer_declare_type (
    HecscopeWriter *writer, unsigned type, const char *description, size_t size, unsigned base)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;
  if (type >= N_IDS || type == RESTART_ID || size > HECSCOPE_VARIABLE_SIZE ||
      base > HECSCOPE_NO_BASE || base == type)
    return EINVAL;
  if (type == ID_BLOCK_MARKER && size != MARKER_SIZE - EVENT_HEAD_SIZE)
    return EINVAL;

  return declare (writer, type, description, size, base);
}

/* The payload of a type begins with that of its base, so it cannot be shorter. */
static bool
can_extend (const HecscopeWriter *self, unsigned base, size_t size)
{
  if (base == HECSCOPE_NO_BASE)
    return true;
  if (base >= N_IDS || base == ID_BLOCK_MARKER)
    return false;

  /* A writer without the built-in types may still name one of the format's as a base. */
  if (self->types[base].description == NULL)
    return base < FIRST_OWN_TYPE;

  return self->types[base].size == HECSCOPE_VARIABLE_SIZE || size >= self->types[base].size;
}

unsigned
hecscope_writer_add_type (HecscopeWriter *writer,
                          const char *description,
                          size_t size,
                          unsigned base)
{
  if (writer == NULL)
    return 0;

  unsigned id = FIRST_OWN_TYPE;
  while (id < N_IDS && (writer->types[id].description != NULL || id == RESTART_ID))
    id++;

  int error = can_extend (writer, base, size)
                  ? hecscope_writer_declare_type (writer, id, description, size, base)
                  : EINVAL;
  if (error == 0)
    return id;
  errno = error;
  return 0;
}

int
hecscope_writer_remove_type (HecscopeWriter *writer, unsigned type)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;
  if (type >= N_IDS || type == ID_BLOCK_MARKER)
    return EINVAL;

  free (writer->types[type].description);
  writer->types[type] = (EventType){ 0 };
  return 0;
}

static void
put (FILE *stream, Part part)
{
  /* The caller asks ferror() once, at the end. */
  (void) fwrite (part.bytes, 1, part.size, stream);
}

static void
put_type (FILE *stream, unsigned id, const EventType *type)
{
  enum
  {
    EXTENDS = 1
  };
  Part description = text_part (type->description);

  put (stream, string_part ("etb"));
  put (stream, FIELDS (U16 (id), U16 (type->size), U32 (description.size)));
  put (stream, description);
  if (type->base == HECSCOPE_NO_BASE)
    put (stream, FIELDS (U32 (0)));
  else
    put (stream, FIELDS (U32 (6), U16 (EXTENDS), U16 (2), U16 (type->base)));
  put (stream, string_part ("ete"));
}

int
hec_writer_write_header (HecscopeWriter *self)
{
  /* Readers take a header that has markers but not this flag for that of GHC 7.8.2, which numbered
   * its stop reasons differently. */
  if (self->types[ID_MARKER].description != NULL &&
      self->types[ID_STOP_REASONS_FLAG].description == NULL &&
      declare (self, ID_STOP_REASONS_FLAG, "Stop reasons have their usual numbers", 0,
               HECSCOPE_NO_BASE) != 0)
    return ENOMEM;

  char *header = NULL;
  size_t size = 0;
  FILE *stream = open_memstream (&header, &size);
  if (stream == NULL)
    return ENOMEM;

  put (stream, text_part ("hdrbhetb"));
  for (unsigned id = 0; id < self->n_types; id++)
    if (self->types[id].description != NULL)
      put_type (stream, id, &self->types[id]);
  put (stream, text_part ("hetehdredatb"));

  bool failed = ferror (stream) != 0;
  int error = fclose (stream) != 0 || failed ? ENOMEM : hec_writer_output (self, header, size);
  free (header);
  return error;
}
