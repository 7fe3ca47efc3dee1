/* A new eventlog, made of the events of others. It is written whole or not at all.
 *
 * The first failure is kept until hec_rewriter_finish(). Every @capability may be HEC_NONE. */
#pragma once

#include "eventlog/event.h"
#include "model/log.h"

typedef struct HecRewriter HecRewriter;

/* Refuses a @path that is any file of @logs, which must outlast it. */
HecRewriter *hec_rewriter_new (const char *path, HecLog *const *logs, guint n_logs, GError **error);
void hec_rewriter_free (HecRewriter *self);

/* Writes an event of one of the logs, whose time, capability and payload may have been changed. */
void hec_rewriter_copy (HecRewriter *self, const HecEvent *event);

/* Writes a new event of a fixed size from the @values of its first fields. The rest are 0. */
void hec_rewriter_add (HecRewriter *self,
                       gint capability,
                       HecTime time,
                       HecEventKind kind,
                       const guint64 *values,
                       gsize n_values);

#define HEC_REWRITER_ADD(self, capability, time, kind, ...)                                        \
  hec_rewriter_add (self, capability, time, kind, (const guint64[]){ __VA_ARGS__ },                \
                    G_N_ELEMENTS (((const guint64[]){ __VA_ARGS__ })))

void hec_rewriter_add_label (
    HecRewriter *self, gint capability, HecTime time, guint32 thread, const char *label);

/* Ends the open blocks. Readers order events of equal time by their place in the file. */
void hec_rewriter_flush (HecRewriter *self);

/* Returns: %FALSE once a write has failed */
gboolean hec_rewriter_check (HecRewriter *self, GError **error);

/* Adds a translated sentence to @warnings, which may be %NULL, for each thing that was left out. */
gboolean hec_rewriter_finish (HecRewriter *self, GPtrArray *warnings, GError **error);

/* Stores @value big-endian in @size bytes. */
static inline void
hec_store_number (guint8 *at, gsize size, guint64 value)
{
  for (; size > 0; value >>= 8)
    at[--size] = value & 0xFF;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecRewriter, hec_rewriter_free)
