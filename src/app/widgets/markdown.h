/* Lays out a page of the manual. It knows as much Markdown as the manual uses: headings,
 * paragraphs, lists, tables, fenced code and pictures; and within them, code, emphasis and links.
 */
#pragma once

#include <gtk/gtk.h>

#define HEC_TYPE_MARKDOWN (hec_markdown_get_type ())
G_DECLARE_FINAL_TYPE (HecMarkdown, hec_markdown, HEC, MARKDOWN, GtkBox)

/* Reads the resource @name in @folder, as it does that page's pictures. A link to another page in
 * @folder emits "link-activated" (target), and any other link is shown as plain text. */
HecMarkdown *hec_markdown_new (const char *folder, const char *name);

/* Returns: (transfer none) (nullable): the heading that a link calls #@anchor */
GtkWidget *hec_markdown_find_heading (HecMarkdown *self, const char *anchor);
