#include "config.h"

#include "app/widgets/fact-sheet.h"

#include "analysis/summary/summary.h"
#include "app/widgets/labels.h"
#include "output/units.h"

#define WRAP_CHARS 40

/* Even a program's whole command line is rarely longer. */
#define MAX_VALUE_CHARS 2000

struct _HecFactSheet
{
  GtkFlowBox parent_instance;

  GArray *facts;
  GPtrArray *values; /* A GtkLabel for each fact. */
};

G_DEFINE_FINAL_TYPE (HecFactSheet, hec_fact_sheet, GTK_TYPE_FLOW_BOX)

HecFactSheet *
hec_fact_sheet_new (void)
{
  return g_object_new (HEC_TYPE_FACT_SHEET, "visible", TRUE, "selection-mode", GTK_SELECTION_NONE,
                       "valign", GTK_ALIGN_START, "column-spacing", 24, "row-spacing", 12,
                       "max-children-per-line", 6, NULL);
}

static GtkGrid *
add_section (HecFactSheet *self, const char *title)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "visible", TRUE, "column-spacing", 12, "row-spacing", 2, NULL);

  gtk_grid_attach (grid, GTK_WIDGET (hec_label_new (title, "section-title")), 0, 0, 2, 1);
  hec_container_add (self, grid);
  gtk_widget_set_can_focus (gtk_widget_get_parent (GTK_WIDGET (grid)), FALSE);
  return grid;
}

static void
add_fact (HecFactSheet *self, GtkGrid *grid, int row, const HecFact *fact)
{
  GtkLabel *name = hec_label_new (fact->name, "dim-label");
  GtkLabel *value = hec_label_new ("", "numeric");

  g_object_set (value, "selectable", TRUE, "can-focus", FALSE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                "max-width-chars", WRAP_CHARS, NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (name), fact->help);
  gtk_grid_attach (grid, GTK_WIDGET (name), 0, row, 1, 1);
  gtk_grid_attach (grid, GTK_WIDGET (value), 1, row, 1, 1);
  g_ptr_array_add (self->values, value);
}

static void
rebuild (HecFactSheet *self, const GArray *facts)
{
  const char *section = NULL;
  GtkGrid *grid = NULL;
  int row = 0;

  hec_container_clear (self);
  g_ptr_array_set_size (self->values, 0);
  for (guint i = 0; i < facts->len; i++)
    {
      const HecFact *fact = &g_array_index (facts, HecFact, i);

      if (grid == NULL || fact->section != section)
        {
          section = fact->section;
          grid = add_section (self, section);
          row = 0;
        }
      add_fact (self, grid, ++row, fact);
    }
}

static gboolean
have_same_names (const GArray *a, const GArray *b)
{
  if (a->len != b->len)
    return FALSE;

  for (guint i = 0; i < a->len; i++)
    {
      const HecFact *one = &g_array_index (a, HecFact, i), *other = &g_array_index (b, HecFact, i);

      if (g_strcmp0 (one->section, other->section) != 0 || !g_str_equal (one->name, other->name))
        return FALSE;
    }
  return TRUE;
}

/* This runs at each step of a drag, so labels are kept where they can be. One that may wrap is
 * laid out several times over. */
void
hec_fact_sheet_fill (HecFactSheet *self, GArray *facts)
{
  g_autoptr (GArray) old = self->facts;

  self->facts = g_array_ref (facts);
  if (old == NULL || !have_same_names (old, facts))
    rebuild (self, facts);

  for (guint i = 0; i < facts->len; i++)
    {
      g_autoptr (GString) value = g_string_new (g_array_index (facts, HecFact, i).value);
      GtkLabel *label = g_ptr_array_index (self->values, i);

      hec_shorten (value, 0, MAX_VALUE_CHARS);
      gtk_label_set_line_wrap (label, value->len > WRAP_CHARS);
      if (!g_str_equal (gtk_label_get_text (label), value->str))
        gtk_label_set_text (label, value->str);
    }
}

static void
hec_fact_sheet_finalize (GObject *object)
{
  g_clear_pointer (&HEC_FACT_SHEET (object)->facts, g_array_unref);
  g_ptr_array_unref (HEC_FACT_SHEET (object)->values);

  G_OBJECT_CLASS (hec_fact_sheet_parent_class)->finalize (object);
}

static void
hec_fact_sheet_class_init (HecFactSheetClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_fact_sheet_finalize;
}

static void
hec_fact_sheet_init (HecFactSheet *self)
{
  self->values = g_ptr_array_new ();
}
