#include "config.h"

#include "app/tabs/losses-panel.h"

#include "app/widgets/labels.h"
#include "app/widgets/shares-area.h"

#include <glib/gi18n-lib.h>

struct _HecLossesPanel
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *remark;
  HecSharesArea *bar;

  HecDocument *document;
  char *message; /* Nullable: what is said while no part is picked. */
};

G_DEFINE_FINAL_TYPE (HecLossesPanel, hec_losses_panel, GTK_TYPE_BOX)

static const char *
describe_part (guint index)
{
  return hec_loss_describe ((HecLoss) index);
}

static void
show_remark (HecLossesPanel *self)
{
  gint picked = hec_shares_area_get_picked (self->bar);
  const char *text = picked != HEC_NONE ? describe_part (picked) : self->message;

  gtk_label_set_text (
      self->remark, text != NULL ? text : _ ("Click a part to see where it lies on the timeline."));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->remark), text);
}

static void
on_picked (HecLossesPanel *self)
{
  gint picked = hec_shares_area_get_picked (self->bar);

  show_remark (self);
  hec_document_set_highlight (self->document,
                              picked != HEC_NONE ? hec_loss_name ((HecLoss) picked) : NULL);
}

static void
follow_highlight (HecLossesPanel *self)
{
  const char *highlight = hec_document_get_highlight (self->document);
  gint picked = HEC_NONE;

  for (HecLoss loss = 0; loss < HEC_N_LOSSES; loss++)
    if (g_strcmp0 (highlight, hec_loss_name (loss)) == 0)
      picked = loss;
  hec_shares_area_pick (self->bar, picked);
}

static char *
make_title (const HecLog *log)
{
  guint n = log->capabilities->len;

  if (n < 2)
    return g_strdup (_ ("Where the time went"));
  if (n == 2)
    return g_strdup (_ ("Why not twice as fast?"));
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Why not %u time as fast?", "Why not %u times as fast?", n), n);
}

void
hec_losses_panel_show (HecLossesPanel *self, const HecLosses *losses, const char *message)
{
  g_autofree char *title = make_title (hec_document_get_log (self->document));
  HecBarPart parts[HEC_N_LOSSES];

  for (HecLoss loss = 0; loss < HEC_N_LOSSES; loss++)
    parts[loss] = (HecBarPart){ hec_loss_name (loss), hec_loss_title (loss),
                                losses != NULL ? (double) losses->time[loss] : 0 };
  hec_shares_area_set_parts (self->bar, parts, HEC_N_LOSSES, TRUE);
  gtk_label_set_text (self->title, title);
  g_free (self->message);
  self->message = g_strdup (message);
  show_remark (self);
}

HecLossesPanel *
hec_losses_panel_new (HecDocument *document)
{
  HecLossesPanel *self = g_object_new (HEC_TYPE_LOSSES_PANEL, "visible", TRUE, "orientation",
                                       GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  GtkBox *head = hec_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  self->document = g_object_ref (document);
  self->title = hec_label_new ("", "section-title");
  self->remark = hec_label_new ("", "dim-label");
  self->bar = hec_shares_area_new (document, _ ("Where the time went"), describe_part);

  gtk_label_set_ellipsize (self->remark, PANGO_ELLIPSIZE_END);
  hec_container_add (head, self->title);
  hec_container_add (head, self->remark);
  hec_container_add (self, head);
  hec_container_add (self, self->bar);
  g_signal_connect_swapped (self->bar, "picked", G_CALLBACK (on_picked), self);
  hec_document_connect (document, "lanes-changed", follow_highlight, self);
  return self;
}

static void
hec_losses_panel_dispose (GObject *object)
{
  HecLossesPanel *self = HEC_LOSSES_PANEL (object);

  hec_document_release (&self->document, self);
  g_clear_pointer (&self->message, g_free);

  G_OBJECT_CLASS (hec_losses_panel_parent_class)->dispose (object);
}

static void
hec_losses_panel_class_init (HecLossesPanelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_losses_panel_dispose;
}

static void
hec_losses_panel_init (HecLossesPanel *self)
{
}
