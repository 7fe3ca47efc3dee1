/* The tabs and lanes for what only some runtimes record. */
#pragma once

#include "app/tabs/tab.h"

/* Each shows the HecReport of its name. */
GType hec_engines_tab_get_type (void);
GType hec_futures_tab_get_type (void);
GType hec_machines_tab_get_type (void);
GType hec_processes_tab_get_type (void);
GType hec_messages_tab_get_type (void);
GType hec_counters_tab_get_type (void);

/* For as long as @owner lasts, reads each log's annotations in the background and adds their lanes.
 */
void hec_runtime_lanes_install (HecDocument *document, GObject *owner);
