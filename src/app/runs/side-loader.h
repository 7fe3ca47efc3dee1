/* Loads the sides of a comparison in the background, in the order in which they are asked for.
 * Signals:
 *   "changed"            a side has come, or the loader has begun or ended its work
 *   "failed" (message)   a side could not be loaded, and is left out */
#pragma once

#include "compare/side.h"

#define HEC_TYPE_SIDE_LOADER (hec_side_loader_get_type ())
G_DECLARE_FINAL_TYPE (HecSideLoader, hec_side_loader, HEC, SIDE_LOADER, GObject)

HecSideLoader *hec_side_loader_new (void);

/* These are as those of compare-window.h. */
void hec_side_loader_add_path (HecSideLoader *self, const char *path);
void hec_side_loader_add_open_log (HecSideLoader *self, HecAnswers *answers);

/* No signal follows this. */
void hec_side_loader_cancel (HecSideLoader *self);

gboolean hec_side_loader_is_busy (HecSideLoader *self);

/* Returns: (transfer none) (element-type HecSide): those so far, which the caller may rearrange */
GPtrArray *hec_side_loader_get_sides (HecSideLoader *self);
