/* The events of an index as rows, read from the file a page at a time. */
#pragma once

#include "events/search/index.h"
#include "table/table.h"

/* Unlike other tables, this one belongs to one thread, and a cell's text lasts only until another
 * row is asked for. A row that cannot be read says why, and has no place. */
HecTable *hec_event_table_new (HecEventIndex *index);

/* The environment can hold secrets, so it is shown only to those who filter by its kind. */
gboolean hec_event_index_asks_for_environment (const HecEventIndex *index);
