#include "config.h"

#include "app/tabs/copier.h"

#include "events/search/event-table.h"

#include <glib/gi18n-lib.h>
#include <gtk/gtk.h>

#define MAX_COPIED_SIZE (32 << 20)

/* Both the request and its result. */
typedef struct
{
  HecEventIndex *index;
  guint64 first;
  guint64 n;
  HecFormatter *formatter;
  GString *text;
  GError *error;
} Copy;

static void
copy_clear (gpointer data)
{
  Copy *copy = data;

  hec_event_index_unref (copy->index);
  hec_formatter_free (copy->formatter);
  g_string_free (copy->text, TRUE);
  g_clear_error (&copy->error);
}

static void
copy_unref (gpointer copy)
{
  g_atomic_rc_box_release_full (copy, copy_clear);
}

static gboolean
add_line (const HecEvent *event, gint64 thread, gpointer user_data)
{
  Copy *copy = user_data;

  if (event->kind != HEC_EVENT_PROGRAM_ENV || hec_event_index_asks_for_environment (copy->index))
    {
      hec_formatter_line (copy->formatter, event, copy->text);
      g_string_append_c (copy->text, '\n');
    }
  return copy->text->len <= MAX_COPIED_SIZE;
}

static gpointer
run (gpointer data, GCancellable *cancellable)
{
  Copy *copy = data;

  hec_event_index_read (copy->index, copy->first, copy->n, add_line, copy, &copy->error);
  return g_atomic_rc_box_acquire (copy);
}

static void
deliver (gpointer document, gpointer data)
{
  Copy *copy = data;

  if (copy->error != NULL)
    hec_document_report_failure (document, copy->error->message);
  else if (copy->text->len > MAX_COPIED_SIZE)
    hec_document_report_failure (
        document, _ ("That is too many events to copy. “hecscope-cli show” writes any number."));
  else
    gtk_clipboard_set_text (gtk_clipboard_get (GDK_SELECTION_CLIPBOARD), copy->text->str, -1);
}

HecWorker *
hec_event_copier_new (HecDocument *document)
{
  static const HecWorkerFuncs funcs = { run, deliver, copy_unref, copy_unref };

  return hec_worker_new (document, &funcs, document);
}

void
hec_event_copier_submit (HecWorker *copier, HecEventIndex *index, guint64 first, guint64 n)
{
  Copy copy = { hec_event_index_ref (index), first, n, hec_formatter_new (TRUE),
                g_string_new (NULL) };

  hec_worker_submit (copier, g_atomic_rc_box_dup (sizeof copy, &copy));
}
