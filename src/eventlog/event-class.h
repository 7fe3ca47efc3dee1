/* The groups of events that a runtime can be told to record or leave out. */
#pragma once

typedef enum
{
  HEC_CLASS_NONE = 0, /* Always written. */
  HEC_CLASS_SCHEDULER = 1 << 0,
  HEC_CLASS_GC = 1 << 1,
  HEC_CLASS_SPARK_COUNTERS = 1 << 2,
  HEC_CLASS_SPARKS = 1 << 3,
  HEC_CLASS_USER = 1 << 4,
  HEC_CLASS_CENSUS = 1 << 5,
  HEC_CLASS_TICKY = 1 << 6,
  HEC_CLASS_HEAP_PROFILE = 1 << 7,
  HEC_CLASS_TIME_PROFILE = 1 << 8,
  HEC_CLASS_LAST = HEC_CLASS_TIME_PROFILE,
} HecEventClass;

/* Returns: a translated name such as "Scheduler events", for a single class */
const char *hec_event_class_title (HecEventClass event_class);

/* Returns: the flags that make GHC record it, such as "+RTS -ls" */
const char *hec_event_class_flags (HecEventClass event_class);

/* Returns: the first version of GHC that can record it, such as 902 for 9.2 */
unsigned hec_event_class_since (HecEventClass event_class);
