/* The last label of each thread. A server can label millions of threads with a few strings. */
#pragma once

#include "base/basics.h"

typedef struct HecLabels HecLabels;

HecLabels *hec_labels_new (void);
void hec_labels_free (HecLabels *self);

/* Returns: (nullable): valid UTF-8. Equal labels are one pointer. */
const char *hec_labels_lookup (const HecLabels *self, guint32 thread);

/* From then on, each thread that is given a label is added to the history. */
void hec_labels_keep_history (HecLabels *self);

/* Returns: (element-type guint32) */
const GArray *hec_labels_get_history (const HecLabels *self);

/* Returns: @length bytes of @text as valid UTF-8 that lasts as long as @self. Thread-safe. */
const char *hec_labels_intern (HecLabels *self, const guint8 *text, gsize length);

/* Lets one of several threads add labels while seldom taking the lock. */
typedef struct HecLabelBatch HecLabelBatch;

HecLabelBatch *hec_label_batch_new (HecLabels *labels);
void hec_label_batch_add (
    HecLabelBatch *self, guint32 thread, HecTime time, const guint8 *text, gsize length);

/* Stores what is left, and frees the batch. */
void hec_label_batch_finish (HecLabelBatch *self);
