/* Threads, tasks, messages, sparks, conjunctions and futures. */
#include "writer/emit.h"

#include <unistd.h>

/* The format has a few reasons that the header does not name. */
#define LAST_STOP_REASON 21

uint32_t
hecscope_thread_create (HecscopeCap *cap, const char *label)
{
  if (cap == NULL)
    return 0;

  uint32_t thread =
      atomic_fetch_add_explicit (&cap->writer->last_thread, 1, memory_order_relaxed) + 1;
  hecscope_thread_create_with_id (cap, thread, label);
  return thread;
}

void
hecscope_thread_create_with_id (HecscopeCap *cap, uint32_t thread, const char *label)
{
  EMIT (cap, ID_CREATE_THREAD, U32 (thread));
  if (label != NULL)
    hecscope_thread_label (cap, thread, label);
}

void
hecscope_thread_label (HecscopeCap *cap, uint32_t thread, const char *label)
{
  EMIT_PARTS (cap, ID_THREAD_LABEL, FIELDS (U32 (thread)), text_part (label));
}

void
hecscope_thread_run (HecscopeCap *cap, uint32_t thread)
{
  EMIT (cap, ID_RUN_THREAD, U32 (thread));
}

void
hecscope_thread_stop (HecscopeCap *cap, uint32_t thread, HecscopeStopReason reason)
{
  if (accepts (cap, reason >= HECSCOPE_STOP_HEAP_OVERFLOW && (unsigned) reason <= LAST_STOP_REASON))
    EMIT (cap, ID_STOP_THREAD, U32 (thread), U16 (reason), U32 (0));
}

void
hecscope_thread_block_on (HecscopeCap *cap, uint32_t thread, uint32_t owner)
{
  EMIT (cap, ID_STOP_THREAD, U32 (thread), U16 (HECSCOPE_STOP_RESULT), U32 (owner));
}

void
hecscope_thread_wake (HecscopeCap *cap, uint32_t thread, unsigned home)
{
  EMIT (cap, ID_WAKE_THREAD, U32 (thread), U16 (home));
}

void
hecscope_thread_migrate (HecscopeCap *cap, uint32_t thread, unsigned destination)
{
  EMIT (cap, ID_MIGRATE_THREAD, U32 (thread), U16 (destination));
}

void
hecscope_task_create (HecscopeCap *cap, uint64_t task, uint64_t kernel_thread)
{
  if (cap == NULL)
    return;

  if (kernel_thread == 0)
    kernel_thread = hec_writer_get_kernel_thread ();
  EMIT (&cap->writer->global, ID_TASK_CREATE, U64 (task), U16 (cap->number), U64 (kernel_thread));
}

void
hecscope_task_migrate (HecscopeCap *cap, uint64_t task, unsigned destination)
{
  if (cap != NULL)
    EMIT (&cap->writer->global, ID_TASK_MIGRATE, U64 (task), U16 (cap->number), U16 (destination));
}

void
hecscope_task_delete (HecscopeCap *cap, uint64_t task)
{
  if (cap != NULL)
    EMIT (&cap->writer->global, ID_TASK_DELETE, U64 (task));
}

void
hecscope_message (HecscopeCap *cap, const char *text)
{
  EMIT_PARTS (cap, ID_MESSAGE, text_part (text));
}

void
hecscope_marker (HecscopeCap *cap, const char *text)
{
  EMIT_PARTS (cap, ID_MARKER, text_part (text));
}

void
hecscope_binary_message (HecscopeCap *cap, const void *bytes, size_t size)
{
  if (accepts (cap, bytes != NULL || size == 0))
    EMIT_PARTS (cap, ID_BINARY_MESSAGE, { bytes, size });
}

/* "START label" or "START 7 label": the convention of ghc-events-analyze. */
static void
emit_span (HecscopeCap *cap, const char *verb, const char *label, uint64_t id)
{
  if (!is_recording (cap))
    return;

  char number[sizeof "18446744073709551615 "];
  char *end = number + sizeof number;
  char *start = end;

  /* Without an id before them, a label's leading digits would be read as one. */
  if (id != 0 || (label != NULL && label[0] >= '0' && label[0] <= '9'))
    {
      *--start = ' ';
      do
        *--start = (char) ('0' + id % 10);
      while ((id /= 10) != 0);
    }
  EMIT_PARTS (cap, ID_MESSAGE, text_part (verb), { start, (size_t) (end - start) },
              text_part (label));
}

void
hecscope_span_start (HecscopeCap *cap, const char *label, uint64_t id)
{
  emit_span (cap, "START ", label, id);
}

void
hecscope_span_stop (HecscopeCap *cap, const char *label, uint64_t id)
{
  emit_span (cap, "STOP ", label, id);
}

void
hecscope_spark (HecscopeCap *cap, HecscopeSparkEvent event)
{
  if (accepts (cap, event >= HECSCOPE_SPARK_CREATED && event <= HECSCOPE_SPARK_COLLECTED &&
                        (unsigned) event != ID_SPARK_STEAL))
    EMIT_EMPTY (cap, U8 (event));
}

void
hecscope_spark_steal (HecscopeCap *cap, unsigned victim)
{
  EMIT (cap, ID_SPARK_STEAL, U16 (victim));
}

void
hecscope_spark_thread (HecscopeCap *cap, uint32_t thread)
{
  EMIT (cap, ID_SPARK_THREAD, U32 (thread));
}

void
hecscope_spark_counters (HecscopeCap *cap, const HecscopeSparkCounters *counters)
{
  if (cap != NULL && counters != NULL)
    EMIT (cap, ID_SPARK_COUNTERS, U64 (counters->created), U64 (counters->dud),
          U64 (counters->overflowed), U64 (counters->converted), U64 (counters->collected),
          U64 (counters->fizzled), U64 (counters->remaining));
}

uint32_t
hecscope_intern_string (HecscopeWriter *writer, const char *text)
{
  if (writer == NULL)
    return 0;

  uint32_t id = atomic_fetch_add (&writer->last_string, 1) + 1;
  EMIT_PARTS (&writer->global, ID_INTERN_STRING, text_part (text), FIELDS (U32 (id)));
  return id;
}

void
hecscope_conjunction_start (HecscopeCap *cap, uint64_t conjunction, uint32_t name)
{
  EMIT (cap, ID_CONJUNCTION_START, U64 (conjunction), U32 (name));
}

void
hecscope_conjunct_spark (HecscopeCap *cap, uint64_t conjunction, uint32_t spark)
{
  EMIT (cap, ID_CONJUNCT_SPARK, U64 (conjunction), U32 (spark));
}

void
hecscope_conjunct_end (HecscopeCap *cap, uint64_t conjunction)
{
  EMIT (cap, ID_CONJUNCT_END, U64 (conjunction));
}

void
hecscope_conjunction_end (HecscopeCap *cap, uint64_t conjunction)
{
  EMIT (cap, ID_CONJUNCTION_END, U64 (conjunction));
}

void
hecscope_future_create (HecscopeCap *cap, uint64_t future, uint32_t name)
{
  EMIT (cap, ID_FUTURE_CREATE, U64 (future), U32 (name));
}

void
hecscope_future (HecscopeCap *cap, uint64_t future, HecscopeFutureEvent event)
{
  if (accepts (cap, event >= HECSCOPE_FUTURE_READY && event <= HECSCOPE_FUTURE_SIGNALLED))
    EMIT (cap, U8 (event), U64 (future));
}
