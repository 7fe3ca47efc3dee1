/* What the inspector says of the thing that is selected. Its figures are the cells of that thing's
 * row in its report, and its shares are those of `explain` or `losses`. It never changes. */
#pragma once

#include "analysis/summary/summary.h"
#include "app/document/feed.h"
#include "render/charts/shares-bar.h"

/* A line that leads to another thing. */
typedef struct
{
  char *name;
  char *detail; /* nullable */
  HecText amount;
  const char *color; /* A key for hec_fill_for_key(); nullable. */
  HecPlace place;
  gboolean is_dead_end; /* It is the very thing that is selected. */
} HecPlaceLink;

typedef struct
{
  const char *title;
  GArray *links; /* HecPlaceLink */
  char *note;    /* Nullable. It goes below them, or stands for them. */
} HecPlaceLinks;

typedef struct
{
  const char *kind; /* Such as "GC pause". */
  char *name;
  HecText amount; /* Its length or size; may be empty. */
  char *when;     /* nullable */
  char *message;  /* nullable */

  GArray *parts; /* HecBarPart */
  gboolean parts_need_key;
  GArray *lists; /* HecPlaceLinks */
  GArray *facts; /* HecFact */

  /* Things of the same kind. Where there is none, the kind is HEC_PLACE_RANGE. */
  HecPlace previous;
  HecPlace next;

  gboolean is_partial; /* A thorough inspection would say more. */
} HecInspection;

/* Makes @feed deliver results whose data is the inspection of @place. Unless it is @thorough, it
 * does not wait for the whole log to be read. */
void hec_inspection_ask (HecFeed *feed, const HecPlace *place, gboolean thorough);

/* Returns: (transfer full): one that says nothing yet */
HecInspection *hec_inspection_new (void);
HecInspection *hec_inspection_ref (HecInspection *self);
void hec_inspection_unref (HecInspection *self);

/* Returns: (transfer none): a new, empty list, which is valid until the next is added */
HecPlaceLinks *hec_inspection_add_list (HecInspection *self, const char *title);

/* Returns: (transfer full): all of it as plain text, to paste into a message */
char *hec_inspection_to_text (const HecInspection *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecInspection, hec_inspection_unref)
