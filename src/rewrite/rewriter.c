#include "config.h"

#include "rewrite/rewriter.h"

#include "load/load.h"
#include "output/output-file.h"
#include "rewrite/type-map.h"
#include "writer/hecscope-writer.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#define BUFFER_BUDGET (32 << 20) /* For all capabilities together. */
#define MAX_BUFFER_SIZE (512 << 10)

/* So that all of an info table's strings fit in one event. */
#define MAX_INFO_TABLE_STRING 10000

struct HecRewriter
{
  HecOutputFile *file;
  HecscopeWriter *writer;
  HecTypeMap *types;
  GError *error;
  gboolean abandoned;
  HecscopeCap *cap; /* That of @capability, the last to be written to. */
  gint capability;
  gboolean others_wait; /* Buffers besides that of @cap may hold events. */
  gboolean cap_waits;
  guint8 scratch[G_MAXUINT16];
};

static int
write_bytes (const void *bytes, size_t size, void *data)
{
  HecRewriter *self = data;

  if (self->abandoned || self->error != NULL)
    return ECANCELED;
  return hec_output_file_write (self->file, bytes, size, &self->error) ? 0 : EIO;
}

static void
keep_code (HecRewriter *self, int code)
{
  if (code != 0 && self->error == NULL)
    g_set_error (&self->error, G_IO_ERROR, g_io_error_from_errno (code),
                 _ ("The new log could not be written: %s"), g_strerror (code));
}

static HecOutputFile *
open_output (const char *path, HecLog *const *logs, guint n_logs, GError **error)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();

  for (guint i = 0; i < n_logs; i++)
    for (const char *const *input = hec_log_inputs (logs[i]); *input != NULL; input++)
      g_ptr_array_add (inputs, (gpointer) *input);
  g_ptr_array_add (inputs, NULL);
  return hec_output_file_open (path, (const char *const *) inputs->pdata, error);
}

static void
start (HecRewriter *self, guint n_streams)
{
  const GPtrArray *types = hec_type_map_list (self->types);

  self->writer = hecscope_writer_new (HECSCOPE_NO_BUILTIN_TYPES);
  keep_code (self, self->writer != NULL ? 0 : errno);
  for (guint i = 0; i < types->len; i++)
    {
      const HecEventType *type = g_ptr_array_index (types, i);

      keep_code (self, hecscope_writer_declare_type (
                           self->writer, type->id, type->description, type->size,
                           type->base_id != HEC_NONE ? (guint) type->base_id : HECSCOPE_NO_BASE));
    }
  hecscope_writer_set_buffer_size (self->writer, MIN (BUFFER_BUDGET / n_streams, MAX_BUFFER_SIZE));
  hecscope_writer_set_time (self->writer, 0);
  keep_code (self, hecscope_writer_start_callback (self->writer, write_bytes, self));
}

HecRewriter *
hec_rewriter_new (const char *path, HecLog *const *logs, guint n_logs, GError **error)
{
  g_autoptr (HecRewriter) self = g_new0 (HecRewriter, 1);
  guint n_streams = 1;

  if ((self->types = hec_type_map_new (logs, n_logs, error)) == NULL ||
      (self->file = open_output (path, logs, n_logs, error)) == NULL)
    return NULL;
  for (guint i = 0; i < n_logs; i++)
    n_streams += logs[i]->capabilities->len;
  start (self, n_streams);
  return hec_rewriter_check (self, error) ? g_steal_pointer (&self) : NULL;
}

void
hec_rewriter_free (HecRewriter *self)
{
  /* A pipe must not get the end marker of a log that is not whole. */
  self->abandoned = TRUE;
  hecscope_writer_close (self->writer);
  g_clear_pointer (&self->file, hec_output_file_free);
  g_clear_pointer (&self->types, hec_type_map_free);
  g_clear_error (&self->error);
  g_free (self);
}

static void
put (HecRewriter *self, gint capability, HecTime time, guint id, const guint8 *payload, gsize size)
{
  if (self->cap == NULL || capability != self->capability)
    {
      self->others_wait |= self->cap_waits;
      self->capability = capability;
      self->cap = hecscope_writer_get_cap (self->writer, capability != HEC_NONE ? (guint) capability
                                                                                : HECSCOPE_GLOBAL);
      keep_code (self, self->cap != NULL ? 0 : ENOMEM);
    }
  self->cap_waits = TRUE;
  keep_code (self, hecscope_event_at (self->cap, id, time, payload, size));
}

