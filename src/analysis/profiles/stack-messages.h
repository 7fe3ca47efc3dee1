/* The messages of ghc-stack-profiler, whichever version wrote them, before anything is named. */
#pragma once

#include "containers/interner.h"
#include "model/log.h"

typedef enum
{
  HEC_FRAME_INFO_TABLE = 1,
  HEC_FRAME_ANNOTATION,
  HEC_FRAME_LOCATED, /* An annotation with a place in the source. */
} HecStackFrameKind;

#define HEC_NO_STACK_ID G_MAXUINT64

/* Each has 64 bits, so that a frame has no padding and can be a key. */
typedef struct
{
  guint64 kind;
  guint64 id;       /* Of an info table or a string; HEC_NO_STACK_ID if its location names it. */
  guint64 location; /* For HEC_FRAME_LOCATED. */
} HecStackFrame;

typedef struct
{
  HecTime time;
  guint32 thread;
  guint32 capability;
  gsize first_frame;
  gsize n_frames;
} HecRawSample;

typedef struct
{
  guint32 line;
  guint32 column;
  guint64 function; /* These two are strings. This may be HEC_NO_STACK_ID. */
  guint64 file;
} HecStackLocation;

typedef struct
{
  HecInterner *frames;   /* Each distinct HecStackFrame. */
  GArray *frame_numbers; /* guint32: those of every sample, as they were written */
  GArray *samples;       /* HecRawSample, by time */
  GHashTable *strings;   /* By id. */
  GHashTable *locations; /* HecStackLocation, by id */
  gboolean innermost_first;
  guint n_damaged; /* Samples that were left out. */
} HecStackMessages;

HecStackMessages *hec_stack_messages_read (const HecLog *log, HecMonitor *monitor, GError **error);
void hec_stack_messages_free (HecStackMessages *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecStackMessages, hec_stack_messages_free)
