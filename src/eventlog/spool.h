/* Copies a pipe, a socket or a compressed file to a plain file, in a thread of its own so that the
 * program that writes the log is never kept waiting. */
#pragma once

#include "base/basics.h"

typedef struct HecSpool HecSpool;

typedef struct
{
  goffset read;
  goffset written;
  goffset dropped; /* Read from a pipe or a socket after the copy had to stop. */
  gboolean ended;

  /* Why it ended early. All are nullable, and last as long as the spool. */
  const GError *failure;
  const GError *damage;   /* To compressed data. What came before it is good. */
  const GError *overflow; /* Why bytes are being dropped. What came before them is good. */
} HecSpoolStatus;

/* Takes @input. @output must stay open until the spool is freed. */
HecSpool *hec_spool_new (int input, int output, GError **error);
void hec_spool_free (HecSpool *self);

/* Waits for up to @timeout microseconds for it to end. */
HecSpoolStatus hec_spool_poll (HecSpool *self, gint64 timeout);

/* Stops copying, but goes on reading so that the program is not held up. */
void hec_spool_freeze (HecSpool *self);
