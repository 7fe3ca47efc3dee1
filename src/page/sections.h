/* The parts of a page that show one run. Those that can fail return %FALSE with an error. */
#pragma once

#include "analysis/profiles/costs.h"
#include "page/html.h"
#include "reports/report.h"

/* The bytes that a page's timelines may take, and that they must leave it within. */
#define HEC_PAGE_BUDGET 3500000
#define HEC_PAGE_MAX_BODY 4500000

/* A run on a page. */
typedef struct
{
  HecHtml *html;
  HecRequest request; /* Its range lies within the run. */
  gint timeline;      /* The number of its timeline, or HEC_NONE if it has none. */
  GArray *foci;       /* HecRange: where the timeline should be sharp, the most important first. */
} HecPageRun;

/* It borrows its arguments. @number tells its timeline from the others on the page. */
HecPageRun hec_page_run_make (
    HecHtml *html, HecAnswers *answers, HecRange range, guint number, HecMonitor *monitor);
void hec_page_run_clear (HecPageRun *self);

/* A log that is past the limit of one analysis still has the rest of its page.
 * Returns: %TRUE, having put the reason on the page, if that is what @failure says. Otherwise it
 * copies @failure to @error. */
gboolean hec_page_excuse (HecHtml *html, const GError *failure, GError **error);

/* Says what is wrong with the log itself. */
void hec_page_add_problems (HecPageRun *self);
const char *hec_page_describe_anonymity (void);

/* These three add their places to the foci. */
gboolean hec_page_add_findings (HecPageRun *self, GError **error);
gboolean hec_page_add_paths (HecPageRun *self, GError **error);
void hec_page_focus_on_pauses (HecPageRun *self);

/* @full is the time that would fill the width, so that runs can share a scale; or 0. */
gboolean hec_page_add_losses (HecPageRun *self, HecTime full, GError **error);

/* Each of these adds a section. */
void hec_page_add_summary (HecPageRun *self);
void hec_page_add_info (HecPageRun *self);

/* Adds a section for each report that has rows and that no function above has shown. */
gboolean hec_page_add_reports (HecPageRun *self, GError **error);

/* Adds nothing if @costs has no samples. */
void hec_page_add_flame (HecHtml *html, const HecCosts *costs);

typedef struct HecPageTimeline HecPageTimeline;

/* It borrows @run, which must have a timeline. */
HecPageTimeline *hec_page_timeline_new (HecPageRun *run, GError **error);
void hec_page_timeline_free (HecPageTimeline *self);

/* Adds the lanes, on an axis that is @axis long and is shared by all the timelines of the page. */
void hec_page_timeline_add_lanes (HecPageTimeline *self, HecTime axis);

/* Adds a section with a larger chart of the heap's lanes, if there are any. */
void hec_page_timeline_add_heap (HecPageTimeline *self);

/* Adds at most about @budget bytes for the script to draw from, with detail around the foci. */
gboolean hec_page_timeline_add_data (HecPageTimeline *self, gsize budget, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecPageRun, hec_page_run_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecPageTimeline, hec_page_timeline_free)
