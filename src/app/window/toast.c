#include "config.h"

#include "app/window/toast.h"

#include "app/widgets/labels.h"

#define SHOWN_MS 4000

struct _HecToast
{
  GtkRevealer parent_instance;

  GtkLabel *label;
  guint timeout;
};

G_DEFINE_FINAL_TYPE (HecToast, hec_toast, GTK_TYPE_REVEALER)

static void
withdraw (gpointer self)
{
  HEC_TOAST (self)->timeout = 0;
  gtk_revealer_set_reveal_child (self, FALSE);
}

static void
show_message (HecToast *self, const char *message)
{
  g_autofree char *text = g_utf8_make_valid (message, -1);

  gtk_label_set_text (self->label, text);
  gtk_revealer_set_reveal_child (GTK_REVEALER (self), TRUE);
  g_clear_handle_id (&self->timeout, g_source_remove);
  self->timeout = g_timeout_add_once (SHOWN_MS, withdraw, self);
}

HecToast *
hec_toast_new (HecDocument *document)
{
  HecToast *self = g_object_new (HEC_TYPE_TOAST, "visible", TRUE, "halign", GTK_ALIGN_CENTER,
                                 "valign", GTK_ALIGN_START, NULL);

  hec_document_connect (document, "done", show_message, self);
  return self;
}

static void
hec_toast_dispose (GObject *object)
{
  g_clear_handle_id (&HEC_TOAST (object)->timeout, g_source_remove);

  G_OBJECT_CLASS (hec_toast_parent_class)->dispose (object);
}

static void
hec_toast_class_init (HecToastClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hec_toast_dispose;
}

static void
hec_toast_init (HecToast *self)
{
  self->label = hec_label_new ("", "app-notification");
  gtk_label_set_ellipsize (self->label, PANGO_ELLIPSIZE_MIDDLE);
  atk_object_set_role (gtk_widget_get_accessible (GTK_WIDGET (self->label)), ATK_ROLE_NOTIFICATION);
  hec_container_add (self, self->label);
}
