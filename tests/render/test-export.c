#include "base/bytes.h"
#include "base/input-limits.h"
#include "render/export/export.h"
#include "render/lanes/lane-list.h"
#include "support/test-support.h"
#include "synthetic-log.h"

#define HOSTILE "</text><script>alert(\"&\")</script>\n\xff\x1b[0m 日本語"

static HecTimeline *
make_timeline (const char *name)
{
  g_autofree char *path = test_temp_path (name);
  HecTheme theme;

  synthetic_log_write (path, 2, 2, HOSTILE);
  g_autoptr (HecLog) log = test_load (path);
  hec_theme_init (&theme, HEC_THEME_LIGHT);
  return hec_timeline_new (log, &theme);
}

/* Returns: (transfer full): the file's contents */
static char *
export_to (HecTimeline *timeline, const char *name, const HecExportOptions *options, gsize *size)
{
  g_autofree char *path = test_temp_path (name);
  g_autoptr (GError) error = NULL;
  char *contents;

  hec_export_timeline (timeline, path, options, &error);
  g_assert_no_error (error);
  g_assert_true (g_file_get_contents (path, &contents, size, NULL));
  return contents;
}

static void
test_formats (void)
{
  g_autoptr (HecTimeline) timeline = make_timeline ("a.eventlog");
  HecExportOptions options = { .width = 640, .scale = 2 };
  g_autofree char *png = export_to (timeline, "a.PNG", &options, NULL);
  g_autofree char *svg = export_to (timeline, "a.svg", &options, NULL);
  g_autofree char *pdf = export_to (timeline, "a.pdf", &options, NULL);

  g_assert_true (g_str_has_prefix (png, "\x89PNG"));
  g_assert_cmpmem (png + 16, 4, "\0\0\x05\0", 4); /* 1280 wide */
  g_assert_cmpint (png[25], ==, 2);               /* RGB, with no alpha */
  g_assert_nonnull (strstr (svg, "width=\"640px\""));
  g_assert_true (g_str_has_prefix (pdf, "%PDF-"));
}

static void
test_hostile_labels (void)
{
  g_autoptr (HecTimeline) timeline = make_timeline ("a.eventlog");
  gsize size;
  g_autofree char *svg =
      export_to (timeline, "a.svg", &(HecExportOptions){ .title = HOSTILE }, &size);
  const GMarkupParser parser = { 0 };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, NULL, NULL);

  g_assert_true (g_utf8_validate_len (svg, size, NULL));
  g_assert_true (g_markup_parse_context_parse (context, svg, (gssize) size, NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  g_assert_null (strstr (svg, "<script"));
}

static void
assert_refused (HecTimeline *timeline, const char *name, HecExportOptions options, HecError code)
{
  g_autofree char *path = test_temp_path (name);
  g_autoptr (GError) error = NULL;

  g_assert_false (hec_export_timeline (timeline, path, &options, &error));
  g_assert_error (error, HEC_ERROR, (int) code);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_limits (void)
{
  g_autoptr (HecTimeline) timeline = make_timeline ("a.eventlog");

  assert_refused (timeline, "a.jpg", (HecExportOptions){ 0 }, HEC_ERROR_INVALID_ARGUMENT);
  assert_refused (timeline, "a.png", (HecExportOptions){ .width = HEC_EXPORT_MIN_WIDTH - 1 },
                  HEC_ERROR_INVALID_ARGUMENT);
  assert_refused (timeline, "a.svg", (HecExportOptions){ .width = G_MAXINT },
                  HEC_ERROR_INVALID_ARGUMENT);
  assert_refused (timeline, "a.png", (HecExportOptions){ .scale = G_MAXINT }, HEC_ERROR_LIMIT);
  assert_refused (timeline, "a.png", (HecExportOptions){ .scale = 19 }, HEC_ERROR_LIMIT);
}

static void
test_thousands_of_lanes (void)
{
  g_autofree char *path = test_temp_path ("a.eventlog");
  HecTheme theme;
  gsize size;

  synthetic_log_write (path, HEC_MAX_CAPABILITIES, 1, "label");
  hec_theme_init (&theme, HEC_THEME_LIGHT);

  g_autoptr (HecLog) log = test_load (path);
  g_autoptr (HecTimeline) timeline = hec_timeline_new (log, &theme);
  g_autofree char *png =
      export_to (timeline, "a.png", &(HecExportOptions){ .width = HEC_EXPORT_MIN_WIDTH }, &size);
  g_assert_cmpuint (hec_read_u32 ((guint8 *) png + 20), ==, HEC_EXPORT_MAX_SIDE);
}

static void
test_spares_the_log (void)
{
  g_autoptr (HecTimeline) timeline = make_timeline ("log.png");
  const char *path = hec_timeline_get_log (timeline)->path;
  g_autofree char *contents = NULL;

  g_assert_false (hec_export_timeline (timeline, path, &(HecExportOptions){ 0 }, NULL));
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_true (g_str_has_prefix (contents, "hdrb"));
}

static void
test_keeps_the_layout (void)
{
  g_autoptr (HecTimeline) timeline = make_timeline ("a.eventlog");
  HecViewport view;
  HecTheme dark;

  hec_theme_init (&dark, HEC_THEME_DARK);
  hec_viewport_init (&view, hec_timeline_get_log (timeline)->range, 1);
  hec_timeline_layout (timeline, 500, 100, &view);
  hec_timeline_set_scroll (timeline, 10);
  g_free (export_to (timeline, "a.png", &(HecExportOptions){ .theme = &dark }, NULL));
  g_assert_cmpint (hec_timeline_get_scroll (timeline), ==, 10);
  g_assert_cmpint (hec_timeline_get_theme (timeline)->kind, ==, HEC_THEME_LIGHT);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/export/formats", test_formats);
  g_test_add_func ("/export/hostile-labels", test_hostile_labels);
  g_test_add_func ("/export/limits", test_limits);
  g_test_add_func ("/export/thousands-of-lanes", test_thousands_of_lanes);
  g_test_add_func ("/export/spares-the-log", test_spares_the_log);
  g_test_add_func ("/export/keeps-the-layout", test_keeps_the_layout);
  return g_test_run ();
}
