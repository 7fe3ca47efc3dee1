#include "app/driver.h"
#include "app/widgets/flame-area.h"
#include "app/widgets/table-rows.h"
#include "profiles/fixture.h"
#include "render/timeline/lane.h"

static void
open_profiles (Driver *self)
{
  g_autofree char *path = test_temp_path (FIXTURE_NAME);
  HecscopeWriter *writer = fixture_start ();

  hecscope_writer_add_cap (writer);
  fixture_census (writer, 100, "big", 500, "small", 1, NULL);
  fixture_samples (writer, 200, "21", 30);
  fixture_samples (writer, 600, "31", 10);
  fixture_census (writer, 1000, "big", 900, "small", 2, NULL);
  hec_log_unref (fixture_finish (writer));
  hec_window_open (self->window, path);
  driver_settle (self);
}

static gboolean
has_lane (Driver *self)
{
  return hec_timeline_find_lane (hec_document_get_timeline (self->document), "heap-profile") !=
         NULL;
}

static void
test_memory (Driver *self, gconstpointer unused)
{
  open_profiles (self);
  g_assert_true (has_lane (self));

  HecTableRows *rows = driver_find (driver_open_tab (self, "Memory"), HEC_TYPE_TABLE_ROWS);
  g_assert_cmpint (fixture_cell (hec_table_rows_get_table (rows), "big", "growth_bytes").number, ==,
                   400);
  g_signal_emit_by_name (rows, "row-activated", (guint64) 1);
  hec_document_select (self->document, 0, 500);
  driver_settle (self);
  g_assert_true (has_lane (self));
  g_assert_cmpint (fixture_cell (hec_table_rows_get_table (rows), "big", "peak_bytes").number, ==,
                   500);

  g_autofree char *plain = test_source_path ("data/gc-heavy.eventlog");
  hec_window_open (self->window, plain);
  driver_settle (self);
  g_assert_false (has_lane (self));
  g_assert_true (driver_shows (self, "-hT"));
}

static void
test_flame (Driver *self, gconstpointer unused)
{
  open_profiles (self);

  HecFlameArea *area = driver_find (driver_open_tab (self, "Profile"), HEC_TYPE_FLAME_AREA);
  const HecFlame *flame = hec_flame_area_get_flame (area);
  gtk_widget_grab_focus (GTK_WIDGET (area));
  driver_press (self, "Down");
  driver_press (self, "Down");
  g_assert_cmpint (flame->costs->calls[flame->focus].total, ==, 30);

  /* The zoom backs out of a stack that the selection does not have. */
  hec_document_select (self->document, 500, 700);
  driver_settle (self);
  g_assert_cmpstr (hec_time_profile_centre (flame->costs->profile, flame->focus)->label, ==, "#1");
  g_assert_true (driver_shows (self, "10 samples"));
}

static void
test_hp_file (Driver *self, gconstpointer unused)
{
  g_autofree char *path = test_reference_path ("ecosystem/profiles/9.10-hT.hp");

  driver_open (self, path);
  g_assert_true (has_lane (self));
  g_assert_true (driver_shows (self, "of mutator time"));

  driver_click (self, "THUNK_1_0");
  driver_assert_inspector_says (self, "Band of the heap: THUNK_1_0");
  driver_assert_inspector_says (self, "Peak: 5.76 MB");
}

static void
test_prof_file (Driver *self, gconstpointer unused)
{
  g_autofree char *path = test_reference_path ("ecosystem/profiles/9.10-pj.prof");

  driver_open (self, path);
  g_assert_null (self->timeline);
  g_assert_nonnull (driver_find (self->window, HEC_TYPE_FLAME_AREA));
  g_assert_false (driver_shows (self, "Events"));

  driver_press (self, "<Alt>1");
  g_assert_false (driver_shows (self, "0 ns"));
  driver_press (self, "<Primary>f");
  g_assert_true (GTK_IS_SEARCH_ENTRY (gtk_window_get_focus (GTK_WINDOW (self->window))));

  driver_activate (self, "open-sample");
  g_assert_nonnull (self->timeline);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  driver_add ("/profile-tabs/memory", test_memory);
  driver_add ("/profile-tabs/flame", test_flame);
  driver_add ("/profile-tabs/hp-file", test_hp_file);
  driver_add ("/profile-tabs/prof-file", test_prof_file);
  return driver_run ();
}
