/* The controls of the Events tab. Signals:
 *   "changed"               the query is another
 *   "step" (int direction)  the next or the previous event is wanted */
#pragma once

#include "events/search/query.h"

#include <gtk/gtk.h>

#define HEC_TYPE_SEARCH_BAR (hec_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (HecSearchBar, hec_search_bar, HEC, SEARCH_BAR, GtkBox)

/* Offers the kinds of event that @log has. */
void hec_search_bar_set_log (HecSearchBar *self, const HecLog *log);

/* Always initialises @query. Returns: %FALSE if what was typed makes no sense */
gboolean hec_search_bar_get_query (HecSearchBar *self, HecQuery *query, GError **error);

/* Returns: whether the query leaves anything out */
gboolean hec_search_bar_is_active (HecSearchBar *self);
void hec_search_bar_set_status (HecSearchBar *self, const char *text);
void hec_search_bar_clear (HecSearchBar *self);
void hec_search_bar_focus (HecSearchBar *self);
