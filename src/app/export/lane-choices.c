#include "app/export/lane-choices.h"

#include "render/timeline/groups.h"
#include "render/timeline/lane.h"

/* Each button has its kind's id for a name. */
struct _HecLaneChoices
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (HecLaneChoices, hec_lane_choices, GTK_TYPE_BOX)

static void
on_toggled (HecLaneChoices *self)
{
  g_signal_emit_by_name (self, "changed");
}

static gboolean
is_wholly_folded (const HecTimeline *timeline, const char *kind)
{
  gboolean has_group = FALSE;

  for (guint i = 0; i < hec_timeline_count_groups (timeline); i++)
    {
      const HecLaneGroup *group = hec_timeline_get_group (timeline, i);

      if (g_str_equal (group->kind, kind) && !group->is_folded)
        return FALSE;
      has_group |= g_str_equal (group->kind, kind);
    }
  return has_group;
}

static gint
compare_name (gconstpointer button, gconstpointer id)
{
  return strcmp (gtk_widget_get_name ((GtkWidget *) button), id);
}

void
hec_lane_choices_update (HecLaneChoices *self, HecTimeline *timeline)
{
  g_autoptr (GArray) kinds = hec_timeline_list_kinds (timeline);
  g_autoptr (GList) buttons = gtk_container_get_children (GTK_CONTAINER (self));

  for (guint i = 0; i < kinds->len; i++)
    {
      const HecLaneKind *kind = &g_array_index (kinds, HecLaneKind, i);

      if (g_list_find_custom (buttons, kind->id, compare_name) != NULL)
        continue;

      GtkWidget *button = g_object_new (
          GTK_TYPE_CHECK_BUTTON, "visible", TRUE, "name", kind->id, "label", kind->title, "active",
          kind->visible && !is_wholly_folded (timeline, kind->id), NULL);

      gtk_container_add_with_properties (GTK_CONTAINER (self), button, "position", i, NULL);
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_toggled), self);
    }
}

void
hec_lane_choices_clear (HecLaneChoices *self)
{
  g_list_free_full (gtk_container_get_children (GTK_CONTAINER (self)),
                    (GDestroyNotify) gtk_widget_destroy);
}

void
hec_lane_choices_apply (HecLaneChoices *self, HecTimeline *timeline)
{
  g_autoptr (GList) buttons = gtk_container_get_children (GTK_CONTAINER (self));

  for (GList *l = buttons; l != NULL; l = l->next)
    {
      const char *id = gtk_widget_get_name (l->data);
      gboolean is_wanted = gtk_toggle_button_get_active (l->data);

      hec_timeline_set_kind_visible (timeline, id, is_wanted);
      if (is_wanted && hec_timeline_find_lane (timeline, id) == NULL)
        hec_timeline_reveal (timeline, id);
    }
}

static void
hec_lane_choices_class_init (HecLaneChoicesClass *klass)
{
  g_signal_new ("changed", HEC_TYPE_LANE_CHOICES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
hec_lane_choices_init (HecLaneChoices *self)
{
}
