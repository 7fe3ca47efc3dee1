/* One message of the opentelemetry library, in its binary or its text form. */
#pragma once

#include "eventlog/dialect.h"

typedef enum
{
  HEC_METRIC_COUNTER = 1, /* The measurements of the first two are increments. */
  HEC_METRIC_UP_DOWN_COUNTER,
  HEC_METRIC_VALUE_RECORDER,
  HEC_METRIC_SUM_OBSERVER,
  HEC_METRIC_UP_DOWN_SUM_OBSERVER,
  HEC_METRIC_VALUE_OBSERVER,
  HEC_N_METRIC_TYPES,
} HecMetricType;

/* Any bytes, within the event's payload. */
typedef struct
{
  const char *at;
  gsize length;
} HecOtelText;

typedef struct
{
  HecOtelKind kind;
  guint64 subject;   /* A span's serial number, or a metric's id. */
  guint64 number;    /* A span id, a trace id, a HecMetricType or a signed measurement. */
  HecOtelText key;   /* Of a tag or a note. */
  HecOtelText value; /* The same, or the name of a span or a metric. */
} HecOtelMessage;

/* Returns: whether @event, a user message of either kind, is a whole one of these */
gboolean hec_otel_message_read (const HecEvent *event, HecOtelMessage *message);
