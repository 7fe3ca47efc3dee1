#include "config.h"

#include "import/translation.h"

#include "base/input-limits.h"
#include "eventlog/event.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <unistd.h>

#define BUFFER_BUDGET (32 << 20) /* For all capabilities together. */
#define MAX_BUFFER_SIZE (512 << 10)
#define END_MARKER_SIZE 2

static gboolean
check_code (int code, GError **error)
{
  if (code != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
                 _ ("Its translation could not be written to a temporary file: %s"),
                 g_strerror (code));
  return code == 0;
}

HecTranslation *
hec_translation_new (guint flags, guint n_capabilities, GError **error)
{
  g_autoptr (HecTranslation) self = g_new0 (HecTranslation, 1);

  self->source = hec_source_new_temporary (error);
  if (self->source == NULL)
    return NULL;
  self->writer = hecscope_writer_new (flags);
  if (!check_code (self->writer != NULL ? 0 : errno, error))
    return NULL;
  hecscope_writer_set_buffer_size (self->writer,
                                   MIN (BUFFER_BUDGET / MAX (n_capabilities, 1), MAX_BUFFER_SIZE));
  hecscope_writer_set_time (self->writer, 0);
  return g_steal_pointer (&self);
}

HecTranslation *
hec_translation_new_for_profile (GError **error)
{
  HecTranslation *self =
      hec_translation_new (HECSCOPE_NO_PROCESS_EVENTS | HECSCOPE_NO_AUTOMATIC_EVENTS, 1, error);

  if (self == NULL)
    return NULL;
  hecscope_writer_declare_type (self->writer, HEC_EVENT_SHUTDOWN, "Shutdown", 0, HECSCOPE_NO_BASE);
  hecscope_writer_declare_type (self->writer, HEC_OWN_ID (HEC_EVENT_ORIGIN),
                                "Translated from a profile", HECSCOPE_VARIABLE_SIZE,
                                HECSCOPE_NO_BASE);
  hecscope_writer_declare_type (self->writer, HEC_OWN_ID (HEC_EVENT_CALL),
                                "Costs of a cost-centre stack", HEC_OFFSET (CALL, end),
                                HECSCOPE_NO_BASE);
  return self;
}

void
hec_translation_free (HecTranslation *self)
{
  hecscope_writer_close (self->writer);
  g_clear_pointer (&self->source, hec_source_free);
  g_free (self);
}

void
hec_translation_start (HecTranslation *self)
{
  /* The writer keeps any error, for the next check. */
  hecscope_writer_start_fd (self->writer, self->source->fd);
}

void
hec_translation_start_profile (HecTranslation *self,
                               HecFormat format,
                               gboolean is_estimated,
                               const char *command,
                               const char *date)
{
  g_auto (GStrv) arguments = g_strsplit (command != NULL ? command : "", " ", -1);
  g_autoptr (GString) origin = g_string_new (date);

  if (*arguments != NULL)
    hecscope_writer_set_arguments (self->writer, (int) g_strv_length (arguments), arguments);
  hec_translation_start (self);

  g_string_prepend_len (origin, (const char[]){ (char) format, (char) is_estimated },
                        HEC_OFFSET (ORIGIN, date));
  hecscope_event (hecscope_writer_get_cap (self->writer, HECSCOPE_GLOBAL),
                  HEC_OWN_ID (HEC_EVENT_ORIGIN), origin->str, origin->len);
}

gboolean
hec_translation_check (HecTranslation *self, GError **error)
{
  g_autofree char *limit = NULL;

  if (lseek (self->source->fd, 0, SEEK_CUR) <= HEC_MAX_SPOOL_SIZE)
    return check_code (hecscope_writer_get_error (self->writer), error);
  limit = g_format_size_full (HEC_MAX_SPOOL_SIZE, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, HEC_ERROR, HEC_ERROR_LIMIT,
               _ ("Its translation is larger than the limit of %s"), limit);
  return FALSE;
}

gboolean
hec_translation_pause (HecTranslation *self, gboolean complete, GError **error)
{
  int code = hecscope_writer_flush (self->writer);

  /* Readers go on past an end marker if more blocks follow it. */
  if (code == 0 && complete && write (self->source->fd, "\xFF\xFF", END_MARKER_SIZE) < 0)
    code = errno;
  return check_code (code, error) && hec_translation_check (self, error);
}

HecSource *
hec_translation_finish (HecTranslation *self, gboolean complete, GError **error)
{
  int fd = self->source->fd;
  int code = hecscope_writer_stop (self->writer);

  if (code == 0 && !complete && ftruncate (fd, lseek (fd, 0, SEEK_CUR) - END_MARKER_SIZE) != 0)
    code = errno;
  if (!check_code (code, error) || !hec_source_refresh (self->source, NULL, error))
    return NULL;
  return g_steal_pointer (&self->source);
}
