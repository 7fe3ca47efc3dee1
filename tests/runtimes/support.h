/* Writes small logs, and reads back their reports and pictures. */
#pragma once

#include "analysis/runtimes/annotations.h"
#include "eventlog/event.h"
#include "render/timeline/timeline.h"
#include "reports/report.h"
#include "support/test-support.h"
#include "writer/hecscope-writer.h"

#define WHOLE_RUN ((HecRange){ 0, HEC_TIME_MAX })

/* Starts @name in the test's folder, at time 0, with @n_caps capabilities. */
HecscopeWriter *script_start (const char *name, guint n_caps);
HecLog *script_finish (HecscopeWriter *writer, const char *name);

/* Moves the clock. Returns: the capability @cap, which may be HECSCOPE_GLOBAL */
HecscopeCap *at (HecscopeWriter *writer, HecTime time, unsigned cap);

/* Writes an event whose fields have the @sizes given as digits, from an int each. */
void emit (HecscopeCap *cap, unsigned type, const char *sizes, ...);

/* Asserts the cells of the report @name, with commas between them and a row to a line. */
void assert_report (HecLog *log, const char *name, HecRange range, const char *expected);

/* Returns: the sum of a column */
gint64 sum_column (const HecTable *table, const char *key);
HecTable *report_new (HecLog *log, const char *name);

/* A timeline with the log's annotations, drawn once. */
typedef struct
{
  HecTimeline *timeline;
  HecViewport view;
  cairo_surface_t *surface;
} Picture;

Picture picture_new (HecLog *log, HecRange range);
void picture_clear (Picture *self);

/* Returns: the height @share of the way down the row of @capability; past 1 lies its strip */
double picture_y (const Picture *self, guint capability, double share);
HecColor picture_color (const Picture *self, HecTime time, double y);
void assert_tooltip (const Picture *self, HecTime time, double y, const char *part);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)
