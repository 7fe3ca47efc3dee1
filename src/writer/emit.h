/* The hot path: appending one event to a capability's buffer. */
#pragma once

#include "writer/writer-private.h"

#include <errno.h>

#define ALWAYS_INLINE inline __attribute__ ((always_inline))
#define MAX_FIXED_PAYLOAD 64

static inline bool
is_recording (const HecscopeCap *cap)
{
  if (cap == NULL)
    return false;

  if (__builtin_expect (atomic_load_explicit (&cap->writer->n_forks, memory_order_relaxed) !=
                            hec_writer_n_forks,
                        false))
    {
      hec_writer_refuse_in_child (cap->writer);
      return false;
    }

  return atomic_load_explicit (&cap->writer->started, memory_order_acquire);
}

/* Returns @is_valid, having counted the event as lost if its arguments are not valid. */
static inline bool
accepts (const HecscopeCap *cap, bool is_valid)
{
  if (__builtin_expect (!is_valid, false) && is_recording (cap))
    hec_writer_drop (cap->writer, EINVAL);

  return is_valid;
}

static inline uint64_t
read_clock (const HecscopeWriter *writer)
{
  if (__builtin_expect (atomic_load_explicit (&writer->has_manual_time, memory_order_acquire),
                        false))
    return atomic_load_explicit (&writer->manual_time, memory_order_relaxed);
  if (__builtin_expect (writer->clock != NULL, false))
    return writer->clock (writer->clock_data);
  return monotonic_time () - writer->origin;
}

/* Returns where the payload goes. */
static inline uint8_t *
put_event_head (uint8_t *out, unsigned id, uint64_t time)
{
  uint16_t id_bytes = big_endian_16 ((uint16_t) id);
  uint64_t time_bytes = big_endian_64 (time);

  memcpy (out, &id_bytes, sizeof id_bytes);
  memcpy (out + sizeof id_bytes, &time_bytes, sizeof time_bytes);
  return out + EVENT_HEAD_SIZE;
}

/* Hands the event of @size bytes that was put at @head to whoever flushes next. */
static inline void
publish (HecscopeCap *cap, Position head, size_t size, uint64_t time)
{
  uint64_t latest = atomic_load_explicit (&cap->latest_time, memory_order_relaxed);
  atomic_store_explicit (&cap->latest_time, time > latest ? time : latest, memory_order_relaxed);
  atomic_store_explicit (&cap->head, head + ONE_EVENT + size, memory_order_release);
}

/* Whether an event of the @declared size, @size bytes in all, can simply be put at @head. */
static inline bool
fits (const HecscopeCap *cap, Position head, unsigned id, size_t declared, size_t size)
{
  const EventType *type = &cap->writer->types[id];
  return cap->number != HECSCOPE_GLOBAL && type->description != NULL && type->size == declared &&
         POSITION_OFFSET (head) + size <= cap->capacity;
}

/* Unrolled for a constant size, this lets the compiler store each field straight from its register.
 * With memcpy() they go by way of the stack, and loading them back stalls. */
static ALWAYS_INLINE void
put_fields (uint8_t *out, Part fields)
{
#pragma GCC unroll 64
  for (size_t i = 0; i < fields.size; i++)
    out[i] = ((const uint8_t *) fields.bytes)[i];
}

static ALWAYS_INLINE void
emit_fixed (HecscopeCap *cap, unsigned id, Part payload)
{
  if (!is_recording (cap))
    return;

  /* The clock waits for every instruction before it, so it is read first. */
  uint64_t time = read_clock (cap->writer);
  Position head = atomic_load_explicit (&cap->head, memory_order_relaxed);
  size_t size = EVENT_HEAD_SIZE + payload.size;
  if (__builtin_expect (fits (cap, head, id, payload.size, size), true))
    {
      put_fields (put_event_head (cap->buffer + POSITION_OFFSET (head), id, time), payload);
      publish (cap, head, size, time);
      return;
    }

  uint8_t copy[MAX_FIXED_PAYLOAD];
  put_fields (copy, payload);
  hec_writer_emit (cap, id, time, &(Part){ copy, payload.size }, 1);
}

static ALWAYS_INLINE void
emit_variable (HecscopeCap *cap, unsigned id, uint64_t time, const Part *parts, size_t n_parts)
{
  size_t length = 0;
  bool too_long = false;
  for (size_t i = 0; i < n_parts; i++)
    too_long |= __builtin_add_overflow (length, parts[i].size, &length);

  Position head = atomic_load_explicit (&cap->head, memory_order_relaxed);
  size_t size = EVENT_HEAD_SIZE + sizeof (uint16_t) + length;
  if (too_long || length > MAX_PAYLOAD || !fits (cap, head, id, HECSCOPE_VARIABLE_SIZE, size))
    {
      hec_writer_emit (cap, id, time, parts, n_parts);
      return;
    }

  uint8_t *out = put_event_head (cap->buffer + POSITION_OFFSET (head), id, time);
  put_fields (out, FIELDS (U16 (length)));
  out += sizeof (uint16_t);
  for (size_t i = 0; i < n_parts; i++)
    if (parts[i].size > 0)
      out = put_bytes (out, parts[i].bytes, parts[i].size);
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
          uint64_t time_ = read_clock ((cap)->writer);                                             \
          const Part parts_[] = { __VA_ARGS__ };                                                   \
          emit_variable (cap, id, time_, parts_, N_ELEMENTS (parts_));                             \
        }                                                                                          \
    }                                                                                              \
  while (0)
