#include "config.h"

#include "app/widgets/fact-sheet.h"

#include "analysis/summary/summary.h"

#define WRAP_CHARS 40

/* What a sheet shows: its facts' sections and names, and the labels of their values. */
#define OUTLINE_KEY "hec-outline"
#define VALUES_KEY "hec-values"

GtkWidget *
hec_label_new (const char *text, const char *style_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "visible", TRUE, "label", text, "xalign", 0.0,
                                   "yalign", 0.0, NULL);

  gtk_style_context_add_class (gtk_widget_get_style_context (label), style_class);
  return label;
}

void
hec_label_keep_options_whole (GtkLabel *label)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *text = gtk_label_get_text (label);

  for (const char *space = text; (space = strstr (space, " -")) != NULL; space++)
    {
      PangoAttribute *whole = pango_attr_allow_breaks_new (FALSE);

      whole->start_index = (guint) (space + 1 - text);
      whole->end_index = whole->start_index + (guint) strcspn (space + 1, " \n");
      pango_attr_list_insert (attributes, whole);
    }
  gtk_label_set_attributes (label, attributes);
}

void
hec_container_clear (gpointer container)
{
  g_list_free_full (gtk_container_get_children (container), (GDestroyNotify) gtk_widget_destroy);
}

GtkFlowBox *
hec_fact_sheet_new (void)
{
  return g_object_new (GTK_TYPE_FLOW_BOX, "visible", TRUE, "selection-mode", GTK_SELECTION_NONE,
                       "valign", GTK_ALIGN_START, "column-spacing", 24, "row-spacing", 12, "margin",
                       12, "max-children-per-line", 6, NULL);
}

static GtkGrid *
add_section (GtkFlowBox *sheet, const char *title)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "visible", TRUE, "column-spacing", 12, "row-spacing", 2, NULL);

  gtk_grid_attach (grid, hec_label_new (title, "section-title"), 0, 0, 2, 1);
  gtk_container_add (GTK_CONTAINER (sheet), GTK_WIDGET (grid));
  gtk_widget_set_can_focus (gtk_widget_get_parent (GTK_WIDGET (grid)), FALSE);
  return grid;
}

/* Returns: the label for its value */
static GtkWidget *
add_fact (GtkGrid *grid, int row, const HecFact *fact)
{
  GtkWidget *value = hec_label_new ("", "numeric");

  g_object_set (value, "selectable", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                WRAP_CHARS, NULL);
  gtk_grid_attach (grid, hec_label_new (fact->name, "dim-label"), 0, row, 1, 1);
  gtk_grid_attach (grid, value, 1, row, 1, 1);
  return value;
}

static void
rebuild (GtkFlowBox *sheet, const GArray *facts)
{
  GtkWidget **values = g_new (GtkWidget *, facts->len);
  const char *section = NULL;
  GtkGrid *grid = NULL;
  int row = 0;

  hec_container_clear (sheet);
  for (guint i = 0; i < facts->len; i++)
    {
      const HecFact *fact = &g_array_index (facts, HecFact, i);

      if (grid == NULL || fact->section != section)
        {
          section = fact->section;
          grid = add_section (sheet, section);
          row = 0;
        }
      values[i] = add_fact (grid, ++row, fact);
    }
  g_object_set_data_full (G_OBJECT (sheet), VALUES_KEY, values, g_free);
}

static char *
describe_outline (const GArray *facts)
{
  GString *outline = g_string_new (NULL);

  for (guint i = 0; i < facts->len; i++)
    g_string_append_printf (outline, "%s\t%s\n", g_array_index (facts, HecFact, i).section,
                            g_array_index (facts, HecFact, i).name);
  return g_string_free (outline, FALSE);
}

/* This runs at each step of a drag, so labels are kept where they can be. One that may wrap is
 * laid out several times over. */
void
hec_fact_sheet_fill (GtkFlowBox *sheet, const GArray *facts)
{
  char *outline = describe_outline (facts);

  if (g_strcmp0 (outline, g_object_get_data (G_OBJECT (sheet), OUTLINE_KEY)) != 0)
    rebuild (sheet, facts);
  g_object_set_data_full (G_OBJECT (sheet), OUTLINE_KEY, outline, g_free);

  GtkLabel **values = g_object_get_data (G_OBJECT (sheet), VALUES_KEY);
  for (guint i = 0; i < facts->len; i++)
    {
      const char *value = g_array_index (facts, HecFact, i).value;

      gtk_label_set_line_wrap (values[i], strlen (value) > WRAP_CHARS);
      if (!g_str_equal (gtk_label_get_text (values[i]), value))
        gtk_label_set_text (values[i], value);
    }
}
