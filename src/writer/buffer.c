/* Events into buffers, and buffers into blocks. */
#include "writer/emit.h"

#include <errno.h>
#include <stdlib.h>

int
hec_writer_drop (HecscopeWriter *self, int error)
{
  hec_writer_lock (self);
  self->dropped++;
  if (self->drop_error == 0)
    self->drop_error = error;
  hec_writer_unlock (self);
  return error;
}

void
hec_writer_discard_cap (HecscopeCap *cap)
{
  cap->flushed = atomic_load_explicit (&cap->head, memory_order_acquire);
  cap->block_end_time = UINT64_MAX;
}

void
hec_writer_flush_cap (HecscopeCap *cap)
{
  HecscopeWriter *writer = cap->writer;
  Position head = atomic_load_explicit (&cap->head, memory_order_acquire);
  Position pending = head - cap->flushed;
  if (pending == 0)
    return;

  uint8_t *events = cap->buffer + POSITION_OFFSET (cap->flushed);
  uint64_t first_time;
  memcpy (&first_time, events + sizeof (uint16_t), sizeof first_time);
  first_time = big_endian_64 (first_time);

  /* Readers take a gap between a capability's blocks for time spent writing, so leave none. */
  uint64_t start_time = first_time < cap->block_end_time ? first_time : cap->block_end_time;
  uint64_t end_time = atomic_load_explicit (&cap->latest_time, memory_order_relaxed);

  /* The marker takes the place of bytes already written out, or of the room left at the start. */
  size_t size = MARKER_SIZE + POSITION_OFFSET (pending);
  uint8_t *block = events - MARKER_SIZE;
  Part marker = FIELDS (U32 (size), U64 (end_time), U16 (cap->number));
  memcpy (put_event_head (block, ID_BLOCK_MARKER, start_time), marker.bytes, marker.size);

  if (hec_writer_output (writer, block, size) == 0)
    writer->written += POSITION_EVENTS (pending);
  else
    writer->dropped += POSITION_EVENTS (pending);
  cap->flushed = head;
  cap->block_end_time = end_time;
}

/* Empties the buffer of @cap, and sees that an event of @size bytes fits. */
static bool
make_room (HecscopeCap *cap, size_t size)
{
  HecscopeWriter *writer = cap->writer;
  int saved_errno = errno;
  size_t capacity =
      MARKER_SIZE + size > writer->buffer_size ? MARKER_SIZE + size : writer->buffer_size;

  hec_writer_lock (writer);
  if (atomic_load (&writer->started))
    hec_writer_flush_cap (cap);
  cap->flushed = MARKER_SIZE;
  atomic_store (&cap->head, MARKER_SIZE);
  if (capacity != cap->capacity)
    {
      uint8_t *buffer = realloc (cap->buffer, capacity);
      if (buffer != NULL)
        {
          cap->buffer = buffer;
          cap->capacity = capacity;
        }
    }
  hec_writer_unlock (writer);

  errno = saved_errno;
  return MARKER_SIZE + size <= cap->capacity;
}

typedef struct
{
  unsigned id;
  const uint64_t *time; /* NULL for now. */
  const Part *parts;
  size_t n_parts;
  size_t size; /* Of the payload, to which the parts are cut or padded. */
} Event;

static int
append (HecscopeCap *cap, const Event *event)
{
  HecscopeWriter *writer = cap->writer;
  uint64_t time = event->time != NULL ? *event->time : read_clock (writer);
  bool has_length = writer->types[event->id].size == HECSCOPE_VARIABLE_SIZE;
  size_t size = EVENT_HEAD_SIZE + (has_length ? sizeof (uint16_t) : 0) + event->size;

  Position head = atomic_load_explicit (&cap->head, memory_order_relaxed);
  if (POSITION_OFFSET (head) + size > cap->capacity)
    {
      if (!make_room (cap, size))
        return hec_writer_drop (writer, ENOMEM);
      head = MARKER_SIZE;
    }

  uint8_t *out = put_event_head (cap->buffer + POSITION_OFFSET (head), event->id, time);
  if (has_length)
    out = put_bytes (out, (const uint8_t[]){ U16 (event->size) }, sizeof (uint16_t));

  size_t left = event->size;
  for (size_t i = 0; i < event->n_parts; i++)
    {
      size_t n = event->parts[i].size < left ? event->parts[i].size : left;
      if (n > 0)
        out = put_bytes (out, event->parts[i].bytes, n);
      left -= n;
    }
  if (left > 0)
    memset (out, 0, left);

  publish (cap, head, size, time);
  return atomic_load_explicit (&writer->output_error, memory_order_relaxed);
}

static int
record (HecscopeCap *cap, const Event *event)
{
  if (cap->number != HECSCOPE_GLOBAL)
    return append (cap, event);

  /* The clock is read under the lock, which keeps the global buffer in order. */
  hec_writer_lock (cap->writer);
  int error = append (cap, event);
  hec_writer_unlock (cap->writer);
  return error;
}

void
hec_writer_emit (HecscopeCap *cap, unsigned id, uint64_t time, const Part *parts, size_t n_parts)
{
  const EventType *type = &cap->writer->types[id];
  Event event = { id, cap->number == HECSCOPE_GLOBAL ? NULL : &time, parts, n_parts, type->size };
  bool too_long = false;

  if (type->size == HECSCOPE_VARIABLE_SIZE)
    {
      event.size = 0;
      for (size_t i = 0; i < n_parts && !too_long; i++)
        {
          too_long = parts[i].size > MAX_PAYLOAD - event.size;
          event.size += parts[i].size;
        }
    }

  if (type->description == NULL)
    hec_writer_drop (cap->writer, EINVAL);
  else if (too_long)
    hec_writer_drop (cap->writer, EMSGSIZE);
  else
    record (cap, &event);
}

static int
record_raw (HecscopeCap *cap, unsigned id, const uint64_t *time, Part payload)
{
  if (!is_recording (cap))
    return cap != NULL && atomic_load (&cap->writer->is_inherited) ? ECHILD : 0;

  HecscopeWriter *writer = cap->writer;
  if ((payload.bytes == NULL && payload.size > 0) || id >= N_IDS || id == ID_BLOCK_MARKER ||
      writer->types[id].description == NULL)
    return hec_writer_drop (writer, EINVAL);
  if (payload.size > MAX_PAYLOAD)
    return hec_writer_drop (writer, EMSGSIZE);
  if (writer->types[id].size != HECSCOPE_VARIABLE_SIZE && writer->types[id].size != payload.size)
    return hec_writer_drop (writer, EINVAL);

  return record (cap, &(Event){ id, time, &payload, 1, payload.size });
}

int
hecscope_event (HecscopeCap *cap, unsigned type, const void *payload, size_t size)
{
  return record_raw (cap, type, NULL, (Part){ payload, size });
}

int
hecscope_event_at (
    HecscopeCap *cap, unsigned type, uint64_t time_ns, const void *payload, size_t size)
{
  return record_raw (cap, type, &time_ns, (Part){ payload, size });
}
