/* Seeded logs of a made-up program, for tests and benchmarks. The same options give the same
 * bytes, and every log passes ghc-events' validation. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A zero is the default of each. */
typedef struct
{
  uint64_t seed;
  uint64_t size;          /* Bytes, roughly, not counting the heap profile. 1 MB by default. */
  unsigned n_caps;        /* 4 by default. */
  bool one_busy;          /* Only capability 0 runs threads and collects. */
  uint64_t n_collections; /* In place of @size: this many, with very little between them. */
  unsigned n_bands;       /* A heap profile by type, whose band "Type0" leaks. */
  unsigned n_censuses;
} GeneratorOptions;

/* What the generator did, counted as it went: right answers for a reader. */
typedef struct
{
  uint64_t events; /* Without block markers. */
  uint64_t end_ns;
  uint64_t running_ns; /* Summed over the capabilities. */
  uint64_t threads;
  uint64_t spans; /* Begun. A few are never ended. */
  uint64_t collections;
  uint64_t gc_ns;
  uint64_t sync_ns;
  uint64_t copied_bytes;
  uint64_t allocated_bytes;
  uint64_t sparks_created;
  uint64_t sparks_converted;
} GeneratorTotals;

/* Writes a log to @path. @totals may be NULL. Returns 0 or an errno value. */
int generator_write (const char *path, const GeneratorOptions *options, GeneratorTotals *totals);
