/* Rows and columns, computed on demand from whatever holds the data.
 *
 * Every analysis presents its result as a table, so that one widget and one printer serve them all.
 * A table never changes: sorting or filtering makes another over the same data. Any thread may
 * use one, provided that the data does not change: a table that reads a followed log must not be
 * used while that log is being extended. */
#pragma once

#include "output/units.h"

typedef enum
{
  HEC_COLUMN_TEXT,
  HEC_COLUMN_ID,
  HEC_COLUMN_COUNT,
  HEC_COLUMN_TIME,
  HEC_COLUMN_DURATION,
  HEC_COLUMN_BYTES,
  HEC_COLUMN_PERCENT,
  HEC_COLUMN_BOOLEAN,
} HecColumnType;

typedef enum
{
  HEC_COLUMN_DATA_ONLY = 1 << 0,    /* In JSON and CSV, but not shown to people. */
  HEC_COLUMN_DISPLAY_ONLY = 1 << 1, /* The reverse. */
  HEC_COLUMN_SPARSE = 1 << 2,       /* Left out of a row's JSON where it is zero or unknown. */
  HEC_COLUMN_WIDE = 1 << 3,         /* Holds sentences, not names. */
  HEC_COLUMN_ALIGN_END = 1 << 4,    /* Text that is lined up as numbers are. */
  HEC_COLUMN_JSON = 1 << 5,         /* Text that is a JSON value, and goes into JSON unquoted. */
} HecColumnFlags;

typedef struct
{
  const char *key;   /* In JSON and CSV. Adjacent "a.x" and "a.y" form a JSON object "a". */
  const char *title; /* Untranslated: see hec_column_title(). */
  HecColumnType type;
  HecColumnFlags flags;
  const char *help; /* A sentence for the title's tooltip; untranslated and nullable. */
} HecColumn;

typedef struct
{
  gboolean known;
  union
  {
    gint64 number;
    double real;      /* HEC_COLUMN_PERCENT */
    const char *text; /* HEC_COLUMN_TEXT: UTF-8 that lasts as long as the table */
  };
} HecCell;

/* What kind of thing is at a place, and what its index counts. */
typedef enum
{
  HEC_PLACE_RANGE,  /* Only a stretch of time. */
  HEC_PLACE_PAUSE,  /* The index is into the log's collections. */
  HEC_PLACE_SPAN,   /* It is into the log's HecSpans. */
  HEC_PLACE_THREAD, /* The place's thread; there is no index. */
  HEC_PLACE_PHASE,  /* It is that of the marker that begins the phase. */
  HEC_PLACE_BAND,   /* It is into the heap profile's bands. */
} HecPlaceKind;

/* Where a row leads on the timeline. */
typedef struct
{
  HecRange range;
  gint capability; /* or HEC_NONE */
  gint64 thread;   /* or HEC_NONE */
  HecPlaceKind kind;
  gint64 index;
} HecPlace;

/* What an analysis supplies. An item is a row's number before any sorting or filtering. */
typedef struct
{
  const HecColumn *columns;
  guint n_columns;
  HecCell (*get_cell) (gconstpointer data, gsize item, guint column);
  gboolean (*get_place) (gconstpointer data, gsize item, HecPlace *place); /* nullable */
  GDestroyNotify free_data;

  /* The column that puts the worst rows first when descending, or HEC_NONE if they are already. */
  gint worst_column;
} HecTableSource;

typedef struct HecTable HecTable;

/* Copies @source, but not its columns, and takes @data. */
HecTable *hec_table_new (const HecTableSource *source, gpointer data, gsize n_items);
HecTable *hec_table_ref (HecTable *self);
void hec_table_unref (HecTable *self);

const HecTableSource *hec_table_get_source (const HecTable *self);
gsize hec_table_get_n_rows (const HecTable *self);
gsize hec_table_get_item (const HecTable *self, gsize row);
HecCell hec_table_get_cell (const HecTable *self, gsize row, guint column);
void hec_table_get_cells (
    const HecTable *self, gsize first_row, gsize n_rows, guint column, HecCell *cells);
gboolean hec_table_get_place (const HecTable *self, gsize row, HecPlace *place);

/* Returns: the index of the column with @key, or HEC_NONE */
gint hec_table_find_column (const HecTable *self, const char *key);

/* These take time in proportion to the rows, and return %NULL only if cancelled.
 * Sorting is stable and puts unknown cells last. */
HecTable *
hec_table_sort (HecTable *self, guint column, gboolean descending, GCancellable *cancellable);
HecTable *hec_table_sort_worst_first (HecTable *self, GCancellable *cancellable);

/* The same two, for only the first @limit rows. They need little memory if those are few. */
HecTable *hec_table_sort_head (
    HecTable *self, guint column, gboolean descending, gsize limit, GCancellable *cancellable);
HecTable *hec_table_worst (HecTable *self, gsize limit, GCancellable *cancellable);

/* Keeps the rows that show @text in some cell, in either case. */
HecTable *hec_table_filter_text (HecTable *self, const char *text, GCancellable *cancellable);

/* Keeps the rows whose number in @column is at least @min and below @max. */
HecTable *hec_table_filter_between (
    HecTable *self, guint column, gint64 min, gint64 max, GCancellable *cancellable);

/* Keeps at most the first @n_rows. */
HecTable *hec_table_head (HecTable *self, gsize n_rows);

const char *hec_column_title (const HecColumn *column);

/* Returns: (nullable): a translated sentence that says what the column holds */
const char *hec_column_help (const HecColumn *column);

/* Appends @cell as people should see it: on one line, with units, or a dash. */
void hec_column_format (const HecColumn *column, HecCell cell, GString *out);

/* The same, with long text cut short, for a cell that is laid out. */
void hec_column_format_briefly (const HecColumn *column, HecCell cell, GString *out);

static inline gboolean
hec_column_is_right_aligned (const HecColumn *column)
{
  return column->type != HEC_COLUMN_TEXT || (column->flags & HEC_COLUMN_ALIGN_END);
}

/* A cell that is unknown if @number is negative, as HEC_NONE is. */
static inline HecCell
hec_cell_number (gint64 number)
{
  return (HecCell){ .known = number >= 0, .number = number };
}

static inline HecCell
hec_cell_percent (double percent)
{
  return (HecCell){ .known = percent >= 0, .real = percent };
}

static inline HecCell
hec_cell_text (const char *text)
{
  return (HecCell){ .known = text != NULL, .text = text };
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecTable, hec_table_unref)
