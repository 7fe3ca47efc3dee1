/* The hot path: appending one event to a capability's buffer. */
#pragma once

#include "writer/writer-private.h"

#include <endian.h>

static inline bool
is_recording (const HecscopeCap *cap)
{
  return cap != NULL && atomic_load_explicit (&cap->writer->started, memory_order_acquire);
}

static inline uint64_t
read_clock (const HecscopeWriter *writer)
{
  if (atomic_load_explicit (&writer->has_manual_time, memory_order_acquire))
    return atomic_load_explicit (&writer->manual_time, memory_order_relaxed);
  if (writer->clock != NULL)
    return writer->clock (writer->clock_data);
  return monotonic_time () - writer->origin;
}

/* Returns where the payload goes. */
static inline uint8_t *
put_event_head (uint8_t *out, unsigned id, uint64_t time)
{
  uint16_t id_bytes = htobe16 ((uint16_t) id);
  uint64_t time_bytes = htobe64 (time);

  memcpy (out, &id_bytes, sizeof id_bytes);
  memcpy (out + sizeof id_bytes, &time_bytes, sizeof time_bytes);
  return out + EVENT_HEAD_SIZE;
}

/* Hands the event of @size bytes that was put at @head to whoever flushes next. */
static inline void
publish (HecscopeCap *cap, Position head, size_t size, uint64_t time)
{
  if (time > atomic_load_explicit (&cap->latest_time, memory_order_relaxed))
    atomic_store_explicit (&cap->latest_time, time, memory_order_relaxed);
  atomic_store_explicit (&cap->head, head + ONE_EVENT + size, memory_order_release);
}

/* Inlined, so that @payload, whose size is a constant, is built in place. */
static inline __attribute__ ((always_inline)) void
emit_fixed (HecscopeCap *cap, unsigned id, Part payload)
{
  if (!is_recording (cap))
    return;

  const EventType *type = &cap->writer->types[id];
  Position head = atomic_load_explicit (&cap->head, memory_order_relaxed);
  size_t size = EVENT_HEAD_SIZE + payload.size;
  if (__builtin_expect (cap->number == HECSCOPE_GLOBAL || type->description == NULL ||
                            type->size != payload.size ||
                            POSITION_OFFSET (head) + size > cap->capacity,
                        false))
    {
      Part copy = payload;
      hec_writer_emit (cap, id, &copy, 1);
      return;
    }

  uint8_t *out = cap->buffer + POSITION_OFFSET (head);
  memcpy (out + EVENT_HEAD_SIZE, payload.bytes, payload.size);
  uint64_t time = read_clock (cap->writer);
  put_event_head (out, id, time);
  publish (cap, head, size, time);
}

/* An event with no payload; one of integers; and one of Parts. */
#define EMIT_EMPTY(cap, id) emit_fixed (cap, id, (Part){ "", 0 })
#define EMIT(cap, id, ...) emit_fixed (cap, id, FIELDS (__VA_ARGS__))
#define EMIT_PARTS(cap, id, ...)                                                                   \
  do                                                                                               \
    {                                                                                              \
      if (is_recording (cap))                                                                      \
        {                                                                                          \
          const Part parts_[] = { __VA_ARGS__ };                                                   \
          hec_writer_emit (cap, id, parts_, N_ELEMENTS (parts_));                                  \
        }                                                                                          \
    }                                                                                              \
  while (0)
