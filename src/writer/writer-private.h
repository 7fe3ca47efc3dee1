#pragma once

#include "writer/hecscope-writer.h"
#include "writer/ids.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>

#define N_ELEMENTS(array) (sizeof (array) / sizeof ((array)[0]))
#define NS_PER_SECOND UINT64_C (1000000000)

enum
{
  N_IDS = 0xFFFF, /* Of types, and of capabilities. */
  MAX_PAYLOAD = 0xFFFF,
  EVENT_HEAD_SIZE = 10,
  MARKER_SIZE = 24,
  CACHE_LINE_PAIR = 128,
  PROCESS_CAPSET = 0,
  CLOCK_CAPSET = 1,
};

typedef struct
{
  char *description; /* NULL if the type is not declared. */
  uint16_t size;
  uint16_t base;
} EventType;

/* How far a buffer is filled: a count of events above an offset, so that one store sets both. */
typedef uint64_t Position;
#define POSITION_OFFSET(position) ((uint32_t) (position))
#define POSITION_EVENTS(position) ((position) >> 32)
#define ONE_EVENT ((Position) 1 << 32)

/* The owner appends and then publishes `head`, with no lock. Whoever holds the writer's lock may
 * write out what lies between `flushed` and `head`. Only the owner rewinds, holding the lock. */
struct HecscopeCap
{
  _Alignas(CACHE_LINE_PAIR) HecscopeWriter *writer;
  uint8_t *buffer;
  size_t capacity;
  _Atomic Position head;
  _Atomic uint64_t latest_time;
  uint16_t number;

  /* Under the writer's lock. */
  Position flushed;
  uint64_t block_end_time; /* Of the last block, or UINT64_MAX before the first. */
  bool disabled;
};

struct HecscopeWriter
{
  /* Read for every event, and rarely written. */
  atomic_bool started;
  atomic_uint n_forks; /* In a child, it differs from hec_writer_n_forks until a new start. */
  atomic_int output_error;
  atomic_bool has_manual_time;
  HecscopeClockFunc clock;
  void *clock_data;
  uint64_t origin;
  EventType *types; /* N_IDS of them, in pages that are mostly never touched. */

  /* Settings. */
  unsigned flags;
  unsigned n_types; /* One above the highest id. */
  size_t buffer_size;
  uint64_t flush_interval;
  char *identifier;
  char *arguments; /* Each with its NUL. */
  size_t arguments_size;

  _Alignas(CACHE_LINE_PAIR) _Atomic uint32_t last_thread;
  _Atomic uint32_t last_string;
  _Atomic uint32_t last_capset;
  _Atomic uint64_t manual_time;
  atomic_bool is_inherited; /* It was started when this process was forked. */
  pid_t pid;                /* The process to which the output, the lock and the flusher belong. */

  /* Recursive. It guards the global buffer and all that follows. */
  pthread_mutex_t lock;
  HecscopeCap **caps; /* By number, with gaps. */
  unsigned n_caps;    /* One above the highest number. */
  HecscopeWriteFunc write;
  void *write_data;
  int fd;
  bool owns_fd;
  dev_t device; /* With @inode, the file that an owned @fd is open on. */
  ino_t inode;
  int drop_error;
  uint64_t written;
  uint64_t dropped;
  pthread_t flusher;
  pthread_cond_t flusher_wakeup;
  bool has_flusher;
  HecscopeCap global;
};

/* ---- Payloads ---- */

/* Big-endian integers, as lists of bytes. */
#define U8(value) (uint8_t) (value)
#define U16(value) U8 ((uint16_t) (value) >> 8), U8 (value)
#define U32(value) U16 ((uint32_t) (value) >> 16), U16 (value)
#define U64(value) U32 ((uint64_t) (value) >> 32), U32 (value)

/* These turn the machine's order of bytes into the format's, and back. */
static inline uint16_t
big_endian_16 (uint16_t value)
{
  return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? value : __builtin_bswap16 (value);
}

