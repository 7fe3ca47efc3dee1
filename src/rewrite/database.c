/* SQLite needs a file that it can open by name and seek in, which an output may not be. So the
 * database is made in a temporary file, whose name is removed at once, and copied at the end. */
#include "config.h"

#include "rewrite/database.h"

#include "output/output-file.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sqlite3.h>

#define COPY_SIZE (1 << 20)

/* In steps of SQLite's virtual machine. */
#define CANCEL_CHECK_INTERVAL 100000

struct HecDatabase
{
  HecOutputFile *output;
  HecMonitor *monitor;
  GError *error;
  sqlite3 *connection;
  int fd; /* The temporary file. */

  /* The table that is being filled. */
  char *name;
  const HecColumn *columns;
  guint n_columns;
  sqlite3_stmt *insert;
};

static gboolean
check (HecDatabase *self, int status)
{
  if (status != SQLITE_OK && status != SQLITE_DONE && self->error == NULL &&
      hec_monitor_report (self->monitor, 0, 0, &self->error))
    g_set_error (&self->error, HEC_ERROR, HEC_ERROR_FAILED,
                 _ ("The database could not be written (TMPDIR says where it is made): %s"),
                 sqlite3_errmsg (self->connection));
  return self->error == NULL;
}

static void
execute (HecDatabase *self, const char *sql)
{
  if (self->error == NULL)
    check (self, sqlite3_exec (self->connection, sql, NULL, NULL, NULL));
}

static int
is_cancelled (void *monitor)
{
  return !hec_monitor_report (monitor, 0, 0, NULL);
}

HecDatabase *
hec_database_new (const char *path, const char *const *inputs, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecDatabase) self = g_new0 (HecDatabase, 1);
  g_autofree char *temporary = hec_temporary_template ();

  self->monitor = monitor;
  self->fd = -1;
  if ((self->output = hec_output_file_open (path, inputs, error)) == NULL)
    return NULL;
  if ((self->fd = g_mkstemp (temporary)) < 0)
    {
      hec_set_error_from_errno (error);
      g_prefix_error_literal (error,
                              _ ("A temporary copy could not be written (TMPDIR says where): "));
      return NULL;
    }

  if (check (self, sqlite3_open_v2 (temporary, &self->connection,
                                    SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL)))
    sqlite3_progress_handler (self->connection, CANCEL_CHECK_INTERVAL, is_cancelled, monitor);
  execute (self, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN EXCLUSIVE");
  g_unlink (temporary);
  return g_steal_pointer (&self);
}

void
hec_database_free (HecDatabase *self)
{
  sqlite3_finalize (self->insert);
  sqlite3_close (self->connection);
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  g_clear_pointer (&self->output, hec_output_file_free);
  g_clear_error (&self->error);
  g_free (self->name);
  g_free (self);
}

static const char *
name_type (HecColumnType type)
{
  if (type == HEC_COLUMN_TEXT)
    return "TEXT";
  return type == HEC_COLUMN_PERCENT ? "REAL" : "INTEGER";
}

/* The names are the program's own, and never text from a log. */
void
hec_database_begin_table (HecDatabase *self,
                          const char *name,
                          const HecColumn *columns,
                          guint n_columns)
{
  g_autoptr (GString) create = g_string_new (NULL);
  g_autoptr (GString) insert = g_string_new (NULL);
  const char *comma = "";

  self->name = g_strdup (name);
  self->columns = columns;
  self->n_columns = n_columns;

  g_string_printf (create, "CREATE TABLE \"%s\" (", name);
  g_string_printf (insert, "INSERT INTO \"%s\" VALUES (", name);
  for (guint i = 0; i < n_columns; i++)
    if (!(columns[i].flags & HEC_COLUMN_DISPLAY_ONLY))
      {
        g_string_append_printf (create, "%s\"%s\" %s", comma, columns[i].key,
                                name_type (columns[i].type));
        g_string_append_printf (insert, "%s?", comma);
        comma = ", ";
      }

  execute (self, g_string_append_c (create, ')')->str);
  check (self, sqlite3_prepare_v2 (self->connection, g_string_append_c (insert, ')')->str, -1,
                                   &self->insert, NULL));
}

static void
bind_cell (sqlite3_stmt *statement, int index, HecColumnType type, HecCell cell)
{
  if (!cell.known)
    sqlite3_bind_null (statement, index);
  else if (type == HEC_COLUMN_TEXT)
    sqlite3_bind_text (statement, index, cell.text, -1, SQLITE_STATIC);
  else if (type == HEC_COLUMN_PERCENT)
    sqlite3_bind_double (statement, index, cell.real);
  else
    sqlite3_bind_int64 (statement, index,
                        type == HEC_COLUMN_BOOLEAN ? cell.number != 0 : cell.number);
}

gboolean
hec_database_add_row (HecDatabase *self, const HecCell *cells)
{
  int n_bound = 0;

  if (self->error != NULL)
    return FALSE;

  for (guint i = 0; i < self->n_columns; i++)
    if (!(self->columns[i].flags & HEC_COLUMN_DISPLAY_ONLY))
      bind_cell (self->insert, ++n_bound, self->columns[i].type, cells[i]);
  return check (self, sqlite3_step (self->insert)) && check (self, sqlite3_reset (self->insert));
}

void
hec_database_end_table (HecDatabase *self)
{
  g_autofree char *name = g_steal_pointer (&self->name);

  sqlite3_finalize (g_steal_pointer (&self->insert));
  for (const HecColumn *column = self->columns; column < self->columns + self->n_columns; column++)
    if ((column->type == HEC_COLUMN_ID || column->type == HEC_COLUMN_TIME) &&
        !(column->flags & HEC_COLUMN_DISPLAY_ONLY))
      {
        g_autofree char *sql = g_strdup_printf ("CREATE INDEX \"%s by %s\" ON \"%s\" (\"%s\")",
                                                name, column->key, name, column->key);
        execute (self, sql);
      }
}

void
hec_database_add_table (HecDatabase *self, const char *name, const HecTable *table)
{
  const HecTableSource *source = hec_table_get_source (table);
  g_autofree HecCell *cells = g_new0 (HecCell, source->n_columns);

  hec_database_begin_table (self, name, source->columns, source->n_columns);
  for (gsize row = 0; row < hec_table_get_n_rows (table) && self->error == NULL; row++)
    {
      for (guint i = 0; i < source->n_columns; i++)
        if (!(source->columns[i].flags & HEC_COLUMN_DISPLAY_ONLY))
          cells[i] = hec_table_get_cell (table, row, i);
      hec_database_add_row (self, cells);
    }
  hec_database_end_table (self);
}

gboolean
hec_database_finish (HecDatabase *self, GError **error)
{
  g_autofree char *buffer = g_malloc (COPY_SIZE);
  gssize size;

  execute (self, "COMMIT");
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }

  while ((size = read (self->fd, buffer, COPY_SIZE)) > 0)
    if (!hec_monitor_report (self->monitor, 0, 0, error) ||
        !hec_output_file_write (self->output, buffer, size, error))
      return FALSE;
  return size == 0 ? hec_output_file_commit (self->output, error)
                   : hec_set_error_from_errno (error);
}
