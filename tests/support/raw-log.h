/* Builds a log byte by byte, so that it can be as odd or as wrong as a test needs. */
#pragma once

#include "eventlog/header.h"
#include "model/log.h"

#define RAW_GLOBAL 0xFFFF

/* @layout has a digit for each number that follows, which is its size in bytes, and "s" for a
 * string with no NUL. Numbers of 8 bytes are passed as guint64, the rest as int. */
void raw_put (GByteArray *bytes, const char *layout, ...);

/* A header is the usual one, or begin, any number of types, end. @base_id may be HEC_NONE. */
GByteArray *raw_log_new (void);
void raw_header_begin (GByteArray *bytes);
void raw_declare (GByteArray *bytes, int id, int size, int base_id);
void raw_declare_usual (GByteArray *bytes);
void raw_header_end (GByteArray *bytes);

/* Adds an event. One whose @layout has a string is of variable size. */
void raw_event (GByteArray *bytes, int id, HecTime time, const char *layout, ...);
void raw_run (GByteArray *bytes, int thread, HecTime from, HecTime to);
void raw_gc_stats (GByteArray *bytes, HecTime time, int generation, guint64 copied);

/* Returns: the marker's offset, to be given to raw_block_end() */
gsize raw_block_begin (GByteArray *bytes, int capability, HecTime time);
void raw_block_end (GByteArray *bytes, gsize marker, HecTime time);
void raw_log_end (GByteArray *bytes);

/* Returns: (transfer full): the path of a temporary file with the first @size bytes */
char *raw_save (const GByteArray *bytes, gsize size);

/* Returns: (transfer full): the log, which must load */
HecLog *raw_load (const GByteArray *bytes);

/* Returns: (transfer full): the bytes of a file in the source tree */
GByteArray *raw_read (const char *relative);