static inline uint64_t
big_endian_64 (uint64_t value)
{
  return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? value : __builtin_bswap64 (value);
}

/* A piece of a payload. */
typedef struct
{
  const void *bytes;
  size_t size;
} Part;

#define FIELDS(...)                                                                                \
  ((Part){ (const uint8_t[]){ __VA_ARGS__ }, sizeof ((const uint8_t[]){ __VA_ARGS__ }) })

/* Returns the place after the copy. */
static inline uint8_t *
put_bytes (uint8_t *out, const void *bytes, size_t size)
{
  memcpy (out, bytes, size);
  return out + size;
}

static inline const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

/* A text at the end of a payload is written without its NUL. */
static inline Part
text_part (const char *text)
{
  return (Part){ or_empty (text), strlen (or_empty (text)) };
}

/* A string that other fields may follow is written with its NUL. */
static inline Part
string_part (const char *text)
{
  return (Part){ or_empty (text), strlen (or_empty (text)) + 1 };
}

/* ---- writer.c ---- */

/* How many forks lie between the first process and this one. It is the library's only global: no
 * other way tells a child's events from its parent's without a system call for each. */
extern unsigned hec_writer_n_forks;

/* For an event in a forked child: counts it as lost if it was meant for the parent's log. */
void hec_writer_refuse_in_child (HecscopeWriter *self);

/* Like reading `started`, but first notices a fork. */
bool hec_writer_is_started (HecscopeWriter *self);
void hec_writer_lock (HecscopeWriter *self);
void hec_writer_unlock (HecscopeWriter *self);

/* ---- os.c ---- */

const char *hec_writer_get_program_name (void);
uint64_t hec_writer_get_kernel_thread (void);
/* A condition, and a wait on it of at most so many @nanoseconds. */
void hec_writer_init_condition (pthread_cond_t *condition);
void hec_writer_wait (pthread_cond_t *condition, pthread_mutex_t *lock, uint64_t nanoseconds);
/* Keeps a write to @fd from raising a signal in other threads. */
void hec_writer_prepare_fd (int fd);
/* Takes the blocked signal @number if it is pending, and does not wait for it. */
void hec_writer_take_signal (int number);

/* ---- types.c ---- */

int hec_writer_declare_builtin_types (HecscopeWriter *self);
int hec_writer_write_header (HecscopeWriter *self);

/* ---- output.c: with the lock held ---- */

/* After one failure it writes no more, so that the log is cut short but not garbled. */
int hec_writer_output (HecscopeWriter *self, const void *bytes, size_t size);
/* A HecscopeWriteFunc whose data points to a descriptor. */
int hec_writer_write_fd (const void *bytes, size_t size, void *data);
void hec_writer_close_output (HecscopeWriter *self);

/* ---- buffer.c ---- */

/* The first writes out what @cap holds, and the second forgets it. Both need the lock held. */
void hec_writer_flush_cap (HecscopeCap *cap);
void hec_writer_discard_cap (HecscopeCap *cap);
/* Counts an event as lost, and returns @error. */
int hec_writer_drop (HecscopeWriter *self, int error);
/* Records what the hot path cannot. An event for the global buffer is stamped anew. */
void
hec_writer_emit (HecscopeCap *cap, unsigned id, uint64_t time, const Part *parts, size_t n_parts);

/* ---- process.c ---- */

/* The automatic events at either end of a log, with the lock held. */
void hec_writer_emit_prologue (HecscopeWriter *self);
void hec_writer_emit_epilogue (HecscopeWriter *self);

static inline HecscopeCap *
global_of (HecscopeWriter *writer)
{
  return writer != NULL ? &writer->global : NULL;
}

static inline uint64_t
monotonic_time (void)
{
  struct timespec now;
  clock_gettime (CLOCK_MONOTONIC, &now);
  return (uint64_t) now.tv_sec * NS_PER_SECOND + (uint64_t) now.tv_nsec;
}
