/* A reader written from the format alone, and ghc-events: the writer's two independent judges. */
#pragma once

#include "writer/hecscope-writer.h"

#include <glib.h>

typedef struct
{
  unsigned type;
  unsigned cap;
  uint64_t time;
  const uint8_t *payload;
  size_t size;
} ParsedEvent;

typedef struct
{
  GByteArray *bytes;
  GArray *events; /* Of ParsedEvent, in file order, without block markers. */
  unsigned n_headers;
  unsigned n_blocks;
  bool complete;      /* It ends with the end marker. */
  int sizes[0x10000]; /* As the last header declares, or -1. */
} ParsedLog;

/* Each asserts that the log is well formed as far as it goes. */
ParsedLog *parse_bytes (GByteArray *bytes);
ParsedLog *parse_file (const char *path);
void parsed_log_free (ParsedLog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ParsedLog, parsed_log_free)

unsigned count_events (const ParsedLog *self, unsigned type);
/* Returns the event of @type numbered @n from 0, which must be there. */
const ParsedEvent *nth_event (const ParsedLog *self, unsigned type, unsigned n);
uint64_t big_endian (const uint8_t *bytes, size_t size);

/* A HecscopeWriteFunc whose data is a GByteArray. */
int append_bytes (const void *bytes, size_t size, void *data);

/* Returns: (transfer full): a path in a folder that is removed when the test ends */
char *scratch_path (const char *name);

/* Returns: (transfer full): the standard output of a program that must exit with @status */
char *run_program (const char *const *argv, int status);

/* If there is no ghc-events, marks the test as skipped. */
bool have_ghc_events (void);

/* Returns: (transfer full): the lines that `ghc-events show` prints for the events */
char *ghc_events_show (const char *path);

/* ghc-events must find @n_events in the log, and pass it under all of its machines. */
void assert_valid (const char *path, uint64_t n_events);
