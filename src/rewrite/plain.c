#include "config.h"

#include "rewrite/convert.h"

#include "eventlog/reader.h"
#include "load/load.h"
#include "output/output-file.h"

#define CHUNK_SIZE (1 << 20)

gboolean
hec_convert_to_eventlog (const HecLog *log, const char *path, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecOutputFile) file = hec_output_file_open (path, hec_log_inputs (log), error);
  g_autofree guint8 *chunk = g_malloc (CHUNK_SIZE);
  HecSource *source = log->reader->source;

  if (file == NULL)
    return FALSE;
  for (goffset offset = 0; offset < source->size; offset += CHUNK_SIZE)
    {
      gsize size = MIN (source->size - offset, CHUNK_SIZE);

      if (!hec_monitor_report (monitor, offset, source->size, error) ||
          !hec_source_read (source, offset, chunk, size, error) ||
          !hec_output_file_write (file, chunk, size, error))
        return FALSE;
    }
  return hec_output_file_commit (file, error);
}
