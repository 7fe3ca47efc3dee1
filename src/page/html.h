/* An HTML page as it is written: its frame, its sections, its colours and its tables. */
#pragma once

#include "output/sink.h"
#include "render/canvas/canvas.h"
#include "table/table.h"

typedef struct
{
  GString *body;
  HecTheme light;
  HecTheme dark;

  /*< private >*/
  GString *contents; /* Links to the sections. */
  GArray *fills;     /* Pairs of HecFill, for the light theme and the dark. */
  gboolean in_section;
} HecHtml;

HecHtml *hec_html_new (void);
void hec_html_free (HecHtml *self);

/* Appends markup. Every argument is escaped, so text from a log stays text. */
void hec_html_add (HecHtml *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Ends any open section. @id is its anchor. */
void hec_html_begin_section (HecHtml *self, const char *id, const char *title);

/* Adds a paragraph, unless @text is %NULL. @class_name is one of page.css. */
void hec_html_add_paragraph (HecHtml *self, const char *class_name, const char *text);

/* Returns: a number n, such that the class "fn" and the script's fills[n] have this look */
guint hec_html_use_fill (HecHtml *self, HecFill light, HecFill dark);

/* Opens a link to @place on the timeline with the number @timeline. The caller closes it. */
void hec_html_begin_link (HecHtml *self, guint timeline, const HecPlace *place);

/* Adds the first @limit rows of @table, worst first. They link to their places on @timeline, unless
 * that is HEC_NONE. */
void hec_html_add_table (HecHtml *self, HecTable *table, gsize limit, gint timeline);

/* Writes the whole document, and finishes @sink. */
gboolean hec_html_finish (
    HecHtml *self, const char *title, const char *subtitle, HecSink *sink, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecHtml, hec_html_free)
