#include "config.h"

#include "analysis/pauses.h"
#include "app/table-view.h"
#include "app/tabs.h"

#include <glib/gi18n-lib.h>

struct _HecGcTab
{
  HecTab parent_instance;

  HecTableView *pauses;
};

G_DEFINE_FINAL_TYPE (HecGcTab, hec_gc_tab, HEC_TYPE_TAB)

static gboolean
hec_gc_tab_applies (const HecLog *log)
{
  return log->collections->len > 0;
}

static gpointer
hec_gc_tab_compute (HecLog *log, HecRange range, GCancellable *cancellable)
{
  return hec_pauses_table_new (log, range);
}

static void
hec_gc_tab_show_result (HecTab *tab, gpointer result)
{
  hec_table_view_set_table (HEC_GC_TAB (tab)->pauses, result);
}

static void
hec_gc_tab_constructed (GObject *object)
{
  HecGcTab *self = HEC_GC_TAB (object);
  HecTab *tab = HEC_TAB (object);

  G_OBJECT_CLASS (hec_gc_tab_parent_class)->constructed (object);

  self->pauses = hec_table_view_new (hec_tab_get_document (tab), _("GC pauses"));
  hec_table_view_set_placeholder (self->pauses, _("No pause begins in the selection"));
  gtk_box_pack_start (GTK_BOX (self), GTK_WIDGET (self->pauses), TRUE, TRUE, 0);
  gtk_container_add (hec_tab_get_controls (tab), hec_table_view_get_filter_bar (self->pauses));
}

static void
hec_gc_tab_class_init (HecGcTabClass *klass)
{
  HecTabClass *tab_class = HEC_TAB_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hec_gc_tab_constructed;
  tab_class->title = _("GC");
  tab_class->applies = hec_gc_tab_applies;
  tab_class->compute = hec_gc_tab_compute;
  tab_class->free_result = (GDestroyNotify) hec_table_unref;
  tab_class->show_result = hec_gc_tab_show_result;
}

static void
hec_gc_tab_init (HecGcTab *self)
{
}
