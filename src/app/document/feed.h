/* Keeps a widget supplied with the results of a report. This is the one way in which tabs and the
 * inspector compute: on another thread, only while the widget is on screen, and again whenever the
 * question or the log has changed. */
#pragma once

#include "app/document/document.h"
#include "reports/report.h"

#include <gtk/gtk.h>

/* Runs on the main thread, and borrows @result, which is %NULL if @error says why. */
typedef void (*HecFeedFunc) (gpointer owner, const HecResult *result, const GError *error);

typedef struct HecFeed HecFeed;

/* It does nothing until it has been given a report. */
HecFeed *hec_feed_new (HecDocument *document, GtkWidget *widget, HecFeedFunc func, gpointer owner);
void hec_feed_free (HecFeed *self);

/* Copies @values, which has one for each of the report's options, or is %NULL for none. */
void hec_feed_set_report (HecFeed *self, const HecReport *report, const HecReportValue *values);

/* An empty @range stands for the whole run, however long that grows. */
void hec_feed_set_range (HecFeed *self, HecRange range);

/* Returns: whether a result is awaited */
gboolean hec_feed_is_working (HecFeed *self);

/* Has @spinner turn while a result is awaited. */
void hec_feed_set_spinner (HecFeed *self, GtkSpinner *spinner);
