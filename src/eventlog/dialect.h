/* Libraries put formats of their own into a log's messages and markers. This tells them apart. */
#pragma once

#include "eventlog/event.h"

/* Those that the loader looks for, so that a log without them is never read for them. */
typedef enum
{
  HEC_DIALECT_NONE = 0,
  HEC_DIALECT_STACK_SAMPLES = 1 << 0, /* From ghc-stack-profiler. */
  HEC_DIALECT_OTEL_SPANS = 1 << 1,    /* These two are from opentelemetry. */
  HEC_DIALECT_METRICS = 1 << 2,
  HEC_DIALECT_GHC_PHASES = 1 << 3, /* From the compiler itself. */
} HecDialect;

/* The second byte of a message from ghc-stack-profiler. The first is HEC_STACK_MESSAGE. */
#define HEC_STACK_MESSAGE 0xFF
typedef enum
{
  HEC_STACK_LAST_PART = 0xCA,
  HEC_STACK_PART = 0xCB,
  HEC_STACK_STRING = 0xCC,
  HEC_STACK_LOCATION = 0xCD,
} HecStackMessage;

/* A binary message from opentelemetry has these three bytes, and then its kind. */
#define HEC_OTEL_MAGIC "OT\003"
#define HEC_OTEL_TEXT_PREFIX "ot2 "
typedef enum
{
  HEC_OTEL_BEGIN = 1,
  HEC_OTEL_END,
  HEC_OTEL_TAG,
  HEC_OTEL_NOTE,
  HEC_OTEL_PARENT,
  HEC_OTEL_TRACE_ID,
  HEC_OTEL_SPAN_ID,
  HEC_OTEL_METRIC,
  HEC_OTEL_MEASUREMENT,
} HecOtelKind;

#define HEC_GHC_ALLOCS_PREFIX "GHC:allocs:"

/* @prefix is a string literal. */
#define HEC_EVENT_BEGINS(event, prefix)                                                            \
  ((event)->size >= sizeof prefix - 1 && memcmp ((event)->payload, prefix, sizeof prefix - 1) == 0)

static inline HecDialect
hec_message_dialect (const HecEvent *event)
{
  if (G_UNLIKELY (HEC_EVENT_BEGINS (event, HEC_OTEL_TEXT_PREFIX)))
    return HEC_EVENT_BEGINS (event, HEC_OTEL_TEXT_PREFIX "metric ") ? HEC_DIALECT_METRICS
                                                                    : HEC_DIALECT_OTEL_SPANS;
  if (G_UNLIKELY (HEC_EVENT_BEGINS (event, "GHC:")))
    return HEC_DIALECT_GHC_PHASES;
  return HEC_DIALECT_NONE;
}

static inline HecDialect
hec_binary_message_dialect (const HecEvent *event)
{
  if (event->size < 4)
    return HEC_DIALECT_NONE;
  if (event->payload[0] == HEC_STACK_MESSAGE && event->payload[1] == HEC_STACK_LAST_PART)
    return HEC_DIALECT_STACK_SAMPLES;
  if (HEC_EVENT_BEGINS (event, HEC_OTEL_MAGIC))
    return event->payload[3] >= HEC_OTEL_METRIC ? HEC_DIALECT_METRICS : HEC_DIALECT_OTEL_SPANS;
  return HEC_DIALECT_NONE;
}
