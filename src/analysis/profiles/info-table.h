/* What a program that was built with -finfo-table-map says about one of its info tables. */
#pragma once

#include "containers/interner.h"
#include "eventlog/event.h"

/* Each is nullable. */
typedef struct
{
  const char *name;  /* Its symbol. */
  const char *label; /* The binding that it is part of, or else its symbol. */
  const char *closure_type;
  const char *type;
  const char *module;
  const char *location;
} HecInfoTable;

/* Returns: the fields of a HEC_EVENT_INFO_TABLE, which last as long as @texts */
HecInfoTable hec_info_table_read (const HecEvent *event, HecInterner *texts);
