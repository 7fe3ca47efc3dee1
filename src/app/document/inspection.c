/* The inspection as a value. inspect.c fills it in. */
#include "config.h"

#include "app/document/inspection.h"

static void
link_clear (gpointer data)
{
  g_free (((HecPlaceLink *) data)->name);
  g_free (((HecPlaceLink *) data)->detail);
}

static void
list_clear (gpointer data)
{
  g_array_unref (((HecPlaceLinks *) data)->links);
  g_free (((HecPlaceLinks *) data)->note);
}

HecInspection *
hec_inspection_new (void)
{
  HecInspection *self = g_atomic_rc_box_new0 (HecInspection);

  self->parts = g_array_new (FALSE, FALSE, sizeof (HecBarPart));
  self->lists = g_array_new (FALSE, FALSE, sizeof (HecPlaceLinks));
  self->facts = hec_facts_new ();
  g_array_set_clear_func (self->lists, list_clear);
  return self;
}

static void
inspection_clear (gpointer data)
{
  HecInspection *self = data;

  g_free (self->name);
  g_free (self->when);
  g_free (self->message);
  g_array_unref (self->parts);
  g_array_unref (self->lists);
  g_array_unref (self->facts);
}

HecInspection *
hec_inspection_ref (HecInspection *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_inspection_unref (HecInspection *self)
{
  g_atomic_rc_box_release_full (self, inspection_clear);
}

HecPlaceLinks *
hec_inspection_add_list (HecInspection *self, const char *title)
{
  HecPlaceLinks list = { title, g_array_new (FALSE, FALSE, sizeof (HecPlaceLink)) };

  g_array_set_clear_func (list.links, link_clear);
  g_array_append_val (self->lists, list);
  return &g_array_index (self->lists, HecPlaceLinks, self->lists->len - 1);
}

static void
append_line (GString *text, const char *line)
{
  if (line != NULL)
    g_string_append_printf (text, "%s\n", line);
}

static void
append_list (GString *text, const HecPlaceLinks *list)
{
  g_string_append_printf (text, "\n%s\n", list->title);
  for (guint i = 0; i < list->links->len; i++)
    {
      const HecPlaceLink *link = &g_array_index (list->links, HecPlaceLink, i);

      g_string_append_printf (text, "  %s", link->name);
      if (link->detail != NULL)
        g_string_append_printf (text, ", %s", link->detail);
      g_string_append_printf (text, ": %s\n", link->amount.text);
    }
  append_line (text, list->note);
}

char *
hec_inspection_to_text (const HecInspection *self)
{
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, "%s: %s%s%s\n", self->kind, self->name,
                          *self->amount.text != '\0' ? " · " : "", self->amount.text);
  append_line (text, self->when);
  append_line (text, self->message);
  for (guint i = 0; self->parts_need_key && i < self->parts->len; i++)
    {
      const HecBarPart *part = &g_array_index (self->parts, HecBarPart, i);

      g_string_append_printf (text, "  %s: %s\n", part->name,
                              hec_format_duration ((HecTime) part->amount).text);
    }
  for (guint i = 0; i < self->lists->len; i++)
    append_list (text, &g_array_index (self->lists, HecPlaceLinks, i));
  for (guint i = 0; i < self->facts->len; i++)
    {
      const HecFact *fact = &g_array_index (self->facts, HecFact, i);

      g_string_append_printf (text, "%s%s: %s\n", i == 0 ? "\n" : "", fact->name, fact->value);
    }
  return g_string_free (text, FALSE);
}
