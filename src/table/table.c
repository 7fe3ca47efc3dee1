#include "config.h"

#include "table/table-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

struct HecTable
{
  HecTableSource source;
  gpointer data;
  HecTable *owner; /* The table that frees @data, unless this one does. */
  gsize *items;    /* By row; %NULL where rows and items are the same. */
  gsize n_rows;
};

HecTable *
hec_table_new (const HecTableSource *source, gpointer data, gsize n_items)
{
  HecTable *self = g_atomic_rc_box_new (HecTable);

  *self = (HecTable){ .source = *source, .data = data, .n_rows = n_items };
  return self;
}

HecTable *
hec_table_derive (HecTable *self, gsize *items, gsize n_rows)
{
  HecTable *derived = hec_table_new (&self->source, self->data, n_rows);

  derived->owner = hec_table_ref (self->owner != NULL ? self->owner : self);
  derived->items = items;
  return derived;
}

HecTable *
hec_table_ref (HecTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
table_clear (gpointer data)
{
  HecTable *self = data;

  if (self->owner != NULL)
    hec_table_unref (self->owner);
  else if (self->source.free_data != NULL)
    self->source.free_data (self->data);
  g_free (self->items);
}

void
hec_table_unref (HecTable *self)
{
  g_atomic_rc_box_release_full (self, table_clear);
}

const HecTableSource *
hec_table_get_source (const HecTable *self)
{
  return &self->source;
}

gsize
hec_table_get_n_rows (const HecTable *self)
{
  return self->n_rows;
}

gsize
hec_table_get_item (const HecTable *self, gsize row)
{
  g_return_val_if_fail (row < self->n_rows, 0);
  return self->items != NULL ? self->items[row] : row;
}

HecCell
hec_table_get_cell (const HecTable *self, gsize row, guint column)
{
  return self->source.get_cell (self->data, hec_table_get_item (self, row), column);
}

void
hec_table_get_cells (
    const HecTable *self, gsize first_row, gsize n_rows, guint column, HecCell *cells)
{
  g_return_if_fail (first_row + n_rows <= self->n_rows);

  for (gsize row = first_row; row < first_row + n_rows; row++)
    *cells++ =
        self->source.get_cell (self->data, self->items != NULL ? self->items[row] : row, column);
}

gboolean
hec_table_get_place (const HecTable *self, gsize row, HecPlace *place)
{
  *place = (HecPlace){ .capability = HEC_NONE, .thread = HEC_NONE };
  return self->source.get_place != NULL &&
         self->source.get_place (self->data, hec_table_get_item (self, row), place);
}

gint
hec_table_find_column (const HecTable *self, const char *key)
{
  for (guint i = 0; i < self->source.n_columns; i++)
    if (g_strcmp0 (self->source.columns[i].key, key) == 0)
      return (gint) i;
  return HEC_NONE;
}

HecTable *
hec_table_head (HecTable *self, gsize n_rows)
{
  if (n_rows >= self->n_rows)
    return hec_table_ref (self);
  return hec_table_derive (self, g_memdup2 (self->items, n_rows * sizeof (gsize)), n_rows);
}

typedef gboolean (*RowTest) (const HecTable *table, gsize row, gconstpointer criterion);

static HecTable *
filter (HecTable *self, RowTest test, gconstpointer criterion, GCancellable *cancellable)
{
  g_autofree gsize *items = g_new (gsize, self->n_rows + 1);
  gsize n_kept = 0;

  for (gsize row = 0; row < self->n_rows; row++)
    {
      if (hec_table_is_cancelled (cancellable, row))
        return NULL;
      if (test (self, row, criterion))
        items[n_kept++] = hec_table_get_item (self, row);
    }
  return hec_table_derive (self, g_renew (gsize, g_steal_pointer (&items), n_kept), n_kept);
}

typedef struct
{
  const char *folded;
  gboolean may_be_number;
  GString *scratch;
} TextCriterion;

static gboolean
contains_folded (GString *text, const char *folded)
{
  if (g_str_is_ascii (text->str))
    return strstr (g_string_ascii_down (text)->str, folded) != NULL;

  g_autofree char *folded_text = g_utf8_casefold (text->str, -1);
  return strstr (folded_text, folded) != NULL;
}

static gboolean
row_shows_text (const HecTable *table, gsize row, gconstpointer data)
{
  const TextCriterion *criterion = data;

  for (guint i = 0; i < table->source.n_columns; i++)
    {
      const HecColumn *column = &table->source.columns[i];
      gboolean is_number = column->type != HEC_COLUMN_TEXT && column->type != HEC_COLUMN_BOOLEAN;

      if ((column->flags & HEC_COLUMN_DATA_ONLY) || (is_number && !criterion->may_be_number))
        continue;
      g_string_truncate (criterion->scratch, 0);
      hec_column_format (column, hec_table_get_cell (table, row, i), criterion->scratch);
      if (contains_folded (criterion->scratch, criterion->folded))
        return TRUE;
    }
  return FALSE;
}

HecTable *
hec_table_filter_text (HecTable *self, const char *text, GCancellable *cancellable)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);
  g_autoptr (GString) scratch = g_string_new (NULL);

  /* Formatting numbers is most of the work, and no unit has more than two letters. */
  gsize n_letters = 0;
  for (const char *c = folded; *c != '\0'; c++)
    n_letters += g_ascii_isalpha (*c);

  if (*text == '\0')
    return hec_table_ref (self);
  return filter (self, row_shows_text, &(TextCriterion){ folded, n_letters <= 2, scratch },
                 cancellable);
}

