#include "config.h"

#include "support/raw-log.h"

#include "support/test-support.h"

static void
put_list (GByteArray *bytes, const char *layout, va_list values)
{
  for (; *layout != '\0'; layout++)
    {
      const char *text = *layout == 's' ? va_arg (values, const char *) : NULL;
      guint size = *layout - '0';
      guint64 number;

      if (text != NULL)
        {
          g_byte_array_append (bytes, (const guint8 *) text, strlen (text));
          continue;
        }
      number = size == 8 ? va_arg (values, guint64) : va_arg (values, guint);
      number = GUINT64_TO_BE (number);
      g_byte_array_append (bytes, (guint8 *) &number + 8 - size, size);
    }
}

void
raw_put (GByteArray *bytes, const char *layout, ...)
{
  va_list values;

  va_start (values, layout);
  put_list (bytes, layout, values);
  va_end (values);
}

static void
patch (GByteArray *bytes, gsize offset, guint size, guint64 number)
{
  number = GUINT64_TO_BE (number);
  memcpy (bytes->data + offset, (guint8 *) &number + 8 - size, size);
}

void
raw_header_begin (GByteArray *bytes)
{
  raw_put (bytes, "s", "hdrbhetb");
}

void
raw_declare (GByteArray *bytes, int id, int size, int base_id)
{
  raw_put (bytes, "s1224s4", "etb", 0, id, size, 4, "Type", base_id != HEC_NONE ? 6 : 0);
  if (base_id != HEC_NONE)
    raw_put (bytes, "222", 1, 2, base_id);
  raw_put (bytes, "s1", "ete", 0);
}

void
raw_declare_usual (GByteArray *bytes)
{
  static const int types[][2] = { { 0, 4 },   { 1, 4 },
                                  { 2, 10 },  { 9, 0 },
                                  { 10, 0 },  { 12, 0 },
                                  { 18, 14 }, { 19, HEC_VARIABLE_SIZE },
                                  { 20, 0 },  { 21, 0 },
                                  { 22, 0 },  { 25, 6 },
                                  { 27, 6 },  { 44, HEC_VARIABLE_SIZE },
                                  { 45, 2 },  { 47, 2 },
                                  { 48, 2 },  { 51, 12 },
                                  { 53, 58 } };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    raw_declare (bytes, types[i][0], types[i][1], HEC_NONE);
}

void
raw_header_end (GByteArray *bytes)
{
  raw_put (bytes, "s", "hetehdredatb");
}

GByteArray *
raw_log_new (void)
{
  GByteArray *bytes = g_byte_array_new ();

  raw_header_begin (bytes);
  raw_declare_usual (bytes);
  raw_header_end (bytes);
  return bytes;
}

void
raw_event (GByteArray *bytes, int id, HecTime time, const char *layout, ...)
{
  gboolean variable = strchr (layout, 's') != NULL;
  va_list values;
  gsize payload;

  raw_put (bytes, variable ? "282" : "28", id, (guint64) time, 0);
  payload = bytes->len;
  va_start (values, layout);
  put_list (bytes, layout, values);
  va_end (values);
  if (variable)
    patch (bytes, payload - 2, 2, bytes->len - payload);
}

void
raw_run (GByteArray *bytes, int thread, HecTime from, HecTime to)
{
  raw_event (bytes, HEC_EVENT_RUN_THREAD, from, "4", thread);
  raw_event (bytes, HEC_EVENT_STOP_THREAD, to, "424", thread, 3, 0);
}

void
raw_gc_stats (GByteArray *bytes, HecTime time, int generation, guint64 copied)
{
  const guint64 zero = 0;

  raw_event (bytes, HEC_EVENT_GC_STATS, time, "428884888", 0, generation, copied, zero, zero, 1,
             zero, copied, zero);
}

gsize
raw_block_begin (GByteArray *bytes, int capability, HecTime time)
{
  gsize marker = bytes->len;

  raw_event (bytes, HEC_EVENT_BLOCK_MARKER, time, "482", 0, (guint64) 0, capability);
  return marker;
}

void
raw_block_end (GByteArray *bytes, gsize marker, HecTime time)
{
  patch (bytes, marker + 10, 4, bytes->len - marker);
  patch (bytes, marker + 14, 8, time);
}

void
raw_log_end (GByteArray *bytes)
{
  raw_put (bytes, "2", 0xFFFF);
}

char *
raw_save (const GByteArray *bytes, gsize size)
{
  char *path = test_temp_path ("raw.eventlog");

  /* A new file each time, so that a log that is still open keeps its own. */
  unlink (path);
  g_assert_true (g_file_set_contents_full (path, size > 0 ? (const char *) bytes->data : "",
                                           (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  return path;
}

HecLog *
raw_load (const GByteArray *bytes)
{
  g_autofree char *path = raw_save (bytes, bytes->len);
  return test_load (path);
}

GByteArray *
raw_read (const char *relative)
{
  g_autofree char *path = test_source_path (relative);
  char *data;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  return g_byte_array_new_take ((guint8 *) data, size);
}
