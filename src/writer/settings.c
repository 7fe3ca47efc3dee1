/* The buffers' size, the flush interval and the clock. */
#include "writer/emit.h"

#include <errno.h>

#define MIN_BUFFER_SIZE 64
#define MAX_BUFFER_SIZE ((size_t) 1 << 30)

int
hecscope_writer_set_buffer_size (HecscopeWriter *writer, size_t size)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;
  if (size < MIN_BUFFER_SIZE || size > MAX_BUFFER_SIZE)
    return EINVAL;

  writer->buffer_size = size;
  return 0;
}

int
hecscope_writer_set_flush_interval (HecscopeWriter *writer, uint64_t interval_ns)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;

  /* Centuries are as good as never, and would overflow the deadline. */
  writer->flush_interval = interval_ns <= INT64_MAX ? interval_ns : 0;
  return 0;
}

int
hecscope_writer_set_clock (HecscopeWriter *writer, HecscopeClockFunc clock, void *data)
{
  if (writer == NULL)
    return 0;
  if (hec_writer_is_started (writer))
    return EBUSY;

  writer->clock_data = data;
  writer->clock = clock;
  atomic_store (&writer->has_manual_time, false);
  return 0;
}

void
hecscope_writer_set_time (HecscopeWriter *writer, uint64_t time_ns)
{
  if (writer == NULL)
    return;

  atomic_store_explicit (&writer->manual_time, time_ns, memory_order_relaxed);
  atomic_store_explicit (&writer->has_manual_time, true, memory_order_release);
}

uint64_t
hecscope_writer_get_time (HecscopeWriter *writer)
{
  return writer != NULL ? read_clock (writer) : 0;
}
