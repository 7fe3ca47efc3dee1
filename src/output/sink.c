#include "config.h"

#include "output/sink.h"

#include <unistd.h>

#define BUFFER_SIZE 65536

HecSink *
hec_sink_new_in_memory (void)
{
  HecSink *self = g_new0 (HecSink, 1);

  self->text = g_string_new (NULL);
  return self;
}

HecSink *
hec_sink_open (const char *path, const char *const *inputs, GError **error)
{
  HecOutputFile *file = hec_output_file_open (path, inputs, error);
  if (file == NULL)
    return NULL;

  HecSink *self = hec_sink_new_in_memory ();
  self->file = file;
  self->is_terminal = g_str_equal (path, "-") && isatty (STDOUT_FILENO);
  return self;
}

gboolean
hec_sink_flush (HecSink *self)
{
  if (self->file == NULL)
    return TRUE;
  if (self->error == NULL)
    hec_output_file_write (self->file, self->text->str, self->text->len, &self->error);
  g_string_truncate (self->text, 0);
  return self->error == NULL;
}

gboolean
hec_sink_drain (HecSink *self)
{
  return self->text->len < BUFFER_SIZE ? self->error == NULL : hec_sink_flush (self);
}

void
hec_sink_write (HecSink *self, const GString *text)
{
  if (self->file == NULL || text->len < BUFFER_SIZE)
    g_string_append_len (self->text, text->str, (gssize) text->len);
  else if (hec_sink_flush (self))
    hec_output_file_write (self->file, text->str, text->len, &self->error);
}

gboolean
hec_sink_finish (HecSink *self, GError **error)
{
  if (hec_sink_flush (self))
    return self->file == NULL || hec_output_file_commit (self->file, error);

  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

void
hec_sink_free (HecSink *self)
{
  g_clear_pointer (&self->file, hec_output_file_free);
  g_clear_error (&self->error);
  g_string_free (self->text, TRUE);
  g_free (self);
}
