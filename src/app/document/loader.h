/* Loads one log on a thread of its own. It needs no display, so it can start before GTK does. */
#pragma once

#include "model/log.h"

#define HEC_TYPE_LOADER (hec_loader_get_type ())
G_DECLARE_FINAL_TYPE (HecLoader, hec_loader, HEC, LOADER, GObject)

/* Starts at once. The signal "finished" follows from the main loop, unless it is cancelled. */
HecLoader *hec_loader_new (const char *path);

/* With @follow, and always for a pipe or a socket, it gives a live log once that has a header. */
HecLoader *hec_loader_new_full (const char *path, gboolean follow);
void hec_loader_cancel (HecLoader *self);

const char *hec_loader_get_path (HecLoader *self);
double hec_loader_get_fraction (HecLoader *self);
gboolean hec_loader_is_finished (HecLoader *self);
gboolean hec_loader_follows (HecLoader *self);

/* Returns: (transfer none) (nullable): once finished, one of these is set */
HecLog *hec_loader_get_log (HecLoader *self);
const GError *hec_loader_get_error (HecLoader *self);
