#include "profiles/fixture.h"

HecscopeWriter *
fixture_start (void)
{
  static const struct
  {
    unsigned type;
    size_t size;
  } extra_types[] = {
    { 90, 16 },  { 91, 12 }, { 166, 16 }, { 207, 14 }, { 208, 8 }, { 210, HECSCOPE_VARIABLE_SIZE },
    { 211, 32 },
  };
  g_autofree char *path = test_temp_path (FIXTURE_NAME);
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);

  for (guint i = 0; i < G_N_ELEMENTS (extra_types); i++)
    g_assert_cmpint (hecscope_writer_declare_type (writer, extra_types[i].type, "",
                                                   extra_types[i].size, HECSCOPE_NO_BASE),
                     ==, 0);
  hecscope_writer_set_time (writer, 0);
  g_assert_cmpint (hecscope_writer_start_path (writer, path), ==, 0);
  return writer;
}

HecLog *
fixture_finish (HecscopeWriter *writer)
{
  g_autofree char *path = test_temp_path (FIXTURE_NAME);

  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
  return test_load (path);
}

void
fixture_census (HecscopeWriter *writer, HecTime time, ...)
{
  va_list arguments;

  hecscope_writer_set_time (writer, time);
  hecscope_census_begin (writer);
  va_start (arguments, time);
  for (const char *label; (label = va_arg (arguments, const char *)) != NULL;)
    hecscope_census_label (writer, label, va_arg (arguments, int));
  va_end (arguments);
  hecscope_census_end (writer);
}

void
fixture_samples (HecscopeWriter *writer, HecTime time, const char *stack, guint n)
{
  guint32 ids[255];
  gsize depth = 0;

  for (; stack[depth] != '\0'; depth++)
    ids[depth] = g_ascii_digit_value (stack[depth]);
  for (guint i = 0; i < n; i++)
    {
      hecscope_writer_set_time (writer, time + i);
      hecscope_time_sample (writer, 0, time + i, ids, depth);
    }
}

void
fixture_event (
    HecscopeWriter *writer, unsigned cap, HecTime time, unsigned type, const char *format, ...)
{
  g_autoptr (GByteArray) payload = g_byte_array_new ();
  va_list arguments;

  va_start (arguments, format);
  for (; *format != '\0'; format++)
    if (*format == 's')
      {
        const char *text = va_arg (arguments, const char *);
        g_byte_array_append (payload, (const guint8 *) text, strlen (text) + 1);
      }
    else
      {
        guint64 number = va_arg (arguments, int), bytes = GUINT64_TO_BE (number);
        guint size = g_ascii_digit_value (*format);

        g_byte_array_append (payload, (const guint8 *) &bytes + sizeof bytes - size, size);
      }
  va_end (arguments);
  hecscope_writer_set_time (writer, time);
  g_assert_cmpint (
      hecscope_event (hecscope_writer_get_cap (writer, cap), type, payload->data, payload->len), ==,
      0);
}

GStrv
fixture_reference_lines (const char *relative)
{
  g_autofree char *path = test_reference_path (relative);
  g_autofree char *text = NULL;

  if (path == NULL)
    return NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return g_strsplit (text, "\n", -1);
}

HecCell
fixture_cell (const HecTable *table, const char *label, const char *key)
{
  gint column = hec_table_find_column (table, key);

  g_assert_cmpint (column, !=, HEC_NONE);
  for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
    if (g_str_equal (hec_table_get_cell (table, row, 0).text, label))
      return hec_table_get_cell (table, row, column);
  g_error ("There is no row “%s”", label);
}
