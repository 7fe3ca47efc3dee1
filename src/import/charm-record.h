/* One line of a Charm++ log, in terms common to its two formats. */
#pragma once

#include "base/basics.h"

/* Projector's layers, each with a file of its own. Projections has the second alone. */
typedef enum
{
  HEC_CHARM_LANGUAGE_NONE,
  HEC_CHARM_LANGUAGE_CONVERSE,
  HEC_CHARM_LANGUAGE_CHARM,
  HEC_CHARM_LANGUAGE_MACHINE,
  HEC_CHARM_N_LANGUAGES,
} HecCharmLanguage;

typedef enum
{
  HEC_CHARM_UNKNOWN, /* It has no fields, not even a time. */
  HEC_CHARM_OTHER,   /* It has only its time to give. */
  HEC_CHARM_BEGIN,   /* @id is the entry method. */
  HEC_CHARM_END,
  HEC_CHARM_BEGIN_IDLE,
  HEC_CHARM_END_IDLE,
  HEC_CHARM_END_COMPUTATION,
  HEC_CHARM_TRACING_ON,
  HEC_CHARM_TRACING_OFF,
  HEC_CHARM_BEGIN_FLUSH,
  HEC_CHARM_END_FLUSH,
  HEC_CHARM_SEND,       /* @amount bytes for the entry method @id, on @count PEs. */
  HEC_CHARM_HANDLER,    /* The message handler @id starts. */
  HEC_CHARM_USER_EVENT, /* @id is the user event, here and in spans. */
  HEC_CHARM_BEGIN_SPAN, /* @count tells nested ones apart. */
  HEC_CHARM_END_SPAN,
  HEC_CHARM_LATE_SPAN, /* One of two, with @count the same, that each have an end in @span.from. */
  HEC_CHARM_LATE_NOTE, /* @text over @span. */
  HEC_CHARM_NOTE,      /* @text */
  HEC_CHARM_VALUE,     /* @amount */
  HEC_CHARM_MEMORY,    /* @amount */
  HEC_CHARM_STATISTIC, /* @text is the value of the statistic @id. */
  HEC_CHARM_END_PHASE, /* @id */
} HecCharmKind;

typedef struct
{
  HecCharmKind kind;
  HecTime time; /* HEC_NONE in the late kinds, which are written after the event. */
  HecRange span;
  gint64 id;
  gint64 amount;         /* or HEC_NONE */
  gint64 count;          /* or HEC_NONE */
  const char *text;      /* nullable */
  HecCharmLanguage next; /* Where the PE's next record is, if in another file. */
  gint64 next_offset;
} HecCharmRecord;

/* These modify @line, and point into it. Returns: %FALSE if it is damaged */
gboolean hec_charm_parse_projections (char *line, HecCharmRecord *record);
gboolean hec_charm_parse_projector (char *line, HecCharmLanguage language, HecCharmRecord *record);
