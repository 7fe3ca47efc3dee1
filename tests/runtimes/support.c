#include "runtimes/support.h"

#include "eventlog/event-types.h"
#include "render/lanes/lane-list.h"
#include "render/timeline/lane.h"

#define WIDTH 1000
#define HEIGHT 700

/* The writer has no function for these. */
static void
declare_types (HecscopeWriter *writer)
{
  static const HecEventKind ranges[][2] = {
    { HEC_EVENT_EDEN_START_RECEIVE, HEC_EVENT_LOCAL_MESSAGE },
    { HEC_EVENT_LOOKING_FOR_CONTEXT, HEC_EVENT_WORK_STEALING },
    { HEC_EVENT_ENGINE_SLEEPING, HEC_EVENT_LOOKING_FOR_LOCAL_SPARK },
  };

  for (guint i = 0; i < G_N_ELEMENTS (ranges); i++)
    for (guint kind = ranges[i][0]; kind <= ranges[i][1]; kind++)
      g_assert_cmpint (
          hecscope_writer_declare_type (
              writer, kind, "", hec_event_spec_min_size (hec_event_spec (kind)), HECSCOPE_NO_BASE),
          ==, 0);
}

HecscopeWriter *
script_start (const char *name, guint n_caps)
{
  g_autofree char *path = test_temp_path (name);
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);

  declare_types (writer);
  hecscope_writer_set_time (writer, 0);
  g_assert_cmpint (hecscope_writer_start_path (writer, path), ==, 0);
  for (guint i = 0; i < n_caps; i++)
    hecscope_writer_add_cap (writer);
  return writer;
}

HecLog *
script_finish (HecscopeWriter *writer, const char *name)
{
  g_autofree char *path = test_temp_path (name);

  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
  return test_load (path);
}

HecscopeCap *
at (HecscopeWriter *writer, HecTime time, unsigned cap)
{
  hecscope_writer_set_time (writer, time);
  return hecscope_writer_get_cap (writer, cap);
}

void
emit (HecscopeCap *cap, unsigned type, const char *sizes, ...)
{
  guint8 payload[64];
  gsize size = 0;
  va_list arguments;

  va_start (arguments, sizes);
  for (; *sizes != '\0'; sizes++)
    {
      guint64 number = va_arg (arguments, int);

      for (int byte = g_ascii_digit_value (*sizes); byte-- > 0;)
        payload[size++] = number >> (8 * byte) & 0xFF;
    }
  va_end (arguments);
  g_assert_cmpint (hecscope_event (cap, type, payload, size), ==, 0);
}

static HecTable *
report_range (HecLog *log, const char *name, HecRange range)
{
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  g_autoptr (HecResult) result =
      hec_report_run (hec_report_named (name), &(HecRequest){ answers, range }, NULL);

  return hec_table_ref (result->table);
}

HecTable *
report_new (HecLog *log, const char *name)
{
  return report_range (log, name, WHOLE_RUN);
}

void
assert_report (HecLog *log, const char *name, HecRange range, const char *expected)
{
  g_autoptr (HecTable) table = report_range (log, name, range);
  const HecTableSource *source = hec_table_get_source (table);
  g_autoptr (GString) text = g_string_new (NULL);

  for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
    for (guint column = 0; column < source->n_columns; column++)
      {
        HecCell cell = hec_table_get_cell (table, row, column);

        if (cell.known && source->columns[column].type == HEC_COLUMN_TEXT)
          g_string_append (text, cell.text);
        else if (cell.known)
          hec_append_integer (text, cell.number);
        g_string_append_c (text, column + 1 < source->n_columns ? ',' : '\n');
      }
  g_assert_cmpstr (text->str, ==, expected);
}

gint64
sum_column (const HecTable *table, const char *key)
{
  gint column = hec_table_find_column (table, key);
  gint64 sum = 0;

  g_assert_cmpint (column, !=, HEC_NONE);
  for (gsize row = 0; row < hec_table_get_n_rows (table); row++)
    sum += hec_table_get_cell (table, row, column).number;
  return sum;
}

Picture
picture_new (HecLog *log, HecRange range)
{
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  Picture self = { .surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT) };
  cairo_t *cr = cairo_create (self.surface);
  HecTheme theme;

  hec_theme_init (&theme, HEC_THEME_LIGHT);
  self.timeline = hec_timeline_new (log, &theme);
  g_assert_true (hec_timeline_add_all_lanes (self.timeline, answers, NULL, NULL, NULL));
  hec_viewport_init (&self.view, log->range, WIDTH);
  hec_timeline_layout (self.timeline, WIDTH, HEIGHT, &self.view);
  hec_viewport_show (&self.view, hec_log_clip (log, range));
  hec_timeline_draw (self.timeline, cr, &self.view, 1);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_flush (self.surface);
  return self;
}

void
picture_clear (Picture *self)
{
  hec_timeline_free (self->timeline);
  cairo_surface_destroy (self->surface);
}

double
picture_y (const Picture *self, guint capability, double share)
{
  HecRect rect;

  g_assert_true (hec_timeline_get_capability_rect (self->timeline, capability, &rect));
  return rect.y + rect.height * share;
}

HecColor
picture_color (const Picture *self, HecTime time, double y)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (self->surface);
  return pixels[(int) y * WIDTH + (int) hec_viewport_x_of (&self->view, time)] & 0xFFFFFF;
}

void
assert_tooltip (const Picture *self, HecTime time, double y, const char *part)
{
  g_auto (HecHit) hit = { 0 };

  g_assert_true (hec_timeline_hit (self->timeline, &self->view,
                                   hec_viewport_x_of (&self->view, time), y, &hit));
  if (strstr (hit.tooltip, part) == NULL)
    g_assert_cmpstr (hit.tooltip, ==, part);
}
