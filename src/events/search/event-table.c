#include "config.h"

#include "events/search/event-table.h"

#include "words/names.h"

#include <glib/gi18n-lib.h>

#define PAGE_ROWS 96
#define ROWS_ABOVE 24
#define MAX_SHOWN_CHARS 500

enum
{
  TIME,
  CAPABILITY,
  THREAD,
  DESCRIPTION,
  LABEL,
};

// clang-format off
static const HecColumn columns[] = {
  [TIME] = { "time_ns", N_("Time (ns)"), HEC_COLUMN_COUNT, .help = N_ ("Nanoseconds since the program started.") },
  [CAPABILITY] = { "capability", N_("Cap"), HEC_COLUMN_ID, .help = N_ ("Where it happened, unless it concerns the whole program.") },
  [THREAD] = { "thread", N_("Thread"), HEC_COLUMN_ID, .help = N_ ("The thread that it is about, or that wrote it.") },
  [DESCRIPTION] = { "description", N_("Event"), HEC_COLUMN_TEXT, HEC_COLUMN_WIDE, .help = N_ ("What happened.") },
  [LABEL] = { "label", N_("Thread’s label"), HEC_COLUMN_TEXT, .help = N_ ("The name that the program gave that thread.") },
};
// clang-format on

typedef struct
{
  HecPlace place;
  gsize description; /* Where it starts in the page's text. */
} Row;

typedef struct
{
  HecEventIndex *index;
  HecFormatter *formatter;

  gsize first; /* G_MAXSIZE before any is read */
  guint n_rows;
  Row rows[PAGE_ROWS];
  GString *text;
  GError *error; /* Why there are no more. */
} Page;

gboolean
hec_event_index_asks_for_environment (const HecEventIndex *index)
{
  return !hec_event_index_get_query (index)->selection.kinds[HEC_EVENT_PROGRAM_ARGS];
}

static gboolean
add_row (const HecEvent *event, gint64 thread, gpointer user_data)
{
  Page *page = user_data;

  page->rows[page->n_rows++] =
      (Row){ { { event->time, event->time }, event->capability, thread }, page->text->len };
  if (event->kind == HEC_EVENT_PROGRAM_ENV && hec_event_index_asks_for_environment (page->index))
    hec_formatter_describe (page->formatter, event, page->text);
  else
    hec_formatter_describe_briefly (page->formatter, event, MAX_SHOWN_CHARS, page->text);
  g_string_append_c (page->text, '\0');
  return TRUE;
}

/* Returns: (nullable) */
static const Row *
get_row (Page *page, gsize item)
{
  if (item < page->first || item - page->first >= PAGE_ROWS)
    {
      page->first = item - MIN (item, ROWS_ABOVE);
      page->n_rows = 0;
      g_string_truncate (page->text, 0);
      g_clear_error (&page->error);
      hec_event_index_read (page->index, page->first, PAGE_ROWS, add_row, page, &page->error);
    }
  return item - page->first < page->n_rows ? &page->rows[item - page->first] : NULL;
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  Page *page = (Page *) data;
  const Row *row = get_row (page, item);

  if (row == NULL)
    return hec_cell_text (column == DESCRIPTION && page->error != NULL ? page->error->message
                                                                       : NULL);

  switch (column)
    {
    case TIME:
      return hec_cell_number (row->place.range.from);
    case CAPABILITY:
      return hec_cell_number (row->place.capability);
    case THREAD:
      return hec_cell_number (row->place.thread);
    case DESCRIPTION:
      return hec_cell_text (page->text->str + row->description);
    default:
      return hec_cell_text (
          row->place.thread != HEC_NONE
              ? hec_log_thread_label (hec_event_index_get_log (page->index), row->place.thread)
              : NULL);
    }
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  const Row *row = get_row ((Page *) data, item);

  if (row != NULL)
    *place = row->place;
  return row != NULL;
}

static void
page_free (gpointer data)
{
  Page *page = data;

  hec_event_index_unref (page->index);
  hec_formatter_free (page->formatter);
  g_string_free (page->text, TRUE);
  g_clear_error (&page->error);
  g_free (page);
}

HecTable *
hec_event_table_new (HecEventIndex *index)
{
  static const HecTableSource source = { columns,   G_N_ELEMENTS (columns),
                                         get_cell,  get_place,
                                         page_free, HEC_NONE };
  Page *page = g_new0 (Page, 1);

  page->index = hec_event_index_ref (index);
  page->formatter = hec_formatter_new (TRUE);
  page->first = G_MAXSIZE;
  page->text = g_string_new (NULL);

  g_autoptr (HecTable) table = hec_table_new (&source, page, hec_event_index_get_count (index));
  return hec_wording_apply_to_table (hec_log_wording (hec_event_index_get_log (index)), table);
}
