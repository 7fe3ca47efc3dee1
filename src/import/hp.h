/* Translates a heap profile (.hp) to an eventlog, a piece at a time while it grows. */
#pragma once

#include "import/import.h"

/* Borrows @import, whose original is the profile. */
HecHpReader *hec_hp_reader_new (HecImport *import, GError **error);
void hec_hp_reader_free (HecHpReader *self);

/* Translates all that the original holds and has not been translated. */
gboolean hec_hp_reader_run (HecHpReader *self, HecMonitor *monitor, GError **error);

/* Returns: (transfer full): the eventlog, which has more after each run and refresh */
HecSource *hec_hp_reader_open_translation (HecHpReader *self, GError **error);