/* GHC lets the length of these wrap, which no reader could be expected to follow. */
static gsize
shorten_info_table (const HecEvent *event, guint8 *out)
{
  HecField fields[HEC_MAX_FIELDS];
  guint n_fields = hec_event_get_fields (event, fields);
  gsize size = 0;

  for (guint i = 0; i < n_fields; i++)
    {
      gsize length = MIN (fields[i].size, MAX_INFO_TABLE_STRING);

      memcpy (out + size, fields[i].data, length);
      size += length;
      if (fields[i].spec->type == HEC_FIELD_STRING)
        out[size++] = '\0';
    }
  return size;
}

/* Returns: the size of @event's payload as @type has it, which is put in @out */
static gsize
adapt (const HecEvent *event, const HecEventType *type, guint8 *out)
{
  gsize size = type->size != HEC_VARIABLE_SIZE ? type->size : MIN (event->size, G_MAXUINT16);

  if (event->kind == HEC_EVENT_INFO_TABLE)
    return shorten_info_table (event, out);

  memset (out, 0, size);
  if (event->kind == HEC_EVENT_NONMOVING_CENSUS_LOG2 && type->layout != event->kind)
    {
      hec_store_number (out, 2,
                        1U << MIN (HEC_READ (event, NONMOVING_CENSUS_LOG2, log2_block_bytes), 16));
      memcpy (out + 2, event->payload + 1, MIN (event->size - 1, size - 2));
      return size;
    }
  memcpy (out, event->payload, MIN (event->size, size));
  if (event->kind == HEC_EVENT_STOP_THREAD)
    hec_store_number (out + 4, 2, hec_event_stop_reason (event));
  return size;
}

void
hec_rewriter_copy (HecRewriter *self, const HecEvent *event)
{
  const HecEventType *type = hec_type_map_for_event (self->types, event);
  gboolean fits;

  if (type == NULL)
    return;
  fits = type->size == HEC_VARIABLE_SIZE ? event->size <= G_MAXUINT16 : event->size == type->size;
  if (fits && !(event->kind == HEC_EVENT_STOP_THREAD && event->header->shifted_stop_codes))
    put (self, event->capability, event->time, type->id, event->payload, event->size);
  else
    put (self, event->capability, event->time, type->id, self->scratch,
         adapt (event, type, self->scratch));
}

void
hec_rewriter_add (HecRewriter *self,
                  gint capability,
                  HecTime time,
                  HecEventKind kind,
                  const guint64 *values,
                  gsize n_values)
{
  const HecEventType *type = hec_type_map_for_kind (self->types, kind);
  const HecFieldSpec *fields = hec_event_spec (kind)->fields;
  gsize at = 0;

  if (type == NULL)
    return;
  memset (self->scratch, 0, type->size);
  for (gsize i = 0; i < n_values; i++)
    {
      hec_store_number (self->scratch + at, hec_field_type_size (fields[i].type), values[i]);
      at += hec_field_type_size (fields[i].type);
    }
  put (self, capability, time, type->id, self->scratch, type->size);
}

void
hec_rewriter_add_label (
    HecRewriter *self, gint capability, HecTime time, guint32 thread, const char *label)
{
  gsize length = strnlen (label, sizeof self->scratch - 4);

  hec_store_number (self->scratch, 4, thread);
  memcpy (self->scratch + 4, label, length);
  put (self, capability, time, HEC_EVENT_THREAD_LABEL, self->scratch, 4 + length);
}

void
hec_rewriter_flush (HecRewriter *self)
{
  /* This follows every block, so it must not visit thousands of empty buffers each time. */
  keep_code (self, self->others_wait ? hecscope_writer_flush (self->writer)
                                     : hecscope_cap_flush (self->cap));
  self->others_wait = self->cap_waits = FALSE;
}

gboolean
hec_rewriter_check (HecRewriter *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

gboolean
hec_rewriter_finish (HecRewriter *self, GPtrArray *warnings, GError **error)
{
  if (self->error == NULL)
    keep_code (self, hecscope_writer_stop (self->writer));
  if (warnings != NULL)
    hec_type_map_list_losses (self->types, warnings);
  return hec_rewriter_check (self, error) && hec_output_file_commit (self->file, error);
}
