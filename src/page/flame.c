/* The flame graph as boxes of text, so that it can be read, searched and printed with no script.
 * The analysis has already given each stack its place along the width. */
#include "config.h"

#include "page/sections.h"

#include "output/json-writer.h"
#include "render/charts/flame.h"

#include <glib/gi18n-lib.h>

#define MAX_DEPTH 60
#define MAX_BOXES 2000
#define MAX_TOOLTIP_CHARACTERS 500

/* At first, a box is left out if it is narrower than this part of the whole. */
#define MIN_WIDTH 0.001

static gboolean
is_drawn (const HecCosts *costs, guint stack, double least)
{
  const HecStackNode *node = hec_time_profile_stack (costs->profile, stack);

  return !node->is_runtime && node->depth < MAX_DEPTH &&
         (double) costs->calls[stack].total >= least;
}

static guint
count_boxes (const HecCosts *costs, double least)
{
  guint n_boxes = 0;

  for (guint stack = 0; stack < costs->profile->stacks->len; stack++)
    n_boxes += is_drawn (costs, stack, least);
  return n_boxes;
}

static void
add_box (HecHtml *html, const HecFlame *flame, guint stack)
{
  const HecCosts *costs = flame->costs;
  double whole = (double) costs->calls[HEC_STACK_ROOT].total;
  g_autofree char *description = hec_flame_describe (flame, stack);
  g_autoptr (GString) tooltip = g_string_new (description);
  g_autofree char *label =
      hec_printable_brief (hec_time_profile_centre (costs->profile, stack)->label);
  guint fill =
      hec_html_use_fill (html, hec_fill_solid (hec_flame_get_color (flame, &html->light, stack)),
                         hec_fill_solid (hec_flame_get_color (flame, &html->dark, stack)));

  hec_shorten (tooltip, 0, MAX_TOOLTIP_CHARACTERS);
  hec_html_add (html, "<button class=\"f%u\" title=\"%s\" style=\"--row:%u;--from:", fill,
                tooltip->str, (guint) hec_time_profile_stack (costs->profile, stack)->depth);
  hec_append_real (html->body, (double) costs->calls[stack].start / whole);
  hec_html_add (html, ";--width:");
  hec_append_real (html->body, (double) costs->calls[stack].total / whole);
  hec_html_add (html, "\"><i>%s</i></button>\n", label);
}

void
hec_page_add_flame (HecHtml *html, const HecCosts *costs)
{
  HecFlame flame = { costs, HEC_STACK_ROOT, HEC_NONE };
  double least = MIN_WIDTH * (double) costs->calls[HEC_STACK_ROOT].total;
  guint n_rows = 0;

  if (costs->calls[HEC_STACK_ROOT].total == 0)
    return;

  while (count_boxes (costs, least) > MAX_BOXES)
    least *= 2;
  for (guint stack = 0; stack < costs->profile->stacks->len; stack++)
    if (is_drawn (costs, stack, least))
      n_rows = MAX (n_rows, hec_time_profile_stack (costs->profile, stack)->depth + 1U);

  hec_html_add (html,
                "<div class=\"flame\" role=\"group\" aria-label=\"%s\" style=\"--rows:%u\">\n",
                _ ("Flame graph"), n_rows);
  for (guint stack = 0; stack < costs->profile->stacks->len; stack++)
    if (is_drawn (costs, stack, least))
      add_box (html, &flame, stack);
  hec_html_add (html, "</div>\n");

  if (costs->depth >= MAX_DEPTH)
    hec_html_add_paragraph (html, "dim", _ ("The deepest stacks are cut short in this picture."));
}
