/* What the span builder shares with its marks. */
#pragma once

#include "analysis/spans/clock.h"
#include "analysis/spans/conventions.h"
#include "containers/key-map.h"

#define N_RECENT_LABELS 64

/* An open span. Those with one label and id are in a ring by age, and in a stack for each owner. */
typedef struct Open Open;
struct Open
{
  Open *older;
  Open *newer;
  Open *outer;
  Open *inner;
  Open *above; /* Among all the open spans of its owner, whatever their labels. */
  Open *below;
  HecKey stack_key;
  guint depth; /* Of the stack, while this is its top. */
  guint row;
  HecClock *clock;
  HecClockReading start;
};

typedef struct
{
  const HecSpanConvention *convention;
  gpointer state;
} Reader;

typedef struct
{
  const char *text;
  gsize length;
  guint number;
} Recent;

struct HecSpanBuilder
{
  HecSpans *spans;
  const HecSpans *earlier; /* nullable */
  HecReplay *replay;
  GArray *readers;
  guint8 wanted_by[HEC_N_EVENT_KINDS]; /* A bit for each reader that reads the kind. */
  guint reader;                        /* The one that is being called... */
  const HecEvent *event;               /* ...and its event. */

  HecKeyMap oldest;
  HecKeyMap innermost;
  HecKeyMap latest; /* Each owner's last span to start that is still open. */
  Recent recent[N_RECENT_LABELS];
  HecClocks clocks;
  gsize n_open;
  Open *spare; /* A list, by @outer. */
  GError *error;
};

/* Makes the span at @row the latest that is open. It takes @clock. */
Open *hec_span_builder_open (
    HecSpanBuilder *self, HecKey key, guint row, HecClock *clock, const HecClockReading *start);

void hec_span_builder_start_marks (HecSpanBuilder *self);
void hec_span_builder_add_mark (gpointer data);

/* Makes a new builder what that of @earlier was at the start of the replay's part. */
void hec_span_builder_restore (HecSpanBuilder *self, const HecSpans *earlier);