typedef struct
{
  guint column;
  gint64 min;
  gint64 max;
} RangeCriterion;

static gboolean
row_is_between (const HecTable *table, gsize row, gconstpointer data)
{
  const RangeCriterion *criterion = data;
  HecCell cell = hec_table_get_cell (table, row, criterion->column);

  if (!cell.known)
    return FALSE;
  if (table->source.columns[criterion->column].type == HEC_COLUMN_PERCENT)
    return cell.real >= (double) criterion->min && cell.real < (double) criterion->max;
  return cell.number >= criterion->min && cell.number < criterion->max;
}

HecTable *
hec_table_filter_between (
    HecTable *self, guint column, gint64 min, gint64 max, GCancellable *cancellable)
{
  g_return_val_if_fail (column < self->source.n_columns, NULL);
  return filter (self, row_is_between, &(RangeCriterion){ column, min, max }, cancellable);
}

const char *
hec_column_title (const HecColumn *column)
{
  return column->title != NULL ? _ (column->title) : column->key;
}

const char *
hec_column_help (const HecColumn *column)
{
  return column->help != NULL ? _ (column->help) : NULL;
}

/* Such a column as growth may hold a negative number that is known. */
static void
append_signed (GString *out, gint64 number, HecText (*format) (gint64))
{
  if (number < 0)
    g_string_append_c (out, '-');
  g_string_append (out, format (ABS (MAX (number, -G_MAXINT64))).text);
}

void
hec_column_format (const HecColumn *column, HecCell cell, GString *out)
{
  if (!cell.known)
    {
      g_string_append (out, hec_format_count (HEC_NONE).text);
      return;
    }

  switch (column->type)
    {
    case HEC_COLUMN_TEXT:
      hec_append_printable (out, cell.text, -1);
      break;
    case HEC_COLUMN_ID:
      hec_append_integer (out, cell.number);
      break;
    case HEC_COLUMN_COUNT:
      append_signed (out, cell.number, hec_format_count);
      break;
    case HEC_COLUMN_TIME:
      g_string_append (out, hec_format_time (cell.number, HEC_US).text);
      break;
    case HEC_COLUMN_DURATION:
      append_signed (out, cell.number, hec_format_duration);
      break;
    case HEC_COLUMN_BYTES:
      append_signed (out, cell.number, hec_format_bytes);
      break;
    case HEC_COLUMN_PERCENT:
      g_string_append (out, cell.real < 0 ? "-" : "");
      g_string_append (out, hec_format_percent (ABS (cell.real)).text);
      break;
    case HEC_COLUMN_BOOLEAN:
      g_string_append (out, cell.number ? _ ("yes") : _ ("no"));
      break;
    }
}

void
hec_column_format_briefly (const HecColumn *column, HecCell cell, GString *out)
{
  gsize from = out->len;

  hec_column_format (column, cell, out);
  hec_shorten (out, from, (column->flags & HEC_COLUMN_WIDE ? 5 : 1) * HEC_BRIEF_CHARACTERS);
}
